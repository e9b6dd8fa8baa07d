import numpy as np

student_id = "vectors"
postcode_problem = "multiclass"
search_problem = "ranking"
bicycle_problem = "regression"
payment_problem = "binary"
loss_totals = [63, 13, 4]


def squared_loss(y, predicted):
    return np.square(y - predicted)


def absolute_loss(y, predicted):
    return np.abs(y - predicted)


def zero_one_loss(y, predicted):
    return (y != predicted).astype(int)


risk_of_ten = 11.2
best_constants = [16, 7]


def empirical_risk(loss, model, x, y):
    return np.mean(loss(y, model(x)))


held_out_counts = [47, 12, 4]


def stratified_split(labels, k):
    order = np.argsort(labels)
    test = order[::k]
    return np.setdiff1d(order, test), test


TEST = np.arange(7) + 0.5, np.array([7.1, 4.3, 2.3, 1.9, 1.8, 3.1, 5.4])
training_error_trend = "falls"


def holdout_error(train, test, degree):
    return np.mean((np.polyval(np.polyfit(*train, degree), test[0]) - test[1]) ** 2)


best_degree = 2


def error_curves():
    import matplotlib.pyplot as plt

    fig, ax = plt.subplots()
    for name, data in [("treino", TRAIN), ("teste", TEST)]:
        ax.plot([holdout_error(TRAIN, data, d) for d in range(8)], label=name)
    ax.set(xlabel="grau", ylabel="MSE")
    ax.legend()
    return fig
