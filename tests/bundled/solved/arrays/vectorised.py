# ruff: noqa: F821 (the names in capitals are given by the exercises)
import numpy as np

student_id = "vectorised"
from_zero = A[1, 2]
from_one = np.array(B)[ROW - 1, COLUMN - 1]
grid_picks = np.ravel(GRID)[[2, 5, 9]]
flat_index = "j + i n"
photo_rank = np.zeros((HEIGHT, WIDTH, 3)).ndim
photo_shape = np.zeros((HEIGHT, WIDTH, 3)).shape
u_plus_v, u_times_v, u_dot_v = U + V, U * V, U @ V
both_months = np.array(JANUARY) + FEBRUARY
monthly_change = np.array(FEBRUARY) - JANUARY
defined_products = ["RR", "RQ", "PR", "PQ"]
small_product = np.array(LEFT) @ RIGHT
portfolio_cost = np.array([19, 12, 73, 46]) @ [8, 7, 6, 9]
scenario_totals = np.array(SCENARIOS) @ QUOTES
scenario_profits = scenario_totals @ [-1, 1]


def entry(a, i, j):
    return a.item(i - 1, j - 1)


def unroll(a):
    return np.hstack(a)


def to_grey(image):
    return image @ np.full(3, 1 / 3)


def dot_product(u, v):
    return (u * v).sum()


def evaluate(graph, node, feed):
    if not isinstance(node, str):
        return node
    if node in feed:
        return feed[node]
    operation, left, right = graph[node]
    return getattr(np, operation)(evaluate(graph, left, feed), evaluate(graph, right, feed))


def add_months(months):
    return np.stack(months).sum(axis=0)


def product_shape(left, right):
    try:
        return (np.zeros(left) @ np.zeros(right)).shape
    except ValueError:
        return None


def matrix_product(a, b):
    return (a[:, :, None] * b[None, :, :]).sum(axis=1)


def profits(shares, prices):
    return shares @ (prices[:, 1] - prices[:, 0])


graph_value = evaluate(GRAPH, "out", {"a": 8, "b": 9})
