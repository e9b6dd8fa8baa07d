"""Wrong ways to find and to ask the nearest neighbours."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reference.neighbours import Knn, distance, distances, inverse_weights, nearest, rescale, vote
from reference.types import Array


def squared_distance(a: Array, b: Array) -> float:
    return float(np.sum((a - b) ** 2))


def manhattan_distance(a: Array, b: Array) -> float:
    return float(np.sum(np.abs(a - b)))


def distance_in_two_features(a: Array, b: Array) -> float:
    return distance(a[:2], b[:2])


def distance_without_last_feature(a: Array, b: Array) -> float:
    return distance(a[:-1], b[:-1])


def distances_down_columns(X: Array, q: Array) -> Array:
    return np.asarray(np.sqrt(np.sum((X - q) ** 2, axis=0)))


def distances_as_one_total(X: Array, q: Array) -> float:
    return distance(X, q)


def nearest_but_the_first(X: Array, q: Array, k: int) -> Array:
    return nearest(X, q, k + 1)[1:]


def farthest(X: Array, q: Array, k: int) -> Array:
    return np.argsort(-distances(X, q), kind="stable")[:k]


def nearest_distances(X: Array, q: Array, k: int) -> Array:
    return np.sort(distances(X, q))[:k]


def nearest_in_table_order(X: Array, q: Array, k: int) -> Array:
    return np.sort(nearest(X, q, k))


def nearest_by_looking_up(X: Array, q: Array, k: int) -> list[int]:
    d = list(distances(X, q))
    return [d.index(value) for value in sorted(d)[:k]]


def vote_with_sorted_ties(labels: Sequence[Any]) -> Any:
    return vote(sorted(labels))


def votes_of_the_winner(labels: Sequence[Any]) -> int:
    return labels.count(vote(labels))


def votes_per_class(labels: Sequence[Any], classes: Sequence[Any]) -> list[int]:
    return [labels.count(label) for label in classes]


def proportions_of_present_classes(labels: Sequence[Any], classes: Sequence[Any]) -> Array:
    return np.unique(labels, return_counts=True)[1] / len(labels)


class KnnOfOneNeighbour(Knn):
    def __init__(self, k: int) -> None:
        super().__init__(1)


class KnnInTableOrder(Knn):
    def predict(self, Q: Array) -> list[Any]:
        return [vote(self.y[nearest_in_table_order(self.X, q, self.k)]) for q in Q]


def raw_weights(d: Array) -> Array:
    return (d == 0) * 1.0 if np.any(d == 0) else 1 / d


def weights_dividing_by_zero(d: Array) -> Array:
    return np.asarray((1 / d) / np.sum(1 / d))


def weights_all_on_the_first_zero(d: Array) -> Array:
    return np.asarray(np.eye(len(d))[np.argmin(d)]) if np.any(d == 0) else inverse_weights(d)


def weights_growing_with_distance(d: Array) -> Array:
    return np.asarray(d / d.sum())


def weighted_vote_without_root(X: Array, y: Array, q: Array, k: int) -> Any:
    rows = nearest(X, q, k)
    weights = inverse_weights(distances(X[rows], q) ** 2)
    return max(y[rows], key=lambda label: weights @ (y[rows] == label))


def unweighted_vote(X: Array, y: Array, q: Array, k: int) -> Any:
    return vote(y[nearest(X, q, k)])


def heaviest_neighbour(X: Array, y: Array, q: Array, k: int) -> Any:
    return y[nearest(X, q, 1)[0]]


def mean_of_all_rows(X: Array, y: Array, q: Array, k: int) -> float:
    return float(np.mean(y))


def mean_of_distances(X: Array, y: Array, q: Array, k: int) -> float:
    return float(np.mean(nearest_distances(X, q, k)))


def weighted_mean_without_root(X: Array, y: Array, q: Array, k: int) -> float:
    return float(inverse_weights(nearest_distances(X, q, k) ** 2) @ y[nearest(X, q, k)])


def weighted_sum(X: Array, y: Array, q: Array, k: int) -> float:
    return float(raw_weights(nearest_distances(X, q, k)) @ y[nearest(X, q, k)])


def weighted_mean_over_k(X: Array, y: Array, q: Array, k: int) -> float:
    return float(np.mean(inverse_weights(nearest_distances(X, q, k)) * y[nearest(X, q, k)]))


def rescale_by_itself(train: Array, X: Array) -> Array:
    return rescale(X, X)


def rescale_by_whole_table(train: Array, X: Array) -> Array:
    return rescale(train.ravel(), X)


def rescale_dividing_by_zero(train: Array, X: Array) -> Array:
    return np.asarray((X - train.min(axis=0)) / np.ptp(train, axis=0))


def rescale_and_clip(train: Array, X: Array) -> Array:
    return np.clip(rescale(train, X), 0, 1)


def contrast_of_squares(X: Array, q: Array) -> float:
    squares = distances(X, q) ** 2
    return float(squares.min() / squares.max())
