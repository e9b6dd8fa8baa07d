"""Cases and variants for sets, functions, and relations as matrices."""

from typing import Any

import numpy as np
from numpy.random import Generator

from reference.relations import Needs, Pairs
from reference.types import Matrix


def random_sets(rng: Generator) -> tuple[set[int], set[int]]:
    a, b = (set(rng.integers(1, 7, size=rng.integers(1, 6)).tolist()) for _ in range(2))
    return a, b


def random_function(rng: Generator) -> tuple[dict[int, str]]:
    return (random_function_into(rng)[0],)


def random_function_into(rng: Generator) -> tuple[dict[int, str], set[str]]:
    codomain = list("abcd"[: rng.integers(2, 5)])
    return dict(enumerate(rng.choice(codomain, size=rng.integers(2, 5)).tolist(), start=1)), set(codomain)


def random_relation(rng: Generator) -> tuple[Pairs, set[int]]:
    (f,) = random_function(rng)
    pairs = list(f.items())
    if rng.random() < 0.35:
        pairs.pop(rng.integers(len(pairs)))
    if rng.random() < 0.35:
        pairs.insert(rng.integers(len(pairs)), (int(rng.choice(list(f))), "e"))
    return pairs, set(f)


def random_needs(rng: Generator) -> tuple[Needs]:
    topics = rng.permutation(list("abcdef"[: rng.integers(2, 7)])).tolist()
    needs = {topic: [t for t in topics[:place] if rng.random() < 0.5] for place, topic in enumerate(topics)}
    if rng.random() < 0.25:  # this may close a cycle
        needs[topics[0]].append(topics[-1])
    return (dict(sorted(needs.items())),)


def random_follows(rng: Generator) -> tuple[Matrix]:
    return (_follows(rng, int(rng.integers(2, 6))),)


def random_edges(rng: Generator) -> tuple[Pairs, int]:
    m = _follows(rng, int(rng.integers(2, 5)))
    return _edges(rng, m), len(m)


def random_account(rng: Generator) -> tuple[Matrix, int]:
    (m,) = random_follows(rng)
    return m, int(rng.integers(len(m)))


def random_ends(rng: Generator) -> tuple[Matrix, int, int]:
    m, i = random_account(rng)
    return m, i, int(rng.integers(len(m)))


def random_walk_length(rng: Generator) -> tuple[Matrix, int]:
    return _follows(rng, int(rng.integers(2, 5))), int(rng.integers(1, 5))


def draw_sets(rng: Generator) -> dict[str, Any]:
    """Two members in both sets, two in each alone, and two in neither."""
    members = rng.permutation(np.arange(1, 9)).tolist()
    return {"LIKED": sorted(members[:4]), "SHARED": sorted(members[2:6])}


def draw_edges(rng: Generator) -> dict[str, Any]:
    return {"EDGES": _edges(rng, _lopsided_follows(rng, 4))}


def draw_club(rng: Generator) -> dict[str, Any]:
    return {"CLUB": _lopsided_follows(rng, 5)}


def draw_team(rng: Generator) -> dict[str, Any]:
    return {"TEAM": _lopsided_follows(rng, 4)}


def _follows(rng: Generator, n: int) -> Matrix:
    m = rng.integers(0, 2, size=(n, n))
    np.fill_diagonal(m, 0)
    return m


def _lopsided_follows(rng: Generator, n: int) -> Matrix:
    """One on which mixing up rows and columns, or clipping the square, changes the answer."""
    while True:
        m = _follows(rng, n)
        two = m @ m
        if m.sum() <= 2 * n and two.max() > 1 and (two != two.T).any() and (m.sum(0) != m.sum(1)).any():
            return m


def _edges(rng: Generator, m: Matrix) -> Pairs:
    return [(i, j) for i, j in rng.permutation(np.argwhere(m)).tolist()]
