"""The numbers within a result."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.sandbox.values import Table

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


def with_floats(value: Any, change: Callable[[Any], Any]) -> Any:
    """`change` gets each float, or each array of them."""
    if isinstance(value, float) or (isinstance(value, np.ndarray | np.generic) and value.dtype.kind == "f"):
        return change(value)
    if isinstance(value, list | tuple):
        return type(value)(with_floats(item, change) for item in value)
    return (
        {key: with_floats(item, change) for key, item in value.items()} if isinstance(value, dict) else value
    )
