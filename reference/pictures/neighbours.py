"""Drawings for the nearest neighbours. They hold no words, so they suit every language."""

from typing import TYPE_CHECKING

import numpy as np

from reference.neighbours import contrast, distance, nearest

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def neighbourhoods(ax: "Axes") -> None:
    """A query whose class depends on k."""
    X = np.array([[4.6, 3.4], [1.0, 4.6], [0.8, 1.6], [2.8, 2.4], [3.6, 4.6], [6.8, 1.4], [7.4, 4.2]])
    q = np.array([4, 3])
    ax.scatter(X[:3, 0], X[:3, 1], marker="o", s=70, label="ant")
    ax.scatter(X[3:, 0], X[3:, 1], marker="^", s=70, label="bee")
    ax.scatter(q[0], q[1], marker="*", s=160, color="black", label="q")
    angles = np.linspace(0, 2 * np.pi, 80)
    for k in (1, 3):
        radius = distance(X[nearest(X, q, k)[-1]], q) + 0.25
        ax.plot(q[0] + radius * np.cos(angles), q[1] + radius * np.sin(angles), "--", color="grey")
        ax.text(q[0], q[1] - radius + 0.15, f"k = {k}", ha="center")
    ax.set(aspect="equal", xlim=(0, 10), ylim=(0.5, 5.5), xlabel="$x_0$", ylabel="$x_1$")
    ax.legend(loc="lower right")


def contrast_curve(ax: "Axes") -> None:
    rng = np.random.default_rng(0)
    dimensions = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]
    ax.semilogx(dimensions, [contrast(rng.random((200, d)), rng.random(d)) for d in dimensions], "o-")
    ax.set(xlabel="d", ylabel="contrast(X, q)", ylim=(0, 1))
