"""Worker processes on this machine. Each runs one pytest session for as long as it lives."""

import contextlib
import functools
import gc
import multiprocessing
import os
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.context import BaseContext
from typing import Any

from grader.course.key import AssignmentKey
from grader.execution.workers import WorkerDied, usable_cores
from grader.grading.tryout import Tried, Tryout, try_out
from grader.results import StudentResult
from grader.sandbox.host.process import Sandbox
from grader.submission.model import Submission


class LocalWorkers:
    """Follows `Workers`. A worker that dies takes only its own batch along, and is replaced."""

    def __init__(
        self, keys: dict[str, AssignmentKey], sandbox: Sandbox, count: int | None, *, on_demand: bool = False
    ) -> None:
        """`on_demand` is for a server of many courses, most of which are idle at any moment."""
        self.count = count or usable_cores()
        self._start = functools.partial(_Worker, keys, sandbox, on_demand)
        self._is_closed = False
        # They start now, before the caller has threads or a database that a fork would inherit.
        self._all = {} if on_demand else {index: self._start() for index in range(self.count)}
        self._idle: queue.LifoQueue[int] = queue.LifoQueue()  # the last one used has the warmest caches
        for index in range(self.count):
            self._idle.put(index)
        self._idle_since: dict[int, float] = {}
        self._taking = threading.Lock()
        self._waiters = ThreadPoolExecutor(self.count)

    def submit(self, assignment: str, submissions: list[Submission]) -> Future[list[StudentResult]]:
        return self._waiters.submit(self._grade, assignment, submissions)

    def try_out(self, assignment: str, tryout: Tryout) -> Future[Tried]:
        return self._waiters.submit(self._grade, assignment, tryout)

    def _grade(self, assignment: str, job: list[Submission] | Tryout) -> Any:
        index = self._idle.get()
        with self._taking:
            self._idle_since.pop(index, None)
        try:
            if self._is_closed:
                raise CancelledError
            if index not in self._all or not self._all[index].process.is_alive():
                self._all[index] = self._start()
            return self._all[index].grade(assignment, job)
        except WorkerDied:
            if self._is_closed:  # it was ended on purpose, and the work is not to blame
                raise CancelledError from None
            raise
        finally:
            with self._taking:
                self._idle_since[index] = time.monotonic()
            self._idle.put(index)

    def end_idle(self, seconds: float) -> None:
        """Those that have had no work for so long, but for the one that had it last. They start again when needed."""
        with self._taking:
            for index, since in list(self._idle_since.items())[:-1]:
                if time.monotonic() - since > seconds and index in self._all:
                    self._all.pop(index).end()

    def close(self) -> None:
        """Ends them at once: after Ctrl-C nobody wants to wait for a batch."""
        self._is_closed = True
        for worker in list(self._all.values()):
            worker.process.kill()
        self._waiters.shutdown(cancel_futures=True)
        for worker in list(self._all.values()):
            worker.end()


class _Worker:
    def __init__(self, keys: dict[str, AssignmentKey], sandbox: Sandbox, on_demand: bool) -> None:
        context = _context(on_demand)
        self.line, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs, keys, sandbox))  # type: ignore[attr-defined]
        self.process.start()
        theirs.close()

    def grade(self, assignment: str, job: list[Submission] | Tryout) -> list[StudentResult] | Tried:
        try:
            self.line.send((assignment, job))
            reply: list[StudentResult] | Tried | str = self.line.recv()
        except (EOFError, OSError):
            self.end()
            raise WorkerDied from None
        if isinstance(reply, str):
            raise RuntimeError(f"Grading failed in a worker:\n{reply}")
        return reply

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.line.close()


def _context(on_demand: bool) -> BaseContext:
    if sys.platform != "linux":
        return multiprocessing.get_context("spawn")
    if not on_demand and threading.active_count() == 1:
        return multiprocessing.get_context("fork")
    # Threads cannot be forked safely, so it comes from a process that has none, and has imported all that it needs.
    multiprocessing.set_forkserver_preload(["grader.cli", __name__, "grader.grading.pytest_layer.session"])
    return multiprocessing.get_context("forkserver")


def _work(line: Connection, keys: dict[str, AssignmentKey], sandbox: Sandbox) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.freeze()
    from grader.grading.pytest_layer.session import in_session  # here, while the parent opens the gradebook

    def serve(grade_batch: Callable[[list[Submission], AssignmentKey], list[StudentResult]]) -> None:
        with contextlib.suppress(EOFError):
            while True:
                assignment, job = line.recv()
                try:
                    key = keys[assignment]
                    line.send(
                        try_out(job, key, sandbox) if isinstance(job, Tryout) else grade_batch(job, key)
                    )
                except Exception:
                    line.send(traceback.format_exc())

    in_session(sandbox, serve)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
