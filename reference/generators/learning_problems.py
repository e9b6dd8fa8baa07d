"""Cases and variants for losses, risk, and judging a model."""

from typing import Any

import numpy as np
from numpy.random import Generator

from reference.learning_problems import Rows
from reference.types import Vector


def random_predictions(rng: Generator) -> tuple[Vector, Vector]:
    y, predicted = rng.integers(-4, 10, size=(2, rng.integers(2, 6)))
    return y, predicted


def random_guesses(rng: Generator) -> tuple[Vector, Vector]:
    y, predicted = rng.integers(0, 3, size=(2, rng.integers(2, 7)))
    return y, predicted


def random_sample(rng: Generator) -> dict[str, Any]:
    x, y = random_predictions(rng)
    return {"x": x, "y": y, "w": int(rng.integers(-2, 4))}


def random_labels(rng: Generator) -> tuple[Vector, int]:
    k, classes = rng.integers(2, 4, size=2).tolist()
    return rng.permutation(np.repeat(np.arange(classes), k * rng.integers(1, 3, size=classes))), k


def random_holdout(rng: Generator) -> tuple[Rows, Rows, int]:
    n = rng.integers(4, 6)
    x, y = rng.permutation(np.arange(-3, 5))[: n + 2], rng.integers(0, 10, size=n + 2)
    return (x[:n], y[:n]), (x[n:], y[n:]), int(rng.integers(0, 3))


def draw_forecasts(rng: Generator) -> dict[str, Any]:
    """One hit, misses on both sides, and one miss much wider than the others."""
    actual = rng.integers(12, 30, size=5)
    errors = rng.permutation(np.array([0, 1, -rng.integers(1, 3), rng.integers(2, 4), -rng.integers(6, 10)]))
    return {"ACTUAL": actual, "FORECAST": actual + errors}


def draw_waits(rng: Generator) -> dict[str, Any]:
    """With an outlier, which pulls the mean away from the median."""
    usual = rng.choice(np.arange(2, 12), size=4, replace=False)
    return {"WAITS": rng.permutation([*usual, 5 * rng.integers(12, 18) - usual.sum()])}


def draw_class_sizes(rng: Generator) -> dict[str, Any]:
    """Their sum is a multiple of 12, so that equal numbers per class are a whole, and tempting, answer."""
    middle, small = rng.integers(8, 16), rng.integers(2, 7)
    return {"CLASS_SIZES": 4 * np.array([3 * rng.integers(16, 30) - middle - small, middle, small])}
