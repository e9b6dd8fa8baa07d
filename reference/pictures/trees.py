"""Draws the course's trees. The only words in a drawing are those of the data."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_CENTRED: dict[str, Any] = {"ha": "center", "va": "center"}
_BLANK = {"color": "white", "pad": 1}


def _question(node: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """What a node asks, and its subtrees by answer."""
    if "branches" in node:
        return node["attribute"], node["branches"]
    return f"x[{node['column']}]", {
        f"≤ {node['threshold']:g}": node["left"],
        f"> {node['threshold']:g}": node["right"],
    }


def tree_diagram(ax: "Axes", tree: Any) -> None:
    leaves: list[Any] = []

    def place(node: Any, height: int) -> float:
        """Leaves stand side by side, and a node above the middle of its children."""
        if isinstance(node, dict):
            text, subtrees = _question(node)
            children = {answer: place(subtree, height - 1) for answer, subtree in subtrees.items()}
            x, colour = sum(children.values()) / len(children), "#dbe9f6"
            for answer, child in children.items():
                ax.plot([x, child], [height, height - 1], color="grey")
                ax.text(0.35 * x + 0.65 * child, height - 0.6, answer, size=9, bbox=_BLANK, **_CENTRED)
        else:
            text, x, colour = str(node), len(leaves), "#fde8c8"
            leaves.append(node)
        ax.text(x, height, text, bbox={"boxstyle": "round,pad=0.5", "fc": colour}, **_CENTRED)
        return x

    place(tree, 0)
    ax.margins(0.1)
    ax.autoscale_view()  # the layout measures the texts before anything is drawn
    ax.set_axis_off()
