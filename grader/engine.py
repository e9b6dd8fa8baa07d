"""From one submission and its key to a result.

Order keeps hidden cases hidden. Everything that a student may be shown (top-level code, typed answers, examples)
runs before the first hidden case is sent, and counterexamples run afterwards in a new child.
"""

import functools
import itertools
import traceback
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from grader.course.key import AssignmentKey, Case, ExerciseKey, PartKey, StandIns
from grader.course.model import AnswerPart, CodePart, FigurePart, FunctionPart, NumberPart, TextPart
from grader.course.problems import AuthorError, InvalidCourse
from grader.judge import verdict
from grader.judge.causes import Cause, TopLevel
from grader.judge.errors import explain, status_of, trouble_of
from grader.judge.function import CheckOutcome, FunctionJudge
from grader.judge.marked import judge_figure, judge_text, waiting
from grader.judge.stamp import choose_variants, stamps_in
from grader.judge.typed import Candidate, is_blank, is_readable, judge_typed
from grader.messages import say
from grader.program.forbidden import find_forbidden
from grader.program.prepare import Code, Needs, prepare
from grader.results import Notice, PartResult, Shown, StudentResult
from grader.sandbox.calls import Call
from grader.sandbox.process import Sandbox
from grader.sandbox.protocol import Definition, SandboxError
from grader.sandbox.session import Allowance, Loading, Outcome, Session
from grader.submission.model import Submission, Work
from grader.submission.read import read

Ask = Callable[[Call], Outcome]
RunChecks = Callable[[str, Ask], CheckOutcome]
"""Runs an author's pytest file, which reaches the student's code through `Ask`."""

MIN_STATEMENT_SECONDS = 2
FIGURE_BYTES = 2**17  # as an expected size: a picture may be 16 times this
FRESH_BATCHES = (4, 16, 60, 120)


def grade(
    submission: Submission, key: AssignmentKey, sandbox: Sandbox, run_checks: RunChecks
) -> StudentResult:
    """Never raises for one submission: what is not the student's doing becomes a `fault`."""
    try:
        work = read(submission)
        variants, flags = choose_variants(submission, work, key)
        exercises = [key.exercise(id, variants.get(id)) for id in key.pool_sizes]
        code = prepare(work, _needs(exercises))
        with Session(sandbox, code.program) as session:
            grading = _Grading(work, code, exercises, session, run_checks, key.examples_only)
            parts = grading.results()
        notices = grading.top_level.notices()
        if variants and not stamps_in(work):
            unstamped = say("Your work does not say whose numbers it uses. Set `student_id` to your id.")
            if key.examples_only:  # a check has no other way to know whose work it is
                parts = [
                    verdict.without_value(part, Cause("missing", [unstamped]))
                    if part.exercise in variants
                    else result
                    for part, result in zip(grading.keys, parts, strict=True)
                ]
            else:
                notices.append(Notice(message=unstamped))
        return StudentResult(
            id=submission.id,
            parts=parts,
            notices=notices,
            variants=variants,
            missing_libraries=grading.missing_libraries(),
            flags=flags,
        )
    except Exception as error:
        return all_faults(submission.id, key, _why(error))


def all_faults(id: str, key: AssignmentKey, why: str) -> StudentResult:
    return StudentResult(id=id, parts=[verdict.fault(part, why) for part in key.parts])


def _why(error: Exception) -> str:
    is_explained = isinstance(error, AuthorError | InvalidCourse | SandboxError)
    return str(error) if is_explained else "".join(traceback.format_exception(error))


def _needs(exercises: list[ExerciseKey]) -> Needs:
    parts = [part for exercise in exercises for part in exercise.parts if not isinstance(part.part, CodePart)]
    imports = {name for exercise in exercises for name in exercise.imports}
    return Needs(
        names=[key.part.name for key in parts],
        typed={
            key.part.name: functools.partial(is_readable, key)
            for key in parts
            if isinstance(key.part, AnswerPart)
        },
        numbers={key.part.name for key in parts if isinstance(key.part, NumberPart)},
        given=[exercise.given for exercise in exercises],
        imports=imports,
        data={name: content for exercise in exercises for name, content in exercise.data.items()},
        statement_seconds=max(MIN_STATEMENT_SECONDS, *(key.seconds for key in parts)),
        memory_mb=max(key.memory_mb for key in parts),
    )


class _Attempt:
    """One file's definition of a function part, and how its cases have gone so far."""

    def __init__(self, key: PartKey, definition: Definition, homes: dict[str, int]) -> None:
        self.key, self.definition, self.homes = key, definition, homes
        self.allowance = Allowance(key.seconds, key.memory_mb)
        self.outcomes: list[Outcome] = []
        self.checks: CheckOutcome | None = None

    @property
    def was_stopped(self) -> bool:
        return bool(self.outcomes and self.outcomes[-1].stop)


class _Grading:
    def __init__(
        self,
        work: Work,
        code: Code,
        exercises: list[ExerciseKey],
        session: Session,
        run_checks: RunChecks,
        examples_only: bool,
    ) -> None:
        self.work, self.code, self.session = work, code, session
        self.run_checks, self.examples_only = run_checks, examples_only
        self.keys = [part for exercise in exercises for part in exercise.parts]
        self.top_level = TopLevel(work, code, session.load() if work.code else Loading([], {}, []))
        self.definitions = {name: self.top_level.definitions(name) for name in code.program.wanted}
        self.done: dict[str, PartResult] = {}
        self.candidates: dict[str, list[Candidate]] = {}
        self.attempts: dict[str, list[_Attempt]] = {}
        self.stand_ins: dict[str, StandIns] = {}  # per part, what a later part that builds on it is given

    def results(self) -> list[PartResult]:
        self.for_each(self.find_answer, AnswerPart | TextPart)
        self.for_each(self.find_answer, FigurePart)
        self.for_each(self.run_examples, FunctionPart)
        self.for_each(self.run_hidden_cases, FunctionPart)
        self.for_each(self.run_authors_checks, FunctionPart)
        self.session.discard_child()  # it has seen hidden cases, so nothing more from it may be shown
        self.for_each(self.judge, object)
        return [self.done[key.part.name] for key in self.keys]

    def for_each(self, step: Callable[[PartKey], PartResult | None], kind: Any) -> None:
        """Take each open part of a kind one step on. A step that gives a result closes the part."""
        for key in self.keys:
            if isinstance(key.part, kind) and key.part.name not in self.done:
                try:
                    result = step(key)
                except Exception as error:
                    result = verdict.fault(key, _why(error))
                if result:
                    self.done[key.part.name] = result

    def absent(self, key: PartKey, has_stub: bool) -> PartResult:
        cause = self.top_level.why_absent(key.part.name, isinstance(key.part, FunctionPart), has_stub)
        return verdict.without_value(key, cause)

    def forbidden(self, key: PartKey, definition: Definition) -> PartResult | None:
        found = key.forbid and find_forbidden(self.code, definition, key.forbid)
        if not found:
            return None
        note = say("This exercise must be done without `{name}`.", name=found[0].lstrip("."))
        return verdict.result(key, "wrong", 0, mistake="forbidden", notes=[note], place=found[1])

    def find_answer(self, key: PartKey) -> PartResult | None:
        name = key.part.name
        typed = [answer for answer in self.work.answers if answer.name == name] or [
            answer
            for answer in self.work.answers
            if answer.name.casefold() == name.casefold() and answer.name not in self.code.program.wanted
        ]
        found = [Candidate(answer.value, answer.place, answer.text) for answer in typed]
        for definition in self.definitions[name]:
            if self.top_level.is_stub(definition):
                found.append(Candidate(None, self.top_level.place_of(definition)))
                continue
            is_figure = isinstance(key.part, FigurePart)
            call, size = (
                (Call(f"__figure__({name})"), FIGURE_BYTES) if is_figure else (Call(name), key.expected_bytes)
            )
            (outcome,) = self.session.run(
                [call], {name: definition.module}, Allowance(key.seconds, key.memory_mb), size
            )
            place = self.top_level.place_in(outcome.failure) or self.top_level.place_of(definition)
            if trouble := trouble_of(outcome):
                return verdict.without_value(key, Cause(status_of(trouble), [explain(trouble)], place))
            if result := isinstance(key.part, AnswerPart) and self.forbidden(key, definition):
                return result
            found.append(Candidate(outcome.value or b"" if is_figure else outcome.value, place))
        self.candidates[name] = [candidate for candidate in found if not is_blank(candidate.value, key)]
        return None if self.candidates[name] else self.absent(key, has_stub=bool(found))

    def run_examples(self, key: PartKey) -> PartResult | None:
        name = key.part.name
        definitions = [definition for definition in self.definitions[name] if definition.is_callable]
        if not definitions:
            if all(map(self.top_level.is_stub, self.definitions[name])):
                return self.absent(key, has_stub=bool(self.definitions[name]))
            note = say("`{name}` must be a function, but this line gives the name another value.", name=name)
            return verdict.result(
                key, "error", 0, notes=[note], place=self.top_level.place_of(self.definitions[name][0])
            )
        self.attempts[name] = [
            _Attempt(key, definition, self.homes(definition)) for definition in definitions
        ]
        for attempt in self.attempts[name]:
            if result := self.forbidden(key, attempt.definition):
                return result
            attempt.outcomes += self.run(attempt, key.examples, attempt.allowance)
        return None

    def homes(self, definition: Definition) -> dict[str, int]:
        """A case that calls several parts takes each from this definition's file, if it is there."""
        return {
            name: definition.module if any(d.module == definition.module for d in found) else found[0].module
            for name, found in self.definitions.items()
            if found
        }

    def run(self, attempt: _Attempt, cases: list[Case], allowance: Allowance) -> list[Outcome]:
        assert isinstance(attempt.key.part, FunctionPart)
        size = max(attempt.key.expected_bytes, *(len(case.expected) for case in cases), 0)
        calls = [case.call for case in cases]
        return self.session.run(calls, attempt.homes, allowance, size, attempt.key.part.keep_arguments)

    def run_hidden_cases(self, key: PartKey) -> None:
        for attempt in self.attempts[key.part.name]:
            if not attempt.was_stopped:
                attempt.outcomes += self.run(attempt, key.hidden, attempt.allowance)

    def run_authors_checks(self, key: PartKey) -> None:
        for attempt in self.attempts[key.part.name] if key.checks else []:

            def ask(call: Call, attempt: _Attempt = attempt) -> Outcome:
                return self.session.run([call], attempt.homes, attempt.allowance, 2**20, keep_objects=True)[0]

            assert key.checks
            attempt.checks = (
                CheckOutcome("error") if attempt.was_stopped else self.run_checks(key.checks, ask)
            )

    def judge(self, key: PartKey) -> PartResult:
        part = key.part
        if isinstance(part, TextPart):
            return judge_text(key, self.candidates[part.name])
        if isinstance(part, FigurePart):
            return judge_figure(key, self.candidates[part.name])
        if isinstance(part, CodePart):
            return self.code_to_mark(key, part.function)
        assert isinstance(part, FunctionPart | AnswerPart)
        if faulty := [name for name in part.builds_on if self.done[name].status == "fault"]:
            return verdict.fault(key, f"It builds on `{faulty[0]}`, which is in fault.")
        given = {name: v for earlier in part.builds_on for name, v in self.stand_ins.get(earlier, {}).items()}
        if isinstance(part, FunctionPart):
            result = self.judge_function(key, given)
            own = key.oracle.mistakes.get(result.mistake) if key.oracle else None
        else:
            result, own = judge_typed(key, self.candidates[part.name], given, self.examples_only)
        self.stand_ins[part.name] = (given if result.mistake == "followed" else {}) | (
            {} if own is None else {part.name: own}
        )
        return result

    def judge_function(self, key: PartKey, stand_ins: StandIns) -> PartResult:
        attempts = self.attempts[key.part.name]
        results = []
        for attempt in attempts:
            is_stub = self.top_level.is_stub(attempt.definition)
            search = (lambda _: None) if is_stub else functools.partial(self.find_counterexample, attempt)
            result = FunctionJudge(key, attempt.outcomes, self.top_level).verdict(
                attempt.checks, stand_ins, search
            )
            if is_stub and (result.status != "correct" or result.notes or not key.cases):
                return self.absent(key, has_stub=True)
            results.append(result)
        if len({(result.status == "correct", result.score) for result in results}) > 1:
            return verdict.conflict(
                key, [self.top_level.place_of(attempt.definition).file for attempt in attempts]
            )
        if self.examples_only and results[0].status == "correct" and not results[0].notes:
            assert isinstance(key.part, FunctionPart)
            note = say("The examples pass.")
            if not key.examples or (key.part.accept and not key.oracle):
                note = say(
                    "It is defined, and no example fails with an error. Its results are judged in grading."
                )
            return replace(results[0], notes=[note])
        return results[0]

    def find_counterexample(
        self, attempt: _Attempt, passes: Callable[[Case, Outcome], bool]
    ) -> tuple[Case, Outcome] | None:
        fresh = iter(attempt.key.oracle.fresh_cases)
        allowance = Allowance(attempt.key.seconds, attempt.key.memory_mb)
        for size in FRESH_BATCHES:
            cases = list(itertools.islice(fresh, size))
            for case, outcome in zip(cases, self.run(attempt, cases, allowance), strict=False):
                if outcome.stop:  # the time may have gone to the cases before it
                    return None
                if not passes(case, outcome):
                    return case, outcome
        return None

    def code_to_mark(self, key: PartKey, function: str) -> PartResult:
        status = self.done[function].status
        steps = [(definition.module, definition.step) for definition in self.definitions[function]]
        steps += [step for step in self.top_level.troubles if function in self.code.line(step).binds]
        if status == "missing" or not steps:
            return verdict.result(
                key, "missing", 0, notes=[say("`{name}` has no answer yet.", name=function)]
            )
        return waiting(key, answer=Shown(text=self.code.with_helpers(steps)))

    def missing_libraries(self) -> list[str]:
        attempts = [attempt for attempts in self.attempts.values() for attempt in attempts]
        shown = [outcome for attempt in attempts for outcome in attempt.outcomes[: len(attempt.key.examples)]]
        return self.top_level.missing_libraries([outcome.failure for outcome in shown if outcome.failure])
