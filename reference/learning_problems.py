"""Losses, risk, and judging a model on rows that it has not seen."""

from collections.abc import Callable
from typing import Any

import numpy as np

from reference.types import Vector

Loss = Callable[[Any, Any], Any]
Model = Callable[[Any], Any]
Rows = tuple[Vector, Vector]


def squared_loss(y: Vector, predicted: Vector) -> Vector:
    return (y - predicted) ** 2


def absolute_loss(y: Vector, predicted: Vector) -> Vector:
    return np.abs(y - predicted)


def zero_one_loss(y: Vector, predicted: Vector) -> Vector:
    return np.where(y == predicted, 0, 1)


def empirical_risk(loss: Loss, model: Model, x: Vector, y: Vector) -> float:
    return float(np.mean(loss(y, model(x))))


def stratified_split(labels: Vector, k: int) -> tuple[Vector, Vector]:
    test = np.concatenate([np.flatnonzero(labels == label)[::k] for label in np.unique(labels)])
    return np.setdiff1d(np.arange(len(labels)), test), test


def holdout_error(train: Rows, test: Rows, degree: int) -> float:
    return empirical_risk(squared_loss, np.poly1d(np.polyfit(*train, degree)), *test)
