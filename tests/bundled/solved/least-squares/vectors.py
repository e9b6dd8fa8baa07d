import numpy as np

student_id = "vectors"
trial_errors = [2, -1, -3, 3]
trial_mse = 5.75


def mse(x, y, w, b):
    return np.mean((w * x + b - y) ** 2)


fit_sums = [-3, 10]
fit_slope = -0.3
fit_intercept = 6.8


def fit_line(x, y):
    if np.ptp(x) == 0:
        raise ValueError("x constante")
    u = x - x.mean()
    w = u @ (y - y.mean()) / (u @ u)
    return w, y.mean() - w * x.mean()


def polyfit_gap(x, y, w, b):
    return np.abs(np.polyfit(x, y, 1) - [w, b]).max()


after_shift = "intercept"


def fit_rainy(rows):
    import pandas as pd

    d = pd.DataFrame(rows).query("weather == 'rainy'")
    return fit_line(d.rain_mm.to_numpy(float), d.hires.to_numpy(float))


rainy_line = [-17.92, 318.09]
storm_hires = -219
storm_trust = "A inclinação é a variação de aluguéis por mm de chuva num dia chuvoso. Não confio: 30 mm está muito fora dos dados e a previsão é negativa."
