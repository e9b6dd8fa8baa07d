"""Cases and variants for sets, functions, and relations as matrices."""

import numpy as np

from reference.types import Matrix


def random_follows(rng: np.random.Generator) -> tuple[Matrix]:
    n = rng.integers(2, 6)
    follows = rng.integers(0, 2, size=(n, n))
    np.fill_diagonal(follows, 0)
    return (follows,)
