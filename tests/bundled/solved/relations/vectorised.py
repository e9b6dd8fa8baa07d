# ruff: noqa: F821 (the names in capitals are given by the exercises)
import numpy as np

student_id = "vectorised"
liked_or_shared = np.union1d(LIKED, SHARED)
liked_and_shared = set(LIKED) & set(SHARED)
only_liked = np.setdiff1d(LIKED, SHARED)
which_are_functions = ["R2", "R4"]
digit_classifier = "Only surjective"
follower_counts = np.array(CLUB).sum(axis=0)
followed_counts = np.array(CLUB).sum(axis=1)
team_squared = np.array(TEAM) @ TEAM
entry_meaning = "C"
within_two = FOLLOWS + FOLLOWS @ FOLLOWS
within_two_meaning = "It counts the ways along one or two arrows. A mutual pair gives a way there and back."


def jaccard(a, b):
    union = np.union1d(list(a), list(b))
    return np.intersect1d(list(a), list(b)).size / union.size if union.size else 1.0


def is_function(pairs, domain):
    return np.array_equal(np.sort([x for x, _ in pairs]), sorted(domain))


def is_injective(f):
    return np.all(np.unique(list(f.values()), return_counts=True)[1] == 1)


def is_surjective(f, codomain):
    return np.isin(list(codomain), list(f.values())).all()


def study_order(needs):
    topics = np.array(list(needs))
    m = np.array([[other in needs[topic] for other in needs] for topic in needs], dtype=int)
    before = walks_up_to(m, len(m)) > 0
    return None if before.trace() else topics[np.argsort(before.sum(axis=1))]


def to_matrix(edges, n):
    m = np.zeros((n, n))
    m[tuple(np.array(edges, dtype=int).reshape(-1, 2).T)] = 1
    return m


def followers(m, account):
    return np.where(m[:, account] == 1)[0]


def go_betweens(m, i, j):
    return np.nonzero(m[i] & m[:, j])[0]


def walks_up_to(m, k):
    total = np.zeros(m.shape)
    for _ in range(k):
        total = m + m @ total
    return total


my_order = study_order(NEEDS)
edge_matrix = to_matrix(EDGES, 4)
