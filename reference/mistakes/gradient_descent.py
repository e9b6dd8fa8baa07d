"""Wrong gradients, and wrong ways to follow them."""

import numpy as np

from reference.gradient_descent import gradient_descent, gradients, hessian, loss_history, step
from reference.least_squares import Line, mse
from reference.types import Vector


def gradients_summed(x: Vector, y: Vector, w: float, b: float) -> Vector:
    return len(x) * np.array(gradients(x, y, w, b))


def gradients_without_two(x: Vector, y: Vector, w: float, b: float) -> Vector:
    return np.array(gradients(x, y, w, b)) / 2


def gradients_negated(x: Vector, y: Vector, w: float, b: float) -> Vector:
    return -np.array(gradients(x, y, w, b))


def gradients_swapped(x: Vector, y: Vector, w: float, b: float) -> Vector:
    return np.array(gradients(x, y, w, b))[::-1]


def gradients_from_means(x: Vector, y: Vector, w: float, b: float) -> Vector:
    _, db = gradients(x, y, w, b)
    return np.array([db * x.mean(), db])


def descent_on_the_sum(x: Vector, y: Vector, rate: float, steps: int) -> Line:
    return gradient_descent(x, y, rate * len(x), steps)


def descent_without_two(x: Vector, y: Vector, rate: float, steps: int) -> Line:
    return gradient_descent(x, y, rate / 2, steps)


def ascent(x: Vector, y: Vector, rate: float, steps: int) -> Line:
    return gradient_descent(x, y, -rate, steps)


def descent_intercept_first(x: Vector, y: Vector, rate: float, steps: int) -> Line:
    w, b = gradient_descent(x, y, rate, steps)
    return b, w


def step_with_b_from_new_w(x: Vector, y: Vector, w: float, b: float, rate: float) -> Line:
    w, _ = step(x, y, w, b, rate)
    return w, step(x, y, w, b, rate)[1]


def descent_with_b_from_new_w(x: Vector, y: Vector, rate: float, steps: int) -> Line:
    w, b = 0.0, 0.0
    for _ in range(steps):
        w, b = step_with_b_from_new_w(x, y, w, b, rate)
    return w, b


def descent_never_reset(x: Vector, y: Vector, rate: float, steps: int) -> Vector:
    line, total = np.zeros(2), np.zeros(2)
    for _ in range(steps):
        total += gradients(x, y, *line)
        line -= rate * total
    return line


def descent_with_one_gradient(x: Vector, y: Vector, rate: float, steps: int) -> Line:
    return step(x, y, 0, 0, rate * steps)


def descent_in_integers(x: Vector, y: Vector, rate: float, steps: int) -> Vector:
    line = np.array([0, 0])
    for _ in range(steps):
        line[:] = step(x, y, line[0], line[1], rate)
    return line


def history_without_start(x: Vector, y: Vector, rate: float, steps: int) -> list[float]:
    return loss_history(x, y, rate, steps)[1:]


def history_without_end(x: Vector, y: Vector, rate: float, steps: int) -> list[float]:
    return loss_history(x, y, rate, steps)[:-1]


def history_with_b_from_new_w(x: Vector, y: Vector, rate: float, steps: int) -> list[float]:
    return [mse(x, y, *descent_with_b_from_new_w(x, y, rate, count)) for count in range(steps + 1)]


def limit_from_smallest_eigenvalue(x: Vector) -> float:
    return float(2 / np.linalg.eigvalsh(hessian(x)).min())


def limit_without_two(x: Vector) -> float:
    return float(1 / np.linalg.eigvalsh(hessian(x)).max())


def limit_from_largest_entry(x: Vector) -> float:
    return float(2 / hessian(x).max())


def centred_and_left_there(x: Vector, y: Vector, rate: float, steps: int) -> Line:
    return gradient_descent(x - x.mean(), y, rate, steps)


def centred_and_shifted_again(x: Vector, y: Vector, rate: float, steps: int) -> Line:
    w, height = centred_and_left_there(x, y, rate, steps)
    return w, float(height + w * x.mean())
