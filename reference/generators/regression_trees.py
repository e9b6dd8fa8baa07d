"""Cases and variants for regression trees. Features are integers, so a row is exactly on a mean or clearly off it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from reference.generators.ties import has_clear_least
from reference.regression_trees import LEAF_ROWS, Tree, best_column, split, variance
from reference.types import Array


def side_variances(X: Array, y: Array, spread: Callable[[Array], float] = variance) -> list[list[float]]:
    """Left and right, for each column that parts the rows."""
    sides = [split(X, column)[1:] for column in range(X.shape[1])]
    return [[spread(y[left]), spread(y[right])] for left, right in sides if len(left) and len(right)]


def grows_without_ties(X: Array, y: Array) -> bool:
    if len(y) <= LEAF_ROWS or (column := best_column(X, y)) is None:
        return True
    is_clear = has_clear_least(map(min, side_variances(X, y)))
    return is_clear and all(grows_without_ties(X[side], y[side]) for side in split(X, column)[1:])


def some_targets(rng: Generator) -> tuple[Array]:
    return (rng.integers(-5, 10, rng.integers(2, 7)),)


def table_and_column(rng: Generator) -> tuple[Array, int]:
    X = rng.integers(-2, 6, (rng.integers(3, 6), rng.integers(1, 4)))
    return X, int(rng.integers(X.shape[1]))


def training_table(rng: Generator) -> tuple[Array, Array]:
    while True:
        X = rng.integers(-3, 7, (rng.integers(5, 9), rng.integers(2, 4)))
        y = rng.integers(-5, 10, len(X))
        if grows_without_ties(X, y):
            return X, y


def _random_tree(rng: Generator, depth: int) -> Tree:
    if depth == 0:
        return float(rng.integers(-9, 10))
    left, right = (_random_tree(rng, int(rng.integers(depth))) for _ in range(2))
    return {
        "column": int(rng.integers(2)),
        "threshold": float(rng.integers(-1, 3)),
        "left": left,
        "right": right,
    }


def tree_and_rows(rng: Generator) -> tuple[Tree, Array]:
    return _random_tree(rng, 2), rng.integers(-2, 5, (3, 2))


def targets_and_predictions(rng: Generator) -> tuple[Array, Array]:
    (y,) = some_targets(rng)
    return y, y + rng.integers(-6, 7, len(y)) / 2


def draw_changes(rng: Generator) -> dict[str, Any]:
    while True:
        changes = rng.integers(-4, 9, 5)
        if changes.sum() % 5 == 0 and variance(changes) > 2:
            return {"CHANGES": changes}


def draw_column(rng: Generator) -> dict[str, Any]:
    """One value is exactly the mean, and the median is another."""
    while True:
        values = rng.choice(range(-4, 13), 7, replace=False)
        if values.mean() in values and values.mean() != np.median(values):
            return {"INDEX_CHANGES": values}


def draw_choice(rng: Generator) -> dict[str, Any]:
    """Each column parts six rows into two and four, and the two sides' variances are not alike."""
    while True:
        X, y = rng.integers(0, 9, (6, 2)), rng.integers(-3, 9, 6)
        sizes = {len(split(X, column)[1]) for column in range(2)}
        if sizes <= {2, 4} and np.all(X.sum(axis=0) % 3 == 0):
            variances = np.ravel(side_variances(X, y))
            if np.diff(np.sort([0, *variances])).min() > 0.2:
                return {"CHOICE_X": X, "CHOICE_Y": y}


def draw_new_weeks(rng: Generator) -> dict[str, Any]:
    """One row for each leaf of the exercise's tree; the first lies on the root's threshold."""
    low, high = rng.integers(-4, -1, 4), rng.integers(3, 7, 4)
    rows = [[1, high[0]], [low[0], low[1]], [high[1], low[2]], [high[2], high[3]]]
    return {"NEW_WEEKS": rng.permutation(rows)}
