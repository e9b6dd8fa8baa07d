"""Answers go out to graders as sheets, and come back with marks."""
