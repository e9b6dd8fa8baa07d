"""Tensors, computation graphs, and sums and products of matrices."""

import operator
from typing import Any

import numpy as np

from reference.types import Array, Matrix, Vector

Shape = tuple[int, int]
Graph = dict[str, tuple[str, Any, Any]]

OPERATIONS = {"add": operator.add, "subtract": operator.sub, "multiply": operator.mul}


def entry(a: Matrix, i: int, j: int) -> Any:
    """Counted from 1, as in mathematics."""
    return a[i - 1, j - 1]


def unroll(a: Matrix) -> Vector:
    return np.concatenate(list(a))


def to_grey(image: Array) -> Matrix:
    return image.mean(axis=2)


def dot_product(u: Vector, v: Vector) -> Any:
    return np.sum(u * v)


def evaluate(graph: Graph, node: Any, feed: dict[str, Any]) -> Any:
    if node in feed:
        return feed[node]
    if node not in graph:
        return node
    operation, left, right = graph[node]
    return OPERATIONS[operation](evaluate(graph, left, feed), evaluate(graph, right, feed))


def add_months(months: list[Matrix]) -> Matrix:
    return np.sum(months, axis=0)


def product_shape(left: Shape, right: Shape) -> Shape | None:
    return (left[0], right[1]) if left[1] == right[0] else None


def matrix_product(a: Matrix, b: Matrix) -> Matrix:
    return np.array([[dot_product(row, column) for column in b.T] for row in a])


def profits(shares: Matrix, prices: Matrix) -> Vector:
    cost, revenue = (shares @ prices).T
    return revenue - cost
