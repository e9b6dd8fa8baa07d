import numpy as np

student_id = "vectors"
nand_weights = [-1.0, -1.0, 1.5]


def perceptron(X, w):
    return (X @ w[:2] + w[2] >= 0).astype(int)


separable = "both, either, greater"
why_not_xor = "Seria preciso w3 < 0, w1+w3 >= 0, w2+w3 >= 0 e w1+w2+w3 < 0. As duas do meio dão w1+w2+2w3 >= 0; as outras, w1+w2+2w3 < 0: contradição."


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


slope_from_output = "s * (1 - s)"


def sigmoid_slope(z):
    s = sigmoid(z)
    return s * (1 - s)


hand_sums = [-1, 0]
hand_output = 0.443


def forward(X, W, v):
    H = sigmoid(X @ W[:-1] + W[-1])
    return H, sigmoid(H @ v[:-1] + v[-1])


hand_loss = 0.1425


def network_loss(X, y, W, v):
    return np.mean((forward(X, W, v)[1] - y) ** 2) / 2


def classify(X, W, v):
    return (forward(X, W, v)[1] >= 0.5).astype(int)


hand_delta = -0.147
hand_hidden_deltas = [-0.0926, 0.0706]


def output_gradient(X, y, W, v):
    H, o = forward(X, W, v)
    return ((o - y) * o * (1 - o)) @ np.c_[H, np.ones(len(X))] / len(X)


def hidden_gradient(X, y, W, v):
    H, o = forward(X, W, v)
    return np.einsum(
        "ni,n,j,nj->ij", np.c_[X, np.ones(len(X))], (o - y) * o * (1 - o), v[:2], H * (1 - H)
    ) / len(X)


def numeric_gradient(f, point, h):
    E = h * np.eye(point.size).reshape(-1, *point.shape)
    return np.reshape([f(point + e) - f(point - e) for e in E], point.shape) / (2 * h)


exposing_test = "different"


def batch_step(X, y, W, v, rate):
    return W - rate * hidden_gradient(X, y, W, v), v - rate * output_gradient(X, y, W, v)


loss_drop = 1.21e-05


def train(X, y, W, v, rate, goal, max_steps):
    for _ in range(max_steps):
        if network_loss(X, y, W, v) < goal:
            break
        W, v = batch_step(X, y, W, v, rate)
    return W, v


xor_outputs = [0.111, 0.905, 0.904, 0.097]
from_zeros = "stuck"
