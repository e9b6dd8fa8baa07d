"""Drawings on a matplotlib Axes. They hold no words, so they serve every language."""
