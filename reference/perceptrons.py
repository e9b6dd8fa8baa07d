"""One perceptron, and a network of two inputs, two hidden units and one output.

A bias is the weight of a last input that is always 1. Column j of W feeds hidden unit j; v feeds the output.
"""

from collections.abc import Callable

import numpy as np

from reference.types import Matrix, Vector

Weights = tuple[Matrix, Vector]


def with_ones(X: Matrix) -> Matrix:
    return np.column_stack([X, np.ones(len(X))])


def perceptron(X: Matrix, w: Vector) -> Vector:
    return np.where(with_ones(X) @ w >= 0, 1, 0)


def sigmoid(z: Vector) -> Vector:
    return 1 / (1 + np.exp(-z))


def sigmoid_slope(z: Vector) -> Vector:
    s = sigmoid(z)
    return s * (1 - s)


def forward(X: Matrix, W: Matrix, v: Vector) -> tuple[Matrix, Vector]:
    H = sigmoid(with_ones(X) @ W)
    return H, sigmoid(with_ones(H) @ v)


def network_loss(X: Matrix, y: Vector, W: Matrix, v: Vector) -> float:
    _, out = forward(X, W, v)
    return float(np.mean((out - y) ** 2) / 2)


def classify(X: Matrix, W: Matrix, v: Vector) -> Vector:
    _, out = forward(X, W, v)
    return np.where(out >= 0.5, 1, 0)


def output_deltas(out: Vector, y: Vector) -> Vector:
    return (out - y) * out * (1 - out)


def hidden_deltas(H: Matrix, deltas: Vector, v: Vector) -> Matrix:
    return np.outer(deltas, v[:-1]) * H * (1 - H)


def output_gradient(X: Matrix, y: Vector, W: Matrix, v: Vector) -> Vector:
    H, out = forward(X, W, v)
    return with_ones(H).T @ output_deltas(out, y) / len(X)


def hidden_gradient(X: Matrix, y: Vector, W: Matrix, v: Vector) -> Matrix:
    H, out = forward(X, W, v)
    return with_ones(X).T @ hidden_deltas(H, output_deltas(out, y), v) / len(X)


def numeric_gradient(f: Callable[[Vector], float], point: Vector, h: float) -> Vector:
    gradient = np.zeros(point.shape)
    for index in np.ndindex(point.shape):
        nudge = np.zeros(point.shape)
        nudge[index] = h
        gradient[index] = (f(point + nudge) - f(point - nudge)) / (2 * h)
    return gradient


def batch_step(X: Matrix, y: Vector, W: Matrix, v: Vector, rate: float) -> Weights:
    return W - rate * hidden_gradient(X, y, W, v), v - rate * output_gradient(X, y, W, v)


def train(X: Matrix, y: Vector, W: Matrix, v: Vector, rate: float, goal: float, max_steps: int) -> Weights:
    for _ in range(max_steps):
        if network_loss(X, y, W, v) < goal:
            break
        W, v = batch_step(X, y, W, v, rate)
    return W, v
