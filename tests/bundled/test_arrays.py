"""The arrays reference, against the course's figures and numpy's own routines."""

import itertools

import numpy as np
import pytest

from reference import arrays
from reference.generators import arrays as generators
from tests.bundled.course import answers_of, draws


@pytest.mark.parametrize(
    ("part", "figure"),
    [
        ("from_zero", 5),
        ("photo_rank", 3),
        ("u_plus_v", [7, 5, 13]),
        ("u_times_v", [10, 6, 42]),
        ("u_dot_v", 58),
        ("graph_value", 119),
        ("portfolio_cost", 1088),
    ],
)
def test_figures(part, figure):
    assert np.array_equal(answers_of("arrays")[part], figure)


def test_unrolling_and_counting_from_one_agree_with_ravel():
    for a, i, j in draws(generators.random_entry):
        assert np.array_equal(arrays.unroll(a), a.ravel())
        assert arrays.entry(a, i, j) == a.ravel()[(i - 1) * a.shape[1] + j - 1]


def test_grey_is_a_third_of_each_colour():
    for (image,) in draws(generators.random_image):
        assert arrays.to_grey(image) == pytest.approx(image @ np.full(3, 1 / 3))


def test_products_agree_with_numpy():
    for u, v in draws(generators.random_vectors):
        assert arrays.dot_product(u, v) == np.dot(u, v)
    for a, b in draws(generators.random_factors):
        assert np.array_equal(arrays.matrix_product(a, b), a @ b)


def shape_by_numpy(left, right):
    try:
        return (np.zeros(left) @ np.zeros(right)).shape
    except ValueError:
        return None


def test_a_product_exists_where_numpy_can_form_it():
    for left, right in draws(generators.random_shapes):
        assert arrays.product_shape(left, right) == shape_by_numpy(left, right)
    shapes = {"P": (2, 3), "Q": (3, 4), "R": (3, 3)}
    defined = {a + b for a, b in itertools.product(shapes, repeat=2) if shape_by_numpy(shapes[a], shapes[b])}
    assert answers_of("arrays")["defined_products"] == defined


def test_a_graph_has_the_value_of_its_assignments_run_as_python():
    signs = {"add": "+", "subtract": "-", "multiply": "*"}
    for graph, node, feed in draws(generators.random_graph):
        values = dict(feed)
        for name, (operation, left, right) in sorted(graph.items()):
            values[name] = eval(f"{left} {signs[operation]} {right}", {}, values)
        assert arrays.evaluate(graph, node, feed) == values[node]


def test_months_and_profits_agree_with_einsum():
    for (months,) in draws(generators.random_months):
        assert np.array_equal(arrays.add_months(months), np.einsum("mpk->pk", months))
    for shares, prices in draws(generators.random_trades):
        assert np.array_equal(
            arrays.profits(shares, prices), np.einsum("sc,cp,p->s", shares, prices, [-1, 1])
        )
