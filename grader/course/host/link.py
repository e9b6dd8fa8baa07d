"""Starts reference hosts, and calls functions in them.

One fresh interpreter forks a host for each course that is loaded. A host forks again for each process that asks it
something, so that workers do not wait for each other, and code that crashes takes only its own fork along.
Both ends are trusted, so they speak in pickles.
"""

import atexit
import functools
import importlib
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from multiprocessing.connection import Connection
from typing import Any, Protocol, TypeVar

from grader.course.problems import AuthorError
from grader.sandbox.host.interpreter import HASH_SEED, ONE_THREAD

Result = TypeVar("Result")
Callback = Callable[[Any], Any]

_START = (
    "import sys; sys.path[:] = sys.argv[2:]; import grader.course.host.server as s; s.main(int(sys.argv[1]))"
)
_QUICK_SECONDS = 0.002  # an answer that comes so soon is not kept waiting by an import
is_inside_host = False


class Host(Protocol):
    def call(self, function: Callable[..., Result], *args: Any, callback: Callback | None = None) -> Result:
        """`function(state, *args)`, run in the host. A `callback` runs here, and is its last argument."""

    def finish_loading(self) -> None:
        """What the calls so far have made is kept for all who call later."""


def start_host(make_state: Callable[..., Any], *args: Any, import_meanwhile: Iterable[str] = ()) -> Host:
    """`import_meanwhile` names modules that the caller needs next. They load while it waits for the host."""
    if is_inside_host or not hasattr(os, "fork"):
        return _HostInThisProcess(make_state(*args))
    return _HostProcess(make_state, args, import_meanwhile)


def warm_up() -> None:
    """Returns at once. The interpreter then loads numpy while the caller loads it too."""
    if not is_inside_host and hasattr(os, "fork"):
        _interpreter()


class LateHost:
    """Starts at the first call, which most commands that grade nothing never make."""

    def __init__(self, make_state: Callable[..., Any], *args: Any) -> None:
        self._start = functools.cache(lambda: start_host(make_state, *args))

    def call(self, function: Callable[..., Result], *args: Any, callback: Callback | None = None) -> Result:
        return self._start().call(function, *args, callback=callback)

    def finish_loading(self) -> None:
        pass


class _HostInThisProcess:
    def __init__(self, state: Any) -> None:
        self._state = state

    def call(self, function: Callable[..., Result], *args: Any, callback: Callback | None = None) -> Result:
        return function(self._state, *args, callback) if callback else function(self._state, *args)

    def finish_loading(self) -> None:
        pass


class _HostProcess:
    """It ends once nobody holds this object any more."""

    def __init__(
        self, make_state: Callable[..., Any], args: tuple[Any, ...], to_import: Iterable[str]
    ) -> None:
        self._to_import = list(to_import)
        ours, theirs = socket.socketpair()
        self._control = Connection(ours.detach())
        with theirs:
            try:
                line = _fork(_interpreter(), theirs.fileno())
            except OSError:  # somebody has killed the interpreter
                _interpreter.cache_clear()
                line = _fork(_interpreter(), theirs.fileno())
        line.send((make_state, args, os.getcwd(), dict(os.environ), sys.path))
        self._lines = {os.getpid(): line}  # a forked worker must not talk on its parent's line
        self._lock = threading.RLock()

    def __getstate__(self) -> Connection:
        return self._control

    def __setstate__(self, control: Connection) -> None:
        self._control, self._lines, self._lock, self._to_import = control, {}, threading.RLock(), []

    def call(self, function: Callable[..., Result], *args: Any, callback: Callback | None = None) -> Result:
        with self._lock:
            line = self._lines.pop(os.getpid(), None)  # it is put back only after a whole exchange
            try:
                line = line or _fork(self._control)
                line.send((function, args, callback is not None))
                while self._to_import and not line.poll(_QUICK_SECONDS):
                    importlib.import_module(self._to_import.pop(0))
                kind, content = line.recv()
                while callback and kind == "callback":
                    line.send(callback(content))
                    kind, content = line.recv()
            except (EOFError, ConnectionError):
                raise HostEnded(
                    "The course's own code ended its process, or would not stop. "
                    "Look for a call of `os._exit`, a crash, an endless loop or a huge array."
                ) from None
            self._lines[os.getpid()] = line
        if kind == "raised":
            raise content
        result: Result = content
        return result

    def finish_loading(self) -> None:
        if line := self._lines.pop(os.getpid(), None):
            line.send(None)


class HostEnded(AuthorError):
    pass


@functools.cache
def _interpreter() -> Connection:
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-c", _START, str(theirs.fileno()), *sys.path],
            env={**os.environ, **ONE_THREAD, **HASH_SEED},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
            start_new_session=True,  # it ends with us, and not before: Ctrl-C would turn into faults
        )
    atexit.register(_end, process, os.getpid())
    return Connection(ours.detach())


def _end(interpreter: subprocess.Popen[bytes], owner: int) -> None:
    """With all its hosts. If we are killed instead, it does the same by itself."""
    if os.getpid() == owner and interpreter.poll() is None:
        os.killpg(interpreter.pid, signal.SIGKILL)
        interpreter.wait()


def _fork(control: Connection, *more_descriptors: int) -> Connection:
    """A line to a new fork of the process at the other end of `control`."""
    ours, theirs = socket.socketpair()
    with ours, theirs, socket.socket(fileno=os.dup(control.fileno())) as sender:
        socket.send_fds(sender, [b"."], [theirs.fileno(), *more_descriptors])
        return Connection(ours.detach())
