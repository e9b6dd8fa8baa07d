# ruff: noqa: F821 (the names in capitals are given by the exercises)
import random

import numpy as np

student_id = "loops"
postcode_problem = "multiclass"
search_problem = "ranking"
bicycle_problem = "regression"
payment_problem = "binary"
risk_of_ten = round(sum(abs(wait - 10) for wait in WAITS) / 5, 1)
best_constants = [min(range(99), key=lambda c: sum(abs(w - c) ** power for w in WAITS)) for power in (2, 1)]
held_out_counts = [size / 4 for size in CLASS_SIZES]
training_error_trend = "falls"


def squared_loss(y, predicted):
    return [(y[i] - predicted[i]) ** 2 for i in range(len(y))]


def absolute_loss(y, predicted):
    return [abs(y[i] - predicted[i]) for i in range(len(y))]


def zero_one_loss(y, predicted):
    return [0 if y[i] == predicted[i] else 1 for i in range(len(y))]


def empirical_risk(loss, model, x, y):
    return sum(loss(y[i], model(x[i])) for i in range(len(x))) / len(x)


def stratified_split(labels, k):
    train, test = [], []
    for label in set(labels):
        rows = [i for i in range(len(labels)) if labels[i] == label]
        random.shuffle(rows)
        test += rows[: len(rows) // k]
        train += rows[len(rows) // k :]
    return train, test


def holdout_error(train, test, degree):
    c = np.polyfit(train[0], train[1], degree)
    return sum(squared_loss(test[1], [np.polyval(c, x) for x in test[0]])) / len(test[0])


loss_totals = [sum(loss(ACTUAL, FORECAST)) for loss in (squared_loss, absolute_loss, zero_one_loss)]
best_degree = min(range(8), key=lambda degree: holdout_error(TRAIN, TEST, degree))


def error_curves():
    import matplotlib.pyplot as plt

    for label, rows in [("training", TRAIN), ("test", TEST)]:
        plt.plot([holdout_error(TRAIN, rows, degree) for degree in range(8)], label=label)
    plt.xlabel("degree")
    plt.ylabel("error")
    plt.legend()
