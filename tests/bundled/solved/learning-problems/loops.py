import numpy as np

student_id = "loops"
postcode_problem = "multiclass"
search_problem = "ranking"
bicycle_problem = "regression"
payment_problem = "binary"
loss_totals = [47, 11, 4]


def squared_loss(y, predicted):
    return [(a - b) ** 2 for a, b in zip(y, predicted)]


def absolute_loss(y, predicted):
    return [abs(a - b) for a, b in zip(y, predicted)]


def zero_one_loss(y, predicted):
    return [0 if a == b else 1 for a, b in zip(y, predicted)]


risk_of_ten = 7.6
best_constants = [14, 8]


def empirical_risk(loss, model, x, y):
    total = 0
    for a, b in zip(x, y):
        total += loss(b, model(a))
    return total / len(x)


held_out_counts = [68, 8, 5]


def stratified_split(labels, k):
    seen, train, test = {}, [], []
    for i, label in enumerate(labels):
        seen[label] = seen.get(label, 0) + 1
        (test if seen[label] % k == 0 else train).append(i)
    return train, test


TEST = np.arange(7) + 0.5, np.array([7.1, 4.3, 2.3, 1.9, 1.8, 3.1, 5.4])
training_error_trend = "falls"


def holdout_error(train, test, degree):
    c = np.polyfit(train[0], train[1], degree)
    return sum((np.polyval(c, x) - y) ** 2 for x, y in zip(*test)) / len(test[0])


best_degree = 2


def error_curves():
    import matplotlib.pyplot as plt

    plt.plot(range(8), [holdout_error(TRAIN, TRAIN, d) for d in range(8)], label="entrenamiento")
    plt.plot(range(8), [holdout_error(TRAIN, TEST, d) for d in range(8)], label="prueba")
    plt.xlabel("grado")
    plt.ylabel("error")
    plt.legend()
    plt.show()
