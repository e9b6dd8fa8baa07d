"""Wrong ways to measure and to fit a line."""

import numpy as np

from reference.least_squares import Line, Row, co_deviation, fit_line, line_errors, mse, rain_and_hires
from reference.types import Vector


def mse_summed(x: Vector, y: Vector, w: float, b: float) -> float:
    return len(x) * mse(x, y, w, b)


def mse_halved(x: Vector, y: Vector, w: float, b: float) -> float:
    return mse(x, y, w, b) / 2


def mse_rooted(x: Vector, y: Vector, w: float, b: float) -> float:
    return float(np.sqrt(mse(x, y, w, b)))


def mean_error_squared(x: Vector, y: Vector, w: float, b: float) -> float:
    return float(line_errors(x, y, w, b).mean() ** 2)


def mse_of_swapped_line(x: Vector, y: Vector, w: float, b: float) -> float:
    return mse(x, y, b, w)


def fit_intercept_first(x: Vector, y: Vector) -> Line:
    w, b = fit_line(x, y)
    return b, w


def fit_without_centring(x: Vector, y: Vector) -> Line:
    w = float(x @ y / (x @ x))
    return w, float(y.mean() - w * x.mean())


def fit_adding_to_the_mean(x: Vector, y: Vector) -> Line:
    w, _ = fit_line(x, y)
    return w, float(y.mean() + w * x.mean())


def fit_with_mixed_divisors(x: Vector, y: Vector) -> Line:
    """As np.cov(x, y)[0, 1] / np.var(x) does."""
    w = (co_deviation(x, y) / (len(x) - 1)) / (co_deviation(x, x) / len(x))
    return w, float(y.mean() - w * x.mean())


def gap_to_swapped_line(x: Vector, y: Vector, w: float, b: float) -> float:
    return float(np.abs([b, w] - np.polyfit(x, y, 1)).max())


def gap_with_signs(x: Vector, y: Vector, w: float, b: float) -> float:
    return float(([w, b] - np.polyfit(x, y, 1)).max())


def fit_all_rows(rows: list[Row]) -> Line:
    return fit_line(*rain_and_hires(rows))


def fit_wet_rows(rows: list[Row]) -> Line:
    return fit_all_rows([row for row in rows if float(row["rain_mm"]) > 0])


def fit_rain_on_hires(rows: list[Row]) -> Line:
    rain, hires = rain_and_hires([row for row in rows if row["weather"] == "rainy"])
    return fit_line(hires, rain)
