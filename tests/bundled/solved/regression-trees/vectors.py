import numpy as np

student_id = "vectors"
hand_variance = 9.2


def variance(y):
    return np.mean((y - y.mean()) ** 2)


variance_in_new_units = "a**2 * v"
hand_threshold = 6
rows_going_left = 3


def split(X, column):
    x = X[:, column]
    t = x.mean()
    return t, np.flatnonzero(x <= t), np.flatnonzero(x > t)


hand_variances = [[20.25, 2.5], [9.0, 7.19]]
hand_column = 0


def best_column(X, y):
    left = X <= X.mean(axis=0)
    columns = np.flatnonzero(left.any(axis=0) & ~left.all(axis=0))
    if not columns.size:
        return None
    sides = np.stack([left, ~left])[:, :, columns]
    n = sides.sum(axis=1)
    means = np.einsum("sic,i->sc", sides, y) / n
    var = (sides * (y[:, None] - means[:, None]) ** 2).sum(axis=1) / n
    return columns[var.min(axis=0).argmin()]


outlier_effect = "É 0, pois um só valor tem variância 0. A coluna vence sem ajudar a prever as demais linhas. Eu usaria a média das variâncias ponderada pelo tamanho dos lados."
hand_leaves = [4.0, 3.0, 6.5]


def grow(X, y):
    c = best_column(X, y) if len(y) > 3 else None
    if c is None:
        return y.mean()
    t, l, r = split(X, c)
    return {"column": c, "threshold": t, "left": grow(X[l], y[l]), "right": grow(X[r], y[r])}


hand_predictions = [0.5, 1.5, -3.0, 4.0]


def predict(tree, X):
    if not isinstance(tree, dict):
        return np.full(len(X), tree)
    return np.where(
        X[:, tree["column"]] <= tree["threshold"], predict(tree["left"], X), predict(tree["right"], X)
    )


larger_error = "test"


def mean_absolute_error(y, predicted):
    return np.abs(y - predicted).mean()


tree_error = 0.92
baseline_error = 1.81
