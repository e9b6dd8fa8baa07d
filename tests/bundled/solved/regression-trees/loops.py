import math
import numpy as np

student_id = "loops"
hand_variance = 6.0


def variance(y):
    mean = sum(y) / len(y)
    return sum((v - mean) ** 2 for v in y) / len(y)


variance_in_new_units = "a^2 * v"
hand_threshold = 3
rows_going_left = 5


def split(X, column):
    t = sum(r[column] for r in X) / len(X)
    return t, [i for i in range(len(X)) if X[i][column] <= t], [i for i in range(len(X)) if X[i][column] > t]


hand_variances = [[9.69, 1.0], [3.25, 12.25]]
hand_column = 0


def best_column(X, y):
    best, best_score = None, math.inf
    for c in range(len(X[0])):
        _, left, right = split(X, c)
        if left and right:
            score = min(variance([y[i] for i in left]), variance([y[i] for i in right]))
            if score < best_score:
                best, best_score = c, score
    return best


outlier_effect = "Puntúa 0, porque una fila sola tiene varianza 0. Gana sin explicar el resto; usaría la media de las varianzas ponderada por el tamaño."
hand_leaves = [4.0, 3.0, 6.5]


def grow(X, y):
    c = best_column(X, y) if len(y) > 3 else None
    if c is None:
        return sum(y) / len(y)
    t, left, right = split(X, c)
    return {
        "column": c,
        "threshold": t,
        "left": grow([X[i] for i in left], [y[i] for i in left]),
        "right": grow([X[i] for i in right], [y[i] for i in right]),
    }


hand_predictions = [-3, 4, 0.5, 1.5]


def predict(tree, X):
    out = []
    for row in X:
        node = tree
        while isinstance(node, dict):
            node = node["left"] if row[node["column"]] <= node["threshold"] else node["right"]
        out.append(node)
    return np.array(out)


larger_error = "test"


def mean_absolute_error(y, predicted):
    return sum(abs(a - b) for a, b in zip(y, predicted)) / len(y)


tree_error = 0.92
baseline_error = 1.81
