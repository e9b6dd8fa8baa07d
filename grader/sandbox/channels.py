"""The two kinds of child: forked, over a socket; and freshly started, over pipes."""

import contextlib
import queue
import select
import socket
import subprocess
import threading
from pathlib import Path

import msgspec
import psutil

from grader.sandbox import interpreter
from grader.sandbox.process import TICK, Process
from grader.sandbox.protocol import SandboxError, Setup

_CHUNK = 2**18


class ForkedProcess(Process):
    def __init__(self, control: socket.socket, setup: Setup) -> None:
        super().__init__()
        self.channel, theirs = socket.socketpair()
        self.channel.setblocking(False)
        self.unsent = memoryview(b"")
        self.events = select.poll()
        self.events.register(self.channel, select.POLLIN)
        with theirs:
            try:
                socket.send_fds(control, [msgspec.msgpack.encode(setup)], [theirs.fileno()])
            except OSError as error:
                self.close()
                raise SandboxError(f"the fork server is gone: {error}") from error

    def send(self, frame: bytearray) -> None:
        self.unsent = memoryview(frame)
        self.flush()

    def flush(self) -> None:
        try:
            self.unsent = self.unsent[self.channel.send(self.unsent) :]
        except BlockingIOError:
            pass
        except OSError:  # it has ended, which the next read finds
            self.unsent = memoryview(b"")
        self.events.modify(self.channel, select.POLLIN | (select.POLLOUT if self.unsent else 0))

    def read(self) -> bytes | None:
        if not self.events.poll(TICK * 1000):
            return None
        if self.unsent:
            self.flush()
        try:
            return self.channel.recv(_CHUNK)
        except BlockingIOError:
            return None
        except OSError:
            return b""

    def close(self) -> None:
        self.channel.close()


class SpawnedProcess(Process):
    """Threads work the pipes, because Windows cannot poll one."""

    def __init__(self, command: list[str], scratch: Path) -> None:
        super().__init__()
        try:
            self.popen = subprocess.Popen(
                command,
                env=interpreter.environment(scratch),
                cwd=scratch,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                bufsize=0,
            )
        except OSError as error:
            raise SandboxError(f"{command[0]} could not be started: {error}") from error
        self.chunks: queue.Queue[bytes] = queue.Queue(maxsize=16)
        self.frames: queue.SimpleQueue[bytearray] = queue.SimpleQueue()
        self.closed = False
        self.baseline = 0
        for work in (self.keep_reading, self.keep_writing):
            threading.Thread(target=work, daemon=True).start()

    def keep_reading(self) -> None:
        assert self.popen.stdout
        with self.popen.stdout as pipe:
            while not self.closed and (chunk := pipe.read(_CHUNK)):
                self.chunks.put(chunk)
        if not self.closed:
            self.chunks.put(b"")

    def keep_writing(self) -> None:
        assert self.popen.stdin
        with contextlib.suppress(OSError), self.popen.stdin as pipe:
            while unsent := memoryview(self.frames.get()):
                while unsent:
                    unsent = unsent[pipe.write(unsent) :]

    def send(self, frame: bytearray) -> None:
        self.frames.put(frame)

    def read(self) -> bytes | None:
        try:
            return self.chunks.get(timeout=TICK)
        except queue.Empty:
            return None

    def await_ready(self) -> None:
        super().await_ready()
        self.baseline = self.resident_bytes()

    def resident_bytes(self) -> int:
        assert self.handle
        try:
            return self.handle.memory_info().rss
        except psutil.Error:
            return 0

    def is_too_big(self, memory_mb: int) -> bool:
        """macOS and Windows enforce no memory limit for us."""
        return self.resident_bytes() - self.baseline > memory_mb * 2**20 or super().is_too_big(memory_mb)

    def close(self) -> None:
        self.closed = True
        self.popen.kill()
        self.popen.wait()
        self.frames.put(bytearray())
        with contextlib.suppress(queue.Empty):
            self.chunks.get_nowait()  # frees a reader that waits for room
