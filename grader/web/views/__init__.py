"""One module per group of pages. `urls.py` says who may reach each view."""
