"""Mistakes with sets, functions, and relations as matrices."""

from typing import Any

import numpy as np

from reference.relations import Needs, Pairs, followers, study_order, to_matrix, walks_up_to
from reference.types import Matrix, Vector


def jaccard_counting_twice(a: set[Any], b: set[Any]) -> float:
    return len(a & b) / (len(a) + len(b)) if a | b else 1.0


def jaccard_empty_as_zero(a: set[Any], b: set[Any]) -> float:
    return len(a & b) / max(len(a | b), 1)


def has_at_most_one_image(pairs: Pairs, domain: set[Any]) -> bool:
    return len(dict(pairs)) == len(pairs)


def has_at_least_one_image(pairs: Pairs, domain: set[Any]) -> bool:
    return set(dict(pairs)) == domain


def has_different_keys(f: dict[Any, Any]) -> bool:
    return len(set(f)) == len(f)


def stays_in_codomain(f: dict[Any, Any], codomain: set[Any]) -> bool:
    return set(f.values()) <= codomain


def has_enough_inputs(f: dict[Any, Any], codomain: set[Any]) -> bool:
    return len(f) >= len(codomain)


def order_by_number_of_needs(needs: Needs) -> list[Any]:
    return sorted(needs, key=lambda topic: len(needs[topic]))


def order_backwards(needs: Needs) -> list[Any] | None:
    order = study_order(needs)
    return order[::-1] if order else order


def matrix_transposed(edges: Pairs, n: int) -> Matrix:
    return to_matrix(edges, n).T


def matrix_both_ways(edges: Pairs, n: int) -> Matrix:
    return to_matrix(edges, n) | matrix_transposed(edges, n)


def matrix_of_one_row(edges: Pairs, n: int) -> Matrix:
    """What `[[0] * n] * n` leads to."""
    return np.tile(to_matrix(edges, n).max(axis=0), (n, 1))


def followed(m: Matrix, account: int) -> Vector:
    return followers(m.T, account)


def followers_as_column(m: Matrix, account: int) -> Vector:
    return m[:, account]


def square_each_entry(m: Matrix) -> Matrix:
    return m * m


def square_transposed(m: Matrix) -> Matrix:
    return (m @ m).T


def square_rows_with_rows(m: Matrix) -> Matrix:
    return m @ m.T


def square_clipped(m: Matrix) -> Matrix:
    return np.minimum(m @ m, 1)


def followed_by_both(m: Matrix, i: int, j: int) -> Vector:
    return np.flatnonzero(m[i] * m[j])


def walks_element_wise(m: Matrix, k: int) -> Matrix:
    return k * m


def walks_of_exactly(m: Matrix, k: int) -> Matrix:
    return np.linalg.matrix_power(m, k)


def walks_from_zero_steps(m: Matrix, k: int) -> Matrix:
    return walks_up_to(m, k) + np.eye(len(m), dtype=int)


def walks_clipped(m: Matrix, k: int) -> Matrix:
    return np.minimum(walks_up_to(m, k), 1)
