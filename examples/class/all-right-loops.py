from math import log2

prediction = "It diverges"
tennis_entropy = 0.939  # 0.643 * 0.637 + 0.357 * 1.485, cut short
follows_squared = """
0 0 0 1 1
1 0 2 2 1
1 0 2 1 0
0 0 1 1 1
1 0 1 1 1
"""


def descend(x, y, rate, steps):
    w, b, n = 0, 0, len(x)
    for step in range(steps):
        dw, db = 0, 0
        for i in range(n):
            e = w * x[i] + b - y[i]
            dw += 2 * e * x[i] / n
            db += 2 * e / n
        w = w - rate * dw
        b = b - rate * db
    return [w, b]


def entropy(counts):
    h = 0
    for c in counts:
        if c != 0:
            h -= c / sum(counts) * log2(c / sum(counts))
    return h


def square(m):
    n = len(m)
    return [[sum(m[i][k] * m[k][j] for k in range(n)) for j in range(n)] for i in range(n)]
