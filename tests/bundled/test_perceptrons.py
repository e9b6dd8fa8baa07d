"""The network's reference, against scikit-learn, scipy and finite differences."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime, linprog
from scipy.special import expit
from sklearn.neural_network import MLPClassifier

from reference.generators.perceptrons import random_batch
from reference.judges.perceptrons import is_nand
from reference.mistakes.perceptrons import output_gradient_from_means
from reference.perceptrons import (
    batch_step,
    classify,
    forward,
    hidden_gradient,
    network_loss,
    numeric_gradient,
    output_gradient,
    perceptron,
    sigmoid,
    sigmoid_slope,
    train,
    with_ones,
)

X, XOR = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
W, V = np.array([[1.5, -1.0], [-2.0, 1.0], [-0.5, -1.0]]), np.array([1.0, 2.0, -0.5])


@pytest.mark.parametrize(
    ("labels", "is_separable"),
    [([0, 0, 0, 1], True), ([0, 1, 1, 1], True), ([0, 0, 1, 0], True), (XOR, False), (1 - XOR, False)],
)
def test_which_gates_one_perceptron_computes(labels, is_separable):
    sides = 2 * np.array(labels) - 1
    found = linprog(np.zeros(3), -sides[:, None] * with_ones(X), -np.ones(4), bounds=(None, None))
    assert found.success == is_separable
    if is_separable:
        assert perceptron(X, found.x).tolist() == labels


def test_nand_has_many_weights_and_a_sum_of_zero_gives_one():
    assert is_nand(np.array([-2, -2, 3])) and is_nand(np.array([-1, -1, 1]))
    assert not is_nand(np.array([-1, -1, 2]))


def test_the_sigmoid_and_its_slope_agree_with_scipy():
    z = np.linspace(-30, 30, 41)
    assert sigmoid(z) == pytest.approx(expit(z))
    assert sigmoid_slope(z) == pytest.approx((expit(z + 1e-5) - expit(z - 1e-5)) / 2e-5, abs=1e-9)


def test_outputs_loss_and_classes_agree_with_scikit_learn():
    network = MLPClassifier([2], activation="logistic", random_state=0).partial_fit(X, XOR, classes=[0, 1])
    v = np.array([1.0, 2.0, -1.0])
    network.coefs_, network.intercepts_ = [W[:2], v[:2, None]], [W[2], v[2:]]
    outputs = network.predict_proba(X)[:, 1]
    assert forward(X, W, v)[1] == pytest.approx(outputs)
    assert network_loss(X, XOR, W, v) == pytest.approx(np.sum((outputs - XOR) ** 2) / 8)
    assert classify(X, W, v).tolist() == network.predict(X).tolist() == [0, 1, 0, 0]


def test_an_output_on_the_threshold_is_class_one():
    assert classify(X, W, np.zeros(3)).tolist() == [1, 1, 1, 1]


@pytest.mark.parametrize("seed", range(10))
def test_gradients_agree_with_finite_differences(seed):
    rows, y, hidden, v = random_batch(np.random.default_rng(seed))
    expected = approx_fprime(
        np.append(hidden, v), lambda p: network_loss(rows, y, p[:6].reshape(3, 2), p[6:])
    )
    both = np.append(hidden_gradient(rows, y, hidden, v), output_gradient(rows, y, hidden, v))
    assert both == pytest.approx(expected, abs=1e-6)


def test_central_differences_of_a_cube_are_off_by_the_square_of_the_nudge():
    point = np.array([[1, 2, 3], [-1, 0, 4]])
    assert numeric_gradient(lambda p: np.sum(p**3), point, 0.1) == pytest.approx(3 * point**2 + 0.01)


@pytest.mark.parametrize(("rows", "shows"), [([1], False), ([1, 1, 1, 1], False), ([0, 1, 2, 3], True)])
def test_the_product_of_means_shows_only_on_different_rows(rows, shows):
    batch = X[rows], XOR[rows], W, V
    assert np.allclose(output_gradient_from_means(*batch), output_gradient(*batch)) != shows


def test_a_small_step_lowers_the_loss_by_the_rate_times_the_squared_gradient():
    drop = network_loss(X, XOR, W, V) - network_loss(X, XOR, *batch_step(X, XOR, W, V, 0.01))
    gradient = np.append(hidden_gradient(X, XOR, W, V), output_gradient(X, XOR, W, V))
    assert drop == pytest.approx(1.21495e-5, rel=1e-5)
    assert drop == pytest.approx(0.01 * gradient @ gradient, rel=1e-3)


def test_training_learns_xor():
    weights = train(X, XOR, W, V, 5, 0.005, 2000)
    assert 0.0049 < network_loss(X, XOR, *weights) < 0.005
    assert forward(X, *weights)[1] == pytest.approx([0.111, 0.905, 0.904, 0.097], abs=5e-4)
    assert classify(X, *weights).tolist() == XOR.tolist()


def test_training_from_zeros_never_moves():
    hidden, v = train(X, XOR, np.zeros((3, 2)), np.zeros(3), 5, 0.005, 20)
    assert not hidden.any() and not v.any()
