"""Points, lines and the errors between them."""

from typing import TYPE_CHECKING

import numpy as np

from reference.least_squares import Row, fit_line, fit_rainy, rain_and_hires
from reference.types import Vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def draw_errors(ax: "Axes", x: Vector, y: Vector, w: float, b: float) -> None:
    ax.vlines(x, y, w * x + b, colors="C3", linestyles="dashed")
    ax.plot(x, w * x + b, label=f"ŷ = {w:g} x + {b:g}")
    ax.plot(x, y, "ko")
    ax.set(xlabel="x", ylabel="y", xticks=x)
    ax.legend()


def draw_rainy_and_overall_lines(ax: "Axes", rows: list[Row]) -> None:
    rain, hires = rain_and_hires(rows)
    is_rainy = np.array([row["weather"] == "rainy" for row in rows])
    ends = np.array([0, rain.max()])
    ax.plot(rain[is_rainy], hires[is_rainy], "o", color="C0", label='weather == "rainy"')
    ax.plot(rain[~is_rainy], hires[~is_rainy], "x", color="C1", label='weather != "rainy"')
    ax.plot(ends, np.polyval(fit_rainy(rows), ends), color="C0")
    ax.plot(ends, np.polyval(fit_line(rain, hires), ends), "--", color="grey")
    ax.set(xlabel="rain_mm", ylabel="hires")
    ax.legend()
