"""The relations reference, against the course's figures, scipy and brute force."""

import itertools

import numpy as np
import pytest
import scipy.sparse
import scipy.spatial

from reference import relations
from reference.generators import relations as generators
from reference.judges.relations import is_study_order
from tests.bundled.course import answers_of, draws


def test_the_follow_matrix_plus_its_square():
    expected = [[0, 0, 1, 1, 1], [1, 0, 3, 3, 2], [1, 0, 2, 2, 1], [1, 0, 2, 1, 1], [1, 0, 2, 2, 1]]
    assert answers_of("relations")["within_two"].tolist() == expected


def test_jaccard_agrees_with_scipy():
    for sets in [*draws(generators.random_sets), (set(), set())]:
        distance = scipy.spatial.distance.jaccard(*(np.isin(range(8), list(members)) for members in sets))
        assert relations.jaccard(*sets) == pytest.approx(1 - distance)


def test_the_numbers_of_functions_injections_and_surjections_are_the_known_ones():
    pairs = list(itertools.product([1, 2, 3], "ab"))
    subsets = [list(chosen) for size in range(7) for chosen in itertools.combinations(pairs, size)]
    functions = [dict(subset) for subset in subsets if relations.is_function(subset, {1, 2, 3})]
    assert len(functions) == 2**3
    assert sum(relations.is_surjective(f, {"a", "b"}) for f in functions) == 2**3 - 2
    assert (
        sum(relations.is_injective(dict(enumerate(f))) for f in itertools.product("abcd", repeat=3))
        == 4 * 3 * 2
    )


def test_the_judge_accepts_exactly_the_orders_that_respect_the_needs():
    for (needs,) in draws(generators.random_needs):
        orders = list(itertools.permutations(needs))
        right = [
            o for o in orders if all(set(needs[topic]) <= set(o[:place]) for place, topic in enumerate(o))
        ]
        assert [order for order in orders if is_study_order(order, needs)] == right
        found = relations.study_order(needs)
        assert tuple(found) in right if right else found is None


@pytest.mark.parametrize("order", [["a"], ["a", "a"], ["a", "b", "b"], ["a", "b", "c"], {"a", "b"}, "ab"])
def test_a_study_order_lists_every_topic_once(order):
    assert not is_study_order(order, {"a": [], "b": ["a"]})


def test_edges_and_followers_agree_with_a_sparse_matrix():
    for edges, n in draws(generators.random_edges):
        m = relations.to_matrix(edges, n)
        assert set(scipy.sparse.dok_array(m).keys()) == set(edges)
        assert relations.followers(m, 1).tolist() == sorted(i for i, j in edges if j == 1)


def test_powers_count_walks():
    for m, k in draws(generators.random_walk_length):
        counts = np.zeros((k + 1, *m.shape), dtype=int)
        for steps in range(1, k + 1):
            for walk in itertools.product(range(len(m)), repeat=steps + 1):
                counts[steps, walk[0], walk[-1]] += all(m[edge] for edge in itertools.pairwise(walk))
        assert np.array_equal(relations.walks_up_to(m, k), counts.sum(axis=0))
        if k > 1:
            assert np.array_equal(relations.square(m), counts[2])
            assert len(relations.go_betweens(m, 0, 1)) == counts[2, 0, 1]
