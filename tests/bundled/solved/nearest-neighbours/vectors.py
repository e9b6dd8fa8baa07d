import numpy as np

student_id = "vectors"
hand_distance = 10.68


def distance(a, b):
    return np.sqrt((a - b) @ (a - b))


def distances(X, q):
    D = X - q
    return np.sqrt(np.einsum("ij,ij->i", D, D))


hand_nearest = [3, 2, 4]


def nearest(X, q, k):
    return np.argsort(distances(X, q), kind="stable")[:k]


when_all_vote = "ant"


def vote(labels):
    classes, first, counts = np.unique(labels, return_index=True, return_counts=True)
    return classes[np.lexsort((first, -counts))[0]]


def proportions(labels, classes):
    return (np.array(labels)[:, None] == np.array(classes)).mean(axis=0)


class Knn:
    def __init__(self, k):
        self.k = k

    def fit(self, X, y):
        self.X, self.y = X, y
        return self

    def predict(self, Q):
        D = np.linalg.norm(Q[:, None] - self.X, axis=2)
        near = np.argsort(D, axis=1, kind="stable")[:, : self.k]
        return np.array([vote(row) for row in self.y[near]])


hand_weights = [0.462, 0.308, 0.231]
hand_winner = "bee"


def inverse_weights(d):
    w = d == 0 if (d == 0).any() else 1 / d
    return w / w.sum()


def weighted_vote(X, y, q, k):
    i = nearest(X, q, k)
    classes, inverse = np.unique(y[i], return_inverse=True)
    return classes[np.bincount(inverse, inverse_weights(distances(X[i], q))).argmax()]


mean_rent = 520.0
weighted_rent = 517.3
huge_flat = "within"


def knn_mean(X, y, q, k):
    return y[nearest(X, q, k)].mean()


def knn_weighted_mean(X, y, q, k):
    i = nearest(X, q, k)
    return inverse_weights(distances(X[i], q)) @ y[i]


scaled_part = [0.02, 0.8]
nearest_before_and_after = [0, 1]


def rescale(train, X):
    span = np.ptp(train, axis=0)
    return (X - train.min(axis=0)) / np.where(span == 0, 1, span)


def classify_parts(X, y, Q):
    return Knn(3).fit(rescale(X, X), y).predict(rescale(X, Q))


contrast_trend = "rises"
cube_side = "p^(1/d)"


def contrast(X, q):
    d = distances(X, q)
    return d.min() / d.max()


def contrast_plot():
    import matplotlib.pyplot as plt

    rng = np.random.default_rng()
    ds = [1, 10, 100, 1000]
    fig, ax = plt.subplots()
    ax.semilogx(ds, [contrast(rng.random((200, d)), rng.random(d)) for d in ds], "o-")
    ax.set(xlabel="d", ylabel="contraste")
