"""The loss along a descent."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from reference.types import Vector
from reference.warm_up import descend

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_losses(ax: Axes, x: Vector, y: Vector, rates: list[float], steps: int) -> None:
    for rate, style in zip(rates, ["o-", "s--"], strict=True):
        lines = [descend(x, y, rate, step) for step in range(steps + 1)]
        ax.semilogy([np.mean((w * x + b - y) ** 2) for w, b in lines], style, label=f"α = {rate}")
    ax.set(xlabel="t", ylabel="L")
    ax.legend()
