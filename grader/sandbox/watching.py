"""What instrumented code calls as it runs: the same for a student's code and, in its own process, the reference."""

import contextlib
import sys
from collections.abc import Sized
from typing import Any

import numpy as np

from grader.sandbox.wire.trials import REACHED, REPEAT, ROUND, SEEN, Work
from grader.sandbox.wire.values import pack_result

MAX_SEEN_BYTES = 4096
_DATA = (int, float, complex, str, list, tuple, set, dict, np.ndarray, np.generic, type(None))
_NUMPY = (np.ndarray, np.generic)
_MAX_ITEMS = 500
_GROWING = (list, tuple, str)
_SLOW_LIBRARIES = ("pandas", "sklearn", "scipy", "sympy", "torch")
# What an operation takes, in the time for one entry of an array.
_PER_NUMPY_VALUE, _PER_SLOW_OBJECT, _PER_OTHER_VALUE = 40, 5000, 3
_PER_UNIT = 100
_HUGE = 100_000
_LOOK_EVERY = 4  # rounds


class OutOfWork(BaseException):
    """Not an `Exception`, so that the code being counted does not swallow it."""


class Meter:
    def __init__(self) -> None:
        self.start(Work())

    def names(self) -> dict[str, Any]:
        return {ROUND: self.round, REPEAT: self.repeat}

    def start(self, most: Work) -> None:
        self.most, self.rounds, self.repeats = most, 0, 0
        self._last_seen = 0

    def round(self) -> None:
        self.rounds += 1
        if self.rounds > self.most.rounds or (not self.rounds % _LOOK_EVERY and _holds_too_much()):
            raise OutOfWork

    def repeat(self) -> None:
        self.repeats += 1
        if self.repeats > self.most.repeats or (not self.repeats % _LOOK_EVERY and _holds_too_much()):
            raise OutOfWork

    def has_risen(self) -> bool:
        """Since this was last asked."""
        before, self._last_seen = self._last_seen, self.rounds + self.repeats
        return self._last_seen > before

    def used(self) -> Work:
        return Work(self.rounds, self.repeats)


def _holds_too_much() -> bool:
    """A list that doubles in each round, or a number that is squared, soon takes longer than any count allows."""
    for value in sys._getframe(2).f_locals.values():
        kind = type(value)
        if (kind in _GROWING and len(value) > _HUGE) or (kind is int and value.bit_length() > _HUGE / 10):
            return True
    return False


class Watcher:
    def __init__(self) -> None:
        self.start()

    def names(self) -> dict[str, Any]:
        return {REACHED: self.reach, SEEN: self.see}

    def start(self) -> None:
        self.reached: dict[int, int] = {}
        self.seen: dict[int, bytes] = {}
        self._entries = 0

    def effort(self) -> int:
        """In units of about a microsecond, though no clock is read: by the values that the code has handled."""
        return self._entries // _PER_UNIT

    def reach(self, line: int) -> None:
        self.reached[line] = self.reached.pop(line, 0) + 1

    def see(self, number: int, value: Any) -> Any:
        """Only data is looked at: packing an iterator would use it up. Anything else is noted as empty bytes."""
        if isinstance(value, _NUMPY):
            self._entries += _PER_NUMPY_VALUE + value.size
        elif type(value).__module__.startswith(_SLOW_LIBRARIES):
            self._entries += _PER_SLOW_OBJECT
        else:
            self._entries += _PER_OTHER_VALUE
        if number not in self.seen:
            self.seen[number] = b""
            with contextlib.suppress(Exception):
                if _is_small_data(value) and len(packed := pack_result(value)) <= MAX_SEEN_BYTES:
                    self.seen[number] = packed
        return value


def _is_small_data(value: Any, depth: int = 0) -> bool:
    if isinstance(value, np.ndarray):
        return value.size <= _MAX_ITEMS and value.dtype.kind != "O"
    if not isinstance(value, _DATA) or (isinstance(value, Sized) and len(value) > _MAX_ITEMS):
        return False
    if isinstance(value, list | tuple | set | dict):
        items = value.values() if isinstance(value, dict) else value
        return depth < 3 and all(_is_small_data(item, depth + 1) for item in items)
    return True
