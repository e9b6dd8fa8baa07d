"""Results as people read them: text for a terminal, pages for students and graders, and score files."""
