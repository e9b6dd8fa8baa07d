"""Entropy, gain and the trees against Mitchell's figures, scipy and scikit-learn."""

import csv
from collections import Counter

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score

from reference import decision_trees as trees
from reference.generators import decision_trees as draws
from tests.commands import REPOSITORY

TENNIS = list(
    csv.DictReader((REPOSITORY / "exercises/decision-trees/play_tennis.csv").read_text().splitlines())
)
WEATHER = ["Outlook", "Temperature", "Humidity", "Wind"]
PLAYED = trees.column(TENNIS, "PlayTennis")


def drawn(generator):
    return [generator(np.random.default_rng(seed)) for seed in range(30)]


def test_the_impurity_of_nine_and_five():
    assert Counter(PLAYED) == {"Yes": 9, "No": 5}
    assert trees.label_entropy(PLAYED) == pytest.approx(0.9402859587, abs=1e-10)
    assert trees.entropy_in_base([9, 5], np.e) == pytest.approx(0.651757, abs=5e-7)
    assert trees.entropy_in_base([9, 5], 10) == pytest.approx(0.283054, abs=5e-7)
    assert trees.gini([9, 5]) == pytest.approx(0.459184, abs=5e-7)


def test_the_gains_of_the_weather():
    gains = [trees.information_gain(trees.column(TENNIS, name), PLAYED) for name in WEATHER]
    assert gains == pytest.approx([0.246750, 0.029223, 0.151836, 0.048127], abs=5e-7)


def test_id3_grows_mitchells_tree():
    tree = trees.id3(TENNIS, WEATHER, "PlayTennis")
    assert tree == {
        "attribute": "Outlook",
        "branches": {
            "Sunny": {"attribute": "Humidity", "branches": {"High": "No", "Normal": "Yes"}},
            "Overcast": "Yes",
            "Rain": {"attribute": "Wind", "branches": {"Weak": "Yes", "Strong": "No"}},
        },
    }
    assert [trees.classify(tree, row, "?") for row in TENNIS] == PLAYED
    assert trees.classify(tree, {"Outlook": "Rain", "Wind": "Gale"}, "?") == "?"


def test_entropy_in_any_base_agrees_with_scipy():
    for counts, base in drawn(draws.counts_and_base):
        assert trees.entropy_in_base(counts, base) == pytest.approx(entropy(counts, base=base))


def test_the_gain_is_the_mutual_information():
    for values, labels in drawn(draws.values_and_labels):
        expected = mutual_info_score(values, labels) / np.log(2)
        assert trees.information_gain(values, labels) == pytest.approx(expected, abs=1e-12)


def test_the_binary_tree_asks_for_overcast_and_then_for_hot():
    tree = trees.binary_tree(TENNIS, WEATHER, "PlayTennis")
    asked = [(node["attribute"], node["value"], node["equal"]) for node in (tree, tree["other"])]
    assert asked == [("Outlook", "Overcast", "Yes"), ("Temperature", "Hot", "No")]


def test_both_trees_give_each_row_the_majority_of_its_twins():
    for rows, attributes, target in drawn(draws.binary_table):
        for row in rows:
            twins = Counter(other[target] for other in rows if all(other[a] == row[a] for a in attributes))
            expected = min(twins, key=lambda label: (-twins[label], label))
            node = trees.binary_tree(rows, attributes, target)
            while isinstance(node, dict):
                node = node["equal" if row[node["attribute"]] == node["value"] else "other"]
            assert node == trees.classify(trees.id3(rows, attributes, target), row, "?") == expected
