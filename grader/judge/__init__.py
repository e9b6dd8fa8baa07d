"""Compares, diagnoses and scores: one module per kind of part, and no I/O."""
