"""Cases for the first entropy."""

import numpy as np


def random_counts(rng: np.random.Generator) -> tuple[list[int]]:
    counts = rng.integers(0, 10, size=rng.integers(2, 5))
    counts[rng.integers(len(counts))] += 1  # a set is never empty
    return (counts.tolist(),)
