"""Mistakes with tensors, computation graphs, and sums and products of matrices."""

from typing import Any

import numpy as np

from reference.arrays import Graph, Shape, add_months, evaluate, product_shape, profits, to_grey
from reference.types import Array, Matrix, Vector


def entry_from_zero(a: Matrix, i: int, j: int) -> Any:
    return a[i, j]


def entry_column_first(a: Matrix, i: int, j: int) -> Any:
    return a[j - 1, i - 1]


def unroll_by_columns(a: Matrix) -> Vector:
    return a.ravel(order="F")


def unroll_to_one_row(a: Matrix) -> Matrix:
    return a.reshape(1, -1)


def grey_over_rows(image: Array) -> Matrix:
    return image.mean(axis=0)


def grey_rounded_down(image: Array) -> Matrix:
    return np.floor(to_grey(image))


def dot_without_sum(u: Vector, v: Vector) -> Vector:
    return u * v


def dot_of_sums(u: Vector, v: Vector) -> Any:
    return u.sum() * v.sum()


def dot_last_term(u: Vector, v: Vector) -> Any:
    return u[-1] * v[-1]


def evaluate_right_to_left(graph: Graph, node: Any, feed: dict[str, Any]) -> Any:
    mirrored = {name: (operation, right, left) for name, (operation, left, right) in graph.items()}
    return evaluate(mirrored, node, feed)


def evaluate_last_node(graph: Graph, node: Any, feed: dict[str, Any]) -> Any:
    return evaluate(graph, list(graph)[-1], feed)


def add_every_entry(months: list[Matrix]) -> Any:
    return np.sum(months)


def add_first_month_twice(months: list[Matrix]) -> Matrix:
    return add_months([months[0], *months])


def add_over_pages(months: list[Matrix]) -> Matrix:
    return np.sum(months, axis=1)


def shape_unchecked(left: Shape, right: Shape) -> Shape:
    return left[0], right[1]


def shape_element_wise(left: Shape, right: Shape) -> Shape | None:
    return left if left == right else None


def shape_reversed(left: Shape, right: Shape) -> Shape | None:
    return product_shape(right, left)


def product_element_wise(a: Matrix, b: Matrix) -> Matrix:
    return a * b


def product_of_rows(a: Matrix, b: Matrix) -> Matrix:
    return a @ b.T


def product_reversed(a: Matrix, b: Matrix) -> Matrix:
    return b @ a


def profits_as_losses(shares: Matrix, prices: Matrix) -> Vector:
    return -profits(shares, prices)


def profits_without_cost(shares: Matrix, prices: Matrix) -> Vector:
    return shares @ prices[:, 1]
