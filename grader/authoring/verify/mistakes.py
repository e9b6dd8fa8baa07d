"""Declared mistakes that pass, never match, or cannot be told from each other."""

import itertools
from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from grader.authoring.verify.bench import Bench, judge_of
from grader.authoring.verify.findings import Problem, Subject
from grader.authoring.verify.search import Search
from grader.authoring.verify.typed import is_right
from grader.authoring.verify.values import agree_in_scale
from grader.judge.compare import Rule, agree, rule_of
from grader.judge.show import show
from grader.sandbox.session import Outcome


def audit_mistakes(bench: Bench, may_search: bool = True) -> Iterator[Problem]:
    subject, runs = bench.subject, {}
    for index, mistake in enumerate(bench.part.mistakes):
        answer, at = bench.key.oracle.mistakes[mistake.id], f"mistakes.{index}"
        outcomes = _outcomes(bench, answer)
        passes_cases = all(bench.passes(*run) for run in zip(bench.key.cases, outcomes, strict=False))
        if passes_cases and bench.passes_checks(answer):
            yield _passing(bench, mistake.id, outcomes, at, may_search)
        elif outcomes and not any(outcome.returned for outcome in outcomes):
            failure = outcomes[0].failure
            why = f"{failure.kind}: {failure.message[:200]}" if failure else "it does not end"
            message = f"The mistake `{mistake.id}` gives no result on any case ({why}), so it matches nobody."
            yield subject.problem("mistake_broken", f"{message} Mend `{mistake.like}`.", at)
        elif not passes_cases:
            runs[index] = outcomes
    for first, second in itertools.combinations(runs, 2):
        if all(_are_alike(*pair, bench.judge.rule) for pair in zip(runs[second], runs[first], strict=False)):
            yield _alike(subject, first, second, "Add a case on which they differ, or keep one.")


def _outcomes(bench: Bench, answer: Any) -> list[Outcome]:
    outcomes = []
    for case in bench.key.cases:
        outcomes.append(bench.run(answer, case.call, bench.key.seconds / 4))
        if outcomes[-1].stop:
            break
    return outcomes


def _are_alike(one: Outcome, other: Outcome, rule: Rule) -> bool:
    return one.returned == other.returned and (not one.returned or agree(one.value, other.value, rule))


def _passing(bench: Bench, id: str, outcomes: list[Outcome], at: str, may_search: bool) -> Problem:
    stricter = replace(bench.key, part=replace(bench.part, tolerance=None))
    if bench.part.tolerance and not all(judge_of(stricter, outcomes).passed):
        message = f"The tolerance is so wide that the mistake `{id}` passes every case. Tighten it."
        return bench.subject.problem("loose_tolerance", message, "tolerance")
    witness = Search(bench).witness(bench.key.oracle.mistakes[id]) if may_search else None
    fix = (
        f"Add this to `hidden`:\n{witness.as_item}" if witness else "Add a case that it fails, or remove it."
    )
    problem = bench.subject.problem("mistake_passes", f"The mistake `{id}` passes every case. {fix}", at)
    return replace(problem, **asdict(witness)) if witness else problem


def _alike(subject: Subject, first: int, second: int, fix: str) -> Problem:
    one, other = (subject.key.mistakes[index].mistake.id for index in (first, second))
    message = f"The mistake `{other}` cannot be told from `{one}`, so its students are told of `{one}`. {fix}"
    return subject.problem("mistakes_alike", message, f"mistakes.{second}")


def audit_answer_mistakes(subject: Subject) -> Iterator[Problem]:
    key, wrong = subject.key, {}
    for index, known in enumerate(key.mistakes):
        id = known.mistake.id
        if not is_right(key, known.answer):
            wrong[index] = known.answer
        elif getattr(key.part, "accept", None) or agree_in_scale(known.answer, key.answer, 1e-6):
            message = (
                f"The mistake `{id}` gives a right answer. Ask about other values, or remove the mistake."
            )
            yield subject.problem("mistake_passes", message, f"mistakes.{index}")
        else:
            values = " for ".join(show(value).text[:60] for value in (known.answer, key.answer))
            message = f"The mistake `{id}` is within the tolerance: {values}. Tighten it, or ask about other values."
            yield subject.problem("loose_tolerance", message, f"mistakes.{index}")
    for first, second in itertools.combinations(wrong, 2):
        if agree(wrong[second], wrong[first], rule_of(key.part)):
            yield _alike(subject, first, second, "Ask about other values, or keep one.")
