"""From a student's statements to a program for the sandbox, and what can be told of them without running."""
