"""The audits of `grader verify`. `exercise.py` lists them; docs/verify.md says what each one reports."""
