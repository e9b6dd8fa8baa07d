"""k nearest neighbours. `X` has a row per example, and `q` is the point that we ask about."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from reference.types import Array


def distance(a: Array, b: Array) -> float:
    return float(np.sqrt(np.sum((a - b) ** 2)))


def distances(X: Array, q: Array) -> Array:
    return np.array([distance(row, q) for row in X])


def nearest(X: Array, q: Array, k: int) -> Array:
    """Nearest first. The sort is stable, so of two rows equally near the earlier comes first."""
    return np.argsort(distances(X, q), kind="stable")[:k]


def vote(labels: Sequence[Any] | Array) -> Any:
    """Of the classes that tie, `max` keeps the first: the one with the nearest member."""
    return max(labels, key=list(labels).count)


def proportions(labels: Sequence[Any], classes: Sequence[Any]) -> Array:
    return np.array([list(labels).count(label) / len(labels) for label in classes])


class Knn:
    def __init__(self, k: int) -> None:
        self.k = k

    def fit(self, X: Array, y: Array) -> Self:
        self.X, self.y = X, y
        return self

    def predict(self, Q: Array) -> list[Any]:
        return [vote(self.y[nearest(self.X, q, self.k)]) for q in Q]


def inverse_weights(d: Array) -> Array:
    """In the limit, neighbours at distance 0 share all the weight."""
    weights = (d == 0) if np.any(d == 0) else 1 / d
    return np.asarray(weights / weights.sum())


def weighted_vote(X: Array, y: Array, q: Array, k: int) -> Any:
    rows = nearest(X, q, k)
    labels, weights = y[rows], inverse_weights(distances(X[rows], q))
    return max(labels, key=lambda label: weights[labels == label].sum())


def knn_mean(X: Array, y: Array, q: Array, k: int) -> float:
    return float(np.mean(y[nearest(X, q, k)]))


def knn_weighted_mean(X: Array, y: Array, q: Array, k: int) -> float:
    rows = nearest(X, q, k)
    return float(inverse_weights(distances(X[rows], q)) @ y[rows])


def rescale(train: Array, X: Array) -> Array:
    """`X`, in units in which each column of `train` runs from 0 to 1."""
    low, span = train.min(axis=0), np.ptp(train, axis=0)
    return np.asarray((X - low) / np.where(span == 0, 1, span))


def classify_parts(X: Array, y: Array, Q: Array) -> list[Any]:
    return Knn(1).fit(rescale(X, X), y).predict(rescale(X, Q))


def contrast(X: Array, q: Array) -> float:
    d = distances(X, q)
    return float(d.min() / d.max())
