import numpy as np

prediction = "slower"


def descend(x, y, rate, steps):
    raise NotImplementedError


tennis_entropy = 0.28


def entropy(counts):
    p = counts / sum(counts)
    return -sum(p * np.log2(p))


follows_squared = ...


def sqaure(m):
    return m @ m
