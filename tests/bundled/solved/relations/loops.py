student_id = "loops"
liked_or_shared = "1, 3, 4, 5, 6, 7"
liked_and_shared = "5,6"
only_liked = "4, 7"


def jaccard(a, b):
    if not a and not b:
        return 1
    return len(a & b) / len(a | b)


which_are_functions = "R2, R4"


def is_function(pairs, domain):
    for x in domain:
        if len([p for p in pairs if p[0] == x]) != 1:
            return False
    return True


digit_classifier = "surjective"


def is_injective(f):
    return len(set(f.values())) == len(f)


def is_surjective(f, codomain):
    return all(y in f.values() for y in codomain)


my_order = [7, 4, 2, 5, 1, 6, 3]


def study_order(needs):
    order = []
    while len(order) < len(needs):
        for t in needs:
            if t not in order and all(r in order for r in needs[t]):
                order.append(t)
                break
        else:
            return None
    return order


edge_matrix = [[0, 0, 1, 0], [1, 0, 1, 0], [1, 1, 0, 0], [0, 1, 1, 0]]


def to_matrix(edges, n):
    m = [[0] * n for _ in range(n)]
    for i, j in edges:
        m[i][j] = 1
    return m


follower_counts = [2, 3, 2, 2, 1]
followed_counts = [2, 3, 1, 3, 1]


def followers(m, account):
    return [i for i in range(len(m)) if m[i][account] == 1]


team_squared = [[1, 1, 1, 0], [1, 1, 2, 1], [0, 0, 0, 0], [1, 0, 1, 2]]
entry_meaning = "C"


def go_betweens(m, i, j):
    return [k for k in range(len(m)) if m[i][k] and m[k][j]]


within_two = [[0, 0, 1, 1, 1], [1, 0, 3, 3, 2], [1, 0, 2, 2, 1], [1, 0, 2, 1, 1], [1, 0, 2, 2, 1]]
within_two_meaning = "Cuenta los caminos de i a j de una o dos flechas. La diagonal es positiva cuando dos cuentas se siguen mutuamente: se va y se vuelve."


def walks_up_to(m, k):
    n = len(m)
    power = [list(r) for r in m]
    total = [list(r) for r in m]
    for _ in range(k - 1):
        power = [[sum(power[i][t] * m[t][j] for t in range(n)) for j in range(n)] for i in range(n)]
        for i in range(n):
            for j in range(n):
                total[i][j] += power[i][j]
    return total
