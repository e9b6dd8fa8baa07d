"""Mistakes in the first gradient descent and the first entropy."""

from collections.abc import Sequence

import numpy as np

from reference.types import Vector
from reference.warm_up import descend, entropy


def descend_on_sums(x: Vector, y: Vector, rate: float, steps: int) -> tuple[float, float]:
    return descend(x, y, rate * len(x), steps)


def descend_without_two(x: Vector, y: Vector, rate: float, steps: int) -> tuple[float, float]:
    return descend(x, y, rate / 2, steps)


def descend_uphill(x: Vector, y: Vector, rate: float, steps: int) -> tuple[float, float]:
    return descend(x, y, -rate, steps)


def descend_in_turn(x: Vector, y: Vector, rate: float, steps: int) -> tuple[float, float]:
    w = b = 0.0
    for _ in range(steps):
        w -= rate * 2 * np.mean((w * x + b - y) * x)
        b -= rate * 2 * np.mean(w * x + b - y)
    return w, b


def descend_swapped(x: Vector, y: Vector, rate: float, steps: int) -> tuple[float, float]:
    w, b = descend(x, y, rate, steps)
    return b, w


def entropy_in_nats(counts: Sequence[int]) -> float:
    return float(entropy(counts) * np.log(2))


def entropy_in_base_ten(counts: Sequence[int]) -> float:
    return float(entropy(counts) * np.log10(2))


def entropy_without_minus(counts: Sequence[int]) -> float:
    return -entropy(counts)


def entropy_with_log_of_zero(counts: Sequence[int]) -> float:
    p = np.array(counts) / sum(counts)
    return float(-np.sum(p * np.log2(p)))
