import numpy as np

student_id = "vectors"
from_zero = 5
from_one = 15


def entry(a, i, j):
    return a[i - 1, j - 1]


grid_picks = [21, 27, 1]
flat_index = "n*i + j"


def unroll(a):
    return np.concatenate(a)


photo_rank = 3
photo_shape = [208, 800, 3]


def to_grey(image):
    return image.mean(axis=-1)


u_plus_v = [7, 5, 13]
u_times_v = [10, 6, 42]
u_dot_v = 58


def dot_product(u, v):
    return (u * v).sum()


graph_value = 119


def evaluate(graph, node, feed):
    if not isinstance(node, str):
        return node
    if node in feed:
        return feed[node]
    op, left, right = graph[node]
    ops = {"add": np.add, "subtract": np.subtract, "multiply": np.multiply}
    return ops[op](evaluate(graph, left, feed), evaluate(graph, right, feed))


both_months = [[101, 52, 117], [120, 92, 49]]
monthly_change = [[11, 8, -1], [6, -10, 7]]


def add_months(months):
    return np.stack(months).sum(axis=0)


defined_products = "PQ, PR, RQ, RR"


def product_shape(left, right):
    return (left[0], right[1]) if left[1] == right[0] else None


small_product = [[60, 57], [60, 44]]


def matrix_product(a, b):
    return (a[:, :, None] * b[None]).sum(axis=1)


portfolio_cost = 1088
scenario_totals = [[236, 225], [80, 87]]
scenario_profits = [-11, 7]


def profits(shares, prices):
    return shares @ prices @ np.array([-1, 1])
