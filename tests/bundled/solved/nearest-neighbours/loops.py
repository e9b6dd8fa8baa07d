import math
import numpy as np

student_id = "loops"
hand_distance = 10.68


def distance(a, b):
    return math.sqrt(sum((p - q) ** 2 for p, q in zip(a, b)))


def distances(X, q):
    return np.array([distance(r, q) for r in X])


hand_nearest = [3, 2, 0]


def nearest(X, q, k):
    d = distances(X, q)
    return sorted(range(len(X)), key=lambda i: d[i])[:k]


when_all_vote = "ant"


def vote(labels):
    return max(labels, key=labels.count)


def proportions(labels, classes):
    return [labels.count(c) / len(labels) for c in classes]


class Knn:
    def __init__(self, k):
        self.k = k

    def fit(self, X, y):
        self.X, self.y = X, y
        return self

    def predict(self, Q):
        return [vote([self.y[i] for i in nearest(self.X, q, self.k)]) for q in Q]


hand_weights = [0.706, 0.176, 0.118]
hand_winner = "ant"


def inverse_weights(d):
    raw = [1 if v == 0 else 0 for v in d] if 0 in d else [1 / v for v in d]
    return [r / sum(raw) for r in raw]


def weighted_vote(X, y, q, k):
    near = nearest(X, q, k)
    totals = {}
    for i, w in zip(near, inverse_weights([distance(X[i], q) for i in near])):
        totals[y[i]] = totals.get(y[i], 0) + w
    return max(totals, key=totals.get)


mean_rent = 570.0
weighted_rent = 556.6
huge_flat = "within"


def knn_mean(X, y, q, k):
    return sum(y[i] for i in nearest(X, q, k)) / k


def knn_weighted_mean(X, y, q, k):
    near = nearest(X, q, k)
    return sum(w * y[i] for i, w in zip(near, inverse_weights([distance(X[i], q) for i in near])))


scaled_part = [0.02, 0.80]
nearest_before_and_after = [0, 1]


def rescale(train, X):
    low = [min(c) for c in zip(*train)]
    high = [max(c) for c in zip(*train)]
    return [[(v - lo) / ((hi - lo) or 1) for v, lo, hi in zip(r, low, high)] for r in X]


def classify_parts(X, y, Q):
    return Knn(3).fit(rescale(X, X), y).predict(rescale(X, Q))


contrast_trend = "rises"
cube_side = "p ** (1 / d)"


def contrast(X, q):
    d = distances(X, q)
    return min(d) / max(d)


def contrast_plot():
    import matplotlib.pyplot as plt

    rng = np.random.default_rng()
    ds = [1, 10, 100, 1000]
    plt.semilogx(ds, [contrast(rng.random((200, d)), rng.random(d)) for d in ds], "o-")
    plt.xlabel("d")
    plt.ylabel("contraste")
