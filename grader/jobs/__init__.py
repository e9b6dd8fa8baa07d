"""A user's whole tasks, which the command line and the web application both call."""
