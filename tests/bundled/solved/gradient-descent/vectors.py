import numpy as np

student_id = "vectors"
derivative_by_w = "2*x*(w*x + b - y)"
derivative_by_b = "2(wx + b - y)"
hand_gradient = [64.5, 13.5]


def gradients(x, y, w, b):
    return 2 * np.stack([x, np.ones_like(x)]) @ (w * x + b - y) / len(x)


first_step = [1.9, 0.9]
second_step = [1.72, 1.24]


def gradient_descent(x, y, rate, steps):
    p = np.zeros(2)
    for _ in range(steps):
        p -= rate * gradients(x, y, *p)
    return p


laggard = "intercept"
after_fifty = [0.948, 0.943]
after_crawl = [0.696, 1.852]


def loss_history(x, y, rate, steps):
    P = np.zeros((steps + 1, 2))
    for t in range(steps):
        P[t + 1] = P[t] - rate * gradients(x, y, *P[t])
    return ((P[:, :1] * x + P[:, 1:] - y) ** 2).mean(axis=1)


def loss_plot():
    import matplotlib.pyplot as plt

    for r in (0.001, 0.02, 0.08):
        plt.semilogy(loss_history(X, Y, r, 500), label=f"taxa {r}")
    plt.xlabel("passo")
    plt.ylabel("MSE")
    plt.legend()
    plt.show()


hand_hessian = [[22, 6], [6, 2]]
curvatures = [0.338, 23.662]


def rate_limit(x):
    A = np.column_stack([x, np.ones(len(x))])
    return 2 / np.linalg.eigvalsh(2 * A.T @ A / len(x))[-1]


highest_rate = 0.084
centred_limit = 0.133


def centred_descent(x, y, rate, steps):
    w, c = gradient_descent(x - x.mean(), y, rate, steps)
    return w, c - w * x.mean()
