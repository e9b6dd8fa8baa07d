"""Relations as arrows."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from reference.types import Matrix

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_follows(ax: Axes, m: Matrix) -> None:
    angles = np.pi / 2 - 2 * np.pi * np.arange(len(m)) / len(m)
    places = np.column_stack([np.cos(angles), np.sin(angles)])
    circle = {"boxstyle": "circle,pad=0.45", "facecolor": "#dbeafe", "edgecolor": "#1e3a8a"}
    for account, (x, y) in enumerate(places):
        ax.text(x, y, str(account), ha="center", va="center", fontsize=13, bbox=circle)
    for i, j in np.argwhere(m):
        bend = 0.14 if m[j][i] else 0  # so that the two arrows of a mutual pair stay apart
        arrow = {"arrowstyle": "-|>", "shrinkA": 15, "shrinkB": 15, "mutation_scale": 17, "color": "#334155"}
        ax.annotate("", places[j], places[i], arrowprops={**arrow, "connectionstyle": f"arc3,rad={bend}"})
    ax.set(xlim=(-1.25, 1.25), ylim=(-1.1, 1.2), aspect="equal")
    ax.set_axis_off()
