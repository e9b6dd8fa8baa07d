"""From YAML and `reference/` to typed models, cases and expected values."""
