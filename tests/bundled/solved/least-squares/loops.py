import numpy as np

student_id = "loops"
trial_errors = [-3, 1, 0, -2]
trial_mse = 3.50


def mse(x, y, w, b):
    return sum((w * a + b - t) ** 2 for a, t in zip(x, y)) / len(x)


fit_sums = [4, 10]
fit_slope = 0.40
fit_intercept = 7.80


def fit_line(x, y):
    if min(x) == max(x):
        raise ValueError("todas las x son iguales")
    mx, my = sum(x) / len(x), sum(y) / len(y)
    sxy = sum((a - mx) * (t - my) for a, t in zip(x, y))
    sxx = sum((a - mx) ** 2 for a in x)
    w = sxy / sxx
    return w, my - w * mx


def polyfit_gap(x, y, w, b):
    pw, pb = np.polyfit(x, y, 1)
    return max(abs(w - pw), abs(b - pb))


after_shift = "intercept"


def fit_rainy(rows):
    rainy = [r for r in rows if r["weather"] == "rainy"]
    return fit_line([float(r["rain_mm"]) for r in rainy], [float(r["hires"]) for r in rainy])


rainy_line = [-17.92, 318.09]
storm_hires = -220
storm_trust = "Cada mm de lluvia quita unos 18 alquileres al día. No confío: 30 mm está muy fuera de los datos y la predicción es negativa."
