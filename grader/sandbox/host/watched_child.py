"""One child and its scratch folder, with the clocks and limits that are kept from outside."""

import contextlib
import errno
import os
import re

from msgspec.structs import replace

from grader.common.large_files import LargeFile
from grader.sandbox.host.budget import Budget
from grader.sandbox.host.process import TICK, Sandbox, Stopped
from grader.sandbox.host.program import Program
from grader.sandbox.host.starts import stages_of
from grader.sandbox.scratch import has_room, holds_more_than, make_scratch, remove_tree
from grader.sandbox.wire.limits import MAX_WRITTEN_BYTES, MAX_WRITTEN_FILES
from grader.sandbox.wire.protocol import MAX_TEXT, Failure, Ran, Reply, Request, SandboxError, Setup, framed

REPLY_BYTES = 256 * 2**10  # of a reply that carries no large value
_ADDRESS = re.compile(r"(?<= at )0x[0-9a-fA-F]{6,}")
# numpy, SQLite and torch report a full disk as one of these, without the system's error number.
_MAY_MEAN_A_FULL_DISK = {"OSError", "DatabaseError", "RuntimeError"}


class WatchedChild:
    def __init__(self, sandbox: Sandbox, program: Program) -> None:
        self.program = program
        try:
            stages = stages_of(program, sandbox.root) if sandbox.can_share else []
            self.scratch = make_scratch(sandbox.root, program.files, program.read_only, sandbox.can_share)
        except OSError as error:
            raise SandboxError(f"no scratch folder could be made: {error}") from error
        large = [name for name, content in program.files.items() if isinstance(content, LargeFile)]
        linked = {name for name in large if os.path.islink(self.scratch / name)}
        self.own_bytes = sum(len(content) for name, content in program.files.items() if name not in linked)
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(remove_tree, self.scratch)
            self.process = sandbox.start(
                Setup(str(self.scratch), program.libraries, program.memory_mb, stages, bool(linked))
            )
            on_failure.callback(self.process.kill)
            self.process.await_ready()
            on_failure.pop_all()
        self.has_run_calls = False
        self.defining_modules: dict[str, int] | None = None  # the last that were sent, which it still has
        self.cpu_seen = 0.0
        self.room_seen = 0  # bytes that we have found free on the disk since the last request

    def end(self) -> None:
        self.process.kill()
        remove_tree(self.scratch)

    def send(self, request: Request) -> None:
        self.cpu_seen, self.room_seen = self.process.cpu_seconds(), 0
        self.process.send(framed(request))

    def next_reply(self, budget: Budget, limit: int = REPLY_BYTES) -> Reply:
        """Raises `Stopped` when the child passes a limit first."""
        while True:
            reply = self.process.receive(limit)
            if isinstance(reply, Ran):  # these come in bursts, and the caller reads the clock once a burst
                return reply
            used = self.charge(budget)
            if reply is not None:
                return reply
            budget.wall += TICK  # counted in ticks, so that a suspended grader costs nobody anything
            if self.process.is_waiting(used):
                budget.waited += TICK
            budget.check()
            self.check_files()
            if self.process.is_too_big(budget.memory_mb):
                raise Stopped("memory")

    def charge(self, budget: Budget) -> float:
        """Charge the processor time since the last look, and return it."""
        used = self.process.cpu_seconds() - self.cpu_seen
        self.cpu_seen += used
        budget.cpu += used
        return used

    def check_files(self) -> None:
        count = sum(name.count("/") + 1 for name in self.program.files)
        if holds_more_than(self.scratch, MAX_WRITTEN_BYTES + self.own_bytes, MAX_WRITTEN_FILES + count):
            raise Stopped("files")

    def checked(self, failure: Failure) -> Failure:
        """The failure with its texts cut to size. Raises `SandboxError` where a full disk may be its cause."""
        if failure.errno in (errno.ENOSPC, errno.EDQUOT):
            self.require_room(MAX_WRITTEN_BYTES)
        elif not _MAY_MEAN_A_FULL_DISK.isdisjoint(failure.kinds):
            self.require_room(2**16)
        return replace(
            failure,
            kinds=[kind[:80] for kind in failure.kinds[:20]],
            message=self.scrubbed(failure.message),
            name=failure.name[:200],
            owner=failure.owner[:200],
        )

    def require_room(self, size: int) -> None:
        """The child's word is not trusted: a disk is full only if we cannot write to it either."""
        root = self.scratch.parent
        if size > self.room_seen and not has_room(root, size):
            raise SandboxError(
                f"The disk of {root.parent} is full. Free some space there, or set TMPDIR to a "
                "folder on another disk, and grade again."
            )
        self.room_seen = max(size, self.room_seen)

    def scrubbed(self, text: str) -> str:
        """Without what differs from run to run, so that the same work reads the same."""
        return _ADDRESS.sub("0x…", text[: MAX_TEXT + 1].replace(str(self.scratch), "."))
