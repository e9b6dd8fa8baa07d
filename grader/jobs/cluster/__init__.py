"""Grading on Dask: `client` and `fleet` run here, `tasks` within each worker, and `station` beside it."""
