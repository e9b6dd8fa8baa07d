import numpy as np
from scipy.stats import entropy as scipy_entropy

prediction = "converges"


def descend(x, y, rate, steps):
    w = b = 0
    for _ in range(steps):
        e = w * x + b - y
        w, b = w - rate * np.mean(e * x), b - rate * np.mean(e)
    return w, b


def entropy(counts):
    return scipy_entropy(counts, base=2)


tennis_entropy = 0.940


def square(m):
    return np.linalg.matrix_power(m, 2)


follows_squared = square(FOLLOWS)
