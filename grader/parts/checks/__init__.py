"""An author's `checks`: pytest functions that get a stand-in for the student's code."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.course.host.hosted import HostedExercise
from grader.course.host.reference import REFERENCE_SECONDS
from grader.course.key import PartKey
from grader.course.model import ExerciseFile
from grader.messages import Message, say
from grader.parts.accept import ON_A_HIDDEN_CASE, RIGHT, Judgement
from grader.results import Status
from grader.sandbox.remote import Ask


class CheckOutcome(Struct, frozen=True):
    status: Status
    note: Message | None = None  # the first line of the failing test's docstring
    detail: str = ""  # for staff: the test's name and its error

    @property
    def judgement(self) -> Judgement:
        if self.status == "correct":
            return RIGHT
        return Judgement(0, self.note or ON_A_HIDDEN_CASE[self.status], self.status)


def checks_file(checks: str) -> str:
    return checks.partition("::")[0]


def missing_checks(file: ExerciseFile, field: str, checks: str | None) -> Iterator[tuple[str, str]]:
    if checks and not (file.path.parent / checks_file(checks)).is_file():
        yield field, f"There is no file `{checks_file(checks)}`. Put it beside the exercise."


def run_in_host(exercise: HostedExercise, key: PartKey[Any], checks: str, ask: Ask) -> CheckOutcome:
    return _run(str(exercise.file.path.parent / checks), ask, exercise.reference.seconds)


def run_handed_out(key: PartKey[Any], checks: str, source: bytes, ask: Ask) -> CheckOutcome:
    """Public checks, whose file a handout holds. A student may read why one fails."""
    if key.link:
        outcome = key.ask(run_in_host, checks, callback=ask)
    else:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, Path(checks_file(checks)).name)
            file.write_bytes(source)
            outcome = _run(f"{file}{checks.removeprefix(checks_file(checks))}", ask, REFERENCE_SECONDS)
    why = say("A check fails: `{error}`", error=outcome.detail.partition("\n")[0][:300])
    return replace(outcome, note=outcome.note or why)


def _run(checks: str, ask: Ask, seconds: float) -> CheckOutcome:
    from grader.parts.checks.plugin import run_checks  # few exercises have any, and pytest loads slowly

    return run_checks(checks, ask, seconds)
