"""Where descent goes, and how the learning rate changes that."""

from typing import TYPE_CHECKING

import numpy as np

from reference.gradient_descent import line_after
from reference.least_squares import fit_line, mse
from reference.types import Vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_valley(ax: "Axes", x: Vector, y: Vector, rate: float, steps: int) -> None:
    """The path of the descent over the contours of the loss."""
    slopes, intercepts = np.linspace(-0.2, 1.6, 50), np.linspace(-0.3, 3, 50)
    losses = [[mse(x, y, w, b) for w in slopes] for b in intercepts]
    ax.contour(slopes, intercepts, losses, levels=[0.55, 0.8, 1.5, 3, 6, 12], colors="silver")
    path = np.array([line_after(x, y, rate, count) for count in range(steps + 1)])
    ax.plot(path[:, 0], path[:, 1], ".-")
    ax.plot(*fit_line(x, y), "*", color="C3", markersize=12)
    ax.set(xlabel="w", ylabel="b")


def draw_slopes_by_step(ax: "Axes", x: Vector, y: Vector, rates: list[float], steps: int) -> None:
    for rate in rates:
        ax.plot([line_after(x, y, rate, count)[0] for count in range(steps + 1)], ".-", label=f"α = {rate}")
    ax.set(xlabel="t", ylabel="w")
    ax.legend()
