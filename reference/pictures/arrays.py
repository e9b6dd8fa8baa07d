"""A computation graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reference.arrays import Graph
from reference.pictures.arrows import draw_arrows, in_layers

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIGNS = {"add": "+", "subtract": "−", "multiply": "×"}


def draw_computation(ax: Axes, graph: Graph) -> None:
    inputs = {
        name: [node for node in operands if isinstance(node, str)] for name, (_, *operands) in graph.items()
    }
    labels = {name: f"{name} = {left} {SIGNS[sign]} {right}" for name, (sign, left, right) in graph.items()}
    draw_arrows(ax, in_layers(inputs), [(start, end) for end in inputs for start in inputs[end]], labels)
