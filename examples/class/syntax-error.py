import numpy as np

prediction = "diverges"


def descend(x, y, rate, steps):
    w, b = 0, 0
    for _ in range(steps)
        e = w * x + b - y
        w, b = w - 2 * rate * np.mean(e * x), b - 2 * rate * np.mean(e)
    return w, b


tennis_entropy = 0.94
print "entropy:", tennis_entropy


def entropy(counts):
    p = np.array([c for c in counts if c]) / sum(counts)
    return float(-(p * np.log2(p)).sum())


def square(m):
    return m.dot(m)


follows_squared = square(FOLLOWS)
