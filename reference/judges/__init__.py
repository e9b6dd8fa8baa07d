"""Judges for the questions that have many right answers."""
