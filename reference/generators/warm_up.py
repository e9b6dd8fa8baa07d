"""Cases for the first gradient descent and the first entropy."""

import numpy as np

from reference.types import Vector


def random_descent(rng: np.random.Generator) -> tuple[Vector, Vector, float, int]:
    x, y = rng.integers(-3, 6, size=(2, rng.integers(2, 5)))
    return x, y, float(rng.choice([0.01, 0.02, 0.03])), int(rng.integers(1, 6))


def random_counts(rng: np.random.Generator) -> tuple[list[int]]:
    counts = rng.integers(0, 10, size=rng.integers(2, 5))
    counts[rng.integers(len(counts))] += 1  # a set is never empty
    return (counts.tolist(),)
