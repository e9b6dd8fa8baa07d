student_id = "loops"
from_zero = 5
from_one = 9


def entry(a, i, j):
    return a[i - 1][j - 1]


grid_picks = [5, 13, 11]
flat_index = "i * n + j"


def unroll(a):
    flat = []
    for row in a:
        for value in row:
            flat.append(value)
    return flat


photo_rank = 3
photo_shape = [528, 192, 3]


def to_grey(image):
    return [[sum(p) / 3 for p in row] for row in image]


u_plus_v = [7, 5, 13]
u_times_v = [10, 6, 42]
u_dot_v = 58


def dot_product(u, v):
    total = 0
    for a, b in zip(u, v):
        total += a * b
    return total


graph_value = 119


def evaluate(graph, node, feed):
    if not isinstance(node, str):
        return node
    if node in feed:
        return feed[node]
    op, left, right = graph[node]
    a, b = evaluate(graph, left, feed), evaluate(graph, right, feed)
    if op == "add":
        return a + b
    if op == "subtract":
        return a - b
    return a * b


both_months = [[101, 52, 117], [120, 92, 49]]
monthly_change = [[11, 8, -1], [6, -10, 7]]


def add_months(months):
    return [[sum(m[i][j] for m in months) for j in range(len(months[0][0]))] for i in range(len(months[0]))]


defined_products = "PQ, PR, RQ, RR"


def product_shape(left, right):
    if left[1] != right[0]:
        return None
    return left[0], right[1]


small_product = [[66, 76], [57, 68]]


def matrix_product(a, b):
    return [[dot_product(row, [r[j] for r in b]) for j in range(len(b[0]))] for row in a]


portfolio_cost = 1088
scenario_totals = [[228, 208], [328, 364]]
scenario_profits = [-20, 36]


def profits(shares, prices):
    return [got - paid for paid, got in matrix_product(shares, prices)]
