"""Finds the statements that no answer depends on, so that they need not run. Start with `needed.py`.

It may keep a statement that could go, and must never drop one that matters. So whatever it does not know runs.
`analysis.py` goes through the program, and `walker.py` through one statement, with its `variables.py`, `calls.py`
and `definitions.py`. `library.py` lists what the libraries' calls do, which `rules.py` and `outside.py` act on.
`things.py` is what they all keep track of.
"""
