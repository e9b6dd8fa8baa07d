"""The numbers within a result."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.judge.compare import Rule, agree
from grader.sandbox.tables import Table

MAX_ENTRIES = 10_000


def numbers_in(value: Any) -> list[Any]:
    """Of a large array, only the first."""
    if isinstance(value, Table):
        value = value.columns
    if isinstance(value, np.ndarray | np.generic):
        value = value.ravel()[:MAX_ENTRIES].tolist()
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple | set | frozenset):
        return [number for item in value for number in numbers_in(item)]
    return [value] if isinstance(value, int | float | complex) and not isinstance(value, bool) else []


def is_rounding_noise(number: Any) -> bool:
    """Zero, or what floats leave of it: a few units of some last place, unlike a small physical quantity."""
    size = abs(number)
    return not size or (size < 1e-12 and float(size).as_integer_ratio()[0] < 2**20)


def agree_in_scale(got: Any, expected: Any, relative: float) -> bool:
    """Unlike under an absolute tolerance, two numbers do not agree merely because both are tiny."""
    sizes = [abs(number) for number in numbers_in(expected) if not is_rounding_noise(number)]
    return agree(got, expected, Rule((1e-9 * min(1, max(sizes, default=1)), relative)))


def with_floats(value: Any, change: Callable[[Any], Any]) -> Any:
    """`change` gets each float, or each array of them."""
    if isinstance(value, float) or (isinstance(value, np.ndarray | np.generic) and value.dtype.kind == "f"):
        return change(value)
    if isinstance(value, list | tuple):
        return type(value)(with_floats(item, change) for item in value)
    return (
        {key: with_floats(item, change) for key, item in value.items()} if isinstance(value, dict) else value
    )
