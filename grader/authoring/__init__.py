"""What an instructor does to a course: start it, verify it, release it."""
