"""Wrong on purpose: what learners write instead of the solutions."""
