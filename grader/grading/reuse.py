"""A part keeps its result while nothing that it depends on has changed.

A result records a fingerprint of the course's side. The student's side is compared only once there is a second
grading, so a first one costs nothing more.
"""

import contextlib
import hashlib
from collections.abc import Collection, Iterator
from typing import Any

from msgspec.structs import replace

from grader.code.influences import is_plain
from grader.course.key import PartKey
from grader.course.model import JudgedPart
from grader.grading.changes import Changes
from grader.grading.student import Prepared, StudentCode, prepare_work, run_top_level
from grader.results import PartResult, StudentResult
from grader.sandbox.host.process import Sandbox
from grader.submission.model import Submission
from grader.submission.read import read

Kept = dict[str, PartResult]

_FAILURES_TO_KEEP = ("wrong", "error", "timeout")  # not "memory": any other statement may have held it


class Reuse:
    def __init__(self, submission: Submission, prepared: Prepared) -> None:
        self._submission, self._prepared = submission, prepared
        self._keys = {key.part.name: key for exercise in prepared.exercises for key in exercise.parts}
        self._is_on = bool(prepared.takes_shortcuts and submission.course_version)
        program, keys = prepared.code.program, self._keys.values()
        variants = [
            (one.id, key.link.variant) for one in prepared.exercises for key in one.parts[:1] if key.link
        ]
        self._of_course = _digest(
            submission.course_version, variants, program.wanted, program.statement_seconds, program.memory_mb
        )
        self._of_typed_answers = _digest(
            [key.fingerprint for key in keys if self._is_on and not key.part.is_callable]
        )
        self._earlier: list[tuple[StudentResult, list[PartResult], Changes]] = []
        for work, result in submission.earlier if self._is_on else []:
            if parts := [part for part in result.parts if self._is_for_this_course(part, result)]:
                old = prepare_work(read(work), prepared.exercises) if work else prepared
                self._earlier.append((result, parts, Changes(old, prepared, list(keys))))

    def _fingerprint(self, part: PartResult) -> str:
        key = self._keys[part.part]
        # A counterexample is chosen so that it gives no typed answer away, and the author's code may read one.
        shows_a_case = key.part.is_callable and part.status != "correct"
        is_judged_by_code = isinstance(key.part, JudgedPart) and (key.part.accept or key.part.own_files())
        typed = self._of_typed_answers if shows_a_case or is_judged_by_code else ""
        return _digest(self._of_course, key.fingerprint, typed)

    def _is_for_this_course(self, part: PartResult, result: StudentResult) -> bool:
        return part.part in self._keys and result.fingerprints.get(part.part) == self._fingerprint(part)

    @contextlib.contextmanager
    def run_top_level(self, sandbox: Sandbox) -> Iterator[tuple[StudentCode, Kept]]:
        """With the results that stand. The statements that only those need are left out, if none had an error."""
        kept = self._kept(after_errors=False)
        if shorter := self._without_work_for(kept):
            with run_top_level(shorter, sandbox) as student:
                is_right = all(part.status == "correct" for part in kept.values())
                if not _had_errors(student) or (is_right and self._kept_despite_errors(student) == kept):
                    yield student, kept
                    return
        with run_top_level(self._prepared, sandbox) as student:
            yield student, self._kept_despite_errors(student) if _had_errors(student) else kept

    def _without_work_for(self, kept: Kept) -> Prepared | None:
        had_errors = any(result.has_top_level_errors for result, _, _ in self._earlier)
        if not kept or had_errors or is_plain(self._prepared.code):
            return None
        shorter = prepare_work(self._prepared.work, self._prepared.exercises, True, without=kept)
        return shorter if shorter.code.program.unneeded != self._prepared.code.program.unneeded else None

    def _kept_despite_errors(self, student: StudentCode) -> Kept:
        if _ran_out(student) or not self._earlier:
            return {}
        affected = [name for name in self._keys if _may_owe_to_an_error(name, student)]
        return self._kept(after_errors=True, must_be_right=affected)

    def _kept(self, after_errors: bool, must_be_right: Collection[str] = ()) -> Kept:
        kept: Kept = {}
        disturbers: dict[str, set[str]] = {}
        for result, parts, changes in self._earlier:
            usable = [part for part in parts if part.status == "correct" or part.part not in must_be_right]
            had_errors = after_errors or result.has_top_level_errors
            kept = self._unchanged(result, usable, changes, had_errors) | kept
            disturbers |= {
                name: changes.disturbers(name) | disturbers.get(name, set()) for name in self._keys
            }
        return self._not_needed_by_others(kept, disturbers) if kept else {}

    def _not_needed_by_others(self, unchanged: Kept, disturbers: dict[str, set[str]]) -> Kept:
        """A part that is graded again must meet what it would meet in a whole run."""
        kept = dict(unchanged)
        graded_again = [name for name in self._keys if name not in kept]
        while graded_again:
            name = graded_again.pop()
            bases = [
                one for one in _builds_on(self._keys[name]) if one in kept and self._stands_in(kept[one])
            ]
            for other in kept.keys() & {*bases, *disturbers[name]}:
                del kept[other]
                graded_again.append(other)
        return kept

    def _unchanged(
        self, result: StudentResult, parts: list[PartResult], changes: Changes, after_errors: bool
    ) -> Kept:
        found: Kept = {}
        needs: dict[str, set[str]] = {}
        for part in parts:
            key = self._keys[part.part]
            takes_a_hint = key.part.is_callable and part.status != "correct"
            if takes_a_hint and self._submission.wants_hints and not result.has_hints:
                continue
            if carried := changes.carried_over(key, part, after_errors):
                found[part.part] = carried if self._submission.wants_hints else _without_hint(carried)
                needs[part.part] = {*_builds_on(key), *changes.disturbers(part.part)}
                if takes_a_hint:  # its feedback tells of the parts that it calls
                    needs[part.part] |= {
                        *key.other_parts_called(),
                        *(changes.names_behind(key) & self._keys.keys()),
                    }
        while changed := [name for name in found if not needs[name] <= found.keys()]:
            found = {name: part for name, part in found.items() if name not in changed}
        return found

    def _stands_in(self, part: PartResult) -> bool:
        """Whether a later part may be worked out from this answer, which its result does not hold."""
        own = self._keys[part.part].part
        declared = [mistake.id for mistake in getattr(own, "mistakes", ())]
        return not own.is_callable or part.mistake in ("followed", *declared)

    def recorded(self, result: StudentResult, student: StudentCode) -> StudentResult:
        """With what a later grading must know of this one."""
        if not self._is_on or _ran_out(student):
            return result
        lacks_a_name = any("NameError" in failure.kinds for failure in student.failures)

        def may_be_kept(part: PartResult) -> bool:
            key = self._keys[part.part]
            if part.status == "correct":
                return bool(key.part.own_script) or key.reads() is not None
            if part.status not in _FAILURES_TO_KEEP or key.reads() is None:
                return False
            if result.flags or result.missing_libraries:
                return False
            names_a_cause = lacks_a_name and part.trial and part.trial.error
            return not (names_a_cause or _may_owe_to_an_error(part.part, student))

        return replace(
            result,
            fingerprints={part.part: self._fingerprint(part) for part in result.parts if may_be_kept(part)},
            has_hints=self._submission.wants_hints,
            has_top_level_errors=_had_errors(student),
        )


def _had_errors(student: StudentCode) -> bool:
    return bool(student.top_level.troubles) or not student.top_level.loading.was_in_order


def _ran_out(student: StudentCode) -> bool:
    """The top level as a whole did, so what a part came to depends on all of it."""
    return bool(student.top_level.loading.stop or student.top_level.loading.not_run)


def _may_owe_to_an_error(name: str, student: StudentCode) -> bool:
    """The feedback on such a part tells of another statement."""
    top_level = student.top_level
    return name in top_level.failed_to_bind or any(
        map(top_level.skipped_before, student.definitions.get(name, []))
    )


def _without_hint(part: PartResult) -> PartResult:
    staff = part.staff and replace(part.staff, repair=None)
    return replace(part, suspect=None, nudge=None, fix="", staff=staff)


def _builds_on(key: PartKey[Any]) -> list[str]:
    return key.part.builds_on if isinstance(key.part, JudgedPart) else []


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]
