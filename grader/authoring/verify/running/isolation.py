"""Runs work in a forked process, so that code which hangs, crashes or eats memory costs only one item.

The code is the author's own, slightly changed. This guards against accidents, and is no sandbox.
"""

import contextlib
import gc
import multiprocessing
import os
import resource
import signal
import tempfile
import traceback
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from grader.common.large_files import Content
from grader.sandbox.child.resources import Memory
from grader.sandbox.scratch import make_scratch
from grader.sandbox.wire.limits import MAX_WRITTEN_BYTES

Item = TypeVar("Item")
Result = TypeVar("Result")

MIN_MEMORY_MB = 256


def isolated(
    work: Callable[[Item], Result], items: Sequence[Item], data: dict[str, Content], memory_mb: int
) -> list[Result | None]:
    """A result per item, or None where it ended the process. It runs in a scratch folder that holds `data`."""
    results: list[Result | None] = []
    while len(results) < len(items):
        with tempfile.TemporaryDirectory(prefix="grader-verify-", ignore_cleanup_errors=True) as folder:
            receiver, sender = multiprocessing.Pipe(duplex=False)
            if not (child := os.fork()):
                try:
                    receiver.close()
                    _enter(make_scratch(Path(folder), data), memory_mb)
                    _serve(work, items[len(results) :], sender)
                finally:
                    os._exit(0)
            sender.close()
            try:
                while len(results) < len(items):
                    result, error = receiver.recv()
                    if error:
                        raise RuntimeError(error)
                    results.append(result)
            except EOFError:
                results.append(None)
            finally:
                receiver.close()
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
    return results


def _enter(scratch: Path, memory_mb: int) -> None:
    os.chdir(scratch)
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # the limit that we were started with is lower still
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_WRITTEN_BYTES, MAX_WRITTEN_BYTES))
    with contextlib.suppress(ValueError):
        Memory().allow(max(memory_mb, MIN_MEMORY_MB))
    gc.freeze()  # or a collection of all that the parent had would be charged to some short run


def _serve(work: Callable[[Item], Any], items: Sequence[Item], sender: Connection) -> None:
    for item in items:
        try:
            sender.send((work(item), None))
        except Exception:
            sender.send((None, traceback.format_exc()))
