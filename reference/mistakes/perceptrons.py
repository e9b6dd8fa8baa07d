"""Wrong ways through a network, forwards and backwards."""

from collections.abc import Callable

import numpy as np

from reference.perceptrons import (
    Weights,
    batch_step,
    forward,
    hidden_deltas,
    hidden_gradient,
    network_loss,
    numeric_gradient,
    output_deltas,
    output_gradient,
    perceptron,
    sigmoid,
    sigmoid_slope,
    train,
    with_ones,
)
from reference.types import Matrix, Vector


def perceptron_without_bias(X: Matrix, w: Vector) -> Vector:
    return perceptron(X, w * [1, 1, 0])


def perceptron_with_bias_first(X: Matrix, w: Vector) -> Vector:
    return perceptron(X, np.roll(w, -1))


def perceptron_silent_at_zero(X: Matrix, w: Vector) -> Vector:
    return np.where(with_ones(X) @ w > 0, 1, 0)


def sigmoid_mirrored(z: Vector) -> Vector:
    return sigmoid(-z)


def sigmoid_without_brackets(z: Vector) -> Vector:
    return 1 + np.exp(-z)


def slope_from_z(z: Vector) -> Vector:
    return z * (1 - z)


def forward_without_bias(X: Matrix, W: Matrix, v: Vector) -> tuple[Matrix, Vector]:
    return forward(X, W * [[1], [1], [0]], v * [1, 1, 0])


def forward_without_output_bias(X: Matrix, W: Matrix, v: Vector) -> tuple[Matrix, Vector]:
    return forward(X, W, v * [1, 1, 0])


def forward_with_bias_first(X: Matrix, W: Matrix, v: Vector) -> tuple[Matrix, Vector]:
    return forward(X, np.roll(W, -1, axis=0), np.roll(v, -1))


def forward_with_linear_output(X: Matrix, W: Matrix, v: Vector) -> tuple[Matrix, Vector]:
    H, _ = forward(X, W, v)
    return H, with_ones(H) @ v


def loss_not_halved(X: Matrix, y: Vector, W: Matrix, v: Vector) -> float:
    return 2 * network_loss(X, y, W, v)


def loss_summed(X: Matrix, y: Vector, W: Matrix, v: Vector) -> float:
    return len(X) * network_loss(X, y, W, v)


def classify_by_rounding(X: Matrix, W: Matrix, v: Vector) -> Vector:
    return np.round(forward(X, W, v)[1])


def classify_at_zero(X: Matrix, W: Matrix, v: Vector) -> Vector:
    return np.where(forward(X, W, v)[1] >= 0, 1, 0)


def output_gradient_from_means(X: Matrix, y: Vector, W: Matrix, v: Vector) -> Vector:
    H, out = forward(X, W, v)
    return np.asarray(with_ones(H).mean(axis=0) * output_deltas(out, y).mean())


def output_gradient_summed(X: Matrix, y: Vector, W: Matrix, v: Vector) -> Vector:
    return len(X) * output_gradient(X, y, W, v)


def output_gradient_without_slope(X: Matrix, y: Vector, W: Matrix, v: Vector) -> Vector:
    H, out = forward(X, W, v)
    return with_ones(H).T @ (out - y) / len(X)


def output_gradient_squashed_twice(X: Matrix, y: Vector, W: Matrix, v: Vector) -> Vector:
    H, out = forward(X, W, v)
    return with_ones(H).T @ ((out - y) * sigmoid_slope(out)) / len(X)


def hidden_gradient_from_means(X: Matrix, y: Vector, W: Matrix, v: Vector) -> Matrix:
    H, out = forward(X, W, v)
    return np.outer(with_ones(X).mean(axis=0), hidden_deltas(H, output_deltas(out, y), v).mean(axis=0))


def hidden_gradient_from_output_delta(X: Matrix, y: Vector, W: Matrix, v: Vector) -> Matrix:
    _, out = forward(X, W, v)
    return with_ones(X).T @ np.outer(output_deltas(out, y), [1, 1]) / len(X)


def hidden_gradient_without_slope(X: Matrix, y: Vector, W: Matrix, v: Vector) -> Matrix:
    _, out = forward(X, W, v)
    return with_ones(X).T @ np.outer(output_deltas(out, y), v[:-1]) / len(X)


def hidden_gradient_summed(X: Matrix, y: Vector, W: Matrix, v: Vector) -> Matrix:
    return len(X) * hidden_gradient(X, y, W, v)


def one_sided_gradient(f: Callable[[Vector], float], point: Vector, h: float) -> Vector:
    nudges = h * np.eye(point.size).reshape(-1, *point.shape)
    return np.reshape([(f(point + nudge) - f(point)) / h for nudge in nudges], point.shape)


def numeric_gradient_over_h(f: Callable[[Vector], float], point: Vector, h: float) -> Vector:
    return 2 * numeric_gradient(f, point, h)


def numeric_gradient_in_integers(f: Callable[[Vector], float], point: Vector, h: float) -> Vector:
    """Nudges copies of the point, which drop the fraction when they hold integers."""
    return numeric_gradient(lambda nudged: f(nudged.astype(point.dtype)), point, h)


def step_with_new_output_weights(X: Matrix, y: Vector, W: Matrix, v: Vector, rate: float) -> Weights:
    """One forward pass, but the delta goes back through the weights that were just updated."""
    H, out = forward(X, W, v)
    v = v - rate * output_gradient(X, y, W, v)
    return W - rate * with_ones(X).T @ hidden_deltas(H, output_deltas(out, y), v) / len(X), v


def step_output_layer_first(X: Matrix, y: Vector, W: Matrix, v: Vector, rate: float) -> Weights:
    _, v = batch_step(X, y, W, v, rate)
    return batch_step(X, y, W, v, rate)[0], v


def step_hidden_layer_first(X: Matrix, y: Vector, W: Matrix, v: Vector, rate: float) -> Weights:
    W, _ = batch_step(X, y, W, v, rate)
    return W, batch_step(X, y, W, v, rate)[1]


def step_uphill(X: Matrix, y: Vector, W: Matrix, v: Vector, rate: float) -> Weights:
    return batch_step(X, y, W, v, -rate)


def train_past_the_goal(
    X: Matrix, y: Vector, W: Matrix, v: Vector, rate: float, goal: float, max_steps: int
) -> Weights:
    return train(X, y, W, v, rate, 0, max_steps)


def train_stepping_before_looking(
    X: Matrix, y: Vector, W: Matrix, v: Vector, rate: float, goal: float, max_steps: int
) -> Weights:
    if not max_steps:
        return W, v
    return train(X, y, *batch_step(X, y, W, v, rate), rate, goal, max_steps - 1)


def train_from_the_start_each_time(
    X: Matrix, y: Vector, W: Matrix, v: Vector, rate: float, goal: float, max_steps: int
) -> Weights:
    return train(X, y, W, v, rate, goal, min(max_steps, 1))
