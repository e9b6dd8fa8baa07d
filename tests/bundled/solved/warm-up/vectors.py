import numpy as np

prediction = "diverges"


def descend(x, y, rate, steps):
    A = np.column_stack([x, np.ones(len(x))])
    p = np.zeros(2)
    for _ in range(steps):
        p -= rate * 2 * A.T @ (A @ p - y) / len(x)
    return p[0], p[1]


tennis_entropy = 0.94


def entropy(counts):
    c = np.asarray(counts)
    p = c[c > 0] / c.sum()
    return -(p @ np.log2(p))


follows_squared = [[0, 0, 0, 1, 1], [1, 0, 2, 2, 1], [1, 0, 2, 1, 0], [0, 0, 1, 1, 1], [1, 0, 1, 1, 1]]


def square(m):
    return np.einsum("ik,kj->ij", m, m)
