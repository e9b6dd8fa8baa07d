"""Regression trees that split a column at its mean. A tree is a number (a leaf) or a dict (a node)."""

from typing import Any

import numpy as np

from reference.types import Array

Tree = float | dict[str, Any]
LEAF_ROWS = 3


def variance(y: Array) -> float:
    return float(np.mean((y - np.mean(y)) ** 2))


def split(X: Array, column: int) -> tuple[float, Array, Array]:
    """The threshold, and the indices of the rows on its left and on its right."""
    values = X[:, column]
    threshold = float(np.mean(values))
    return threshold, np.flatnonzero(values <= threshold), np.flatnonzero(values > threshold)


def best_column(X: Array, y: Array) -> int | None:
    """The column with the calmest side, among those that part the rows at all."""
    scores = {}
    for column in range(X.shape[1]):
        _, left, right = split(X, column)
        if len(left) and len(right):
            scores[column] = min(variance(y[left]), variance(y[right]))
    return min(scores, key=scores.__getitem__, default=None)


def grow(X: Array, y: Array) -> Tree:
    column = best_column(X, y)
    if len(y) <= LEAF_ROWS or column is None:
        return float(np.mean(y))
    threshold, left, right = split(X, column)
    return {
        "column": column,
        "threshold": threshold,
        "left": grow(X[left], y[left]),
        "right": grow(X[right], y[right]),
    }


def leaves(tree: Tree) -> list[float]:
    return leaves(tree["left"]) + leaves(tree["right"]) if isinstance(tree, dict) else [tree]


def predict_row(tree: Tree, row: Array) -> float:
    while isinstance(tree, dict):
        tree = tree["left"] if row[tree["column"]] <= tree["threshold"] else tree["right"]
    return tree


def predict(tree: Tree, X: Array) -> Array:
    return np.array([predict_row(tree, row) for row in X])


def mean_absolute_error(y: Array, predicted: Array) -> float:
    return float(np.mean(np.abs(y - predicted)))
