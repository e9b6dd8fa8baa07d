"""The web application: a face on `jobs/` for students and graders."""
