"""On the server, hints are found after the verdict is stored, with a core that no verdict needs.

The search runs the work again. Work that ran out of time would hold that core for as long once more, so it has a
lane of its own, and waits until nothing else is being graded.
"""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import close_old_connections
from msgspec.structs import replace

from grader.execution.live_course import LiveCourse
from grader.execution.task import Task, task_for, with_earlier_results
from grader.execution.workers import grade_alone
from grader.gradebook import rows
from grader.gradebook.attempts import attempts_of, store_results
from grader.gradebook.database import let_go, writing
from grader.gradebook.records import Attempt
from grader.gradebook.work import submissions_of
from grader.results import PartResult, StudentResult

_PAUSE_SECONDS = 0.1
_log = logging.getLogger(__name__)


class HintQueue:
    def __init__(self, live: LiveCourse, may_start: Callable[[bool], bool]) -> None:
        """`may_start` is told whether the work is slow."""
        self._live, self._may_start = live, may_start
        self._lanes = {
            is_slow: ThreadPoolExecutor(1, initializer=rows.enter, initargs=(rows.course_id(),))
            for is_slow in (False, True)
        }
        self.pending: dict[int, threading.Event] = {}  # by attempt; each is set once its hints are stored

    def expect(self, attempt: Attempt) -> None:
        """Call it before the result is stored, so that a page which shows the verdict knows that hints follow."""
        self.pending.setdefault(attempt.id, threading.Event())

    def add(self, assignment: str, task: Task, *, is_slow: bool) -> None:
        attempt = task.attempt

        def find() -> None:
            try:
                while not self._may_start(is_slow):
                    time.sleep(_PAUSE_SECONDS)
                close_old_connections()
                edition = self._live.edition  # the workers of the one that graded it may have ended since
                if task_for(edition.assignments[assignment], attempt).graded_with != task.graded_with:
                    return  # the assignment has changed, so the hints would not fit the verdict
                (submission,) = submissions_of([attempt])
                submission = with_earlier_results(assignment, attempt, task.as_graded(submission))
                let_go()
                hinted = grade_alone(
                    edition.workers, edition.keys[assignment], replace(submission, wants_hints=True)
                )
                _store(assignment, task, hinted)
            except Exception as error:  # the verdict stands without them
                _log.info("An attempt got no hints: %r", error)
            finally:
                let_go()
                self.pending.pop(attempt.id, threading.Event()).set()

        self._lanes[is_slow].submit(find)

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.shutdown(wait=False, cancel_futures=True)


def _store(assignment: str, task: Task, second: StudentResult) -> None:
    """Only the hints are taken from the second run, and only if no regrade has replaced the first since."""
    student = task.attempt.student
    with writing():
        for stored in attempts_of(assignment, [student], results=True).get(student, []):
            is_current = stored.id == task.attempt.id and stored.graded_with in (task.graded_with, "")
            if is_current and (first := stored.result) and first.awaits_hints:
                parts = [_with_hint(*both) for both in zip(first.parts, second.parts, strict=True)]
                agrees = [one.status for one in first.parts] == [one.status for one in second.parts]
                hinted = replace(
                    first, parts=parts, awaits_hints=False, has_hints=agrees and second.has_hints
                )
                store_results([(stored, hinted, task.graded_with)])


def _with_hint(part: PartResult, hinted: PartResult) -> PartResult:
    if not (hinted.staff and hinted.staff.repair):
        return part
    return replace(part, suspect=hinted.suspect, nudge=hinted.nudge, staff=hinted.staff)
