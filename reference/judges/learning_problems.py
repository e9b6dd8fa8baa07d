"""Any split that keeps the classes' shares is right."""

from collections import Counter
from numbers import Integral
from typing import Any

from reference.types import Vector


def is_stratified(split: Any, labels: Vector, k: int) -> bool:
    train, test = split
    rows = [*train, *test]
    if not all(isinstance(row, Integral) for row in rows) or sorted(rows) != list(range(len(labels))):
        return False
    tested = Counter(labels[row] for row in test)
    return all(tested[label] * k == count for label, count in Counter(labels).items())
