"""Labelled nodes with arrows between them, for every topic that draws a graph."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

NODE = {"boxstyle": "round,pad=0.5,rounding_size=0.9", "facecolor": "#dbeafe", "edgecolor": "#1e3a8a"}
ARROW = {"arrowstyle": "-|>", "mutation_scale": 17, "color": "#334155", "shrinkA": 3, "shrinkB": 3}


def draw_arrows(
    ax: Axes, places: dict[Any, tuple[float, float]], arrows: list[tuple[Any, Any]], labels: dict[Any, str]
) -> None:
    """A node without a label shows its own name."""
    boxes = {}
    for node, (x, y) in places.items():
        text = ax.text(x, y, labels.get(node, f" {node} "), ha="center", va="center", fontsize=12, bbox=NODE)
        boxes[node] = text.get_bbox_patch()
    for start, end in arrows:
        bend = 0.14 if (end, start) in arrows else 0  # so that the two arrows of a mutual pair stay apart
        course = {"patchA": boxes[start], "patchB": boxes[end], "connectionstyle": f"arc3,rad={bend}"}
        ax.annotate("", places[end], places[start], arrowprops=ARROW | course)
    ax.update_datalim(list(places.values()))
    ax.margins(0.14)
    ax.autoscale_view()
    ax.set_axis_off()


def in_layers(inputs: dict[Any, list[Any]]) -> dict[Any, tuple[float, float]]:
    """Each node one column to the right of the last of its inputs."""

    def depth(node: Any) -> int:
        return max((depth(before) + 1 for before in inputs.get(node, [])), default=0)

    layers: dict[int, list[Any]] = {}
    for node in dict.fromkeys(node for end, starts in inputs.items() for node in [*starts, end]):
        layers.setdefault(depth(node), []).append(node)
    return {
        node: (x, (len(layer) - 1) / 2 - y) for x, layer in layers.items() for y, node in enumerate(layer)
    }
