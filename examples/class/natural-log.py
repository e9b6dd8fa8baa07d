import math

import numpy as np

prediction = "converges"


def descend(x, y, rate, steps):
    theta = np.zeros(2)
    A = np.column_stack([x, np.ones(len(x))])
    for _ in range(steps):
        theta -= rate * 2 * A.T @ (A @ theta - y) / len(x)
    return theta


def entropy(counts):
    n = sum(counts)
    return -sum(c / n * math.log(c / n) for c in counts if c)


tennis_entropy = round(entropy([9, 5]), 2)


def square(m):
    return np.dot(m, m)


follows_squared = square(FOLLOWS)
