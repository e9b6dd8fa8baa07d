"""Sets, functions, and relations as matrices."""

from collections import Counter
from typing import Any

import numpy as np

from reference.types import Matrix, Vector

Pairs = list[tuple[Any, Any]]
Needs = dict[Any, list[Any]]


def jaccard(a: set[Any], b: set[Any]) -> float:
    return len(a & b) / len(a | b) if a | b else 1.0


def is_function(pairs: Pairs, domain: set[Any]) -> bool:
    images = Counter(x for x, _ in pairs)
    return all(images[x] == 1 for x in domain)


def is_injective(f: dict[Any, Any]) -> bool:
    return len(set(f.values())) == len(f)


def is_surjective(f: dict[Any, Any], codomain: set[Any]) -> bool:
    return set(f.values()) == codomain


def study_order(needs: Needs) -> list[Any] | None:
    order: list[Any] = []
    while ready := [topic for topic in needs if topic not in order and set(needs[topic]) <= set(order)]:
        order += ready
    return order if len(order) == len(needs) else None


def to_matrix(edges: Pairs, n: int) -> Matrix:
    m = np.zeros((n, n), dtype=int)
    for i, j in edges:
        m[i, j] = 1
    return m


def followers(m: Matrix, account: int) -> Vector:
    return np.flatnonzero(m[:, account])


def square(m: Matrix) -> Matrix:
    return m @ m


def go_betweens(m: Matrix, i: int, j: int) -> Vector:
    return np.flatnonzero(m[i] * m[:, j])


def walks_up_to(m: Matrix, k: int) -> Matrix:
    return np.asarray(sum(np.linalg.matrix_power(m, steps) for steps in range(1, k + 1)))
