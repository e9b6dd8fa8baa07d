import numpy as np
from utiles import media, proporciones


def descend(x, y, rate, steps):
    w = b = 0
    for _ in range(steps):
        errores = w * x + b - y
        w, b = w - rate * 2 * media(errores * x), b - rate * 2 * media(errores)
    return w, b


def entropy(counts):
    return -sum(p * np.log2(p) for p in proporciones(counts))


def square(m):
    return m @ m


if __name__ == "__main__":
    tasa = float(input("Tasa de aprendizaje: "))
    print(descend(X, Y, tasa, 50))
