"""Gradient descent on the mean squared error of a line, and what its learning rate may be."""

import numpy as np

from reference.least_squares import Line, fit_line, line_errors, mse
from reference.types import Matrix, Vector


def gradients(x: Vector, y: Vector, w: float, b: float) -> tuple[float, float]:
    errors = line_errors(x, y, w, b)
    return float(2 * (errors @ x) / len(x)), float(2 * errors.sum() / len(x))


def step(x: Vector, y: Vector, w: float, b: float, rate: float) -> Line:
    dw, db = gradients(x, y, w, b)
    return w - rate * dw, b - rate * db


def gradient_descent(x: Vector, y: Vector, rate: float, steps: int) -> Line:
    w, b = 0.0, 0.0
    for _ in range(steps):
        w, b = step(x, y, w, b, rate)
    return w, b


def loss_history(x: Vector, y: Vector, rate: float, steps: int) -> list[float]:
    """It starts over for each entry, so that a student's slip in `gradient_descent` follows through to it."""
    return [mse(x, y, *gradient_descent(x, y, rate, count)) for count in range(steps + 1)]


def hessian(x: Vector) -> Matrix:
    return 2 * np.array([[np.mean(x**2), x.mean()], [x.mean(), 1]])


def rate_limit(x: Vector) -> float:
    return float(2 / np.linalg.eigvalsh(hessian(x)).max())


def line_after(x: Vector, y: Vector, rate: float, steps: int) -> Vector:
    """Descent without its loop: each step multiplies the gap to the best line by I - rate H."""
    best = np.array(fit_line(x, y))
    gap: Vector = np.linalg.matrix_power(np.eye(2) - rate * hessian(x), steps) @ best
    return best - gap


def centred_descent(x: Vector, y: Vector, rate: float, steps: int) -> Line:
    w, height = gradient_descent(x - x.mean(), y, rate, steps)
    return w, float(height - w * x.mean())
