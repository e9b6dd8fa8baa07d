# ruff: noqa: F821 (the names in capitals are given by the exercises)
student_id = "loops"
liked_or_shared = [reader for reader in range(1, 9) if reader in LIKED or reader in SHARED]
liked_and_shared = [reader for reader in LIKED if reader in SHARED]
only_liked = ", ".join(str(reader) for reader in LIKED if reader not in SHARED)
which_are_functions = "R2 and R4"
digit_classifier = "surjective"
my_order = [7, 4, 2, 5, 1, 6, 3]
follower_counts = [sum(row[j] for row in CLUB) for j in range(5)]
followed_counts = [sum(row) for row in CLUB]
entry_meaning = "c"
within_two = "0 0 1 1 1; 1 0 3 3 2; 1 0 2 2 1; 1 0 2 1 1; 1 0 2 2 1"
within_two_meaning = "It counts the ways along one or two arrows. A mutual pair gives a way there and back."


def jaccard(a, b):
    common = len([item for item in a if item in b])
    return common / (len(a) + len(b) - common) if a or b else 1


def is_function(pairs, domain):
    return all(len([pair for pair in pairs if pair[0] == x]) == 1 for x in domain)


def is_injective(f):
    return all(f[x] != f[y] for x in f for y in f if x != y)


def is_surjective(f, codomain):
    return all(y in f.values() for y in codomain)


def study_order(needs):
    order = []
    while needs:
        ready = [topic for topic in needs if all(before in order for before in needs[topic])]
        if not ready:
            return None
        order.append(ready[-1])
        del needs[ready[-1]]
    return order


def to_matrix(edges, n):
    return [[1 if (i, j) in edges else 0 for j in range(n)] for i in range(n)]


def followers(m, account):
    return [i for i in range(len(m)) if m[i][account] == 1]


def go_betweens(m, i, j):
    return [k for k in range(len(m)) if m[i][k] and m[k][j]]


def walks_up_to(m, k):
    def ways(i, j, left):
        return sum((via == j) + ways(via, j, left - 1) for via in range(len(m)) if left and m[i][via])

    return [[ways(i, j, k) for j in range(len(m))] for i in range(len(m))]


edge_matrix = to_matrix(EDGES, 4)
team_squared = [[len(go_betweens(TEAM, i, j)) for j in range(4)] for i in range(4)]
