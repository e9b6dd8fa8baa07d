# ruff: noqa: F821 (the names in capitals are given by the exercises)
import matplotlib.pyplot as plt
import numpy as np

student_id = "vectorised"
postcode_problem = "Multiclass classification"
search_problem = "Ranqueamento"
bicycle_problem = "regresión"
payment_problem = "binary"
gaps = np.subtract(ACTUAL, FORECAST)
loss_totals = gaps @ gaps, np.abs(gaps).sum(), np.count_nonzero(gaps)
risk_of_ten = np.abs(np.array(WAITS) - 10).mean()
best_constants = np.mean(WAITS), np.median(WAITS)
held_out_counts = np.array(CLASS_SIZES) * 0.25
training_error_trend = "It never rises"


def squared_loss(y, predicted):
    return np.square(predicted - y)


def absolute_loss(y, predicted):
    return np.abs(predicted - y)


def zero_one_loss(y, predicted):
    return y != predicted


def empirical_risk(loss, model, x, y):
    return loss(y, model(x)).mean()


def stratified_split(labels, k):
    groups = np.argsort(labels).reshape(-1, k)
    return groups[:, 1:].ravel(), groups[:, 0]


def holdout_error(train, test, degree):
    c = np.linalg.lstsq(np.vander(train[0], degree + 1), train[1], rcond=None)[0]
    return np.mean((np.vander(test[0], degree + 1) @ c - test[1]) ** 2)


errors = np.array([[holdout_error(TRAIN, rows, degree) for rows in (TRAIN, TEST)] for degree in range(8)])
best_degree = errors[:, 1].argmin()
error_curves, ax = plt.subplots()
ax.plot(errors, label=["training", "test"])
ax.set(xlabel="degree", ylabel="error")
ax.legend()
