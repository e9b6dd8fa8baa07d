import math

prediction = "diverges"


def descend(x, y, rate, steps):
    w = b = 0.0
    n = len(x)
    for _ in range(steps):
        e = [w * x[i] + b - y[i] for i in range(n)]
        w -= rate * 2 * sum(e[i] * x[i] for i in range(n)) / n
        b -= rate * 2 * sum(e) / n
    return w, b


tennis_entropy = 0.94


def entropy(counts):
    h = 0
    for c in counts:
        if c:
            p = c / sum(counts)
            h -= p * math.log2(p)
    return h


follows_squared = [[0, 0, 0, 1, 1], [1, 0, 2, 2, 1], [1, 0, 2, 1, 0], [0, 0, 1, 1, 1], [1, 0, 1, 1, 1]]


def square(m):
    n = len(m)
    return [[sum(m[i][k] * m[k][j] for k in range(n)) for j in range(n)] for i in range(n)]
