# ruff: noqa: F821 (the names in capitals are given by the exercises)
student_id = "loops"
from_zero = 5
from_one = B[ROW - 1][COLUMN - 1]
grid_picks = [GRID[0][2], GRID[1][1], GRID[2][1]]
flat_index = "n*i + j"
photo_rank = 3
photo_shape = (HEIGHT, WIDTH, 3)
u_plus_v = [7, 5, 13]
u_times_v = [10, 6, 42]
u_dot_v = 58
graph_value = 119
both_months = [[JANUARY[i][j] + FEBRUARY[i][j] for j in range(3)] for i in range(2)]
monthly_change = [[FEBRUARY[i][j] - JANUARY[i][j] for j in range(3)] for i in range(2)]
defined_products = "PQ, PR, RQ, RR"
portfolio_cost = 1088


def entry(a, i, j):
    return a[i - 1][j - 1]


def unroll(a):
    return [value for row in a for value in row]


def to_grey(image):
    return [[(red + green + blue) / 3 for red, green, blue in row] for row in image]


def dot_product(u, v):
    total = 0
    for i in range(len(u)):
        total += u[i] * v[i]
    return total


def evaluate(graph, node, feed):
    known = dict(feed)
    while node not in known:
        for name, (operation, *operands) in graph.items():
            if all(operand in known or not isinstance(operand, str) for operand in operands):
                a, b = (known.get(operand, operand) for operand in operands)
                known[name] = a + b if operation == "add" else a - b if operation == "subtract" else a * b
    return known[node]


def add_months(months):
    rows, columns = months[0].shape
    return [[sum(month[i][j] for month in months) for j in range(columns)] for i in range(rows)]


def product_shape(left, right):
    if left[1] == right[0]:
        return [left[0], right[1]]
    return None


def matrix_product(a, b):
    return [[sum(row[k] * b[k][j] for k in range(len(b))) for j in range(len(b[0]))] for row in a]


def profits(shares, prices):
    return [back - paid for paid, back in matrix_product(shares, prices)]


small_product = matrix_product(LEFT, RIGHT)
scenario_totals = matrix_product(SCENARIOS, QUOTES)
scenario_profits = profits(SCENARIOS, QUOTES)
