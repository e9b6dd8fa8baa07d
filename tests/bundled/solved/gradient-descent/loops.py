import math

student_id = "loops"
derivative_by_w = "2 * x * (w * x + b - y)"
derivative_by_b = "2 * (w * x + b - y)"
hand_gradient = [34.5, 5]


def gradients(x, y, w, b):
    dw = db = 0
    for a, t in zip(x, y):
        e = w * a + b - t
        dw += 2 * e * a
        db += 2 * e
    return dw / len(x), db / len(x)


first_step = [2.10, 1.10]
second_step = [1.88, 1.56]


def gradient_descent(x, y, rate, steps):
    w = b = 0
    for _ in range(steps):
        dw, db = gradients(x, y, w, b)
        w, b = w - rate * dw, b - rate * db
    return w, b


laggard = "intercept"
after_fifty = [0.874, 1.21]
after_crawl = [0.696, 1.852]


def loss_history(x, y, rate, steps):
    w = b = 0
    history = []
    for _ in range(steps + 1):
        history.append(sum((w * a + b - t) ** 2 for a, t in zip(x, y)) / len(x))
        dw, db = gradients(x, y, w, b)
        w, b = w - rate * dw, b - rate * db
    return history


def loss_plot():
    import matplotlib.pyplot as plt

    fig, ax = plt.subplots()
    for rate in (0.001, 0.02, 0.08):
        ax.semilogy(loss_history(X, Y, rate, 500), label=f"tasa {rate}")
    ax.set_xlabel("paso")
    ax.set_ylabel("MSE")
    ax.legend()
    return fig


hand_hessian = [[22, 6], [6, 2]]
curvatures = [0.338, 23.662]


def rate_limit(x):
    a = 2 * sum(v * v for v in x) / len(x)
    c = 2 * sum(x) / len(x)
    return 2 / ((a + 2) / 2 + math.sqrt(((a - 2) / 2) ** 2 + c * c))


highest_rate = 0.084
centred_limit = 0.080


def centred_descent(x, y, rate, steps):
    m = sum(x) / len(x)
    w, c = gradient_descent([a - m for a in x], y, rate, steps)
    return w, c - w * m
