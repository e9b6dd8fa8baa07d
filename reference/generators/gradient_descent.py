"""Short runs of gradient descent."""

import numpy as np

from reference.generators.least_squares import random_points
from reference.gradient_descent import gradients
from reference.types import Vector


def random_run(rng: np.random.Generator) -> tuple[Vector, Vector, float, int]:
    return *random_points(rng), float(rng.choice([0.01, 0.02, 0.05])), int(rng.integers(1, 6))


def random_inputs(rng: np.random.Generator) -> tuple[Vector]:
    return (random_points(rng)[0],)


def draw_gradient_point(rng: np.random.Generator) -> dict[str, object]:
    """Both gradients are far from 0 and from each other, and the errors vary with x."""
    while True:
        x, y = np.sort(rng.choice(np.arange(1, 7), 4, replace=False)), rng.integers(1, 10, 4)
        w, b = rng.integers(1, 4, 2).tolist()
        dw, db = gradients(x, y, w, b)
        if min(abs(dw), abs(db), abs(abs(dw) - abs(db)), abs(dw - db * x.mean())) >= 1:
            return {"SLOPE_X": x, "SLOPE_Y": y, "SLOPE_W": w, "SLOPE_B": b}


def draw_two_points(rng: np.random.Generator) -> dict[str, object]:
    """At rate 0.1 these converge, and two steps need no more than two decimals."""
    x = np.array([int(rng.integers(-1, 2)), int(rng.integers(2, 4))])
    first = int(rng.integers(1, 5))
    return {"STEP_X": x, "STEP_Y": np.array([first, first + int(rng.integers(4, 9))])}


def draw_distant_inputs(rng: np.random.Generator) -> dict[str, object]:
    """Their mean is whole, and their variance is above 1, so the slope sets the limit."""
    while True:
        x = np.sort(rng.choice(np.arange(10, 20), 4, replace=False))
        if not x.mean() % 1:
            return {"FAR_X": x}


def draw_rate(rng: np.random.Generator) -> dict[str, object]:
    return {"MY_RATE": int(rng.integers(21, 50)) / 1000}
