"""Regression trees against exact fractions, the standard library and scikit-learn."""

import statistics
from fractions import Fraction

import numpy as np
import pytest
from sklearn.metrics import mean_absolute_error

from reference import regression_trees as trees
from reference.generators.regression_trees import grows_without_ties, training_table
from tests.commands import REPOSITORY

WEEKS = np.loadtxt(REPOSITORY / "exercises/regression-trees/synthetic_weeks.csv", delimiter=",", skiprows=1)


def exact(array):
    return [[Fraction(str(value)) for value in row] for row in array.tolist()]


def exact_prediction(rows, query):
    """Narrows the rows, whose last entry is the target, to the query's leaf. It builds no tree and rounds nothing."""
    while len(rows) > 3:
        candidates = []
        for column in range(len(rows[0]) - 1):
            mean = statistics.mean(row[column] for row in rows)
            sides = [[row for row in rows if (row[column] > mean) == is_right] for is_right in (False, True)]
            if all(sides):
                score = min(statistics.pvariance([row[-1] for row in side]) for side in sides)
                candidates.append((score, column, sides[query[column] > mean]))
        if not candidates:
            break
        rows = min(candidates)[2]
    return float(statistics.mean(row[-1] for row in rows))


def test_variance_is_that_of_a_population():
    assert trees.variance(WEEKS[:, 3]) == pytest.approx(statistics.pvariance(WEEKS[:, 3]))
    assert trees.variance(np.array([4])) == 0


def test_a_row_on_the_mean_goes_left():
    threshold, left, right = trees.split(np.array([[1, 9], [2, 0], [9, 4], [3, 3]]), 1)
    assert (threshold, left.tolist(), right.tolist()) == (4, [1, 2, 3], [0])


def test_three_rows_are_a_leaf():
    tree = trees.grow(np.c_[[1, 2, 3, 6, 8, 14, 22]], np.array([2, 3, 7, 1, 5, 9, 4]))
    assert trees.leaves(tree) == [4, 3, 6.5]


def test_generated_trees_agree_with_exact_arithmetic():
    for seed in range(40):
        rng = np.random.default_rng(seed)
        X, y = training_table(rng)
        queries = np.vstack([X, rng.integers(-4, 8, X.shape)])
        expected = [exact_prediction(exact(np.c_[X, y]), query) for query in exact(queries)]
        assert trees.predict(trees.grow(X, y), queries) == pytest.approx(expected)


def test_the_tree_of_twenty_weeks_beats_one_leaf_on_the_other_five():
    assert WEEKS.shape == (25, 4)
    X, y = WEEKS[:, :3], WEEKS[:, 3]
    assert grows_without_ties(X[:20], y[:20])
    predicted = trees.predict(trees.grow(X[:20], y[:20]), X)
    assert predicted == pytest.approx([exact_prediction(exact(WEEKS[:20]), query) for query in exact(X)])
    for weeks, guesses, error in [
        (y[:20], predicted[:20], 0.486667),
        (y[20:], predicted[20:], 0.92),
        (y[20:], np.full(5, y[:20].mean()), 1.809),
    ]:
        assert mean_absolute_error(weeks, guesses) == pytest.approx(error, abs=1e-6)
        assert trees.mean_absolute_error(weeks, guesses) == pytest.approx(error, abs=1e-6)
