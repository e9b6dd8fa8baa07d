import numpy as np

student_id = "vectors"
liked_or_shared = "1, 2, 4, 5, 6, 7"
liked_and_shared = "1, 4"
only_liked = "2, 5"


def jaccard(a, b):
    return len(a & b) / len(a | b) if a | b else 1.0


which_are_functions = "R2, R4"


def is_function(pairs, domain):
    xs, counts = np.unique([x for x, _ in pairs], return_counts=True)
    return len(xs) == len(domain) and np.all(counts == 1)


digit_classifier = "surjective"


def is_injective(f):
    return np.unique(list(f.values())).size == len(f)


def is_surjective(f, codomain):
    return np.isin(list(codomain), list(f.values())).all()


my_order = [2, 7, 5, 4, 1, 6, 3]


def study_order(needs):
    topics = list(needs)
    n = len(topics)
    M = np.array([[b in needs[a] for b in topics] for a in topics], dtype=bool).reshape(n, n)
    done = np.zeros(n, dtype=bool)
    order = []
    while not done.all():
        ready = ~done & ~(M & ~done).any(axis=1)
        if not ready.any():
            return None
        order += [topics[i] for i in np.flatnonzero(ready)]
        done |= ready
    return order


edge_matrix = [[0, 0, 1, 1], [1, 0, 0, 1], [0, 0, 0, 0], [1, 0, 1, 0]]


def to_matrix(edges, n):
    m = np.zeros((n, n))
    i, j = np.array(edges, dtype=int).reshape(-1, 2).T
    m[i, j] = 1
    return m


follower_counts = [2, 2, 2, 3, 0]
followed_counts = [1, 1, 2, 2, 3]


def followers(m, account):
    return np.flatnonzero(m[:, account])


team_squared = [[1, 0, 1, 0], [1, 1, 0, 0], [0, 1, 0, 0], [2, 1, 1, 0]]
entry_meaning = "C"


def go_betweens(m, i, j):
    return np.flatnonzero(m[i] * m[:, j])


within_two = [[0, 0, 1, 1, 1], [1, 0, 3, 3, 2], [1, 0, 2, 2, 1], [1, 0, 2, 1, 1], [1, 0, 2, 2, 1]]
within_two_meaning = "Conta os caminhos de i a j com uma ou duas setas. A diagonal é positiva quando duas contas se seguem mutuamente: vai-se e volta-se em dois passos."


def walks_up_to(m, k):
    return np.sum([np.linalg.matrix_power(m, p) for p in range(1, k + 1)], axis=0)
