"""Stored work, results and marks. Call `database.setup` once before anything else here."""
