"""The four rows of a gate, the sigmoid, and the network."""

from typing import TYPE_CHECKING

import numpy as np

from reference.perceptrons import forward, sigmoid
from reference.types import Matrix, Vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_gate(ax: "Axes", X: Matrix, y: Vector) -> None:
    for label, marker, face in [(0, "o", "white"), (1, "s", "black")]:
        ax.plot(*X[y == label].T, marker, color="black", mfc=face, markersize=10, label=f"y = {label}")
    ax.set(xlabel="x₁", ylabel="x₂", xticks=[0, 1], yticks=[0, 1], xlim=(-0.5, 1.5), ylim=(-0.5, 1.5))
    ax.set_aspect("equal")
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def draw_regions(ax: "Axes", X: Matrix, y: Vector, W: Matrix, v: Vector) -> None:
    """Shades where the network answers 1."""
    across, up = np.meshgrid(*[np.linspace(-0.5, 1.5, 60)] * 2)
    _, out = forward(np.column_stack([across.ravel(), up.ravel()]), W, v)
    ax.contourf(across, up, out.reshape(across.shape), levels=[0.5, 1], colors="lightblue")
    draw_gate(ax, X, y)


def draw_sigmoid(ax: "Axes") -> None:
    z = np.linspace(-6, 6, 61)
    ax.plot(z, sigmoid(z))
    ax.set(xlabel="z", ylabel="σ(z)", yticks=[0, 0.5, 1])
    ax.grid()


def draw_network(ax: "Axes") -> None:
    inputs, hidden, output = [(0, 2), (0, 1), (0, 0)], [(1, 2), (1, 1), (1, 0)], (2, 1.5)
    edges = [(start, end) for start in inputs for end in hidden[:2]] + [(start, output) for start in hidden]
    for start, end in edges:
        ax.annotate("", end, start, arrowprops={"arrowstyle": "->", "shrinkA": 18, "shrinkB": 18})
    for place, name in zip([*inputs, *hidden, output], ["x₁", "x₂", "1", "h₁", "h₂", "1", "o"], strict=True):
        ax.plot(*place, "o", markersize=32, color="black", mfc="white" if name == "1" else "lightblue")
        ax.text(*place, name, ha="center", va="center", fontsize=13)
    ax.text(0.5, 2.15, "W", ha="center", fontsize=13)
    ax.text(1.5, 2.15, "v", ha="center", fontsize=13)
    ax.set(xlim=(-0.3, 2.3), ylim=(-0.4, 2.4))
    ax.set_axis_off()
