"""Names a mistake from the outputs alone.

A diagnosis must explain every case, and have enough distinct values behind it: a wrong one is worse than none.
Its sentence is fixed, and holds nothing that student code chose, because hidden cases are among the evidence.
"""

import itertools
import math
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from grader.comparison.compare import (
    NO_NOISE,
    Noise,
    Rule,
    agree,
    as_numbers,
    close_entries,
    have_same_labels,
)
from grader.messages import Message, say
from grader.sandbox.host.outcome import Outcome
from grader.sandbox.wire.tables import Table
from grader.sandbox.wire.values import unpack_arguments

ENOUGH = 3  # distinct values
_SIGNATURE = re.compile(
    r"positional argument|keyword-only argument|unexpected keyword|multiple values|takes no arguments"
)


class Diagnosis(Struct, frozen=True):
    id: str
    message: Message


class Result(Struct, frozen=True):
    """One case that should give a value."""

    outcome: Outcome
    expected: Any
    noise: Noise
    data: bytes  # its packed arguments
    passed: bool


class _Pair(Struct, frozen=True):
    data: bytes
    got: np.ndarray
    expected: np.ndarray
    passed: bool


CHANGED_ARGUMENTS = Diagnosis(
    "changed_arguments", say("Your function changes its arguments. Work on a copy of them.")
)
NOT_RAISED = Diagnosis("not_raised", say("Your code does not raise the error that the exercise asks for."))
LABELS = Diagnosis(
    "labels", say("The values are right, but their labels are not: look at the index and the columns.")
)
TRANSPOSED = Diagnosis("transposed", say("Rows and columns have changed places: your result is transposed."))
SIGN = Diagnosis("sign", say("The size is right, but the sign is the opposite of what it should be."))
SHAPE = Diagnosis("shape", say("Your result does not have the shape that is asked for."))
_RESHAPE = Diagnosis("shape", say("The numbers are right, but they are not in the shape that is asked for."))
_BUT_FIRST, _BUT_LAST = slice(1, None), slice(-1)
_ENDS = [  # each with whether the entry is missing, and what is left without it
    (
        Diagnosis("first_missing", say("Your result lacks its first entry. The rest is right.")),
        True,
        _BUT_FIRST,
    ),
    (Diagnosis("last_missing", say("Your result lacks its last entry. The rest is right.")), True, _BUT_LAST),
    (
        Diagnosis("first_extra", say("Your result has an entry too many at the start. The rest is right.")),
        False,
        _BUT_FIRST,
    ),
    (
        Diagnosis("last_extra", say("Your result has an entry too many at the end. The rest is right.")),
        False,
        _BUT_LAST,
    ),
]


def diagnose_answer(got: Any, expected: Any, rule: Rule, noise: Noise = NO_NOISE) -> Diagnosis | None:
    """A typed answer gets only what cannot be turned into the right one by arithmetic on a guess."""
    mine, right = as_numbers(got), as_numbers(expected)
    if mine is None or right is None:
        return None
    if right.ndim == 2 and agree(mine.T, right, rule, noise):
        return TRANSPOSED
    if mine.shape != right.shape:
        return SHAPE
    return SIGN if agree(0.0 - mine, right, rule, noise) else None


def diagnose(results: list[Result], rule: Rule, compares: bool) -> Diagnosis | None:
    """Without `compares`, the expected values are no yardstick."""
    failing = [result for result in results if not result.passed]
    if not failing:
        return None
    if all(_is_wrong_call(result.outcome) for result in failing):
        message = say("Your function cannot be called as the exercise calls it. Check its parameters.")
        return Diagnosis("signature", message)
    if not all(result.outcome.returned for result in failing):
        return None
    if all(result.outcome.value is None for result in failing):
        if all(result.outcome.printed.strip() for result in failing):
            message = say("Your function prints, but returns nothing. Hand the result back with `return`.")
            return Diagnosis("printed", message)
        message = say("Your function returns `None`. Check that every path ends in a `return` with a value.")
        return Diagnosis("no_return", message)
    if not compares:
        return None
    if form := _of_form(failing, rule):
        return form
    if entry := _of_an_end(results, rule):
        return entry
    if _is_swapped([(result.outcome.value, result.expected) for result in results], rule):
        return Diagnosis("swapped", say("The values are right, but they are returned in the wrong order."))
    pairs = []
    for result in results:
        got, expected = _flattened(result.outcome.value, result.expected)
        if got is None or expected is None:
            return None
        pairs.append(_Pair(result.data, got, expected, result.passed))
    pairs.sort(key=lambda pair: pair.passed)  # a failing case rules a diagnosis out soonest
    with np.errstate(all="ignore"):
        return _of_numbers(pairs, rule)


def _of_form(failing: list[Result], rule: Rule) -> Diagnosis | None:
    """Where the values are right, and something about them is not."""
    loose = replace(rule, exact=False)

    def has_other_labels(result: Result) -> bool:
        got, table = result.outcome.value, result.expected
        if not isinstance(table, Table) or (isinstance(got, Table) and have_same_labels(got, table)):
            return False
        return agree(got, table.values, loose, result.noise)

    if all(map(has_other_labels, failing)):
        return LABELS
    if not (rule.exact and all(agree(one.outcome.value, one.expected, loose, one.noise) for one in failing)):
        return None
    if all(_is_boolean(one.expected) and not _is_boolean(one.outcome.value) for one in failing):
        return Diagnosis(
            "container", say("Your result holds numbers where `True` and `False` are asked for.")
        )
    message = say(
        "The values are right, but not their container: a list, a tuple and a generator differ here."
    )
    return Diagnosis("container", message)


def _of_an_end(results: list[Result], rule: Rule) -> Diagnosis | None:
    """Where every sequence is right but for one entry at the same end."""
    if not all(_size(one.expected) or isinstance(one.expected, list | tuple) for one in results):
        return None
    pairs = [(one.outcome.value, one.expected) for one in results if not one.passed]
    if any(one.passed and _size(one.expected) for one in results):
        return None

    def is_cut_from(short: Any, long: Any, rest: slice) -> bool:
        is_sequence = isinstance(short, list | tuple | np.ndarray) and getattr(short, "ndim", 1) > 0
        return is_sequence and _size(long) == len(short) + 1 and agree(short, long[rest], rule)

    found = [
        diagnosis
        for diagnosis, is_missing, rest in _ENDS
        if all(
            is_cut_from(got, right, rest) if is_missing else is_cut_from(right, got, rest)
            for got, right in pairs
        )
    ]
    if len(found) != 1:
        return None
    is_telling = len({repr(entry) for _, expected in pairs for entry in expected[:20]}) >= ENOUGH
    return found[0] if is_telling else None


def _is_boolean(value: Any) -> bool:
    numbers = as_numbers(value)
    return numbers is not None and numbers.dtype == bool


def _is_wrong_call(outcome: Outcome) -> bool:
    failure = outcome.failure
    return bool(
        failure and failure.kind == "TypeError" and not failure.cell and _SIGNATURE.search(failure.message)
    )


def _is_swapped(values: list[tuple[Any, Any]], rule: Rule) -> bool:
    size = _size(values[0][1])
    if not 2 <= size <= 4 or any(
        type(expected) is not tuple or _size(got) != size for got, expected in values
    ):
        return False
    return any(
        all(agree([got[index] for index in order], list(expected), rule) for got, expected in values)
        for order in list(itertools.permutations(range(size)))[1:]
    )


def _flattened(got: Any, expected: Any) -> tuple[np.ndarray | None, np.ndarray | None]:
    """As arrays of floats. Several results of unequal shapes, such as two gradients, are laid end to end."""
    mine, right = as_numbers(got), as_numbers(expected)
    if (
        right is None
        and isinstance(expected, dict)
        and isinstance(got, dict)
        and got.keys() == expected.keys()
    ):
        got, expected = [got[key] for key in expected], list(expected.values())
    if (
        right is None
        and isinstance(expected, tuple | list)
        and isinstance(got, tuple | list)
        and len(got) == len(expected)
    ):
        pieces = [(as_numbers(one), as_numbers(other)) for one, other in zip(got, expected, strict=True)]
        if pieces and all(a is not None and b is not None and a.shape == b.shape for a, b in pieces):
            mine, right = (np.concatenate([np.ravel(pair[side]) for pair in pieces]) for side in (0, 1))  # type: ignore[arg-type]
    if mine is None or right is None or "c" in (mine.dtype.kind, right.dtype.kind):
        return None, None
    return mine.astype(float), right.astype(float)


def _of_numbers(pairs: list[_Pair], rule: Rule) -> Diagnosis | None:
    failing = [pair for pair in pairs if not pair.passed]
    distinct = _count_distinct(np.concatenate([pair.expected.ravel() for pair in failing]))

    def holds(change: Callable[[_Pair], Any], within: float = 1e-6) -> bool:
        """Whether every result is what this change makes of the expected one."""
        return all(_are_close(pair.got, np.asarray(change(pair)), within, rule.at_zero) for pair in pairs)

    if (
        all(pair.expected.ndim == 2 for pair in pairs)
        and distinct > 1
        and holds(lambda pair: pair.expected.T)
    ):
        return TRANSPOSED
    if all(pair.got.shape != pair.expected.shape for pair in failing):
        if all(agree(pair.got.ravel(), pair.expected.ravel(), rule) for pair in failing):
            return _RESHAPE
        # Another number of items is what any wrong filter gives, and says nothing about shape.
        misshapen = sum(
            (p.got.ndim, p.got.shape[1:]) != (p.expected.ndim, p.expected.shape[1:]) for p in failing
        )
        return SHAPE if misshapen > len(pairs) / 2 else None
    if any(pair.got.shape != pair.expected.shape for pair in pairs):
        return None
    if all((~np.isfinite(pair.got) & np.isfinite(pair.expected)).any() for pair in failing):
        message = say(
            "Your result holds NaN or infinity. Look for a division by zero, a logarithm of zero or an overflow."
        )
        return Diagnosis("nan", message)
    got, expected = (
        np.concatenate([getattr(pair, side).ravel() for pair in pairs]) for side in ("got", "expected")
    )
    if not (np.isfinite(got).all() and np.isfinite(expected).all()) or len(np.unique(got)) < 2:
        return None
    if distinct > 1 and len(np.unique(np.abs(expected))) > 1 and holds(lambda pair: -pair.expected):
        return SIGN
    if _count_distinct(expected) < ENOUGH or distinct < 2:
        return None
    if factor := _factor(got, expected, holds):
        return Diagnosis("factor", factor)
    if holds(lambda pair: pair.expected**2):
        return Diagnosis(
            "squared", say("Your results are the squares of the right ones. Is a square root missing?")
        )
    if holds(lambda pair: np.sqrt(pair.expected)):
        message = say(
            "Your results are the square roots of the right ones. Is there a root too many, or a square too few?"
        )
        return Diagnosis("rooted", message)
    offset = (got - expected)[np.argmin(np.abs(expected))]
    # Beside a large result any offset would seem to hold, so it is the differences that are compared.
    if offset and len(failing) == len(pairs) and np.allclose(got - expected, offset, rtol=1e-4, atol=0):
        return Diagnosis(
            "offset", say("Every result is off by the same amount. Look for a term too many or too few.")
        )
    exactly = 1e-12
    if distinct >= ENOUGH and len(np.unique(got)) >= ENOUGH:
        is_whole = holds(lambda pair: _rounded(pair, 0), exactly)
        is_cut = holds(lambda pair: np.floor(pair.expected), exactly) or holds(
            lambda pair: np.trunc(pair.expected), exactly
        )
        if is_cut and not is_whole:
            message = say("The decimals are cut off. Look for `//`, `int(...)` or an array of integers.")
            return Diagnosis("integer_division", message)
        if not is_cut and any(holds(partial(_rounded, digits=digits), exactly) for digits in range(7)):
            return Diagnosis("rounded", say("Your result is rounded. Return it with all its digits."))
    if distinct >= ENOUGH and len(failing) >= ENOUGH and all(_is_reordered(pair) for pair in failing):
        return Diagnosis("reordered", say("The values are right, but they are in the wrong order."))
    return None


def _count_distinct(values: np.ndarray) -> int:
    """Without those that differ only in their last digits, at whatever scale."""
    return len(np.unique((values / _largest(values)).round(9)))


def _largest(values: np.ndarray) -> float:
    return float(np.abs(values[np.isfinite(values)]).max(initial=0)) or 1


def _are_close(got: np.ndarray, other: np.ndarray, within: float, at_zero: float) -> bool:
    if got.shape != other.shape:
        return False
    noise = within / 1000 * _largest(other) if other.size > 1 and other.any() else 0
    # Most guesses are far off, and one entry shows that at a tenth of the cost.
    if got.size and abs(got.item(0) - other.item(0)) > noise + within * abs(other.item(0)) + at_zero:
        return False
    return bool(close_entries(got, other, Rule((noise, within), at_zero=within * 1e6 * at_zero)).all())


def _rounded(pair: _Pair, digits: int) -> np.ndarray:
    """Python and numpy round some halves apart, so either neighbour of a half will do."""
    is_on_grid = np.abs(pair.got - pair.got.round(digits)) <= 1e-12 * np.abs(pair.got)
    is_nearest = np.abs(pair.got - pair.expected) <= 0.500001 * 10**-digits
    return np.where(is_on_grid & is_nearest, pair.got, np.inf)


def _is_reordered(pair: _Pair) -> bool:
    return _are_close(np.sort(pair.got, axis=None), np.sort(pair.expected, axis=None), 1e-6, 0)


def _factor(got: np.ndarray, expected: np.ndarray, holds: Callable[..., bool]) -> Message | None:
    largest = np.argmax(np.abs(expected))
    ratio = got[largest] / expected[largest]
    if math.isclose(ratio, 1, rel_tol=1e-5):
        return None
    if ratio and holds(lambda pair: ratio * pair.expected):
        named = [
            (2, say("Your results are twice the right ones.")),
            (1 / 2, say("Your results are half the right ones.")),
            (
                math.log(2),
                say("Your results are the right ones times ln 2. Check the base of the logarithm."),
            ),
            (
                1 / math.log(2),
                say("Your results are the right ones divided by ln 2. Check the base of the logarithm."),
            ),
            (100, say("Your results are 100 times the right ones: percentages instead of shares?")),
        ]
        usual = say(
            "Your results are the right ones times a constant. Look for a factor too many or too few."
        )
        return next(
            (message for factor, message in named if math.isclose(ratio, factor, rel_tol=1e-5)), usual
        )
    by_size: list[tuple[Callable[[float], float], Message]] = [
        (
            lambda n: n,
            say(
                "Your results are n times the right ones, where n is the number of items: a sum instead of a mean?"
            ),
        ),
        (
            lambda n: 1 / n,
            say(
                "Your results are the right ones divided by n, the number of items: a mean instead of a sum?"
            ),
        ),
        (
            lambda n: n / (n - 1),
            say(
                "Your results are n / (n - 1) times the right ones. Check each place where you choose between n and n - 1, as `ddof` does."
            ),
        ),
        (
            lambda n: (n - 1) / n,
            say(
                "Your results are (n - 1) / n times the right ones. Check each place where you choose between n and n - 1, as `ddof` does."
            ),
        ),
    ]
    for argument, (factor, message) in itertools.product(range(3), by_size):
        if holds(lambda pair: factor(_length(pair.data, argument)) * pair.expected):  # noqa: B023
            return message
    return None


@lru_cache(maxsize=256)
def _length(data: bytes, argument: int) -> np.float64:
    """Of one of the case's collections; NaN where it has no such."""
    lengths = [size for value in unpack_arguments(data).values() if (size := _size(value))]
    return np.float64(lengths[argument] if argument < len(lengths) else np.nan)


def _size(value: Any) -> int:
    return len(value) if isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0 else 0
