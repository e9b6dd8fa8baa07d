"""Mistakes with sets, functions, and relations as matrices."""

import numpy as np

from reference.types import Matrix


def square_each_entry(m: Matrix) -> Matrix:
    return m * m


def square_transposed(m: Matrix) -> Matrix:
    return (m @ m).T


def square_rows_with_rows(m: Matrix) -> Matrix:
    return m @ m.T


def square_clipped(m: Matrix) -> Matrix:
    return np.minimum(m @ m, 1)
