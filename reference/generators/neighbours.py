"""Cases and variants for the nearest neighbours.

Features are small integers, so two distances are either exactly equal or clearly apart.
"""

from typing import Any

import numpy as np
from numpy.random import Generator

from reference.judges.neighbours import true_quality
from reference.neighbours import distances, inverse_weights, nearest
from reference.types import Array

CLASSES = ["ant", "bee", "fly"]


def two_points(rng: Generator) -> tuple[Array, Array]:
    a, b = rng.integers(-5, 10, (2, rng.integers(1, 6)))
    return a, b


def rows_and_query(rng: Generator) -> tuple[Array, Array]:
    """The query is no row of the table, so no distance is 0; written cases cover that."""
    while True:
        points = rng.integers(-3, 7, (rng.integers(4, 8), rng.integers(1, 4)))
        if np.all(np.any(points[1:] != points[0], axis=1)):
            return points[1:], points[0]


def neighbour_search(rng: Generator) -> tuple[Array, Array, int]:
    X, q = rows_and_query(rng)
    return X, q, int(rng.integers(1, len(X) + 1))


def some_labels(rng: Generator) -> tuple[list[str]]:
    return (rng.choice(CLASSES, rng.integers(1, 7)).tolist(),)


def labels_and_classes(rng: Generator) -> tuple[list[str], list[str]]:
    return *some_labels(rng), rng.permutation(CLASSES).tolist()


def classification(rng: Generator) -> dict[str, Any]:
    X, q, k = neighbour_search(rng)
    return {"k": k, "X": X, "y": rng.choice(CLASSES, len(X)), "Q": np.array([q, rng.integers(-3, 7, len(q))])}


def some_distances(rng: Generator) -> tuple[Array]:
    return (rng.choice([0, 0.5, 1, 2, 2.5, 3, 4, 5, 8, 10], rng.integers(2, 5)),)


def clear_weighted_vote(rng: Generator) -> tuple[Array, Array, Array, int]:
    while True:
        X, q, k = neighbour_search(rng)
        y, rows = rng.choice(CLASSES, len(X)), nearest(X, q, k)
        weights = inverse_weights(distances(X[rows], q))
        *_, second, first = sorted(weights @ (y[rows] == label) for label in CLASSES)
        if k > 2 and first - second > 0.01:
            return X, y, q, k


def regression(rng: Generator) -> tuple[Array, Array, Array, int]:
    X, q, k = neighbour_search(rng)
    return X, rng.integers(-5, 20, len(X)), q, k


def two_tables(rng: Generator) -> tuple[Array, Array]:
    scales = rng.choice([1, 10], rng.integers(1, 4))
    train, X = (rng.integers(-2, 9, (rng.integers(2, 5), len(scales))) * scales for _ in range(2))
    if rng.random() < 0.2:  # a constant column is rare by chance
        train[:, 0] = train[0, 0]
    return train, X


def factory_parts(seed: int) -> tuple[Array, Array, Array]:
    """80 labelled parts and 40 others. The gap between the classes suits any sensible scaling and k."""
    rng = np.random.default_rng(seed)
    thickness = rng.choice([0.3, 0.7], 120) + rng.integers(-8, 9, 120) / 100
    parts = np.column_stack([rng.integers(1000, 9000, 120), thickness.round(2)])
    return parts[:80], true_quality(parts[:80]), parts[80:]


def draw_two_points(rng: Generator) -> dict[str, Any]:
    """The coordinates differ by four different amounts, so that each mistake gives its own number."""
    a = rng.integers(0, 10, 4)
    return {"POINT_A": a, "POINT_B": a + rng.choice(range(2, 8), 4, replace=False) * rng.choice([-1, 1], 4)}


def draw_search(rng: Generator) -> dict[str, Any]:
    while True:
        X, q = rng.integers(0, 9, (6, 2)), rng.integers(2, 7, 2)
        d, rows = distances(X, q), nearest(X, q, 3).tolist()
        if len(set(d)) == len(d) and d.min() > 0 and rows != sorted(rows):
            return {"SEARCH_ROWS": X, "SEARCH_QUERY": q}


def draw_ballot(rng: Generator) -> dict[str, Any]:
    while True:
        d = np.sort(rng.choice(range(2, 13), 3, replace=False))
        if abs(inverse_weights(d)[0] - 0.5) > 0.02:
            return {"BALLOT_DISTANCES": d}


def draw_flats(rng: Generator) -> dict[str, Any]:
    """Of five flats, the three nearest to the query lie on both sides of it."""
    area = int(rng.integers(50, 80))
    areas = area + np.array([-15, -rng.integers(5, 8), 2, rng.integers(8, 12), 20])
    while True:
        rents = np.cumsum(rng.integers(2, 12, 5)) * 10 + 400
        if abs(inverse_weights(np.abs(areas[1:4] - area)) @ rents[1:4] - rents[1:4].mean()) > 1:
            return {"FLAT_AREAS": areas, "FLAT_RENTS": rents, "NEW_AREA": area}
