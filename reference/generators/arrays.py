"""Cases and variants for tensors, computation graphs, and sums and products of matrices."""

from typing import Any

import numpy as np
from numpy.random import Generator

from reference.arrays import OPERATIONS, Graph, Shape
from reference.types import Array, Matrix, Vector


def random_matrix(rng: Generator) -> tuple[Matrix]:
    rows, columns = rng.integers(1, 5, size=2)
    return (_all_different(rng, rows, columns),)


def random_entry(rng: Generator) -> tuple[Matrix, int, int]:
    (a,) = random_matrix(rng)
    i, j = rng.integers(1, np.array(a.shape) + 1).tolist()
    return a, i, j


def random_image(rng: Generator) -> tuple[Array]:
    return (rng.integers(0, 26, size=(rng.integers(1, 3), rng.integers(1, 4), 3)) * 10,)


def random_vectors(rng: Generator) -> tuple[Vector, Vector]:
    u, v = rng.integers(-5, 10, size=(2, rng.integers(2, 6)))
    return u, v


def random_graph(rng: Generator) -> tuple[Graph, str, dict[str, int]]:
    feed = {name: int(rng.integers(-3, 8)) for name in "xy"}
    graph: Graph = {}
    for name in "fghk"[: rng.integers(1, 5)]:
        inputs = [*feed, *graph, int(rng.integers(2, 6))]
        left, right = rng.choice(len(inputs), size=2, replace=False)
        graph[name] = str(rng.choice(list(OPERATIONS))), inputs[left], inputs[right]
    names = rng.permutation(list(graph)).tolist()
    return {name: graph[name] for name in names}, str(rng.choice(names)), feed


def random_months(rng: Generator) -> tuple[list[Matrix]]:
    return (list(rng.integers(0, 10, size=rng.integers(1, 4, size=3))),)


def random_shapes(rng: Generator) -> tuple[Shape, Shape]:
    a, b, c, d = rng.integers(1, 7, size=4).tolist()
    return (a, b), (b if rng.random() < 0.5 else c, d)


def random_factors(rng: Generator) -> tuple[Matrix, Matrix]:
    m, k, n = rng.integers(1, 4, size=3)
    return rng.integers(-3, 6, size=(m, k)), rng.integers(-3, 6, size=(k, n))


def random_trades(rng: Generator) -> tuple[Matrix, Matrix]:
    scenarios, companies = rng.integers(1, 4, size=2)
    return rng.integers(0, 10, size=(scenarios, companies)), rng.integers(1, 10, size=(companies, 2))


def draw_place(rng: Generator) -> dict[str, Any]:
    """Off the diagonal and the far edges, so that each wrong way of counting lands on another entry."""
    row, column = rng.choice([1, 2, 3], size=2, replace=False).tolist()
    return {"MY_MATRIX": _all_different(rng, 4, 4), "ROW": row, "COLUMN": column}


def draw_grid(rng: Generator) -> dict[str, Any]:
    return {"GRID": _all_different(rng, 3, 4)}


def draw_photo(rng: Generator) -> dict[str, Any]:
    width, height = (rng.choice(np.arange(10, 64), size=2, replace=False) * 16).tolist()
    return {"WIDTH": width, "HEIGHT": height}


def draw_months(rng: Generator) -> dict[str, Any]:
    january = rng.integers(12, 60, size=(2, 3))
    growth = rng.integers(1, 12, size=(2, 3)) * rng.permutation([1, 1, 1, 1, -1, -1]).reshape(2, 3)
    return {"JANUARY": january, "FEBRUARY": january + growth}


def draw_factors(rng: Generator) -> dict[str, Any]:
    """Eight different entries, so that the order and the transposes all matter."""
    left, right = rng.permutation(np.arange(1, 10))[:8].reshape(2, 2, 2)
    return {"LEFT": left, "RIGHT": right}


def draw_scenarios(rng: Generator) -> dict[str, Any]:
    buy = rng.integers(4, 10, size=3)
    sell = buy + rng.permutation([3, 1, -2])
    return {"SCENARIOS": _all_different(rng, 2, 3) + 1, "QUOTES": np.column_stack([buy, sell])}


def _all_different(rng: Generator, rows: int, columns: int) -> Matrix:
    return rng.choice(30, size=(rows, columns), replace=False)
