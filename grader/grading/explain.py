"""Explaining a verdict: an ordered list of diagnosers, each of which may improve the feedback so far.

A diagnoser gets the verdict and gives back only feedback, so none can change a score.
"""

import contextlib
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from grader.course.key import ExerciseKey, PartKey
from grader.grading.student import StudentCode, prepare_work, run_top_level
from grader.grading.verdict import Earlier, Feedback, Verdict
from grader.messages import say
from grader.results import PartResult
from grader.sandbox.calls import Call
from grader.sandbox.host.budget import Budget
from grader.sandbox.host.outcome import Outcome
from grader.sandbox.wire.protocol import Definition
from grader.sandbox.wire.trials import Trying, VersionRun
from grader.submission.model import Submission
from grader.submission.read import read

SECONDS_FOR_EDITS = 10  # only a backstop: the search for a hint has a budget of work
SomeVerdict = TypeVar("SomeVerdict", bound=Verdict)


class Diagnoser(Struct, Generic[SomeVerdict], frozen=True):
    explain: Callable[[SomeVerdict, Feedback, "Inquiry"], Feedback]
    runs: int = 0  # further calls of the student's code that it may make


class Inquiry:
    """What a diagnoser may look at, and run. The child has seen no hidden case, and must be sent none."""

    def __init__(
        self, key: PartKey[Any], all_keys: dict[str, PartKey[Any]], student: StudentCode, earlier: Earlier
    ) -> None:
        self.key, self.all_keys, self.earlier = key, all_keys, earlier
        self.top_level, self.definitions = student.top_level, student.definitions.get(key.part.name, [])
        self.flags: list[str] = []
        self._student = student
        self._runs_left = 0
        self._budget = Budget(key.seconds, key.memory_mb)
        self._edits_budget = Budget(SECONDS_FOR_EDITS, key.memory_mb)
        self.earlier_results: dict[str, PartResult] = {}  # for hints, with their own hints

    def ask(
        self, diagnosers: Sequence[Diagnoser[SomeVerdict]], verdict: SomeVerdict, feedback: Feedback
    ) -> Feedback:
        for diagnoser in diagnosers:
            self._runs_left = diagnoser.runs
            try:
                feedback = diagnoser.explain(verdict, feedback, self)
            except Exception as error:  # the score stands without it
                cause = traceback.format_exception_only(error)[-1].strip()[-300:]
                self.flags.append(f"The feedback on `{self.key.part.name}` is incomplete: {cause}")
        return feedback

    def run(
        self, definition: Definition, calls: list[Call], expected_bytes: int, **options: bool
    ) -> list[Outcome]:
        """Fewer outcomes than calls once the diagnoser's runs, or the part's time, are used up."""
        calls = calls[: self._runs_left]
        self._runs_left -= len(calls)
        return self._student.run(definition, calls, self._budget, expected_bytes, **options)

    def try_versions(
        self, definition: Definition, calls: list[Call], trying: Trying
    ) -> list[list[VersionRun]] | None:
        """Runs edited code, which counts its own work. None where the child was stopped all the same."""
        return self._student.try_versions(definition, calls, trying, self._edits_budget)

    @property
    def may_need_other_files(self) -> bool:
        """Whether the work has files that this part's exercise does not give, or is a file to fill in."""
        modules = {name for one in self._student.exercises for name in one.data if name.endswith(".py")}
        others = modules.union(self._student.work.other_files).difference(self.exercise.data)
        return bool(others or self.exercise.fill_in)

    @property
    def exercise(self) -> ExerciseKey:
        return next(one for one in self._student.exercises if one.id == self.key.exercise)

    @contextlib.contextmanager
    def about_other_code(self, script: str) -> Iterator["Inquiry"]:
        """An inquiry into the script, in a child that has this part's exercise and nothing of the student's."""
        work, exercise = read(Submission(id="", files={"work.py": script.encode()})), self.exercise
        prepared = prepare_work(work, [exercise], takes_shortcuts=True)
        with run_top_level(prepared, self._student.sandbox) as other:
            inquiry = Inquiry(self.key, {key.part.name: key for key in exercise.parts}, other, self.earlier)
            inquiry._runs_left = self._runs_left
            yield inquiry


def _part_that_is_called(verdict: Verdict, feedback: Feedback, inquiry: Inquiry) -> Feedback:
    """Where the cases also call a part that fails, a diagnosis would say nothing true of this one."""
    place = list(inquiry.all_keys).index
    for other in [] if verdict.is_own_mistake else inquiry.key.other_parts_called():
        if place(other) < place(inquiry.key.part.name) and inquiry.earlier(other).status != "correct":
            note = say("The cases of this part also call `{name}`. Mend that first.", name=other)
            return replace(feedback, mistake=None, notes=[note])
    return feedback


def _cause_elsewhere_in_the_file(verdict: Verdict, feedback: Feedback, inquiry: Inquiry) -> Feedback:
    found = inquiry.definitions
    return inquiry.top_level.with_cause(feedback, found[0]) if len(found) == 1 else feedback


FOR_ANY_KIND: list[Diagnoser[Verdict]] = [
    Diagnoser(_part_that_is_called),
    Diagnoser(_cause_elsewhere_in_the_file),
]


def explain(verdict: Verdict, inquiry: Inquiry) -> Feedback:
    feedback = inquiry.key.explain(verdict, inquiry)
    if verdict.status in ("correct", "manual", "missing", "fault"):
        return feedback
    return inquiry.ask(FOR_ANY_KIND, verdict, feedback)
