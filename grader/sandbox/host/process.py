"""A child as its parent sees it: a channel, a clock and a way to end it."""

import contextlib
import sys
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Literal, Protocol

import msgspec
import psutil

from grader.sandbox.wire import protocol
from grader.sandbox.wire.limits import MAX_THREADS
from grader.sandbox.wire.protocol import HEADER, Ready, Reply, SandboxError, Setup
from grader.sandbox.wire.values import MAX_BYTES

TICK = 0.05  # seconds between looks at a child that says nothing
STARTUP_SECONDS = 300  # a first import of matplotlib builds its font cache

Stop = Literal["timeout", "waiting", "memory", "crash", "files", "large"]


class Stopped(Exception):
    """The child cannot go on."""

    def __init__(self, why: Stop) -> None:
        self.why = why


class Process(ABC):
    confinement = ""
    steps_done = 0  # of the shared start
    niceness = 0  # by how much it gives way to other processes

    def __init__(self) -> None:
        self.received = bytearray()
        self.handle: psutil.Process | None = None
        self.cpu = 0.0

    @abstractmethod
    def send(self, frame: bytearray) -> None:
        """Never blocks: a child may refuse to read."""

    @abstractmethod
    def read(self) -> bytes | None:
        """What arrives within a tick: None for nothing, empty at the end."""

    @abstractmethod
    def close(self) -> None: ...

    def await_ready(self) -> None:
        """No student code has run yet, so whatever goes wrong here is our fault."""
        try:
            for _ in range(int(STARTUP_SECONDS / TICK)):
                if isinstance(ready := self.receive(MAX_BYTES), Ready):
                    if ready.problem:
                        raise SandboxError(ready.problem)
                    self.handle, self.confinement = psutil.Process(ready.pid), ready.confinement
                    self.steps_done = ready.steps_done
                    if self.niceness and sys.platform != "win32":
                        self.handle.nice(min(19, self.handle.nice() + self.niceness))
                    return
        except (Stopped, psutil.Error) as error:
            raise SandboxError("the process for student code ended as it started") from error
        raise SandboxError("the process for student code did not start in time")

    def receive(self, limit: int) -> Reply | None:
        """The next reply, or None if it has not all come within a tick."""
        deadline = time.monotonic() + TICK
        while (reply := self.take_reply(limit)) is None and time.monotonic() < deadline:
            data = self.read()
            if data == b"":
                raise Stopped("crash")
            self.received += data or b""
        return reply

    def take_reply(self, limit: int) -> Reply | None:
        if len(self.received) < HEADER.size:
            return None
        size = HEADER.unpack_from(self.received)[0]
        if size > limit:
            raise Stopped("large" if size <= 3 * MAX_BYTES else "crash")
        end = HEADER.size + size
        if len(self.received) < end:
            return None
        try:
            with memoryview(self.received) as view:
                reply: Reply = protocol.replies.decode(view[HEADER.size : end])
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise Stopped("crash") from error
        del self.received[:end]
        return reply

    def cpu_seconds(self) -> float:
        assert self.handle
        with contextlib.suppress(OSError, psutil.Error):
            if sys.platform == "linux":  # as clock_getcpuclockid makes it; finer and quicker than /proc
                self.cpu = time.clock_gettime(~self.handle.pid << 3 | 2)
            else:
                self.cpu = sum(self.handle.cpu_times()[:2])
        return self.cpu

    def is_waiting(self, cpu_since_last_look: float) -> bool:
        """Asleep, as opposed to kept from the processor by a busy machine. Only Linux tells them apart."""
        assert self.handle
        if cpu_since_last_look > TICK / 10:
            return False
        try:
            return sys.platform != "linux" or self.handle.status() != psutil.STATUS_RUNNING
        except psutil.Error:
            return True

    def is_too_big(self, memory_mb: int) -> bool:
        assert self.handle
        try:
            return self.handle.num_threads() > MAX_THREADS
        except psutil.Error:
            return False

    def kill(self) -> None:
        if self.handle:
            with contextlib.suppress(psutil.Error):
                self.handle.kill()
        self.close()


class Sandbox(Protocol):
    """Starts children. Worker processes and threads may share one."""

    root: Path  # holds the scratch folders
    can_share: bool  # data files and shared starts, among its children

    def start(self, setup: Setup) -> Process: ...

    def close(self) -> None: ...


class Yielding:
    """Follows `Sandbox`, with children that get about a quarter of a core for which another process waits.

    With less they would hold their worker for so long that others had to wait for that instead.
    """

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox, self.root, self.can_share = sandbox, sandbox.root, sandbox.can_share

    def start(self, setup: Setup) -> Process:
        process = self._sandbox.start(setup)
        process.niceness = 5
        return process

    def close(self) -> None:
        self._sandbox.close()
