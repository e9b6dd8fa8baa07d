"""Draws of cases and variants. They stay small, because students see them as counterexamples."""
