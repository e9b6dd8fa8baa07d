"""Wrong ways to measure impurity and to grow a decision tree."""

from collections.abc import Callable, Sequence

import numpy as np

from reference.decision_trees import (
    Row,
    Tree,
    best_attribute,
    column,
    entropy_in_base,
    gini,
    groups,
    having,
    information_gain,
    label_entropy,
    majority,
    purest_value,
    questions,
)
from reference.warm_up import entropy


def label_entropy_in_nats(labels: Sequence[str]) -> float:
    return float(label_entropy(labels) * np.log(2))


def label_entropy_in_base_ten(labels: Sequence[str]) -> float:
    return float(label_entropy(labels) * np.log10(2))


def label_entropy_without_minus(labels: Sequence[str]) -> float:
    return -label_entropy(labels)


def label_entropy_of_raw_counts(labels: Sequence[str]) -> float:
    counts = np.unique(labels, return_counts=True)[1]
    return float(-counts @ np.log2(counts))


def label_entropy_per_row(labels: Sequence[str]) -> float:
    shares = np.array([labels.count(label) for label in labels]) / len(labels)
    return float(-shares @ np.log2(shares))


def base_changed_backwards(counts: Sequence[int], base: float) -> float:
    return float(entropy(counts) * np.log2(base))


def base_changed_with_natural_log(counts: Sequence[int], base: float) -> float:
    return float(entropy(counts) / np.log(base))


def entropy_with_log_of_zero(counts: Sequence[int], base: float) -> float:
    return entropy_in_base(counts, base) if all(counts) else np.nan


def purity(counts: Sequence[int]) -> float:
    return 1 - gini(counts)


def gini_of_two_classes(counts: Sequence[int]) -> float:
    return gini([counts[0], sum(counts[1:])])


def gain_of_unweighted_sum(values: Sequence[str], labels: Sequence[str]) -> float:
    return label_entropy(labels) - sum(map(label_entropy, groups(values, labels)))


def gain_of_unweighted_mean(values: Sequence[str], labels: Sequence[str]) -> float:
    return label_entropy(labels) - float(np.mean([label_entropy(group) for group in groups(values, labels)]))


def gain_less_own_entropy(values: Sequence[str], labels: Sequence[str]) -> float:
    return label_entropy(labels) - label_entropy(values)


def remaining_entropy(values: Sequence[str], labels: Sequence[str]) -> float:
    return label_entropy(labels) - information_gain(values, labels)


def worst_attribute(rows: list[Row], attributes: list[str], target: str) -> str:
    return max(attributes, key=lambda name: remaining_entropy(column(rows, name), column(rows, target)))


def last_best_attribute(rows: list[Row], attributes: list[str], target: str) -> str:
    return best_attribute(rows, attributes[::-1], target)


def _id3(
    rows: list[Row], attributes: list[str], target: str, leaf: Callable[[list[str]], str], share: bool
) -> Tree:
    labels = column(rows, target)
    if not attributes or len(set(labels)) == 1:
        return leaf(labels)
    others = attributes if share else attributes.copy()
    others.remove(best := best_attribute(rows, attributes, target))
    subsets = {value: having(rows, best, value) for value in column(rows, best)}
    branches = {value: _id3(subset, others, target, leaf, share) for value, subset in subsets.items()}
    return {"attribute": best, "branches": branches}


def id3_without_majority(rows: list[Row], attributes: list[str], target: str) -> Tree:
    return _id3(rows, attributes, target, lambda labels: labels[0], share=False)


def id3_with_first_seen_ties(rows: list[Row], attributes: list[str], target: str) -> Tree:
    return _id3(rows, attributes, target, lambda labels: max(labels, key=labels.count), share=False)


def id3_sharing_attributes(rows: list[Row], attributes: list[str], target: str) -> Tree:
    return _id3(rows, attributes.copy(), target, majority, share=True)


def classify_without_default(tree: Tree, row: Row, default: str) -> str:
    while isinstance(tree, dict):
        tree = tree["branches"][row[tree["attribute"]]]
    return tree


def classify_one_step(tree: Tree, row: Row, default: str) -> Tree:
    return tree["branches"].get(row[tree["attribute"]], default) if isinstance(tree, dict) else tree


def _impurities(rows: list[Row], asked: list[tuple[str, str]], target: str) -> dict[tuple[str, str], float]:
    return {question: label_entropy(column(having(rows, *question), target)) for question in asked}


def most_mixed_value(rows: list[Row], attributes: list[str], target: str) -> tuple[str, str] | None:
    impurities = _impurities(rows, questions(rows, attributes), target)
    return max(impurities, key=impurities.__getitem__, default=None)


def purest_value_of_any_rows(rows: list[Row], attributes: list[str], target: str) -> tuple[str, str] | None:
    asked = [(name, value) for name in attributes for value in sorted(set(column(rows, name)))]
    return min(asked, key=_impurities(rows, asked, target).__getitem__, default=None)


def binary_tree_using_attributes_once(rows: list[Row], attributes: list[str], target: str) -> Tree:
    if len(set(column(rows, target))) == 1 or not (question := purest_value(rows, attributes, target)):
        return majority(column(rows, target))
    name, value = question
    others = [other for other in attributes if other != name]
    sides = [[row for row in rows if (row[name] == value) == is_equal] for is_equal in (True, False)]
    equal, other = (binary_tree_using_attributes_once(side, others, target) for side in sides)
    return {"attribute": name, "value": value, "equal": equal, "other": other}
