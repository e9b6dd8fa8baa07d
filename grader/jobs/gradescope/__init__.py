"""Gradescope's autograder: `build` makes the zip, whose `scripts/` call `run` within the container."""
