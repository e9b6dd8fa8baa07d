"""Small data sets for fitting lines."""

import numpy as np

from reference.least_squares import Row, co_deviation, fit_line, line_errors
from reference.types import Vector


def random_points(rng: np.random.Generator) -> tuple[Vector, Vector]:
    """At least two values of x differ. Half the sets are integer arrays."""
    x = rng.choice(np.arange(-3, 6), rng.integers(2, 6), replace=False)
    y = rng.integers(-5, 10, len(x))
    return (x, y) if rng.random() < 0.5 else (x / 2, y / 2)


def random_points_and_line(rng: np.random.Generator) -> tuple[Vector, Vector, float, float]:
    w, b = (rng.integers(-6, 7, 2) / 2).tolist()
    return *random_points(rng), w, b


def random_days(rng: np.random.Generator) -> tuple[list[Row]]:
    rainy = [("rainy", rain) for rain in rng.choice(np.arange(1, 12) / 2, rng.integers(2, 4), replace=False)]
    days = [*rainy, ("sunny", 0), (str(rng.choice(["cloudy", "snowy"])), 0.5)]
    rows = [
        {"weather": weather, "rain_mm": f"{rain:g}", "hires": str(10 * rng.integers(1, 20))}
        for weather, rain in days
    ]
    return ([rows[index] for index in rng.permutation(len(rows))],)


def draw_line_to_score(rng: np.random.Generator) -> dict[str, object]:
    """The errors have both signs and do not cancel, so each known mistake gives a number of its own."""
    while True:
        x = np.sort(rng.choice(7, 4, replace=False))
        w, b = int(rng.integers(2, 4)), int(rng.integers(1, 5))
        y = w * x + b + rng.integers(-3, 4, 4)
        errors = line_errors(x, y, w, b)
        results = {np.mean(errors**2), np.sum(errors**2), np.mean(abs(errors)), errors.mean() ** 2}
        if errors.min() < 0 < errors.max() and errors.sum() and len(results) == 4:
            return {"TRIAL_X": x, "TRIAL_Y": y, "TRIAL_W": w, "TRIAL_B": b}


def draw_points_to_fit(rng: np.random.Generator) -> dict[str, object]:
    """With whole means and a line that two decimals give exactly, for working by hand."""
    while True:
        x = np.sort(rng.choice(np.arange(1, 10), 5, replace=False))
        if x.mean() % 1 or co_deviation(x, x) not in (10, 20, 40):
            continue
        y = rng.integers(1, 13, 5)
        w, b = fit_line(x, y)
        is_short = np.isclose(w, round(w, 2))
        if not y.mean() % 1 and is_short and min(abs(w), abs(abs(w) - 1), abs(b)) > 0.25:
            return {"FIT_X": x, "FIT_Y": y}
