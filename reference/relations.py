"""Sets, functions, and relations as matrices."""

from reference.types import Matrix


def square(m: Matrix) -> Matrix:
    return m @ m
