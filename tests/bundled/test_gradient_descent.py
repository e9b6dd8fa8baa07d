"""The gradient-descent reference, against the course's figures and finite differences."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from reference.generators.gradient_descent import random_run
from reference.generators.least_squares import random_points_and_line
from reference.gradient_descent import (
    centred_descent,
    gradient_descent,
    gradients,
    hessian,
    line_after,
    loss_history,
    rate_limit,
)
from reference.judges.gradient_descent import is_highest_rate
from reference.least_squares import mse

X, Y = np.array([1, 2, 3, 4, 5]), np.array([2, 4, 5, 4, 5])


@pytest.mark.parametrize(
    ("rate", "steps", "line"),
    [
        (0.02, 1, (0.528, 0.16)),
        (0.02, 50, (0.972675, 0.854526)),
        (0.02, 5000, (0.6, 2.2)),
        (0.1, 10, (-24.471977, -6.186443)),
        (0.001, 5000, (0.696465, 1.851729)),
    ],
)
def test_where_descent_gets_to(rate, steps, line):
    assert gradient_descent(X, Y, rate, steps) == pytest.approx(line, abs=5e-7)
    assert line_after(X, Y, rate, steps) == pytest.approx(line, abs=5e-7)


def test_gradients_agree_with_finite_differences():
    rng = np.random.default_rng(0)
    for x, y, w, b in (random_points_and_line(rng) for _ in range(20)):
        expected = approx_fprime([w, b], lambda line, x=x, y=y: mse(x, y, *line))
        assert gradients(x, y, w, b) == pytest.approx(expected, abs=1e-4)


def test_the_hessian_is_the_derivative_of_the_gradient():
    expected = approx_fprime([0.0, 0.0], lambda line: np.array(gradients(X, Y, *line)))
    assert hessian(X) == pytest.approx(expected, abs=1e-4)


def test_the_edge_of_stability():
    assert np.linalg.eigvalsh(hessian(X)) == pytest.approx([0.338096, 23.661904], abs=5e-7)
    assert rate_limit(X) == pytest.approx(0.0845240526, abs=5e-11)
    assert mse(X, Y, *gradient_descent(X, Y, 0.0845, 1000)) < mse(X, Y, 0, 0)
    assert mse(X, Y, *gradient_descent(X, Y, 0.085, 1000)) > 1e9


@pytest.mark.parametrize(
    ("rate", "arrives"), [(0.084, True), (0.084478, True), (0.084479, False), (0.0845, False), (0.085, False)]
)
def test_the_judge_of_the_highest_rate_agrees_with_running_the_loop(rate, arrives):
    assert ([round(value, 2) for value in gradient_descent(X, Y, rate, 5000)] == [0.6, 2.2]) == arrives
    assert is_highest_rate(rate) == arrives


@pytest.mark.parametrize("rate", [0.0839, 0.02, 0, -1, 8.4, float("nan")])
def test_a_rate_far_from_the_edge_is_not_the_highest(rate):
    with np.errstate(all="ignore"):
        assert not is_highest_rate(rate)


def test_the_history_holds_the_loss_of_every_line_on_the_way():
    x, y, rate, steps = random_run(np.random.default_rng(1))
    expected = [mse(x, y, *line_after(x, y, rate, count)) for count in range(steps + 1)]
    assert loss_history(x, y, rate, steps) == pytest.approx(expected)


def test_after_fifty_steps_the_intercept_lags_at_every_rate_that_a_student_gets():
    for rate in np.arange(21, 50) / 1000:
        w, b = gradient_descent(X, Y, rate, 50)
        assert abs(b - 2.2) > abs(w - 0.6) > 0.1


@pytest.mark.parametrize("shift", [0, 2000])
def test_centred_descent_reaches_polyfits_line_in_twenty_steps(shift):
    assert centred_descent(X + shift, Y, 0.3, 20) == pytest.approx(np.polyfit(X + shift, Y, 1))
