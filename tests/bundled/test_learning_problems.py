"""The learning-problems reference, against scikit-learn."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

from reference.generators import learning_problems as generators
from reference.judges.learning_problems import is_stratified
from reference.learning_problems import (
    absolute_loss,
    empirical_risk,
    holdout_error,
    squared_loss,
    stratified_split,
    zero_one_loss,
)
from tests.bundled.course import answers_of, draws


@pytest.mark.parametrize(
    ("loss", "metric"),
    [
        (squared_loss, metrics.mean_squared_error),
        (absolute_loss, metrics.mean_absolute_error),
        (zero_one_loss, metrics.zero_one_loss),
    ],
)
def test_risks_agree_with_scikit_learn(loss, metric):
    for x, y in draws(generators.random_guesses):
        assert empirical_risk(loss, lambda x: 2 - x, x, y) == pytest.approx(metric(y, 2 - x))


def test_the_best_constants_are_whole_and_alone_in_every_draw():
    constants = np.arange(0, 90, 0.25)
    for drawn in draws(generators.draw_waits):
        waits = drawn["WAITS"]
        for loss, best in ((squared_loss, np.mean(waits)), (absolute_loss, np.median(waits))):
            risks = loss(waits, constants[:, None]).sum(axis=1)
            assert constants[risks == risks.min()].tolist() == [round(best)]


def test_the_judge_accepts_the_splits_of_scikit_learn_and_of_the_reference():
    for labels, k in draws(generators.random_labels):
        theirs = train_test_split(
            range(len(labels)), test_size=len(labels) // k, stratify=labels, random_state=0
        )
        assert is_stratified(theirs, labels, k)
        assert is_stratified(stratified_split(labels, k), labels, k)


@pytest.mark.parametrize(
    "split",
    [
        pytest.param(([0, 1, 2, 3], [4, 5]), id="shares not kept"),
        pytest.param(([0, 3], [1, 2, 4, 5]), id="sides swapped"),
        pytest.param(([0, 1, 2, 4, 5], [0, 3]), id="a row on both sides"),
        pytest.param(([1, 2, 4], [0, 3]), id="a row lost"),
        pytest.param(([0, 0, 1, 1], [0, 1]), id="labels for rows"),
    ],
)
def test_the_judge_refuses_other_splits(split):
    assert not is_stratified(split, np.array([0, 0, 0, 1, 1, 1]), 3)


def test_holdout_errors_agree_with_scikit_learn():
    for train, test, degree in draws(generators.random_holdout):
        model = LinearRegression(fit_intercept=False).fit(np.vander(train[0], degree + 1), train[1])
        expected = metrics.mean_squared_error(test[1], model.predict(np.vander(test[0], degree + 1)))
        assert holdout_error(train, test, degree) == pytest.approx(expected)


def test_the_best_degree_is_the_one_that_the_picture_shows():
    assert answers_of("learning-problems")["best_degree"] == 2
