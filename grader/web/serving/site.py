"""What a running server keeps in memory for one course."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from msgspec import Struct

from grader.execution.grading_queue import GradingQueue
from grader.execution.live_course import Edition, LiveCourse
from grader.execution.tryouts import Tryouts
from grader.gradebook import people, publishing, rows
from grader.gradebook.rubric import follow_course
from grader.jobs.class_run.background_regrade import BackgroundRegrade
from grader.lms.roster import Roster
from grader.web.serving.rate import RateLimit

Value = TypeVar("Value")

THREADS = 24
PATIENCE_SECONDS = 1
_MOST_PREVIEWS = 10


class PendingRoster(Struct):
    """One that is being previewed."""

    roster: Roster
    content: bytes | None  # None for the course's own
    again: bool  # whether unused links are replaced
    is_applied: bool = False


class Site:
    def __init__(self, name: str, live: LiveCourse) -> None:
        """Starts grading, with whatever an earlier run left."""
        self.name, self.live, self.course_id = name, live, rows.course_row(name)
        self.rosters: dict[str, PendingRoster] = {}  # by the batch of their links
        self._followed, self._following = 0, threading.Lock()
        self._making = threading.RLock()
        self._kept: WeakKeyDictionary[Edition, dict[Hashable, Any]] = WeakKeyDictionary()
        with rows.in_course(self.course_id):
            self.follow(live.edition)
            self.queue = GradingQueue(live)
            self.queue.start()
        self.tryouts = Tryouts(self.queue)
        # By assignment, person and whether it is a hint, what their browser was last told to wait for.
        self.awaited: dict[tuple[str, int, bool], list[threading.Event]] = {}
        self.regrades: dict[str, BackgroundRegrade] = {}  # by assignment, the latest
        self.room_codes = RateLimit(10, seconds=120)
        self.hand_ins = RateLimit(20, seconds=60)
        self.saves = RateLimit(120, seconds=60)  # these must not use up the last minute's hand-in
        self.runs = RateLimit(40, seconds=60)
        self.stored_megabytes = RateLimit(500, seconds=3600)
        self.downloads = RateLimit(30, seconds=60)
        self._waiters = threading.Semaphore(THREADS // 2)

    def close(self) -> None:
        self.queue.close()
        self.live.close()

    def follow(self, edition: Edition) -> None:
        """Brings what the gradebook copies from the course, its rubrics and its roster's ids, up to date."""
        if edition.number <= self._followed:
            return
        with self._following:
            if edition.number > self._followed:
                for grades in edition.assignments.values():
                    follow_course(grades, may_move_scores=not publishing.is_published(grades))
                people.learn_ids(edition.roster)
                self._followed = edition.number

    def hold_roster(self, batch: str, pending: PendingRoster) -> None:
        self.rosters = dict([*self.rosters.items(), (batch, pending)][-_MOST_PREVIEWS:])

    def kept(self, edition: Edition, key: Hashable, make: Callable[[], Value]) -> Value:
        """Made once for each edition of the course."""
        store = self._kept.setdefault(edition, {})
        if key not in store:
            with self._making:
                if key not in store:
                    store[key] = make()
        value: Value = store[key]
        return value

    def wait_briefly(self, done: threading.Event) -> None:
        """Saves the browser from asking again, but never takes the threads that arriving work needs."""
        if self._waiters.acquire(blocking=False):
            done.wait(PATIENCE_SECONDS)
            self._waiters.release()
