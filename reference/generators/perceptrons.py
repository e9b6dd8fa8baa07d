"""Small batches and weights. Halves are exact in binary, so a sum that should be 0 is 0 in any order."""

import numpy as np

from reference.generators.ties import rounds_clearly
from reference.perceptrons import hidden_deltas, output_deltas, sigmoid
from reference.types import Matrix, Vector


def random_halves(rng: np.random.Generator, *shape: int) -> Matrix:
    return rng.integers(-4, 5, shape) / 2


def random_rows(rng: np.random.Generator) -> Matrix:
    return rng.integers(-2, 3, (rng.integers(1, 5), 2))


def random_perceptron(rng: np.random.Generator) -> tuple[Matrix, Vector]:
    return random_rows(rng), random_halves(rng, 3)


def random_sums(rng: np.random.Generator) -> tuple[Vector]:
    return (random_halves(rng, *rng.integers(1, 4, rng.integers(1, 3))),)


def random_network(rng: np.random.Generator) -> tuple[Matrix, Matrix, Vector]:
    return random_rows(rng), random_halves(rng, 3, 2), random_halves(rng, 3)


def random_decided_network(rng: np.random.Generator) -> tuple[Matrix, Matrix, Vector]:
    """The odd bias keeps each output away from 0.5, where rounding would pick the class."""
    X, W, v = random_network(rng)
    return X, W, np.append(v[:2], rng.choice([-0.7, -0.3, 0.3, 0.7]))


def random_batch(rng: np.random.Generator) -> tuple[Matrix, Vector, Matrix, Vector]:
    X, W, v = random_network(rng)
    return X, rng.integers(0, 2, len(X)), W, v


def random_step(rng: np.random.Generator) -> tuple[Matrix, Vector, Matrix, Vector, float]:
    return *random_batch(rng), float(rng.choice([0.5, 1, 2]))


def random_training(rng: np.random.Generator) -> tuple[Matrix, Vector, Matrix, Vector, float, float, int]:
    return *random_step(rng), float(rng.choice([0.05, 0.1, 0.2])), int(rng.integers(1, 5))


def random_cubic(rng: np.random.Generator) -> dict[str, object]:
    point = rng.integers(-3, 4, rng.integers(1, 4, rng.integers(1, 3)))
    return {"point": point if rng.random() < 0.5 else point / 2, "h": float(rng.choice([0.1, 0.01]))}


def draw_small_network(rng: np.random.Generator) -> dict[str, object]:
    """No weight is 0 and no unit is saturated, so every slip shows in three decimals."""
    while True:
        row = rng.choice([-1, 1, 2], 2, replace=False)
        W, v = rng.choice([-2, -1, 1, 2], (3, 2)), rng.choice([-2, -1, 1, 2], 3)
        sums = np.append(row, 1) @ W
        total = np.append(sigmoid(sums), 1) @ v
        is_telling = sums[0] != sums[1] and np.any(np.append(1, row) @ W != sums)
        if (
            is_telling
            and abs(sums).max() <= 2
            and 0.2 < abs(total) < 1.5
            and abs(total - sigmoid(total)) > 0.1
        ):
            return {"NET_ROW": row, "NET_W": W, "NET_V": v}


def draw_outputs(rng: np.random.Generator) -> dict[str, object]:
    """One output is exactly on the threshold, and one is on the wrong side of it."""
    targets = np.array([1, 0, 1, 0])
    while True:
        out = np.array([5, rng.integers(1, 5), rng.integers(6, 10), rng.integers(6, 10)]) / 10
        if rounds_clearly([np.mean((out - targets) ** 2) / 2], 4):
            order = rng.permutation(4)
            return {"OUTPUTS": out[order], "TARGETS": targets[order]}


def draw_activations(rng: np.random.Generator) -> dict[str, object]:
    """What one row left in the units. The output is what these weights give, to one decimal."""
    while True:
        hidden, v = rng.choice([0.2, 0.4, 0.5, 0.7], 2, replace=False), rng.choice([-2, -1, 2, 3], 3)
        out = round(float(sigmoid(np.append(hidden, 1) @ v)), 1)
        delta = output_deltas(np.array([out]), np.array([int(out < 0.5)]))
        if 0.2 <= out <= 0.8 and rounds_clearly(hidden_deltas(hidden, delta, v)[0], 4):
            return {"ROW_H": hidden, "ROW_V": v, "ROW_OUT": out, "ROW_Y": int(out < 0.5)}
