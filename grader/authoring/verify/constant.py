"""Points that can be had without solving the exercise."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.authoring.verify.bench import Bench, judge_of
from grader.authoring.verify.findings import Problem, Subject
from grader.authoring.verify.inputs import take_apart
from grader.authoring.verify.typed import is_right
from grader.authoring.verify.values import is_rounding_noise, numbers_in
from grader.course.model import ChoicePart
from grader.course.problems import AuthorError
from grader.course.source import as_source
from grader.judge.function import CheckOutcome
from grader.sandbox.session import Outcome
from grader.sandbox.values import pack_result, unpack_arguments, unpack_result

GUESSES: list[Any] = [0, 1, True, False, None, [], "", 0.5, -1]
RESULTS_TRIED = 12
TOO_MUCH = 0.5  # of the points; with `credit: share`, some constant always passes some case


def audit_constants(bench: Bench) -> Iterator[Problem]:
    key, subject = bench.key, bench.subject
    inputs = [take_apart(case.call, bench.reference) for case in key.cases]
    if key.cases and not any(each.values or "lambda" in each.source for each in inputs):
        return  # a function of no arguments is a constant
    known = key.examples if bench.part.credit == "share" else key.cases
    results = [case.expected for case in known[:RESULTS_TRIED] if not case.raises]
    for packed in dict.fromkeys([*results, *map(pack_result, GUESSES)]):
        if (score := _score(bench, packed)) >= TOO_MUCH * key.part.points:
            fix = "Make `accept` stricter, or add" if bench.part.accept else "Add"
            if (
                not bench.part.accept
                and len({case.expected for case in key.cases}) > 1
                and score == key.part.points
            ):
                fix = "Set a tighter `tolerance` (for tiny results, `{rel: 1e-6}`), or add"
            yield subject.problem(
                "constant_answer",
                f"Code that always gives `{as_source(unpack_result(packed))[:80]}` earns {score:g} of "
                f"{key.part.points:g} points. {fix} hidden cases with other results.",
            )
            return
    if not key.checks and {case.call for case in key.hidden} <= {case.call for case in key.examples}:
        message = "Every case is an example, so code that looks their results up earns all the points."
        yield subject.problem("no_hidden_cases", f"{message} Add `hidden` or `generate`.")


def _score(bench: Bench, packed: bytes) -> float:
    value, outcomes = unpack_result(packed), []
    for case in bench.key.cases:
        untouched = unpack_result(pack_result(unpack_arguments(case.call.data))) if case.arguments else None
        outcomes.append(Outcome(value=value, packed=packed, arguments=untouched))
        if bench.part.credit == "all" and not bench.passes(case, outcomes[-1]):
            return 0
    try:
        judge = judge_of(bench.key, outcomes)
    except AuthorError:
        return 0
    checks = bench.checked(lambda *_, **__: unpack_result(packed))
    if all(judge.passed) and (checks or CheckOutcome("correct")).status == "correct":
        return bench.part.points
    return round(judge.paid("wrong", checks)[1] * bench.part.points, 2)


def audit_constant_answer(subject: Subject) -> Iterator[Problem]:
    key, part = subject.key, subject.key.part
    if isinstance(part, ChoicePart):
        if part.accept and all(is_right(key, frozenset([id])) for id in part.option_ids):
            yield subject.problem(
                "constant_answer", "`accept` takes every option. Make it stricter.", "accept"
            )
    elif getattr(part, "accept", None):
        shape = np.shape(key.answer)
        if all(is_right(key, np.full(shape, guess) if shape else guess) for guess in (0, 1, -1, 1e6)):
            message = "`accept` takes 0, 1, -1 and a million alike. Make it stricter."
            yield subject.problem("constant_answer", message, "accept")
    elif not all(map(is_rounding_noise, numbers_in(key.answer))) and is_right(key, 0 * key.answer):
        message = (
            "The answer is not zero, but so small that zero counts as right. Set `tolerance: {rel: 0.01}`."
        )
        yield subject.problem("constant_answer", message, "answer")
