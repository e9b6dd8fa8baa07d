"""Wrong ways to grow a regression tree, to use it and to measure it."""

from collections.abc import Callable

import numpy as np

from reference.regression_trees import LEAF_ROWS, Tree, best_column, predict, split, variance
from reference.types import Array

Split = tuple[float, Array, Array]


def sample_variance(y: Array) -> float:
    return float(np.var(y, ddof=1)) if len(y) > 1 else 0.0


def standard_deviation(y: Array) -> float:
    return float(np.std(y))


def sum_of_squares(y: Array) -> float:
    return variance(y) * len(y)


def _split_at(values: Array, threshold: float) -> Split:
    return threshold, np.flatnonzero(values <= threshold), np.flatnonzero(values > threshold)


def split_strictly(X: Array, column: int) -> Split:
    threshold = X[:, column].mean()
    return threshold, np.flatnonzero(X[:, column] < threshold), np.flatnonzero(X[:, column] >= threshold)


def split_at_median(X: Array, column: int) -> Split:
    return _split_at(X[:, column], float(np.median(X[:, column])))


def split_at_table_mean(X: Array, column: int) -> Split:
    return _split_at(X[:, column], X.mean())


def split_into_values(X: Array, column: int) -> Split:
    threshold, left, right = split(X, column)
    return threshold, X[left, column], X[right, column]


def _column_by(score: Callable[[Array, Array], float], X: Array, y: Array) -> int | None:
    sides = {column: split(X, column)[1:] for column in range(X.shape[1])}
    usable = [column for column, (left, right) in sides.items() if len(left) and len(right)]
    return min(usable, key=lambda column: score(*(y[side] for side in sides[column])), default=None)


def column_by_sample_variance(X: Array, y: Array) -> int | None:
    return _column_by(lambda left, right: min(sample_variance(left), sample_variance(right)), X, y)


def column_by_both_sides(X: Array, y: Array) -> int | None:
    return _column_by(lambda left, right: sum_of_squares(left) + sum_of_squares(right), X, y)


def column_by_left_side(X: Array, y: Array) -> int | None:
    return _column_by(lambda left, right: variance(left), X, y)


def last_best_column(X: Array, y: Array) -> int | None:
    column = best_column(X[:, ::-1], y)
    return None if column is None else X.shape[1] - 1 - column


def _grown(
    X: Array,
    y: Array,
    leaf_rows: int = LEAF_ROWS,
    leaf: Callable[[Array], float] = np.mean,
    depth: float = np.inf,
) -> Tree:
    if len(y) <= leaf_rows or depth == 0 or (column := best_column(X, y)) is None:
        return float(leaf(y))
    threshold, *sides = split(X, column)
    left, right = (_grown(X[side], y[side], leaf_rows, leaf, depth - 1) for side in sides)
    return {"column": column, "threshold": threshold, "left": left, "right": right}


def grow_past_three_rows(X: Array, y: Array) -> Tree:
    return _grown(X, y, leaf_rows=LEAF_ROWS - 1)


def grow_median_leaves(X: Array, y: Array) -> Tree:
    return _grown(X, y, leaf=np.median)


def grow_one_split(X: Array, y: Array) -> Tree:
    return _grown(X, y, depth=1)


def predict_strictly(tree: Tree, X: Array) -> Array:
    """Just above a threshold, a row goes where `<` sends a row that is on it."""
    return predict(tree, np.nextafter(X, np.inf))


def predict_with_new_means(tree: Tree, X: Array) -> list[float]:
    def descend(node: Tree, row: Array) -> float:
        if not isinstance(node, dict):
            return node
        return descend(node["left" if (row <= X.mean(axis=0))[node["column"]] else "right"], row)

    return [descend(tree, row) for row in X]


def _mirrored(tree: Tree) -> Tree:
    if not isinstance(tree, dict):
        return tree
    return tree | {"left": _mirrored(tree["right"]), "right": _mirrored(tree["left"])}


def predict_mirrored(tree: Tree, X: Array) -> Array:
    return predict(_mirrored(tree), X)


def absolute_mean_error(y: Array, predicted: Array) -> float:
    return float(abs(np.mean(y - predicted)))


def mean_squared_error(y: Array, predicted: Array) -> float:
    return float(np.mean((y - predicted) ** 2))


def total_absolute_error(y: Array, predicted: Array) -> float:
    return float(np.sum(np.abs(y - predicted)))
