"""A tolerance that admits plainly wrong numbers, or rejects honest rounding."""

import ast
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.authoring.verify.bench import Bench
from grader.authoring.verify.findings import Problem, Subject, wordings
from grader.authoring.verify.typed import is_right
from grader.authoring.verify.values import numbers_in, with_floats
from grader.course.model import FormulaPart, NumericPart
from grader.judge.compare import Rule, agree
from grader.judge.show import show
from grader.syntax import mentioned_names

PLAINLY_WRONG = 1.3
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


def is_rounding_noise(number: Any) -> bool:
    """Zero, or what floats leave of it: a few units of some last place, unlike a small physical quantity."""
    size = abs(number)
    return not size or (size < 1e-12 and float(size).as_integer_ratio()[0] < 2**20)


def audit_tolerance(bench: Bench) -> Iterator[Problem]:
    if bench.part.accept or not bench.part.tolerance:
        return
    rule, values = bench.judge.rule, [case.value for case in bench.key.cases if not case.raises]
    too_large = [(with_floats(value, lambda x: x * PLAINLY_WRONG), value) for value in values]
    if all(agree(*pair, rule) for pair in too_large) and not all(agree(*pair, Rule()) for pair in too_large):
        message = (
            f"Results that are all {PLAINLY_WRONG - 1:.0%} too large pass every case. Tighten `tolerance`."
        )
        yield bench.subject.problem("loose_tolerance", message, "tolerance")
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
    if part.tolerance and not all(map(is_rounding_noise, numbers_in(key.answer))):
        too_large = key.answer * PLAINLY_WRONG
        if is_right(key, too_large) and not is_right(key, 0 * key.answer):
            message = (
                f"An answer that is {PLAINLY_WRONG - 1:.0%} too large counts as right. Tighten `tolerance`."
            )
            yield subject.problem("loose_tolerance", message, "tolerance")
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
    sentences = _sentences_on(subject)
    if asked := [found for sentence in sentences for found in _PRECISION.findall(sentence)]:
        count, unit = max((_COUNTS.get(word.lower()) or int(word), unit.lower()) for word, unit in asked)
        if unit.startswith("s"):
            fix = f"Set `tolerance: {{rel: {5 * 10.0**-count:g}}}`."
            return lambda number: _significant(number, count), f", though the prompt asks for that. {fix}"
        return lambda number: round(
            number, count
        ), f", though the prompt asks for that. Set `decimals: {count}`."
    if any(map(_WHOLE.search, sentences)):
        return lambda number: round(number, 0), ", though the prompt asks for that. Set `decimals: 0`."
    if part.decimals is not None:
        return None
    ending = ". Say in the prompt how to round, and set `decimals` or a wider `tolerance`."
    if _is_found_by_code(subject, part) or any(map(_EXACT.search, sentences)):
        return (lambda number: _significant(number, DIGITS_BY_CODE), ending) if part.tolerance else None
    digits = DIGITS_BY_HAND + 2 * bool(part.tolerance)
    return lambda number: round(number, digits) if abs(number) >= 1 else _significant(number, digits), ending


def _significant(number: float, digits: int) -> float:
    return float(f"{number:.{max(digits, 1)}g}")


def _sentences_on(subject: Subject) -> list[str]:
    """Those that name the part, if they say how to round; otherwise also those that name no part."""
    name, exercise = subject.key.part.name, subject.file.exercise
    parts = {part.name for part in exercise.parts}
    own, general = wordings(subject.key.part.prompt), []
    for wording in wordings(exercise.prompt):
        for sentence in re.split(r"(?<=[.?!;])\s+(?![a-z])|\n\s*\n|\n\s*[-*] ", wording):
            named = parts & set(re.findall(r"`(\w+)", sentence))
            if name in named:
                own.append(sentence)
            elif not named:
                general.append(sentence)
    return own if any(map(_PRECISION.search, own)) else own + general


def _is_found_by_code(subject: Subject, part: NumericPart) -> bool:
    """Then the student has every digit at hand."""
    written = part.answer if isinstance(part.answer, list) else [part.answer or ""]
    names = {name for code in written for name in mentioned_names(ast.parse(code))}
    has_code = any(other.name in subject.functions for other in subject.file.exercise.parts)
    given = subject.key.oracle.reference.given_names - {"np", *next(iter(subject.file.pool), ())}
    return has_code or bool(subject.file.data or names & (subject.functions | given))
