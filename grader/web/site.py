"""What one running server keeps in memory. Every request carries it."""

import functools
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from grader.jobs.background_regrade import BackgroundRegrade
from grader.jobs.grading_queue import GradingQueue
from grader.jobs.live_course import Edition, LiveCourse
from grader.web.rate import RateLimit

Value = TypeVar("Value")

SITE = "grader.site"  # its key in the WSGI environment
THREADS = 24
PATIENCE_SECONDS = 1


class Site:
    def __init__(self, live: LiveCourse, url: str) -> None:
        self.live, self.url = live, url
        self.queue = GradingQueue(live)
        self.regrades: dict[str, BackgroundRegrade] = {}  # by assignment, the latest
        # A whole campus may share one address, so a browser that has signed in before is counted on its own.
        self.sign_ins_by_browser = RateLimit(10, seconds=300)
        self.sign_ins_by_both = RateLimit(10, seconds=300)
        self.sign_ins_by_account = RateLimit(50, seconds=300)
        self.sign_ins_by_address = RateLimit(500, seconds=300)
        self.hand_ins = RateLimit(20, seconds=60)
        self.saves = RateLimit(60, seconds=60)  # Enter saves, and must not use up the last minute's hand-in
        self.stored_megabytes = RateLimit(500, seconds=3600)
        self.downloads = RateLimit(30, seconds=60)
        self._waiters = threading.Semaphore(THREADS // 2)

    def kept(self, edition: Edition, key: Hashable, make: Callable[[], Value]) -> Value:
        """Made once for each edition of the course, on the main thread: `make` may run the author's code."""
        store = _store_of(edition)
        if key not in store:
            self.live.on_main_thread(lambda: key in store or store.setdefault(key, make()))
        value: Value = store[key]
        return value

    def wait_briefly(self, done: threading.Event) -> None:
        """Saves the browser from asking again, but never takes the threads that arriving work needs."""
        if self._waiters.acquire(blocking=False):
            done.wait(PATIENCE_SECONDS)
            self._waiters.release()


@functools.lru_cache(maxsize=2)
def _store_of(edition: Edition) -> dict[Hashable, Any]:
    return {}
