import numpy as np

prediction = "slower"
tennis_entropy = 0.94
follows_squared = FOLLOWS @ FOLLOWS


def descend(x, y, rate, steps):
    w, b = 0.0, 0.0
    step = 0
    while step < steps:
        e = w * x + b - y
        w, b = w - rate * 2 * (e * x).mean(), b - rate * 2 * e.mean()
    step += 1
    return w, b


def entropy(counts):
    shares = [c / sum(counts) for c in counts if c]
    return -np.dot(shares, np.log2(shares))


def square(m):
    return np.matmul(m, m)
