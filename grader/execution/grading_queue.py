"""Grades attempts as they arrive, so that nobody waits for somebody else's endless loop.

The gradebook is the queue that lasts: an attempt without a result is still to be graded. This only sets the order.
A student has one attempt running at a time. One that has run for a while stops counting against the cores, and a
spare worker takes the next. Students whose last attempt was slow share a narrow lane.
"""

import logging
import math
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from django.db import close_old_connections
from msgspec import Struct

from grader.execution.hinting import HintQueue
from grader.execution.live_course import Edition, LiveCourse
from grader.execution.local import LocalWorkers
from grader.execution.task import hint_tasks, task_for, with_earlier_results
from grader.execution.workers import Workers, grade_alone
from grader.gradebook import database, rows
from grader.gradebook.attempts import store_results, ungraded
from grader.gradebook.records import Attempt
from grader.gradebook.work import submissions_of

SPARE_WORKERS = 14
BRISK_SECONDS = 0.25  # nearly all work is graded by then
SLOW_SECONDS = 3
QUIET_SECONDS = 1  # with nothing to grade for so long, a rush is taken to be over
RETRY_SECONDS = 5
_MOST_AT_ONCE = 512
_log = logging.getLogger(__name__)


class _Job(Struct, kw_only=True):
    assignment: str
    attempt: Attempt
    done: threading.Event
    not_before: float = 0


class GradingQueue:
    def __init__(self, live: LiveCourse) -> None:
        self._live = live
        self._changed = threading.Condition()
        self._jobs: dict[int, _Job] = {}  # by attempt, waiting or running
        self._waiting: dict[str, deque[_Job]] = {}  # by student, in the order of their turns
        self._running: dict[str, float] = {}  # by student, since when
        self._slow: set[str] = set()
        self._last_graded = -math.inf
        self._graders = ThreadPoolExecutor(
            _MOST_AT_ONCE, initializer=rows.enter, initargs=(rows.course_id(),)
        )
        self._is_closed = False
        self.hints = HintQueue(live, self._has_room_for_hints)
        self.problem = ""  # why the last attempt to grade failed

    def __len__(self) -> int:
        return len(self._jobs)

    @property
    def has_backlog(self) -> bool:
        return bool(self._waiting)

    def start(self) -> None:
        """Takes up whatever an earlier run left ungraded, or without hints."""
        for assignment, grades in self._live.edition.assignments.items():
            for attempt in ungraded(assignment):
                self.add(assignment, attempt)
            for task in hint_tasks(grades):
                self.hints.expect(task.attempt)
                self.hints.add(assignment, task, is_slow=True)  # it may be: its results are not read here
        threading.Thread(target=self._dispatch, daemon=True).start()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self.hints.close()
            self._changed.notify()

    def add(self, assignment: str, attempt: Attempt) -> threading.Event:
        """The event is set once the result is stored. Adding an attempt twice does no harm."""
        with self._changed:
            if attempt.id not in self._jobs:
                job = _Job(assignment=assignment, attempt=attempt, done=threading.Event())
                self._jobs[attempt.id] = job
                self._waiting.setdefault(attempt.student, deque()).append(job)
                self._changed.notify()
            return self._jobs[attempt.id].done

    def _has_room_for_hints(self, is_slow: bool) -> bool:
        if self._is_closed:
            return True
        if is_slow:
            return not self._jobs and time.monotonic() - self._last_graded > QUIET_SECONDS
        return not self._waiting and len(self._running) < cores_of(self._live.edition.workers)

    def _dispatch(self) -> None:
        with self._changed:
            while not self._is_closed:
                if (student := self._next_student()) is None:
                    self._changed.wait(BRISK_SECONDS / 4 if self._waiting else None)
                    continue
                own = self._waiting.pop(student)
                self._running[student] = time.monotonic()
                self._graders.submit(self._run, own.popleft())
                if own:
                    self._waiting[student] = own  # behind everybody else

    def _next_student(self) -> str | None:
        now, workers = time.monotonic(), self._live.edition.workers
        cores = cores_of(workers)
        brisk = sum(now - since < BRISK_SECONDS for since in self._running.values())
        if brisk > cores or len(self._running) >= workers.count:
            return None
        has_slow_room = len(self._slow & self._running.keys()) < math.ceil(cores / 2)
        return next(
            (
                student
                for student, own in self._waiting.items()
                if student not in self._running
                and own[0].not_before <= now
                and (has_slow_room or student not in self._slow)
            ),
            None,
        )

    def _run(self, job: _Job) -> None:
        student, edition, start = job.attempt.student, self._live.edition, time.monotonic()
        is_done = is_slow = False
        try:
            close_old_connections()
            is_slow = self._grade(job, edition) or time.monotonic() - start > SLOW_SECONDS
            is_done, self.problem = True, ""
        except Exception as error:  # the attempt is stored, so it can wait until the cause is mended
            # A worker of an earlier edition of the course was ended on purpose.
            if not self._is_closed and self._live.edition.workers is edition.workers:
                if self.problem != (problem := str(error) or repr(error)):
                    _log.warning("Submissions are stored, but cannot be graded now: %s", problem)
                self.problem, job.not_before = problem, time.monotonic() + RETRY_SECONDS
        database.let_go()
        with self._changed:
            del self._running[student]
            self._last_graded = time.monotonic()
            (self._slow.add if is_slow else self._slow.discard)(student)
            if is_done:
                self._jobs.pop(job.attempt.id).done.set()
            else:
                self._waiting.setdefault(student, deque()).appendleft(job)
            self._changed.notify()

    def _grade(self, job: _Job, edition: Edition) -> bool:
        """Tells whether a part ran out of time."""
        if job.assignment not in edition.assignments:
            return False  # it was taken out of the course
        task = task_for(edition.assignments[job.assignment], job.attempt)
        (submission,) = submissions_of([job.attempt])
        submission = with_earlier_results(job.assignment, job.attempt, task.as_graded(submission))
        database.let_go()
        result = grade_alone(edition.workers, edition.keys[job.assignment], submission)
        result = result.before_hints()
        if result.awaits_hints:
            self.hints.expect(job.attempt)
        store_results([(job.attempt, result, task.graded_with)])
        has_timeout = any(part.status == "timeout" for part in result.parts)
        if result.awaits_hints:
            self.hints.add(job.assignment, task, is_slow=has_timeout)
        return has_timeout


def cores_of(workers: Workers) -> int:
    """How many are meant to be busy. The server's local ones include spares, to stand in for those that a loop holds."""
    return workers.count - SPARE_WORKERS if isinstance(workers, LocalWorkers) else workers.count
