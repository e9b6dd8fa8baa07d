"""Runs a function part's cases and checks on a student's code."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from grader.course.host.hosted import HostedExercise
from grader.grading.student import StudentCode
from grader.grading.verdict import NoAnswer, Verdict
from grader.messages import say
from grader.parts.checks import CheckOutcome, run_in_host
from grader.parts.function.hosted import judge_object
from grader.parts.function.model import Case
from grader.parts.function.passing import JudgedObject, needs_its_process, passes_each
from grader.sandbox.host.outcome import Outcome
from grader.sandbox.wire.protocol import Definition

if TYPE_CHECKING:
    from grader.parts.function.key import FunctionKey

CHECK_BYTES = 2**20


class Version(Struct, frozen=True, kw_only=True):
    """One file's definition of the part, and what came of its cases."""

    definition: Definition
    file: str
    outcomes: list[Outcome]  # in the order of the key's cases; they end early where the child was stopped
    checks: CheckOutcome | None = None
    as_stub: Verdict | None = (
        None  # where it looks left as handed out: the verdict unless it passes after all
    )

    @property
    def was_stopped(self) -> bool:
        return bool(self.outcomes and self.outcomes[-1].stop)


def run_examples(key: "FunctionKey", student: StudentCode) -> list[Version]:
    top_level, name = student.top_level, key.part.name
    found = student.definitions[name]
    if not any(definition.is_callable for definition in found):
        if all(map(top_level.is_stub, found)):
            raise student.absent(key, has_stub=bool(found))
        note = say("`{name}` must be a function, but this line gives the name another value.", name=name)
        raise NoAnswer("error", [note], top_level.place_of(found[0]))
    versions = []
    for definition in (one for one in found if one.is_callable):
        student.refuse_forbidden(key, definition)
        versions.append(
            Version(
                definition=definition,
                file=top_level.place_of(definition).file,
                outcomes=_run(key, student, definition, key.examples),
                as_stub=student.absent(key, has_stub=True).verdict if top_level.is_stub(definition) else None,
            )
        )
    return versions


def run_hidden(key: "FunctionKey", student: StudentCode, version: Version) -> Version:
    version = _with_hidden_cases(key, student, version)
    # Parts share a child, to save time. One that fails must not owe that to what another part did there.
    may_be_disturbed = key.given_objects or student.top_level.code.may_be_disturbed(key.part.name)
    if (
        may_be_disturbed
        and not version.was_stopped
        and not key.gives_objects
        and not all(passes_each(key, list(zip(key.cases, version.outcomes, strict=False))))
    ):
        student.start_afresh()
        student.budget(key, version.definition, anew=True)
        version = replace(version, outcomes=_run(key, student, version.definition, key.examples))
        version = _with_hidden_cases(key, student, version)
    version = _with_objects_judged(key, student, version)
    if not key.part.checks:
        return version
    run = student.asker(key, version.definition, CHECK_BYTES)
    return replace(
        version, checks=CheckOutcome("error") if version.was_stopped else key.ask(run_checks, callback=run)
    )


def run_checks(exercise: HostedExercise, key: "FunctionKey", run: Any) -> CheckOutcome:
    return run_in_host(exercise, key, str(key.part.checks), run)


def _with_objects_judged(key: "FunctionKey", student: StudentCode, version: Version) -> Version:
    """Each such case runs once more, in a time of its own, and the child then keeps the result."""
    if key.is_public or not key.gives_objects:
        return version
    student.budget(key, version.definition, anew=True)
    ask, outcomes = student.asker(key, version.definition, CHECK_BYTES), list(version.outcomes)
    for index, (case, outcome) in enumerate(zip(key.cases, version.outcomes, strict=False)):
        if needs_its_process(case, outcome):
            judgement = key.ask(judge_object, case, callback=ask)
            description = getattr(outcome.value, "description", type(outcome.value).__name__)
            outcomes[index] = replace(outcome, value=JudgedObject(description, judgement=judgement))
    return replace(version, outcomes=outcomes)


def _with_hidden_cases(key: "FunctionKey", student: StudentCode, version: Version) -> Version:
    if version.was_stopped or not key.hidden:
        return version
    return replace(version, outcomes=version.outcomes + _run(key, student, version.definition, key.hidden))


def _run(
    key: "FunctionKey", student: StudentCode, definition: Definition, cases: list[Case]
) -> list[Outcome]:
    calls, budget = [case.call for case in cases], student.budget(key, definition)
    return student.run(
        definition, calls, budget, key.expected_bytes, report_arguments=key.part.keep_arguments
    )
