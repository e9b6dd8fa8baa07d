"""A tolerance that admits plainly wrong numbers, or rejects honest rounding."""

import ast
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from msgspec import Struct

from grader.authoring.verify.bench import Bench
from grader.authoring.verify.findings import Problem, Subject
from grader.authoring.verify.typed import is_right
from grader.authoring.verify.values import agree_in_scale, is_rounding_noise, numbers_in, with_floats
from grader.course.model import FormulaPart, NumericPart
from grader.judge.compare import agree
from grader.judge.show import show
from grader.syntax import mentioned_names

PLAINLY_WRONG = 1.3
NEAR = 0.03  # relative; rounding along the way can cost this much, whatever precision is asked for
FLOAT_ERROR = 1e-13  # relative; what summing in another order can do
DIGITS_BY_HAND = 4
DIGITS_BY_CODE = 7

_COUNTS = {
    word: count
    for count, words in enumerate(
        [
            "one un una uno um uma",
            "two dos dois duas",
            "three tres três",
            "four cuatro quatro",
            "five cinco",
            "six seis",
        ],
        1,
    )
    for word in words.split()
}
_PRECISION = re.compile(
    rf"(?i)\b(\d\d?|{'|'.join(_COUNTS)})[$*\s-]+(?:(?:cifras?|casas?|d[ií]gitos?|algarismos?|lugares)\s+)?"
    r"(decima|d\.?p\b|places|signific|s\.f\b|sig\b)"
)
_WHOLE = re.compile(r"(?i)nearest (whole|integer)|(entero|inteiro) (más|mais) (cercano|próximo)")
_EXACT = re.compile(
    r"(?i)\bexa[c]?t|fra(ction|cción|ção)|unrounded|(not|n't) round|s(in|em) (redond|arredond)"
)


class Precision(Struct, frozen=True, order=True):
    """What a prompt asks for."""

    digits: int
    is_significant: bool = False

    def __str__(self) -> str:
        return f"{self.digits} {'significant figure' if self.is_significant else 'decimal'}{'s' * (self.digits != 1)}"

    @property
    def setting(self) -> str:
        if self.is_significant:
            return f"tolerance: {{rel: {5 * 10.0**-self.digits:g}}}"
        return f"decimals: {self.digits}"

    def rounded(self, number: float) -> float:
        return _significant(number, self.digits) if self.is_significant else round(number, self.digits)

    def missed(self, numbers: Any) -> Any:
        """Off by more than any rounding explains."""
        unit, size = 10.0**-self.digits, np.abs(numbers)
        return numbers + np.maximum(NEAR * size, 15 * unit * size if self.is_significant else 6 * unit)


def _asked_for(subject: Subject) -> list[Precision]:
    sentences = _sentences_on(subject)
    asked = [
        Precision(_COUNTS.get(word.lower()) or int(word), unit.lower().startswith("s"))
        for sentence in sentences
        for word, unit in _PRECISION.findall(sentence)
    ]
    return asked or [Precision(0)] * any(map(_WHOLE.search, sentences))


def _too_loose_for(asked: Precision, subject: Subject, passing: Any, right: Any) -> Problem:
    values = " for ".join(show(value).text[:60] for value in (passing, right))
    fix = f"Set `{asked.setting}`" if asked.is_significant or not subject.key.cases else "Tighten `tolerance`"
    message = f"The prompt asks for {asked}, but the tolerance admits {values}. {fix}, or ask for less."
    return subject.problem("loose_tolerance", message, "tolerance")


def audit_tolerance(bench: Bench) -> Iterator[Problem]:
    if bench.part.accept or not bench.part.tolerance:
        return
    rule, values = bench.judge.rule, [case.value for case in bench.key.cases if not case.raises]

    def admitted(change: Callable[[Any], Any]) -> tuple[Any, Any] | None:
        """A changed result with the right one, if all changed results pass."""
        pairs = [(with_floats(value, change), value) for value in values]
        differing = (pair for pair in pairs if not agree_in_scale(*pair, 1e-6))
        return next(differing, None) if all(agree(*pair, rule) for pair in pairs) else None

    asked = min(_asked_for(bench.subject), default=None)
    if admitted(lambda numbers: numbers * PLAINLY_WRONG):
        message = (
            f"Results that are all {PLAINLY_WRONG - 1:.0%} too large pass every case. Tighten `tolerance`."
        )
        yield bench.subject.problem("loose_tolerance", message, "tolerance")
    elif asked and (pair := admitted(asked.missed)):
        yield _too_loose_for(asked, bench.subject, *pair)
    elif not all(agree(with_floats(value, _in_another_order), value, rule) for value in values):
        yield _too_tight_for_floats(bench.subject)


def _too_tight_for_floats(subject: Subject) -> Problem:
    message = (
        "The tolerance rejects a result that differs only by the rounding of floats, as the same sum in "
        "another order does. Remove `tolerance`, or give it both `abs` and `rel`, of 1e-9 or more."
    )
    return subject.problem("tight_tolerance", message, "tolerance")


def _in_another_order(numbers: Any) -> Any:
    def computed(number: float) -> float:
        is_exact = not math.isfinite(number) or not number * 1024 % 1
        return 0.0 if is_rounding_noise(number) else number if is_exact else number * (1 + FLOAT_ERROR)

    return _each(computed, numbers)


def _each(change: Callable[[float], float], numbers: Any) -> Any:
    return np.vectorize(lambda number: change(float(number)), otypes=[float])(numbers)[()]


def audit_answer_tolerance(subject: Subject) -> Iterator[Problem]:
    key, part = subject.key, subject.key.part
    if not isinstance(part, NumericPart | FormulaPart) or part.accept or key.answer is None:
        return
    if not all(map(is_rounding_noise, numbers_in(key.answer))) and not is_right(key, 0 * key.answer):
        asked = min(_asked_for(subject), default=None) if isinstance(part, NumericPart) else None
        if part.tolerance and is_right(key, key.answer * PLAINLY_WRONG):
            message = (
                f"An answer that is {PLAINLY_WRONG - 1:.0%} too large counts as right. Tighten `tolerance`."
            )
            yield subject.problem("loose_tolerance", message, "tolerance")
        elif asked and is_right(key, asked.missed(key.answer)):
            yield _too_loose_for(asked, subject, asked.missed(key.answer), key.answer)
    if isinstance(part, FormulaPart):
        if not is_right(key, with_floats(key.answer, _in_another_order)):
            yield _too_tight_for_floats(subject)
    elif rounding := _honest_rounding(subject, part):
        rounded = with_floats(key.answer, lambda numbers: _each(rounding[0], numbers))
        if not is_right(key, rounded):
            message = f"The answer, rounded to `{show(rounded).text[:80]}`, counts as wrong{rounding[1]}"
            yield subject.problem("tight_tolerance", message, "tolerance" if part.tolerance else "answer")


def _honest_rounding(subject: Subject, part: NumericPart) -> tuple[Callable[[float], float], str] | None:
    """How a student may round, and the rest of the message if that is rejected."""
    if asked := max(_asked_for(subject), default=None):
        return asked.rounded, f", though the prompt asks for that. Set `{asked.setting}`."
    if part.decimals is not None:
        return None
    ending = ". Say in the prompt how to round, and set `decimals` or a wider `tolerance`."
    if _is_found_by_code(subject, part) or any(map(_EXACT.search, _sentences_on(subject))):
        return (lambda number: _significant(number, DIGITS_BY_CODE), ending) if part.tolerance else None
    digits = DIGITS_BY_HAND + 2 * bool(part.tolerance)
    return lambda number: round(number, digits) if abs(number) >= 1 else _significant(number, digits), ending


def _significant(number: float, digits: int) -> float:
    return float(f"{number:.{max(digits, 1)}g}")


def _sentences_on(subject: Subject) -> list[str]:
    """Those that name the part, if they say how to round; otherwise also those that name no part."""
    own, general = subject.sentences
    return own if any(map(_PRECISION.search, own)) else own + general


def _is_found_by_code(subject: Subject, part: NumericPart) -> bool:
    """Then the student has every digit at hand."""
    written = part.answer if isinstance(part.answer, list) else [part.answer or ""]
    names = {name for code in written for name in mentioned_names(ast.parse(code))}
    has_code = any(other.name in subject.functions for other in subject.file.exercise.parts)
    given = subject.key.oracle.reference.given_names - {"np", *next(iter(subject.file.pool), ())}
    return has_code or bool(subject.file.data or names & (subject.functions | given))
