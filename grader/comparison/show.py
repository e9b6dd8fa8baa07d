"""Values as a report shows them: short, and with enough digits to see a difference."""

from fractions import Fraction
from typing import Any

import numpy as np

from grader.comparison.compare import NO_NOISE, Noise, Rule, as_numbers, close_entries
from grader.results import Shown
from grader.sandbox.wire.tables import Table
from grader.sandbox.wire.values import TOO_LARGE, Opaque, unpack_result

MAX_ITEMS = 24
MAX_GRID = 12
MAX_DEPTH = 8
MAX_CHARACTERS = 1200
_TOO_LARGE = unpack_result(TOO_LARGE)


def show(value: Any, beside: Any = None, rule: Rule | None = None, noise: Noise = NO_NOISE) -> Shown:
    """With a rule, the entries that differ from those of `beside` are marked."""
    text = _Writer().text(value, 0)
    shown = Shown(text=text if len(text) <= MAX_CHARACTERS else f"{text[:MAX_CHARACTERS]}…")
    matrix = None if isinstance(value, tuple | Table) else as_numbers(value)
    if matrix is None or matrix.ndim != 2 or not 0 < min(matrix.shape) <= max(matrix.shape) <= MAX_GRID:
        return shown
    other, marked = as_numbers(beside), []
    if rule and other is not None and other.shape == matrix.shape:
        differing = np.argwhere(~close_entries(matrix, other, rule, noise))
        marked = [(int(row), int(column)) for row, column in differing]
    return Shown(
        text=shown.text, grid=[[_number(entry) for entry in row] for row in matrix.tolist()], marked=marked
    )


def _number(number: Any) -> str:
    if isinstance(number, float):
        is_whole = number.is_integer() and abs(number) < 1e15  # its last digit counts
        return repr(number if is_whole else float(f"{number:.9g}"))
    if isinstance(number, Fraction):
        return f"{_number(number.numerator)}/{_number(number.denominator)}"
    if isinstance(number, int) and number.bit_length() > 1000:
        return f"≈{'-' if number < 0 else ''}2**{number.bit_length()}"
    return str(number)


class _Writer:
    def __init__(self) -> None:
        self.items_left = 10 * MAX_ITEMS

    def text(self, value: Any, depth: int) -> str:
        self.items_left -= 1
        if isinstance(value, np.generic):
            value = value.item()
        if type(value) in (float, int, bool, complex, Fraction):
            return _number(value)
        if isinstance(value, Opaque):
            return "…" if value == _TOO_LARGE else f"<{value.description}>"
        if isinstance(value, Table):
            columns = value.columns[0] if value.labels is None else value.values
            labels = "" if value.labels is None else f", columns={self.text(value.labels, depth + 1)}"
            kind = "Series" if value.labels is None else "DataFrame"
            return (
                f"{kind}({self.text(columns, depth + 1)}, index={self.text(value.index, depth + 1)}{labels})"
            )
        if isinstance(value, np.ndarray):
            return f"[{self.each(value, depth)}]" if value.ndim else self.text(value[()], depth)
        if isinstance(value, dict):
            pairs = list(value.items())[:MAX_ITEMS] if depth < MAX_DEPTH and self.items_left > 0 else []
            texts = [f"{self.text(key, depth + 1)}: {self.text(item, depth + 1)}" for key, item in pairs]
            return f"{{{_joined(texts, len(value))}}}"
        if isinstance(value, set | frozenset):
            items = sorted(value, key=lambda item: _Writer().text(item, depth + 1))
            return f"{{{self.each(items, depth)}}}" if value else "set()"
        if isinstance(value, tuple):
            return f"({self.each(value, depth)}{',' if len(value) == 1 else ''})"
        if isinstance(value, list):
            return f"[{self.each(value, depth)}]"
        return repr(value[:MAX_CHARACTERS] if isinstance(value, str | bytes) else value)

    def each(self, items: Any, depth: int) -> str:
        first = items[:MAX_ITEMS] if depth < MAX_DEPTH and self.items_left > 0 else []
        if isinstance(first, np.ndarray) and first.ndim == 1 and first.dtype == float:  # the usual, quickly
            self.items_left -= len(first)
            return _joined([*map(_number, first.tolist())], len(items))
        return _joined([self.text(item, depth + 1) for item in first], len(items))


def _joined(first: list[str], count: int) -> str:
    return ", ".join([*first, "…"] if count > len(first) else first)
