import numpy as np

prediction = "converges"  # bigger steps, so it gets there sooner


def descend(x, y, rate, steps):
    w, b = 0, 0
    for _ in range(steps):
        w = w - rate * 2 * np.mean((w * x + b - y) * x)
        b = b - rate * 2 * np.mean(w * x + b - y)
    return w, b


tennis_entropy = 0.9403


def entropy(counts):
    total = sum(counts)
    return sum(c / total * np.log2(total / c) for c in counts if c > 0)


def square(m):
    return m**2


follows_squared = square(FOLLOWS)
print(follows_squared)
