"""The course's solutions, one module per topic."""
