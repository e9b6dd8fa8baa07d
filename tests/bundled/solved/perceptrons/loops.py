import math
import numpy as np

student_id = "loops"
nand_weights = [-1, -1, 1]


def perceptron(X, w):
    return [1 if w[0] * a + w[1] * b + w[2] >= 0 else 0 for a, b in X]


separable = "both, either, greater"
why_not_xor = "Haría falta w3 < 0, w1 + w3 >= 0, w2 + w3 >= 0 y w1 + w2 + w3 < 0. Las del medio dan w1 + w2 + 2 w3 >= 0 y las otras lo contrario."


def sigmoid(z):
    if np.ndim(z) > 0:
        return [sigmoid(v) for v in z]
    return 1 / (1 + math.exp(-z))


slope_from_output = "s * (1 - s)"


def sigmoid_slope(z):
    if np.ndim(z) > 0:
        return [sigmoid_slope(v) for v in z]
    s = sigmoid(z)
    return s * (1 - s)


hand_sums = [2, -2]
hand_output = 0.269


def forward(X, W, v):
    H = [[sigmoid(a * W[0][j] + b * W[1][j] + W[2][j]) for j in range(2)] for a, b in X]
    return H, [sigmoid(h[0] * v[0] + h[1] * v[1] + v[2]) for h in H]


hand_loss = 0.1025


def network_loss(X, y, W, v):
    return sum((o - t) ** 2 for o, t in zip(forward(X, W, v)[1], y)) / (2 * len(y))


def classify(X, W, v):
    return [1 if o >= 0.5 else 0 for o in forward(X, W, v)[1]]


hand_delta = -0.147
hand_hidden_deltas = [-0.1058, 0.0735]


def output_gradient(X, y, W, v):
    g = [0, 0, 0]
    for h, o, t in zip(*forward(X, W, v), y):
        delta = (o - t) * o * (1 - o)
        for j, value in enumerate(h + [1]):
            g[j] += value * delta / len(y)
    return g


def hidden_gradient(X, y, W, v):
    g = [[0, 0] for _ in range(3)]
    for x, h, o, t in zip(X, *forward(X, W, v), y):
        delta = (o - t) * o * (1 - o)
        for i, value in enumerate([x[0], x[1], 1]):
            for j in range(2):
                g[i][j] += value * delta * v[j] * h[j] * (1 - h[j]) / len(y)
    return g


def numeric_gradient(f, point, h):
    g = np.zeros(point.shape)
    for i in np.ndindex(point.shape):
        up, down = point.astype(float), point.astype(float)
        up[i] += h
        down[i] -= h
        g[i] = (f(up) - f(down)) / (2 * h)
    return g


exposing_test = "different"


def batch_step(X, y, W, v, rate):
    gW, gv = hidden_gradient(X, y, W, v), output_gradient(X, y, W, v)
    return [[W[i][j] - rate * gW[i][j] for j in range(2)] for i in range(3)], [
        v[j] - rate * gv[j] for j in range(3)
    ]


loss_drop = 1.21e-05


def train(X, y, W, v, rate, goal, max_steps):
    for _ in range(max_steps):
        if network_loss(X, y, W, v) < goal:
            break
        W, v = batch_step(X, y, W, v, rate)
    return W, v


xor_outputs = [0.111, 0.905, 0.904, 0.097]
from_zeros = "stuck"
