"""The nearest neighbours against scikit-learn and scipy."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from reference import neighbours as knn
from reference.generators.neighbours import factory_parts, neighbour_search, two_tables
from reference.judges.neighbours import is_accurate


@pytest.fixture
def points():
    """Real-valued, so that no distances tie. The first query lies on a row."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(15, 4))
    return X, rng.integers(3, size=15), np.vstack([X[3], rng.normal(size=(12, 4))])


def test_distances_and_contrast_agree_with_scipy(points):
    X, _, Q = points
    for q, expected in zip(Q, cdist(Q, X), strict=True):
        assert knn.distances(X, q) == pytest.approx(expected)
        assert knn.contrast(X, q) == pytest.approx(min(expected) / max(expected))


@pytest.mark.parametrize("k", [1, 4, 15])
def test_classification_agrees_with_scikit_learn(points, k):
    X, y, Q = points
    plain = KNeighborsClassifier(k).fit(X, y)
    weighted = KNeighborsClassifier(k, weights="distance", algorithm="kd_tree").fit(X, y)
    rows = [knn.nearest(X, q, k) for q in Q]
    shares = plain.predict_proba(Q)
    np.testing.assert_array_equal(rows, plain.kneighbors(Q)[1])
    np.testing.assert_allclose([knn.proportions(y[found], [0, 1, 2]) for found in rows], shares)
    # scikit-learn settles tied votes another way, so ours need only be one of the most voted.
    np.testing.assert_array_equal(shares[range(len(Q)), knn.Knn(k).fit(X, y).predict(Q)], shares.max(axis=1))
    np.testing.assert_array_equal([knn.weighted_vote(X, y, q, k) for q in Q], weighted.predict(Q))


@pytest.mark.parametrize("k", [1, 4, 15])
@pytest.mark.parametrize(
    ("ours", "weights"), [(knn.knn_mean, "uniform"), (knn.knn_weighted_mean, "distance")]
)
def test_regression_agrees_with_scikit_learn(points, ours, weights, k):
    X, y, Q = points
    theirs = KNeighborsRegressor(k, weights=weights, algorithm="kd_tree").fit(X, y)
    assert [ours(X, y, q, k) for q in Q] == pytest.approx(theirs.predict(Q))


def test_ties_go_to_the_earlier_row_and_the_nearer_class():
    for seed in range(100):
        X, q, k = neighbour_search(np.random.default_rng(seed))
        exact = sorted((int((row - q) @ (row - q)), index) for index, row in enumerate(X))
        assert knn.nearest(X, q, k).tolist() == [index for _, index in exact[:k]]
    assert knn.vote(["fly", "bee", "ant", "ant", "bee"]) == "bee"


def test_rows_at_distance_zero_share_the_weight():
    assert knn.inverse_weights(np.array([0, 4, 0])).tolist() == [0.5, 0, 0.5]


def test_rescaling_agrees_with_scikit_learn_also_on_constant_columns():
    tables = [two_tables(np.random.default_rng(seed)) for seed in range(40)]
    assert any(np.ptp(train, axis=0).min() == 0 for train, _ in tables)
    for train, X in tables:
        assert knn.rescale(train, X) == pytest.approx(MinMaxScaler().fit(train).transform(X))


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("k", [1, 3, 9, 25])
def test_any_scaling_is_accurate_on_the_parts_and_none_is_not(seed, k):
    X, y, Q = factory_parts(seed)
    for scaler in MinMaxScaler().fit(X), StandardScaler().fit(X):
        predicted = KNeighborsClassifier(k).fit(scaler.transform(X), y).predict(scaler.transform(Q))
        assert is_accurate(predicted, X, y, Q)
    assert not is_accurate(KNeighborsClassifier(k).fit(X, y).predict(Q), X, y, Q)


def test_the_contrast_rises_to_about_nine_tenths_in_a_thousand_dimensions():
    rng = np.random.default_rng(0)
    flat, deep = (knn.contrast(rng.random((200, d)), rng.random(d)) for d in (2, 1000))
    assert flat < 0.15
    assert deep == pytest.approx(0.9, abs=0.03)
