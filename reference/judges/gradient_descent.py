"""Which learning rates answer the search for the highest one."""

import numpy as np

from reference.gradient_descent import line_after
from reference.least_squares import fit_line
from reference.types import Vector

SEARCH_STEPS = 5000
LOWEST_CLOSE_RATE = 0.084  # the prompt asks for three decimals at least


def arrives(x: Vector, y: Vector, rate: float) -> bool:
    """Whether descent ends on the best line, to two decimals."""
    return bool(np.all(np.round(line_after(x, y, rate, SEARCH_STEPS), 2) == np.round(fit_line(x, y), 2)))


def is_highest_rate(rate: float) -> bool:
    return rate >= LOWEST_CLOSE_RATE and arrives(np.arange(1, 6), np.array([2, 4, 5, 4, 5]), rate)
