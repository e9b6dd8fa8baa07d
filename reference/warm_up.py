"""A first gradient descent and a first entropy."""

from collections.abc import Sequence

import numpy as np

from reference.types import Vector


def descend(x: Vector, y: Vector, rate: float, steps: int) -> tuple[float, float]:
    w = b = 0.0
    for _ in range(steps):
        error = w * x + b - y
        w, b = w - rate * 2 * np.mean(error * x), b - rate * 2 * np.mean(error)
    return w, b


def entropy(counts: Sequence[int]) -> float:
    p = np.array([count for count in counts if count]) / sum(counts)
    return float(np.sum(p * np.log2(1 / p)))
