"""The loss along a descent."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reference.gradient_descent import loss_history
from reference.types import Vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_losses(ax: Axes, x: Vector, y: Vector, rates: list[float], steps: int) -> None:
    for rate, style in zip(rates, ["o-", "s--"], strict=True):
        ax.semilogy(loss_history(x, y, rate, steps), style, label=f"α = {rate}")
    ax.set(xlabel="t", ylabel="L")
    ax.legend()
