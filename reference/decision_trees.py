"""Information gain and ID3. A row is a dict of strings; a tree is a label (a leaf) or a dict (a node)."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from reference.warm_up import entropy

Row = dict[str, str]
Tree = str | dict[str, Any]


def label_entropy(labels: Sequence[str]) -> float:
    return entropy(list(Counter(labels).values()))


def entropy_in_base(counts: Sequence[int], base: float) -> float:
    return float(entropy(counts) / np.log2(base))


def gini(counts: Sequence[int]) -> float:
    shares = np.asarray(counts) / sum(counts)
    return float(1 - np.sum(shares**2))


def groups(values: Sequence[str], labels: Sequence[str]) -> list[list[str]]:
    """The labels that go with each value."""
    pairs = list(zip(values, labels, strict=True))
    return [[label for other, label in pairs if other == value] for value in dict.fromkeys(values)]


def information_gain(values: Sequence[str], labels: Sequence[str]) -> float:
    remainder = sum(len(group) / len(labels) * label_entropy(group) for group in groups(values, labels))
    return label_entropy(labels) - remainder


def column(rows: list[Row], name: str) -> list[str]:
    return [row[name] for row in rows]


def having(rows: list[Row], attribute: str, value: str) -> list[Row]:
    return [row for row in rows if row[attribute] == value]


def best_attribute(rows: list[Row], attributes: list[str], target: str) -> str:
    return max(attributes, key=lambda name: information_gain(column(rows, name), column(rows, target)))


def majority(labels: Sequence[str]) -> str:
    """On a tie, the first in alphabetical order."""
    return max(sorted(labels), key=labels.count)


def id3(rows: list[Row], attributes: list[str], target: str) -> Tree:
    labels = column(rows, target)
    if len(set(labels)) == 1 or not attributes:
        return majority(labels)
    best = best_attribute(rows, attributes, target)
    others = [name for name in attributes if name != best]
    values = dict.fromkeys(column(rows, best))
    return {
        "attribute": best,
        "branches": {value: id3(having(rows, best, value), others, target) for value in values},
    }


def classify(tree: Tree, row: Row, default: str) -> str:
    while isinstance(tree, dict):
        tree = tree["branches"].get(row[tree["attribute"]], default)
    return tree


def questions(rows: list[Row], attributes: list[str]) -> list[tuple[str, str]]:
    """Each (attribute, value) that some rows have and others lack, in the order that settles ties."""
    values = {name: sorted(set(column(rows, name))) for name in attributes}
    return [(name, value) for name in attributes for value in values[name] if len(values[name]) > 1]


def purest_value(rows: list[Row], attributes: list[str], target: str) -> tuple[str, str] | None:
    return min(
        questions(rows, attributes),
        key=lambda question: label_entropy(column(having(rows, *question), target)),
        default=None,
    )


def binary_tree(rows: list[Row], attributes: list[str], target: str) -> Tree:
    labels, question = column(rows, target), purest_value(rows, attributes, target)
    if len(set(labels)) == 1 or question is None:
        return majority(labels)
    attribute, value = question
    return {
        "attribute": attribute,
        "value": value,
        "equal": binary_tree(having(rows, attribute, value), attributes, target),
        "other": binary_tree([row for row in rows if row[attribute] != value], attributes, target),
    }
