import numpy as np

MARKER = "ONLY-IN-THE-REFERENCE"


def variance(values):
    return float(np.var(values))


def spread(values):
    return variance(values) ** 0.5


def some_values(rng):
    return (rng.integers(1, 40, size=rng.integers(2, 6)).tolist(),)


def two_steps(roads):
    return roads @ roads


def entrywise(roads):
    return roads * roads


def some_roads(rng):
    towns = rng.integers(2, 5)
    return (rng.integers(0, 4, size=(towns, towns)),)
