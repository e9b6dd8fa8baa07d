"""A first gradient descent and a first entropy."""

from collections.abc import Sequence

import numpy as np

from reference.gradient_descent import gradient_descent
from reference.types import Vector


def descend(x: Vector, y: Vector, rate: float, steps: int) -> tuple[float, float]:
    return gradient_descent(x, y, rate, steps)


def entropy(counts: Sequence[int]) -> float:
    p = np.array([count for count in counts if count]) / sum(counts)
    return float(np.sum(p * np.log2(1 / p)))
