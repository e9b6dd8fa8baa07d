"""A vector, a matrix or an array of more dimensions."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.messages import say
from grader.submission import limits
from grader.submission.typed import arithmetic
from grader.submission.typed.layout import Layout
from grader.submission.typed.numbers import number_in, number_of
from grader.submission.typed.unreadable import Unreadable, too_long

Shape = tuple[int, ...]


def read_array(value: object, shape: Shape | None = None) -> NDArray[Any]:
    """`shape` is the one asked for. It only settles text that has two readings, such as `1,2; 3,4`."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "biufc":
        return np.asarray(value)
    return _array(value, shape, depth=0)


def _array(value: object, shape: Shape | None, depth: int) -> NDArray[Any]:
    if depth > limits.NESTING:
        raise too_long()
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, str):
        return _from_text(value, shape, depth)
    if isinstance(value, list | tuple):
        if len(value) > limits.ANSWER_VALUES:
            raise too_long()
        inner = shape[1:] if shape else () if all(isinstance(item, str) for item in value) else None
        return _stacked([_array(item, inner, depth + 1) for item in value])
    if isinstance(value, set | frozenset):
        raise Unreadable(say("A set has no order. Write the entries in square brackets, such as `[1, 2]`."))
    return _scalar(number_of(value))


def _from_text(text: str, shape: Shape | None, depth: int) -> NDArray[Any]:
    layout = Layout(text)
    if shape is not None:
        for cells in layout.readings():
            with suppress(Unreadable):
                if (array := _from_cells(cells, depth)).shape == shape:
                    return array
    return _from_cells(layout.plain_reading(), depth)


def _from_cells(cells: object, depth: int) -> NDArray[Any]:
    if depth > limits.NESTING:
        raise too_long()
    if isinstance(cells, list):
        return _stacked([_from_cells(item, depth + 1) for item in cells])
    return _scalar(number_in(str(cells)))


def _scalar(number: complex) -> NDArray[Any]:
    if isinstance(number, int) and number.bit_length() > 63:
        try:
            return np.array(float(number))
        except OverflowError as error:
            raise arithmetic.too_large() from error
    return np.array(number)


def _stacked(rows: list[NDArray[Any]]) -> NDArray[Any]:
    for number, row in enumerate(rows, 1):
        if row.shape != rows[0].shape:
            raise Unreadable(
                say(
                    "The rows do not match: row 1 has {first} entries and row {row} has {count}. "
                    "Check the brackets, and that no entry is missing.",
                    first=rows[0].size,
                    row=number,
                    count=row.size,
                )
            )
    return np.array(rows)
