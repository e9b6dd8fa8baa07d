"""The fork server: a fresh interpreter that has loaded numpy, has never seen a course, and forks each child.

Servers form a tree. A request that needs pandas is passed to a branch that was forked to load pandas, so each
library is imported once per run, and a child holds only the libraries that its submission asks for.
Last comes a branch for each stage of the shared start, if the submission has one.
"""

import contextlib
import functools
import gc
import itertools
import os
import signal
import socket
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import msgspec
from msgspec.structs import replace

from grader.sandbox import libraries
from grader.sandbox.child import stand_ins
from grader.sandbox.child.confinement import Confinement
from grader.sandbox.child.main_loop import Child, enter, prepare_interpreter
from grader.sandbox.child.rehearsal import rehearse
from grader.sandbox.child.resources import (
    Memory,
    allow_usual_recursion,
    limit_files,
    limit_writing,
    resident_bytes,
)
from grader.sandbox.child.shared_start import Begun
from grader.sandbox.scratch import remove_tree
from grader.sandbox.wire.protocol import STAGE_SUFFIX, Ready, Setup, Stage, framed

MAX_STARTS = 64
MAX_START_BYTES = 2**30  # that the starts of one server hold between them
_LINGERING_SECONDS = 60  # for which a child may still need the folder of a start that has ended
_STEP_DONE, _ALL_DONE = b"+", b"."
_CHANNEL, _BELL = 3, 4
_setups = msgspec.msgpack.Decoder(Setup)


def main(control_descriptor: int, confined: bool, readable: list[str]) -> NoReturn:
    """Stay as the keeper: however the grader ends, the server sees its socket close, and we clear up."""
    scratch_root = Path.cwd()
    server = _fork(lambda: _start(socket.socket(fileno=control_descriptor), confined, readable))
    os.close(control_descriptor)
    os.waitid(os.P_PID, server, os.WEXITED | os.WNOWAIT)  # not reaped, so that its id still names the group
    with contextlib.suppress(ProcessLookupError):
        os.killpg(server, signal.SIGKILL)
    os.waitpid(server, 0)
    remove_tree(scratch_root)
    os._exit(0)


def _fork(work: Callable[[], object]) -> int:
    pid = os.fork()
    if pid == 0:
        try:
            work()
        finally:
            os._exit(0)
    return pid


def _close(descriptors: list[int]) -> None:
    for descriptor in descriptors:
        os.close(descriptor)


def _close_all_but(kept: list[int]) -> None:
    for last, next_kept in itertools.pairwise([_BELL, *kept, 2**16]):
        os.closerange(last + 1, next_kept)


def _size_of(start: str) -> int:
    """Nothing while it is still at work."""
    try:
        return int(Path(f"{start}.size").read_text())
    except (OSError, ValueError):
        return 0


def _start(control: socket.socket, confined: bool, readable: list[str]) -> None:
    os.setpgid(0, 0)
    server = Server(control)
    try:
        server.confinement = Confinement(readable) if confined else None
        libraries.preload_numpy()
        stand_ins.install()
        prepare_interpreter()
        rehearse()
    except Exception as error:
        server.problem = str(error)
    server.serve()


class Server:
    def __init__(self, control: socket.socket) -> None:
        self.control = control
        self.confinement: Confinement | None = None
        self.problem = ""
        self.begun: Begun | None = None
        self.may_begin = True
        self.branches: dict[str, socket.socket] = {}

    def serve(self) -> None:
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps
        gc.freeze()  # a collection in a child would copy every page
        if not self.begun:  # what a shared start holds counts against each child's limit
            self.memory = Memory()
        while True:
            message, descriptors, _, _ = socket.recv_fds(self.control, 8192, 2)
            if not descriptors:
                return
            try:
                self.answer(_setups.decode(message), descriptors)
            except OSError as error:  # out of processes or memory
                with contextlib.suppress(OSError):
                    os.write(descriptors[0], framed(Ready(0, "", str(error))))
            _close(descriptors)

    def answer(self, setup: Setup, descriptors: list[int]) -> None:
        """The descriptors are the child's channel and its bell."""
        prepare: Callable[[str], None]
        if setup.libraries:
            name, prepare = setup.libraries[0], self.load_library
            rest = replace(setup, libraries=setup.libraries[1:])
        elif setup.stages and self.may_begin and self.confinement and self.confinement.version:
            name, prepare = setup.stages[0], functools.partial(self.begin, setup.memory_mb)
            rest = replace(setup, stages=setup.stages[1:])
            self.make_room_for(name)
        else:
            _fork(lambda: self.be_child(setup, *descriptors))
            return
        if name not in self.branches:
            self.branches[name], theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
            _fork(lambda: self.be_branch(prepare, name, theirs, descriptors))
            theirs.close()
        socket.send_fds(self.branches[name], [msgspec.msgpack.encode(rest)], descriptors)

    def make_room_for(self, start: str) -> None:
        """Each start holds its tables in memory, so the one that was used longest ago gives way."""
        if start in self.branches:
            self.branches[start] = self.branches.pop(start)
            return
        starts = [name for name in self.branches if os.path.isabs(name)]
        while len(starts) >= MAX_STARTS or (starts[1:] and sum(map(_size_of, starts)) > MAX_START_BYTES):
            self.branches.pop(starts.pop(0)).close()

    def be_branch(
        self, prepare: Callable[[str], None], name: str, control: socket.socket, descriptors: list[int]
    ) -> None:
        _close(descriptors)
        for inherited in (self.control, *self.branches.values()):
            inherited.close()
        self.control, self.branches = control, {}
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # matplotlib waits for fc-list
        prepare(name)
        self.serve()

    def load_library(self, library: str) -> None:
        try:
            libraries.preload(library)
        except Exception as error:
            self.problem = f"{library} is installed but cannot be imported: {error!r}"

    def begin(self, memory_mb: int, template: str) -> None:
        """A fork does the work, and serves. If a step fails, another fork does the steps before it.

        If that fails too, this process serves children that do the stage by themselves.
        """
        stage = msgspec.msgpack.decode(Path(template + STAGE_SUFFIX).read_bytes(), type=Stage)
        while True:
            # Not `mkdtemp`: random numbers repeat here, so every fork would try the same few names.
            folder = f"{os.path.dirname(template)}/begun-{os.getpid()}-{time.monotonic_ns()}"
            os.mkdir(folder, 0o700)
            reading, writing = os.pipe()
            pid = _fork(functools.partial(self.be_start, stage, template, folder, memory_mb, writing))
            os.close(writing)
            with open(reading, "rb") as pipe:
                progress = pipe.read()
            os.waitpid(pid, 0)
            if progress.endswith(_ALL_DONE):
                _fork(functools.partial(self.clear_away, folder))
                break
            remove_tree(Path(folder))
            if not 0 < len(progress) < len(stage.steps):
                break
            stage = replace(stage, steps=stage.steps[: len(progress)])
        self.may_begin = False

    def clear_away(self, folder: str) -> None:
        self.control.close()
        time.sleep(_LINGERING_SECONDS)
        remove_tree(Path(folder))

    def be_start(self, stage: Stage, template: str, folder: str, memory_mb: int, progress: int) -> None:
        assert self.confinement
        size = resident_bytes()
        enter(folder)
        for name in stage.files:
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            os.link(f"{template}/{name}", name, follow_symlinks=False)
        if self.begun:
            self.begun.move_to(folder)
        else:
            self.confinement.apply_to_start(folder)
            limit_writing()
            self.memory.allow(memory_mb)
            self.begun = Begun()
        while os.open(os.devnull, os.O_RDONLY) < _BELL:
            pass  # a file that the work leaves open must not have the number of a child's channel
        self.begun.run(stage, lambda: os.write(progress, _STEP_DONE))
        Path(f"{template}.size").write_text(str(resident_bytes() - size))
        os.write(progress, _ALL_DONE)
        os.close(progress)
        self.serve()

    def be_child(self, setup: Setup, channel: int, bell: int) -> None:
        os.dup2(channel, _CHANNEL)  # the kernel gave the bell the higher number, so this does not close it
        os.dup2(bell, _BELL)
        problem = self.problem
        try:
            enter(setup.scratch)
            kept = self.begun.kept_descriptors() if self.begun else []
            _close_all_but(kept)
            if self.begun:
                self.begun.move_to(setup.scratch)
            limit_files()
            allow_usual_recursion()
            self.memory.allow(setup.memory_mb)
            if self.confinement:
                starts = self.begun.folders[:-1] if self.begun else []
                self.confinement.apply(setup.scratch, setup.has_links, starts)
                _close_all_but(kept)
        except Exception as error:
            problem = f"the child could not be confined: {error}"
        child = Child(open(_CHANNEL, "rb"), _CHANNEL, self.memory, _BELL, self.begun)  # noqa: SIM115
        steps_done = self.begun.steps_done if self.begun else 0
        child.send(Ready(os.getpid(), self.confinement.name if self.confinement else "", problem, steps_done))
        if not problem:
            child.serve()
