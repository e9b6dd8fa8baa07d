"""The shapes of the losses, and polynomials that fit too little and too much."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from reference.learning_problems import Rows, absolute_loss, squared_loss

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_loss_shapes(ax: Axes) -> None:
    error = np.linspace(-2, 2, 81)
    ax.plot(error, squared_loss(error, 0 * error), label="(y − ŷ)²")
    ax.plot(error, absolute_loss(error, 0 * error), "--", label="|y − ŷ|")
    ax.plot([-2, 2], [1, 1], ":", color="C2", label="0-1")
    ax.scatter([0, 0], [0, 1], facecolors=["C2", "white"], edgecolors="C2", zorder=3)
    ax.set_xlabel("y − ŷ")
    ax.legend(loc="upper center")


def draw_polynomials(ax: Axes, train: Rows, test: Rows, degrees: list[int]) -> None:
    x = np.linspace(train[0].min(), train[0].max(), 150)
    for degree, style in zip(degrees, [":", "-", "--"], strict=True):
        ax.plot(x, np.polyval(np.polyfit(*train, degree), x), style, label=f"d = {degree}")
    ax.scatter(*train, color="black", zorder=3, label="TRAIN")
    ax.scatter(*test, facecolors="white", edgecolors="black", zorder=3, label="TEST")
    ax.set(xlabel="x", ylabel="y")
    ax.legend()
