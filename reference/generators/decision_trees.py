"""Cases and variants for entropy and decision trees."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from numpy.random import Generator

from reference.decision_trees import (
    Row,
    Tree,
    best_attribute,
    column,
    having,
    id3,
    information_gain,
    label_entropy,
    purest_value,
    questions,
)
from reference.generators.ties import MARGIN, has_clear_least

Table = tuple[list[Row], list[str], str]


def table(text: str) -> Table:
    """From one word per row and one letter per column: "apY bpN". The last column is the target, `y`."""
    words = text.split()
    attributes = list("ABCD"[: len(words[0]) - 1])
    return [dict(zip([*attributes, "y"], word, strict=True)) for word in words], attributes, "y"


def spelled_out(counts: list[list[int]]) -> tuple[list[str], list[str]]:
    """The values and the labels behind a table of counts that has a row per value."""
    pairs = [(str(i), str(j)) for i, row in enumerate(counts) for j, n in enumerate(row) for _ in range(n)]
    return [value for value, _ in pairs], [label for _, label in pairs]


def has_clear_root(rows: list[Row], attributes: list[str], target: str) -> bool:
    return has_clear_least(-information_gain(column(rows, name), column(rows, target)) for name in attributes)


def has_clear_id3(rows: list[Row], attributes: list[str], target: str) -> bool:
    if len(attributes) < 2 or len(set(column(rows, target))) == 1:
        return True
    if not has_clear_root(rows, attributes, target):
        return False
    best = best_attribute(rows, attributes, target)
    others = [name for name in attributes if name != best]
    return all(has_clear_id3(having(rows, best, value), others, target) for value in set(column(rows, best)))


def has_clear_binary_tree(rows: list[Row], attributes: list[str], target: str) -> bool:
    """A tie is safe between pure sets, and between sets with the same two counts: their sums are the same."""
    if len(set(column(rows, target))) == 1 or not (question := purest_value(rows, attributes, target)):
        return True
    least = label_entropy(column(having(rows, *question), target))
    subsets = [column(having(rows, *asked), target) for asked in questions(rows, attributes)]
    tied = [
        tuple(sorted(Counter(labels).values()))
        for labels in subsets
        if label_entropy(labels) < least + MARGIN
    ]
    if least > 0 and len(tied) > 1 and (len(set(tied)) > 1 or len(tied[0]) > 2):
        return False
    sides = having(rows, *question), [row for row in rows if row[question[0]] != question[1]]
    return all(has_clear_binary_tree(side, attributes, target) for side in sides)


def _letters(rng: Generator, alphabet: str, count: int) -> list[str]:
    return [alphabet[index] for index in rng.integers(len(alphabet), size=count)]


def _table_where(rng: Generator, is_clear: Callable[[list[Row], list[str], str], bool]) -> Table:
    while True:
        count = int(rng.integers(4, 8))
        columns = [_letters(rng, alphabet, count) for alphabet in ("abc", "pq", "NYYNM")]
        drawn = table(" ".join(map("".join, zip(*columns, strict=True))))
        if is_clear(*drawn):
            return drawn


def some_labels(rng: Generator) -> tuple[list[str]]:
    return (_letters(rng, "abcd", int(rng.integers(2, 9))),)


def some_counts(rng: Generator) -> tuple[list[int]]:
    return (rng.integers(1, 9, rng.integers(2, 5)).tolist(),)


def counts_and_base(rng: Generator) -> tuple[list[int], int]:
    (counts,) = some_counts(rng)
    return counts + [0] * int(rng.random() < 0.25), int(rng.choice([2, 3, 4, 10]))


def values_and_labels(rng: Generator) -> tuple[list[str], list[str]]:
    count = int(rng.integers(4, 9))
    return _letters(rng, "abc", count), _letters(rng, "NYYNM", count)


def id3_table(rng: Generator) -> Table:
    return _table_where(rng, has_clear_id3)


def binary_table(rng: Generator) -> Table:
    return _table_where(rng, has_clear_binary_tree)


def tree_and_row(rng: Generator) -> tuple[Tree, Row, str]:
    return id3(*id3_table(rng)), {"A": _letters(rng, "abcd", 1)[0], "B": _letters(rng, "pqr", 1)[0]}, "?"


def draw_basket(rng: Generator) -> dict[str, Any]:
    counts = rng.choice(range(1, 7), 3, replace=False)
    return {"BASKET": rng.permutation(list("a" * counts[0] + "b" * counts[1] + "c" * counts[2]))}


def draw_split(rng: Generator) -> dict[str, Any]:
    """Two mixed subsets whose sizes and entropies differ enough for the weights to matter."""
    small = [int(rng.integers(2, 4)), int(rng.integers(1, 3))]
    return {"SPLIT_COUNTS": [small, [1, int(rng.integers(8, 15))]]}
