"""Which learning rates answer the search for the highest one, and which second steps follow from a first."""

import numpy as np

from reference.gradient_descent import line_after, step
from reference.least_squares import Line, fit_line
from reference.mistakes.gradient_descent import step_with_b_from_new_w
from reference.types import Vector

SEARCH_STEPS = 5000
LOWEST_CLOSE_RATE = 0.084  # the prompt asks for three decimals at least


def arrives(x: Vector, y: Vector, rate: float) -> bool:
    """Whether descent ends on the best line, to two decimals."""
    return bool(np.all(np.round(line_after(x, y, rate, SEARCH_STEPS), 2) == np.round(fit_line(x, y), 2)))


def is_highest_rate(rate: float) -> bool:
    return rate >= LOWEST_CLOSE_RATE and arrives(np.arange(1, 6), np.array([2, 4, 5, 4, 5]), rate)


def is_second_step(line: Vector, x: Vector, y: Vector, rate: float, expected: Line) -> bool:
    """`expected` is a right step from the student's first. A slip in that one has cost its point, and may recur."""
    lines = [expected]
    slips = [(step, -rate), (step, rate / 2), (step, rate * len(x)), (step_with_b_from_new_w, rate)]
    for move, its_rate in slips:
        first = move(x, y, 0, 0, its_rate)
        if _agree_to_two_decimals(np.array(expected), step(x, y, *first, rate)):
            lines += [move(x, y, w, b, its_rate) for w, b in (first, np.round(first, 2))]
    return any(_agree_to_two_decimals(line, right) for right in lines)


def _agree_to_two_decimals(typed: Vector, line: Line) -> bool:
    return np.shape(typed) == (2,) and np.allclose(typed, line, rtol=0, atol=0.005 + 1e-9)
