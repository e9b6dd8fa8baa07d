"""The least-squares reference, against the course's figures and other libraries."""

import csv

import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress
from sklearn.metrics import mean_squared_error

from reference.generators.least_squares import random_points, random_points_and_line
from reference.least_squares import co_deviation, fit_line, fit_rainy, mse, polyfit_gap
from tests.commands import REPOSITORY

X, Y = np.array([1, 2, 3, 4, 5]), np.array([2, 4, 5, 4, 5])
HIRES = REPOSITORY / "exercises/least-squares/hires.csv"


def test_the_worked_example():
    assert (co_deviation(X, Y), co_deviation(X, X)) == (6, 10)
    assert fit_line(X, Y) == pytest.approx((0.6, 2.2))
    assert mse(X, Y, 0.6, 2.2) == pytest.approx(0.48)


def test_mse_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    for x, y, w, b in (random_points_and_line(rng) for _ in range(30)):
        assert mse(x, y, w, b) == pytest.approx(mean_squared_error(y, w * x + b))


def test_the_closed_form_agrees_with_polyfit():
    rng = np.random.default_rng(1)
    for x, y in (random_points(rng) for _ in range(30)):
        assert fit_line(x, y) == pytest.approx(np.polyfit(x, y, 1), abs=1e-9)


def test_equal_inputs_have_no_slope_even_where_their_mean_is_rounded():
    with pytest.raises(ValueError, match="two different values"):
        fit_line(np.array([0.1, 0.1, 0.1]), np.array([1, 2, 3]))


@pytest.mark.parametrize(("w", "b", "gap"), [(0.6, 2.2, 0), (-1, 2, 1.6), (0.5, 1, 1.2)])
def test_the_gap_is_the_larger_absolute_difference(w, b, gap):
    assert polyfit_gap(X, Y, w, b) == pytest.approx(gap, abs=1e-12)


def test_shifting_the_inputs_moves_only_the_intercept():
    assert fit_line(X + 10, Y) == pytest.approx((0.6, -3.8))


def test_the_rainy_line_agrees_with_pandas_and_scipy():
    days = pd.read_csv(HIRES)
    rainy = days[days.weather == "rainy"]
    expected = linregress(rainy.rain_mm, rainy.hires)
    w, b = fit_rainy(list(csv.DictReader(HIRES.read_text().splitlines())))
    assert (len(days), len(rainy)) == (40, 16)
    assert (w, b) == pytest.approx((expected.slope, expected.intercept))
    assert w * 30 + b == pytest.approx(-219.467, abs=1e-3)
