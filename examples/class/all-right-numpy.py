import numpy as np

prediction = "diverges"


def descend(x, y, rate, steps):
    w = b = 0.0
    for _ in range(steps):
        error = w * x + b - y
        w -= rate * 2 * np.mean(error * x)
        b -= rate * 2 * np.mean(error)
    return w, b


tennis_entropy = 0.94


def entropy(counts):
    p = np.array(counts) / np.sum(counts)
    p = p[p > 0]
    return -np.sum(p * np.log2(p))


follows_squared = [
    [0, 0, 0, 1, 1],
    [1, 0, 2, 2, 1],
    [1, 0, 2, 1, 0],
    [0, 0, 1, 1, 1],
    [1, 0, 1, 1, 1],
]


def square(m):
    return m @ m
