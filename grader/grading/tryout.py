"""Run, in the web page: one part's examples, or a call that the student typed, on work that is not handed in.

It uses only the public side of the key, so it can tell no more than `grader check` and the student's own computer.
"""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.code.page_code import demos_of, without
from grader.comparison.show import show
from grader.course.key import AssignmentKey, PartKey
from grader.course.visible import examples_only
from grader.grading import errors
from grader.grading.explain import Inquiry, explain
from grader.grading.stamp import choose_variants
from grader.grading.student import StudentCode, prepare_work, run_top_level
from grader.grading.verdict import NoAnswer, Verdict, part_result
from grader.messages import Message
from grader.results import Notice, PartResult, Place
from grader.sandbox.calls import Call
from grader.sandbox.host.budget import Budget
from grader.sandbox.host.outcome import Outcome
from grader.sandbox.host.process import Sandbox, Yielding
from grader.sandbox.wire.protocol import MAX_TEXT, Definition
from grader.submission.model import Statement, Submission
from grader.submission.read import read

MOST_DEMOS = 50
MOST_FIGURES = 4
_REPLY_BYTES = 2**18  # as an expected size: a reply may be 16 times this
_PNG = b"\x89PNG\r\n\x1a\n"


class Tryout(Struct, frozen=True):
    submission: Submission
    part: str
    call: str = ""  # empty for the part's examples


class Output(Struct, frozen=True, kw_only=True):
    """What came of one example, one typed call or one statement in the part's field."""

    source: str
    expected: Message | None = None
    value: str = ""
    printed: str = ""
    error: Message | None = None
    place: Place | None = None  # of the error


class Tried(Struct, frozen=True, kw_only=True):
    outputs: list[Output]
    figures: list[bytes]  # PNGs
    result: PartResult | None  # on the examples
    notices: list[Notice]


def try_out(tryout: Tryout, key: AssignmentKey, sandbox: Sandbox) -> Tried:
    key, work = examples_only(key.only(tryout.submission.exercises)), read(tryout.submission)
    variants, _ = choose_variants(tryout.submission, work, key)
    exercises = [key.exercise(id, variants.get(id)) for id in key.pool_sizes]
    exercises[0] = replace(exercises[0], imports=[*exercises[0].imports, *_libraries_in(tryout.call)])
    keys = {part.part.name: part for exercise in exercises for part in exercise.parts}
    # The field's own trials run as calls, since only a call's output comes back.
    demos = [
        one for file in work.code if file.is_field and file.name == tryout.part for one in demos_of(file)
    ]
    if "matplotlib" in keys[tryout.part].part.libraries:  # a figure without a name is drawn by just those
        demos = []
    code = [replace(file, statements=without(file.statements, demos)) for file in work.code]
    with run_top_level(prepare_work(replace(work, code=code), exercises), Yielding(sandbox)) as student:
        runner = _Runner(student, keys[tryout.part])
        if not tryout.call:
            runner.top_level_output()
        for demo in demos[:MOST_DEMOS]:
            runner.statement(demo, is_shown=not tryout.call)
        if tryout.call:
            runner.typed(tryout.call)
        else:
            runner.examples()
        figures = runner.figures()
        result = None if tryout.call or runner.was_stopped else runner.result(keys)
    return Tried(outputs=runner.outputs, figures=figures, result=result, notices=student.top_level.notices())


def _libraries_in(call: str) -> list[str]:
    """They are loaded beforehand, as the work's own are: only then are its plots kept."""
    return re.findall(r"\b(?:import|from) +(\w+)", call)


class _Runner:
    """All its calls share the part's time, and it makes no more once one has stopped the child."""

    def __init__(self, student: StudentCode, key: PartKey[Any]) -> None:
        self._student, self._key = student, key
        self._found = student.definitions.get(key.part.name, [])
        self._budget = Budget(key.seconds, key.memory_mb)
        self.outputs: list[Output] = []
        self.was_stopped = False

    def top_level_output(self) -> None:
        """What the field's other statements printed, which had to run in their place."""
        own = {
            line.statement.place.line: ((module, step), line.statement.source)
            for module, source in enumerate(self._student.top_level.code.sources)
            for step, line in enumerate(source.lines)
            if line.statement.place.file == self._key.part.name
        }
        shown = [own[line] for line in sorted(own)][:MOST_DEMOS]
        if shown:
            call = Call(f"[*map(__printed_by__, {[step for step, _ in shown]})]")
            texts = self._run(call, self._budget).value
            for (_, source), text in zip(shown, texts if isinstance(texts, list) else [], strict=False):
                if isinstance(text, str):
                    self.outputs.append(Output(source=source, printed=text[: MAX_TEXT + 1]))

    def statement(self, statement: Statement, is_shown: bool) -> None:
        on_its_line = "\n" * (statement.place.line - 1) + statement.source
        output = self._evaluate(on_its_line, statement.cell, statement.source)
        if output.error or (is_shown and (output.value or output.printed)):
            self.outputs.append(replace(output, place=output.place or (output.error and statement.place)))

    def typed(self, call: str) -> None:
        self.outputs.append(self._evaluate(call, "<call>", call))

    def examples(self) -> None:
        if not self._found or self._student.top_level.is_stub(self._found[0]):
            return
        if not self._found[0].is_callable:
            self.typed(self._key.part.name)
        for call, (source, expected) in zip(self._key.calls(), self._key.shown_examples(), strict=False):
            if not self.was_stopped:
                outcome = self._run(call, self._budget)
                value = show(outcome.value).text if outcome.returned else ""
                self.outputs.append(replace(self._output(source, outcome, value), expected=expected))

    def figures(self) -> list[bytes]:
        drawn = self._run(
            Call(f"__open_figures__({self._key.part.name!r})"), Budget(self._key.seconds, self._key.memory_mb)
        ).value
        pictures = drawn[:MOST_FIGURES] if isinstance(drawn, list) else []
        return [one for one in pictures if isinstance(one, bytes) and one.startswith(_PNG)]

    def result(self, keys: dict[str, PartKey[Any]]) -> PartResult:
        """The part is judged by itself, as if those before it were right."""
        key, student = self._key, self._student

        def earlier(name: str) -> Verdict:
            return Verdict("correct", 1)

        student.start_afresh()  # as in grading, where nothing has run before the examples
        try:
            observed = key.observe(student)
            verdict = key.score(observed, earlier)
        except NoAnswer as absent:
            return part_result(key, absent.verdict, absent.verdict.feedback)
        if verdict.status == "correct":  # otherwise the feedback shows the example that fails
            examples = zip(key.shown_examples(), key.outputs_in(observed), strict=False)
            self.outputs += [Output(source=source, printed=printed) for (source, _), printed in examples]
        feedback = explain(verdict, Inquiry(key, keys, student, earlier))
        return replace(part_result(key, verdict, feedback), staff=None)

    def _evaluate(self, code: str, file: str, shown: str) -> Output:
        outcome = self._run(Call(f"__evaluate__({code!r}, {file!r}, {self._key.part.name!r})"), self._budget)
        return self._output(
            shown, outcome, outcome.value[:MAX_TEXT] if isinstance(outcome.value, str) else ""
        )

    def _run(self, call: Call, budget: Budget) -> Outcome:
        if self.was_stopped:
            return Outcome()
        definition = self._found[0] if self._found else Definition(self._key.part.name, 0, 0, True)
        (outcome,) = self._student.run(definition, [call], budget, _REPLY_BYTES)
        self.was_stopped = bool(outcome.stop)
        return outcome

    def _output(self, source: str, outcome: Outcome, value: str) -> Output:
        trouble = errors.trouble_of(outcome)
        return Output(
            source=source,
            value=value,
            printed=outcome.printed,
            error=errors.explain(trouble) if trouble else None,
            place=self._student.top_level.place_in(outcome.failure),
        )
