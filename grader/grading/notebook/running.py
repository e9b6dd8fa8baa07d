"""Runs a student's notebook from the top, with each question's tests at its own place.

There are two runs, in separate pairs of processes. The first has only the visible tests, and all feedback comes
from it. The second, a throwaway copy, also meets the hidden ones, and nothing but their verdicts leaves it.
"""

import ast
import marshal
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from grader.code.lines import Line, compile_lines
from grader.code.shared_start import Authors, Leading, neutral
from grader.code.slicing.needed import Unneeded
from grader.code.syntax import bound_names, imported_modules
from grader.common.large_files import Content
from grader.course.key import ExerciseKey
from grader.course.notebook.model import Check
from grader.grading.errors import Trouble
from grader.grading.notebook.layout import Layout
from grader.grading.notebook.needed import find_unneeded
from grader.grading.notebook.shared_cells import (
    END_OF_CELL,
    SEEDING,
    SharedOrder,
    Where,
    shared_given,
    shared_orders,
)
from grader.results import Place
from grader.sandbox.host.budget import Budget
from grader.sandbox.host.pair import Pair
from grader.sandbox.host.process import Sandbox, Stop, Stopped
from grader.sandbox.host.program import Program
from grader.sandbox.libraries import libraries_for
from grader.sandbox.wire.pair import CODE_SUFFIXES, Begin, Done, EndCell, Order, RunStatement, RunTest
from grader.sandbox.wire.protocol import Failure, SharedStart, SharedStep, Stage
from grader.submission.data_files import DataFiles, merge_data
from grader.submission.model import Cell, Statement, Work
from grader.submission.statements import read_code

MOST_STOPPED_STATEMENTS = 5  # each costs a run from the top
STATEMENTS_IN_ALL = 10  # the notebook's own code gets this many times the limit of one statement
MOST_RETRIES = 50

TestId = tuple[str, int]
"""A part's name, and the test's index in it."""


class Plan(Struct, frozen=True, kw_only=True):
    """What to do in one run."""

    tests: dict[int, list[tuple[TestId, Check]]]  # by the student's cell after which they run
    figures: set[int] = set()  # the cells whose figure a person wants to see
    seeding: str = ""
    files: dict[str, Content] = {}  # for the tests alone
    ends_at_stop: bool = False
    whole_cells: set[int] = set()  # of which no statement is left out

    @property
    def cell_count(self) -> int:
        return max([-1, *self.tests, *self.figures]) + 1


class Run(Struct):
    tests: dict[TestId, Done | Stop] = {}
    troubles: dict[tuple[int, int], Trouble] = {}  # by cell and statement
    figures: dict[int, bytes] = {}
    stopped: dict[Any, Stop] = {}  # the statements and the tests that have ended a pair
    left_out: frozenset[tuple[int, int]] = frozenset()  # no test depends on them


class NotebookRunner:
    def __init__(
        self, work: Work, exercise: ExerciseKey, layout: Layout, sandbox: Sandbox, takes_shortcuts: bool
    ) -> None:
        self.takes_shortcuts = takes_shortcuts
        self.expects_errors = False  # as the first run had one
        self.work, self.exercise, self.layout, self.sandbox = work, exercise, layout, sandbox
        self.seconds = max(key.seconds for key in exercise.parts)
        self.memory_mb = max(key.memory_mb for key in exercise.parts)
        self.lines = self._compiled()
        self.stopped: dict[
            Any, Stop
        ] = {}  # in the first run; what stops a later one may tell of a hidden test

    def _compiled(self) -> list[list[Line]]:
        cells = [
            self._restored(at) + self.layout.own_statements(at) + self._locked(at)
            for at in range(len(self.layout.cells))
        ]
        lines = compile_lines([(statement, set()) for cell in cells for statement in cell])
        return [[next(lines) for _ in cell] for cell in cells]

    def _locked(self, place: int) -> list[Statement]:
        at = self.layout.landmark_at.get(place)
        if at is None or not (landmark := self.layout.outline.cells[at]).is_locked or not landmark.is_code:
            return []
        return self._statements(landmark.text, place)

    def _restored(self, place: int) -> list[Statement]:
        """Given imports still count where their cell was moved down or deleted."""
        missed = [
            statement
            for landmark in self.layout.missed_before(place)
            for statement in self._statements(landmark.text, place)
        ]
        imports = [(one, one.tree) for one in missed if isinstance(one.tree, ast.Import | ast.ImportFrom)]
        return [
            statement
            for statement, tree in imports
            if not bound_names(tree) <= set().union(*(cell.names for cell in self.layout.cells[:place]))
        ]

    def _statements(self, text: str, place: int) -> list[Statement]:
        cell = Cell(self.layout.cells[place].number, text.split("\n"))
        return read_code(self.layout.file.name, [cell])[0].statements

    def place_in(self, failure: Failure) -> Place | None:
        file = self.layout.file
        return file.place(failure.cell, failure.line) if failure.cell in file.cells else None

    def run(self, plan: Plan) -> Run:
        """What stops a pair is left out, and a new pair starts from the top."""
        unneeded = self._unneeded(plan)
        left_out = unneeded.after_errors if self.expects_errors else unneeded.steps
        run = Run(stopped=dict(self.stopped), left_out=left_out)
        while True:
            pair, shared = self._start(plan, run)
            attempt = _Attempt(self, plan, pair, run, shared)
            try:
                attempt.run()
                if not attempt.has_failed or run.left_out == unneeded.after_errors:
                    return run
                run = Run(stopped=run.stopped, left_out=unneeded.after_errors)
            except Stopped as stopped:
                run.stopped[attempt.current] = stopped.why
                if plan.ends_at_stop:
                    return run
            finally:
                pair.end()

    def _unneeded(self, plan: Plan) -> Unneeded:
        if not self.takes_shortcuts:
            return Unneeded()
        cells = self.lines[: plan.cell_count]
        # In these, an error also ends the cell.
        untouched = {at for at, cell in enumerate(cells) if cell[1:] and self.layout.is_untouched_answer(at)}
        return find_unneeded(
            cells,
            {place: [check for _, check in tests] for place, tests in plan.tests.items()},
            plan.seeding,
            plan.whole_cells | plan.figures | untouched,
            {file.name.rpartition("/")[2].removesuffix(".py") for file in self.work.code},
        )

    def _start(self, plan: Plan, run: Run) -> tuple[Pair, set[Where]]:
        """With the orders that a shared start has carried out for it."""
        exercise, outline, work = self.exercise, self.layout.outline, self.work
        folder = "".join(self.layout.file.name.rpartition("/")[:2])
        scripts = {
            file.name: "\n".join(file.cells[file.name].lines).encode(errors="replace")
            for file in work.code
            if file.is_script
        }
        theirs = {name.removeprefix(folder): data for name, data in (work.other_files | scripts).items()}
        data = merge_data(theirs, exercise.data, exercise.fill_in)
        trees = [
            line.statement.tree
            for place, cell in enumerate(self.lines)
            for index, line in enumerate(cell)
            if line.statement.tree and (place, index) not in run.left_out
        ]
        imports = {name for tree in trees for name in imported_modules(tree)}
        shared = self._shared_orders(plan, data, run) if self.takes_shortcuts else []
        stage = Stage(data.read_only, None, [one.step for one in shared], side="student")
        student = Program(
            start=SharedStart([stage]) if shared else None,
            files=data.files,
            read_only=data.read_only,
            libraries=libraries_for(imports | set(exercise.imports)),
            memory_mb=self.memory_mb,
        )
        given = {name: content for name, content in exercise.data.items() if name not in exercise.fill_in}
        # A file that the student made by hand is data to the tests too, unless it could be code.
        made = {
            name: content for name, content in data.files.items() if not name.lower().endswith(CODE_SUFFIXES)
        }
        first_given = self._shared_given(plan, given | plan.files, made)
        steps = [SharedStep(neutral(code), self.seconds) for _, code in first_given]
        tester = Program(
            start=SharedStart([Stage([*(given | plan.files)], None, steps, "tester")]) if steps else None,
            files=made | given | plan.files,
            libraries=student.libraries,
            memory_mb=self.memory_mb,
        )
        sources = {label: "\n".join(cell.lines) for label, cell in self.layout.file.cells.items()}
        testing = Begin(
            is_tester=True,
            gap_modules=outline.gap_modules,
            files=[*given, *plan.files],
            own_methods=outline.own_methods,
            shared_given=first_given,
            test_data=[name for name in plan.files if name not in student.read_only],
        )
        own = [one.own_code for one in shared]
        begin = Begin(False, list(sources), sources, files=list(student.files), shared=own)
        pair = Pair(self.sandbox, (student, begin), (tester, testing))
        return pair, {one.where for one in shared[: pair.student.process.steps_done]}

    def _shared_given(
        self, plan: Plan, files: dict[str, Content], others: Iterable[str]
    ) -> list[tuple[int, str]]:
        """Of the instructor's statements, those that the tests' side runs before its first test."""
        checks = [check for place in sorted(plan.tests) for _, check in plan.tests[place]]
        leading = Leading(Authors(), files, [name for name in others if name not in files])
        return (
            shared_given(leading, checks[0].scope.given, plan.seeding)
            if checks and self.takes_shortcuts
            else []
        )

    def _shared_orders(self, plan: Plan, data: DataFiles, run: Run) -> list[SharedOrder]:
        """No test may have run by then, and no figure be wanted."""
        end = min([len(self.lines), *(place + 1 for place in plan.tests), *plan.figures])
        leading = Leading(Authors(cells=tuple(self.layout.outline.handed_out_code())), data.fixed, data.own)
        return shared_orders(leading, self.lines[:end], run.left_out, plan.seeding, self.seconds)


class _Attempt:
    """One pair's way down the notebook."""

    def __init__(self, runner: NotebookRunner, plan: Plan, pair: Pair, run: Run, shared: set[Where]) -> None:
        self.shared = shared
        self.runner, self.plan, self.pair, self.found = runner, plan, pair, run
        self.current: Any = None
        self.spent, self.has_failed = 0.0, False
        self.retries_left = MOST_RETRIES
        self.seeding = RunStatement(marshal.dumps(compile(plan.seeding, "<seed>", "exec")))

    def run(self) -> None:
        self.found.troubles.clear()
        self.run_tests(-1)
        for place in range(self.plan.cell_count):
            self.run_cell(place)
            self.run_tests(place)

    def order(self, what: Any, order: Order) -> Done | Stop:
        if what in self.shared:
            self.shared.remove(what)
            return Done()
        if what in self.found.stopped:
            return self.found.stopped[what]
        if not isinstance(order, RunTest):
            stops = sum(isinstance(one[0], int) for one in self.found.stopped)
            is_out_of_time = self.spent > STATEMENTS_IN_ALL * self.runner.seconds
            if is_out_of_time or stops >= MOST_STOPPED_STATEMENTS:
                first = min((one for one in self.found.stopped if isinstance(one[0], int)), default=None)
                if is_out_of_time or (first and what > first and not self.only_defines(what)):
                    return "timeout"
        self.current, budget = what, Budget(self.runner.seconds, self.runner.memory_mb)
        done = self.pair.run(order, budget)
        self.spent += 0 if isinstance(order, RunTest) else budget.spent
        return done

    def only_defines(self, step: tuple[int, int]) -> bool:
        source = self.runner.lines[step[0]][step[1]].statement.source if step[1] >= 0 else ""
        return source.startswith(("def ", "class ", "import ", "from "))

    def run_cell(self, place: int) -> None:
        layout, lines = self.runner.layout, self.runner.lines[place]
        if not lines:
            return
        if self.plan.seeding:
            self.order((place, SEEDING), self.seeding)
        for index in range(len(lines)):
            # What follows the handout's `raise NotImplementedError()` is no answer.
            if not self.run_statement((place, index)) and layout.is_untouched_answer(place):
                break
        self.retry_early_statements(place)
        done = self.order((place, END_OF_CELL), EndCell(place in self.plan.figures))
        if isinstance(done, Done) and done.figure:
            self.found.figures[place] = done.figure

    def run_statement(self, step: tuple[int, int]) -> bool:
        line = self.runner.lines[step[0]][step[1]]
        if step in self.found.left_out:
            return True
        if line.code is None:
            trouble: Trouble | None = Failure(["SyntaxError"], line.statement.syntax_error)
        else:
            done = self.order(step, RunStatement(marshal.dumps(line.code)))
            trouble = done.failure if isinstance(done, Done) else done
            self.has_failed |= bool(trouble)
        self.found.troubles.pop(step, None)
        if trouble:
            self.found.troubles[step] = trouble
        return not trouble

    def retry_early_statements(self, place: int) -> None:
        """A cell that was moved down may hold what earlier ones lacked. A later question's cell does not count."""
        layout = self.runner.layout
        defined = set(layout.cells[place].names)
        for step, trouble in sorted(self.found.troubles.items()):
            if isinstance(trouble, Failure) and "NameError" in trouble.kinds and trouble.name in defined:
                is_moved = layout.landmark_at.get(place, END_OF_CELL) <= layout.landmark_at.get(step[0], -1)
                if step[0] < place and is_moved and self.retries_left:
                    self.retries_left -= 1
                    if self.run_statement(step):
                        defined |= layout.cells[step[0]].names

    def run_tests(self, place: int) -> None:
        for id, check in self.plan.tests.get(place, []):
            if self.plan.seeding:
                self.order((max(place, 0), SEEDING), self.seeding)
            what = (id[0], check.test.source)
            done = self.order(what, RunTest(check.test, check.scope, self.plan.seeding))
            self.found.tests.setdefault(id, done)
