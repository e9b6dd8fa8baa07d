"""The straight line w x + b with the least mean squared error."""

import numpy as np

from reference.types import Vector

Line = tuple[float, float]  # the slope w, then the intercept b
Row = dict[str, str]


def line_errors(x: Vector, y: Vector, w: float, b: float) -> Vector:
    return w * x + b - y


def mse(x: Vector, y: Vector, w: float, b: float) -> float:
    return float(np.mean(line_errors(x, y, w, b) ** 2))


def co_deviation(u: Vector, v: Vector) -> float:
    """S_uv, the sum of the products of the deviations from the means."""
    return float(np.sum((u - u.mean()) * (v - v.mean())))


def fit_line(x: Vector, y: Vector) -> Line:
    if x.min() == x.max():
        raise ValueError("a slope needs two different values of x")
    w = co_deviation(x, y) / co_deviation(x, x)
    return w, float(y.mean() - w * x.mean())


def polyfit_gap(x: Vector, y: Vector, w: float, b: float) -> float:
    slope, intercept = np.polyfit(x, y, 1)
    return float(max(abs(w - slope), abs(b - intercept)))


def rain_and_hires(rows: list[Row]) -> tuple[Vector, Vector]:
    return np.array([float(row["rain_mm"]) for row in rows]), np.array([float(row["hires"]) for row in rows])


def fit_rainy(rows: list[Row]) -> Line:
    return fit_line(*rain_and_hires([row for row in rows if row["weather"] == "rainy"]))
