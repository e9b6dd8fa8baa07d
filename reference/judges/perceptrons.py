"""Many weights make the same gate."""

import numpy as np

from reference.perceptrons import perceptron
from reference.types import Vector


def is_nand(w: Vector) -> bool:
    return perceptron(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), w).tolist() == [1, 1, 1, 0]
