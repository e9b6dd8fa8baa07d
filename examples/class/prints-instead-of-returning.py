import numpy as np

prediction = "diverges"
tennis_entropy = -0.94


def descend(x, y, rate, steps):
    w = 0
    b = 0
    for i in range(steps):
        e = w * x + b - y
        w = w - rate * 2 * np.mean(e * x)
        b = b - rate * 2 * np.mean(e)
    print(w, b)


def entropy(counts):
    h = 0
    for c in counts:
        if c > 0:
            p = c / sum(counts)
            h = h + p * np.log2(p)
    return h


def square(m):
    print(m @ m)


follows_squared = [[0, 0, 0, 1, 1], [1, 0, 1, 1, 1], [1, 0, 1, 1, 0], [0, 0, 1, 1, 1], [1, 0, 1, 1, 1]]
