"""From one submission and its key to a result: observe, then score and explain each part."""

import functools
import traceback
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.course.key import AssignmentKey, PartKey
from grader.course.model import JudgedPart
from grader.course.problems import AuthorError, InvalidCourse
from grader.grading.explain import Inquiry, explain
from grader.grading.flags import answers_another_draw, flags_for
from grader.grading.reuse import Reuse
from grader.grading.stamp import UNSTAMPED, choose_variants, stamps_in
from grader.grading.student import Prepared, StudentCode, prepare_work
from grader.grading.verdict import Feedback, NoAnswer, Verdict, fault, part_result
from grader.results import Notice, PartResult, StudentResult
from grader.sandbox.host.process import Sandbox
from grader.sandbox.wire.protocol import SandboxError
from grader.submission.model import Submission
from grader.submission.read import read

ResultOf = Callable[[str], PartResult]
"""Scores and explains the part of that name. Asked again, it gives the same result at no cost."""


class Plan(Struct, frozen=True):
    """All that is known of a submission before any of its code runs."""

    variants: dict[str, int]
    flags: list[str]
    prepared: Prepared


def plan_for(submission: Submission, key: AssignmentKey) -> Plan | StudentResult:
    """A result, of faults, where the submission cannot be graded."""
    lost = [id for id in submission.exercises or () if id not in key.pool_sizes]
    key = key.only(submission.exercises)
    if lost:
        why = (
            f"The student drew {lost[0]}, which has left the assignment. List it under its pool's `retired`."
        )
        return all_faults(submission.id, key, why)
    try:
        work = read(submission)
        variants, flags = choose_variants(submission, work, key)
        exercises = [key.exercise(id, variants.get(id)) for id in key.pool_sizes]
        return Plan(variants, flags, prepare_work(work, exercises, _takes_shortcuts(submission, key)))
    except Exception as error:
        return all_faults(submission.id, key, _why(error))


def _takes_shortcuts(submission: Submission, key: AssignmentKey) -> bool:
    """A check runs everything, to tell the student of every error."""
    return submission.takes_shortcuts and not key.examples_only


def grade(
    submission: Submission,
    key: AssignmentKey,
    sandbox: Sandbox,
    run_items: Callable[[ResultOf], None],
    plan: Plan | StudentResult | None = None,
) -> StudentResult:
    """`run_items` is pytest's turn: each of its items asks for one part. Nothing that fails here raises."""
    plan = plan or plan_for(submission, key)
    if isinstance(plan, StudentResult):
        return plan
    whole, key = key, key.only(submission.exercises)
    work, variants, flags = plan.prepared.work, plan.variants, list(plan.flags)
    try:
        keys = [part for exercise in plan.prepared.exercises for part in exercise.parts]
        is_unstamped = bool(variants) and not stamps_in(work)
        reuse = Reuse(submission, plan.prepared)
        with reuse.run_top_level(sandbox) as (student, kept):
            to_grade = [part for part in keys if part.part.name not in kept]
            observed = _observe(to_grade, student)
            if is_unstamped and key.examples_only:  # a check has no other way to know whose work it is
                observed |= {
                    k.part.name: NoAnswer("missing", [UNSTAMPED], None)
                    for k in keys
                    if k.exercise in variants
                }
            failures_in_public = list(student.failures)
            observed = _observe_hidden(to_grade, student, observed)
            failures = list(student.failures)
            scorecard = _Scorecard(keys, observed, student, kept)
            result_of = scorecard.hinted if submission.wants_hints else scorecard.result
            run_items(result_of)
            parts = [result_of(part.part.name) for part in keys]
        flags += answers_another_draw(work, whole, parts)
        notices = student.top_level.notices()
        if is_unstamped and not key.examples_only:
            notices.append(Notice(message=UNSTAMPED))
        looked_at = [part for part in parts if student.top_level.troubles or part.part not in kept]
        result = StudentResult(
            id=submission.id,
            parts=parts,
            notices=notices,
            variants=variants,
            missing_libraries=student.top_level.missing_libraries(failures_in_public),
            flags=[*flags, *flags_for(student.top_level, looked_at, failures), *scorecard.flags],
        )
        return reuse.recorded(result, student)
    except Exception as error:
        return all_faults(submission.id, key, _why(error))


def all_faults(id: str, key: AssignmentKey, why: str) -> StudentResult:
    verdict = fault(why)
    return StudentResult(id=id, parts=[part_result(part, verdict, verdict.feedback) for part in key.parts])


def _why(error: Exception) -> str:
    is_explained = isinstance(error, AuthorError | InvalidCourse | SandboxError)
    return str(error) if is_explained else "".join(traceback.format_exception(error))


def _observe(keys: list[PartKey[Any]], student: StudentCode) -> dict[str, object]:
    """Order keeps hidden cases hidden: all that a student may be shown runs before the first one is sent."""
    in_turn = sorted(keys, key=lambda key: key.TURN)
    return {key.part.name: _or_exception(key.observe, student) for key in in_turn}


def _observe_hidden(
    keys: list[PartKey[Any]], student: StudentCode, observed: dict[str, object]
) -> dict[str, object]:
    complete = dict(observed)
    for key in keys:
        if not isinstance(so_far := observed[key.part.name], Exception):
            complete[key.part.name] = _or_exception(key.observe_hidden, student, so_far)
    student.start_afresh()  # this child has seen hidden cases, so nothing more from it may be shown
    return complete


def _or_exception(step: Callable[..., object], *args: object) -> object:
    """What stops one part must not stop the others."""
    try:
        return step(*args)
    except Exception as error:
        return error.with_traceback(None) if isinstance(error, NoAnswer) else error


def _verdict_in(kept: PartResult, is_early: bool) -> Verdict:
    """As much of it as the other parts ask for."""
    result = kept.on_examples if is_early else kept
    return Verdict(result.status, None, Feedback(mistake=result.mistake)) if result else Verdict("correct", 1)


class _Scorecard:
    """Parts may be asked for in any order: one that builds on another has that scored first."""

    def __init__(
        self,
        keys: list[PartKey[Any]],
        observed: dict[str, object],
        student: StudentCode,
        kept: dict[str, PartResult],
    ) -> None:
        self._keys, self._observed, self._student = {key.part.name: key for key in keys}, observed, student
        self._verdicts: dict[tuple[str, bool], Verdict] = {
            (name, is_early): _verdict_in(result, is_early)
            for name, result in kept.items()
            for is_early in (False, True)
        }
        self._results = dict(kept)
        self._feedback: dict[str, Feedback] = {}
        self._hinted: dict[str, PartResult] = {}
        self.flags: list[str] = []

    def result(self, name: str) -> PartResult:
        if name not in self._results:
            result = self._explained(name, is_early=False)
            # While results are held back, a student sees what `grader check` would find wrong.
            if result.status not in ("correct", "manual"):
                is_the_same = self._keys[name].is_public or isinstance(self._observed[name], Exception)
                early = result if is_the_same else self._explained(name, is_early=True)
                if early.status not in ("correct", "manual"):
                    result = replace(result, on_examples=replace(early, staff=None))
            self._results[name] = result
        return self._results[name]

    def hinted(self, name: str) -> PartResult:
        """Hints come when all else is settled, since edited code may leave anything behind in the child."""
        if not self._hinted:
            for result in list(map(self.result, self._keys)):
                self._hinted[result.part] = self._with_hint(result)
        return self._hinted[name]

    def _with_hint(self, result: PartResult) -> PartResult:
        key, verdict = self._keys[result.part], self._verdict(result.part, is_early=False)
        if key.is_public or result.status == "correct" or result.part not in self._feedback:
            return result
        inquiry = Inquiry(key, self._keys, self._student, functools.partial(self._verdict, is_early=False))
        inquiry.earlier_results = self._hinted
        feedback = key.hint(verdict, self._feedback[result.part], inquiry)
        self.flags += inquiry.flags
        return replace(part_result(key, verdict, feedback), on_examples=result.on_examples)

    def _key(self, name: str, is_early: bool) -> PartKey[Any]:
        return self._keys[name].without_hidden if is_early else self._keys[name]

    def _explained(self, name: str, is_early: bool) -> PartResult:
        key, verdict = self._key(name, is_early), self._verdict(name, is_early)
        if isinstance(self._observed[name], Exception):
            return part_result(key, verdict, verdict.feedback)
        inquiry = Inquiry(key, self._keys, self._student, functools.partial(self._verdict, is_early=is_early))
        feedback = explain(verdict, inquiry)
        if not is_early:
            self._feedback[name] = feedback
        self.flags += [flag for flag in inquiry.flags if flag not in self.flags]
        return part_result(key, verdict, feedback)

    def _verdict(self, name: str, is_early: bool) -> Verdict:
        if (name, is_early) not in self._verdicts:
            verdict = self._observed[name]
            if not isinstance(verdict, Exception):
                verdict = _or_exception(self._score, name, is_early)
            if isinstance(verdict, Exception):
                verdict = verdict.verdict if isinstance(verdict, NoAnswer) else fault(_why(verdict))
            assert isinstance(verdict, Verdict)
            self._verdicts[name, is_early] = verdict
        return self._verdicts[name, is_early]

    def _score(self, name: str, is_early: bool) -> Verdict:
        key, earlier = self._key(name, is_early), functools.partial(self._verdict, is_early=is_early)
        for other in key.part.builds_on if isinstance(key.part, JudgedPart) else []:
            if earlier(other).status == "fault":
                return fault(f"It builds on `{other}`, which is in fault.")
        return key.score(self._observed[name], earlier)
