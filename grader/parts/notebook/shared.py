"""What the questions of one notebook have in common: they are observed in the same two runs."""

import functools
from collections.abc import Iterator
from typing import Any, Generic

from msgspec.structs import replace

from grader.common.large_files import Content
from grader.course.host.hosted import PartBuilder
from grader.course.key import ExerciseKey, FormField, Observed, PartKey
from grader.course.notebook.model import Check
from grader.course.notebook.ownership import checks_of
from grader.grading.notebook.layout import layout_of
from grader.grading.notebook.running import NotebookRunner, Plan, Run, TestId
from grader.grading.student import StudentCode
from grader.grading.verdict import NoAnswer
from grader.messages import Message, say
from grader.sandbox.host.process import Sandbox
from grader.sandbox.wire.pair import Done, words_in
from grader.submission.model import Submission, Work
from grader.submission.read import read


class QuestionKey(PartKey[Observed], Generic[Observed], frozen=True, kw_only=True):
    cell: int = 0  # in the handout
    visible: list[Check] = []
    checks: list[Check] = []  # all of them
    has_hidden: bool = False
    figure_cells: list[int] = []
    seeding: str = ""
    test_data: dict[str, Content] = {}

    PUBLIC = (*PartKey.PUBLIC, "cell", "visible", "has_hidden")

    @property
    def runs_hidden(self) -> bool:
        return self.has_hidden and not self.is_public

    @staticmethod
    def checks_in(builder: PartBuilder, question: int) -> tuple[list[Check], list[Check]]:
        """The visible ones, and all."""
        master, outline = builder.exercise.file.notebook, builder.exercise.outline
        assert master and outline
        by_question = builder.exercise.kept("checks", lambda: checks_of(master, set(outline.gap_modules)))
        return by_question.get(question, ([], []))

    def runs(self, student: StudentCode) -> "Runs":
        """Raises `NoAnswer` where no file of the student's could be this notebook."""
        if self.exercise not in student.shared:
            exercise = next(one for one in student.exercises if one.id == self.exercise)
            student.shared[self.exercise] = Runs(
                student.work, exercise, student.exercises, student.sandbox, student.takes_shortcuts
            )
        runs = student.shared[self.exercise]
        assert isinstance(runs, Runs)
        return runs

    def instructions(self, in_form: bool) -> Iterator[Message]:
        yield say("Answer it in the notebook.")

    def form_field(self) -> FormField:
        return FormField("upload")


def runs_of(files: dict[str, bytes], exercise: ExerciseKey, sandbox: Sandbox) -> "Runs":
    """Of the author's own notebook."""
    return Runs(read(Submission(id="author", files=files)), exercise, [exercise], sandbox)


class Runs:
    def __init__(
        self,
        work: Work,
        exercise: ExerciseKey,
        exercises: list[ExerciseKey],
        sandbox: Sandbox,
        takes_shortcuts: bool = False,
    ) -> None:
        assert exercise.notebook
        layout = layout_of(exercise, exercises, work)
        if layout is None:
            causes = [say("`{file}`: {cause}", file=file, cause=why) for file, why in work.unreadable.items()]
            missing = say("`{file}` was not found. Hand in that notebook.", file=exercise.notebook.file)
            raise NoAnswer("unreadable" if causes else "missing", causes[:3] or [missing], None)
        self.layout, self.runner = layout, NotebookRunner(work, exercise, layout, sandbox, takes_shortcuts)
        self.keys: list[QuestionKey[Any]] = [key for key in exercise.parts if isinstance(key, QuestionKey)]
        self.places = {
            key.part.name: layout.place_of_question(
                key.cell,
                {word for check in key.checks or key.visible for word in words_in(check.test.source)},
            )
            for key in self.keys
        }

    def _tests(self, with_hidden: bool) -> dict[int, list[tuple[TestId, Check]]]:
        tests: dict[int, list[tuple[TestId, Check]]] = {}
        for key in self.keys:
            for index, check in enumerate((with_hidden and key.checks) or key.visible):
                tests.setdefault(self.places[key.part.name], []).append(((key.part.name, index), check))
        return tests

    @functools.cached_property
    def public(self) -> Run:
        figures = {at for key in self.keys for cell in key.figure_cells for at in self.layout.places_of(cell)}
        plan = Plan(tests=self._tests(False), figures=figures, seeding=self.keys[0].seeding)
        run = self.runner.run(plan)
        self.runner.stopped, self.runner.expects_errors = run.stopped, bool(run.troubles)
        failed = [key for key in self.keys if self._has_an_error(key, run)]
        answers = {at for key in failed for at in self.layout.places_of_answer(key.cell)}
        if any(place in answers for place, _ in run.left_out):  # an error in one of them may be the cause
            run = self.runner.run(replace(plan, whole_cells=answers))
            self.runner.stopped = run.stopped
        return run

    def _has_an_error(self, key: QuestionKey[Any], run: Run) -> bool:
        """Whether a test has raised one, outside the student's code."""
        results = [run.tests.get((key.part.name, index)) for index in range(len(key.visible))]
        failures = [done.failure for done in results if isinstance(done, Done) and done.failure]
        return any("AssertionError" not in one.kinds and not self.runner.place_in(one) for one in failures)

    @functools.cached_property
    def hidden(self) -> Run:
        last = max(self.places[key.part.name] for key in self.keys if key.runs_hidden)
        tests = {place: some for place, some in self._tests(True).items() if place <= last}
        first = self.keys[0]
        return self.runner.run(Plan(tests=tests, seeding=first.seeding, files=first.test_data))

    def until_a_stop(self) -> Run:
        """With all tests, for code that nobody gets feedback on."""
        first = self.keys[0]
        return self.runner.run(
            Plan(tests=self._tests(True), seeding=first.seeding, files=first.test_data, ends_at_stop=True)
        )
