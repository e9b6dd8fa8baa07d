"""Mistakes with losses, risk, and judging a model."""

import random
from collections.abc import Callable

import numpy as np

from reference.learning_problems import (
    Loss,
    Model,
    Rows,
    empirical_risk,
    holdout_error,
    squared_loss,
    stratified_split,
    zero_one_loss,
)
from reference.types import Vector

Shuffle = Callable[[int], Vector]
Split = Callable[[Vector, int], tuple[Vector, Vector]]


def squared_loss_halved(y: Vector, predicted: Vector) -> Vector:
    return squared_loss(y, predicted) / 2


def squared_loss_averaged(y: Vector, predicted: Vector) -> float:
    return float(squared_loss(y, predicted).mean())


def signed_error(y: Vector, predicted: Vector) -> Vector:
    return y - predicted


def one_for_a_hit(y: Vector, predicted: Vector) -> Vector:
    return 1 - zero_one_loss(y, predicted)


def risk_as_sum(loss: Loss, model: Model, x: Vector, y: Vector) -> float:
    return len(y) * empirical_risk(loss, model, x, y)


def risk_arguments_swapped(loss: Loss, model: Model, x: Vector, y: Vector) -> float:
    return float(np.mean(loss(model(x), y)))


def risk_always_squared(loss: Loss, model: Model, x: Vector, y: Vector) -> float:
    return empirical_risk(squared_loss, model, x, y)


def split_off_the_end(labels: Vector, k: int) -> tuple[Vector, Vector]:
    train, test = np.split(np.arange(len(labels)), [len(labels) - len(labels) // k])
    return train, test


def split_off_the_start(labels: Vector, k: int) -> tuple[Vector, Vector]:
    test, train = np.split(np.arange(len(labels)), [len(labels) // k])
    return train, test


def shuffled_by_random(count: int) -> Vector:
    rows = list(range(count))
    random.shuffle(rows)
    return np.array(rows)


def shuffled_by_generator(seed: int | None) -> Shuffle:
    return lambda count: np.random.default_rng(seed).permutation(count)


def after_shuffling(shuffle: Shuffle, cut: Split) -> Split:
    def split(labels: Vector, k: int) -> tuple[Vector, Vector]:
        rows = shuffle(len(labels))
        train, test = cut(labels, k)
        return rows[train], rows[test]

    return split


def split_training_on_all(labels: Vector, k: int) -> tuple[Vector, Vector]:
    return np.arange(len(labels)), stratified_split(labels, k)[1]


def error_on_training_rows(train: Rows, test: Rows, degree: int) -> float:
    return holdout_error(train, train, degree)


def error_after_fitting_all(train: Rows, test: Rows, degree: int) -> float:
    x, y = np.hstack([train, test])
    return holdout_error((x, y), test, degree)
