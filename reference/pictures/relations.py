"""Relations as arrows."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from reference.pictures.arrows import draw_arrows, in_layers
from reference.relations import Needs
from reference.types import Matrix

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_follows(ax: Axes, m: Matrix) -> None:
    angles = 2 * np.pi * np.arange(len(m)) / len(m)
    places = {account: (np.sin(angle), np.cos(angle)) for account, angle in enumerate(angles)}
    draw_arrows(ax, places, [(i, j) for i, j in np.argwhere(m)], {})
    ax.set_aspect("equal")


def draw_needs(ax: Axes, needs: Needs) -> None:
    draw_arrows(ax, in_layers(needs), [(before, topic) for topic in needs for before in needs[topic]], {})
