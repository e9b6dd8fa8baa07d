"""The child's main loop: load a submission, then run calls on it until the parent has had enough."""

import _thread
import builtins
import gc
import linecache
import marshal
import os
import site
import sys
import tempfile
import warnings
from time import process_time
from types import ModuleType
from typing import BinaryIO

import numpy as np

from grader.sandbox.calls import run_call
from grader.sandbox.child.data_files import find_by_base_name
from grader.sandbox.child.failures import describe
from grader.sandbox.child.figures import Gallery
from grader.sandbox.child.loader import Loader
from grader.sandbox.child.pair.serving import ParentLine, serve_pair
from grader.sandbox.child.printed import Printed
from grader.sandbox.child.resources import Memory
from grader.sandbox.child.shared_start import Begun
from grader.sandbox.child.trying import try_versions
from grader.sandbox.child.typed_calls import evaluate
from grader.sandbox.entropy import seed
from grader.sandbox.programs import run_program
from grader.sandbox.wire import protocol
from grader.sandbox.wire.protocol import (
    HEADER,
    Frame,
    Given,
    Load,
    Paired,
    Ran,
    Request,
    Run,
    RunVersions,
    Started,
    StepId,
    VersionsRan,
)
from grader.sandbox.wire.values import Kept, pack_result

_ROOM = 2**16  # bytes that surely fit in a socket
_FRAME_COST = 2**10  # what the kernel adds to each write


def read_request(incoming: BinaryIO) -> Request | None:
    header = incoming.read(HEADER.size)
    if len(header) < HEADER.size:
        return None
    request: Request = protocol.requests.decode(incoming.read(HEADER.unpack(header)[0]))
    return request


def prepare_interpreter() -> None:
    """Make this process what students' code expects of a script or a notebook."""
    gc.freeze()
    gc.enable()
    site.setquit()
    vars(builtins)["display"] = print
    sys.argv[:] = ["work.py"]
    warnings.simplefilter("ignore")


def enter(scratch: str) -> None:
    os.chdir(scratch)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = scratch


class Child:
    """Each reply is written at once, so that none is lost in a crash. But waking the parent for each would cost
    more than most cases do, so where there is a `bell` the parent sleeps until it rings, or until its next tick.
    """

    def __init__(
        self,
        incoming: BinaryIO,
        writing: int,
        memory: Memory,
        bell: int | None = None,
        begun: Begun | None = None,
    ) -> None:
        self.incoming, self.writing, self.memory, self.bell = incoming, writing, memory, bell
        self.begun = begun
        self.unannounced = 0
        self.printed = begun.printed if begun else Printed()
        self.kept: Kept = {}
        self.gallery = begun.gallery if begun else Gallery()
        # Cases see the given code as it was handed out, whatever the student has bound to its names.
        self.case_names = vars(sys.modules.setdefault("given", ModuleType("given")))
        self.case_names.update(__evaluate__=evaluate, __open_figures__=self.gallery.pictures)
        self.case_names.update(np=np, __figures__=self.gallery, __program__=run_program)

    def send(self, message: Frame, is_last: bool = True) -> None:
        frame = memoryview(protocol.framed(message))
        self.unannounced += len(frame) + _FRAME_COST
        if self.unannounced > _ROOM:  # first, since the write may have to wait for the parent
            self.ring()
        while frame:
            frame = frame[os.write(self.writing, frame) :]
        if is_last:
            self.ring()

    def ring(self) -> None:
        self.unannounced = 0
        if self.bell is not None:
            os.write(self.bell, b"!")

    def serve(self) -> None:
        while request := read_request(self.incoming):
            if isinstance(request, Load):
                self.load(request)
            elif isinstance(request, Paired):
                serve_pair(ParentLine(self.send, lambda: read_request(self.incoming)), request, self.begun)
            elif isinstance(request, Run):
                self.run(request)
            elif isinstance(request, RunVersions):
                self.try_versions(request)

    def load(self, request: Load) -> None:
        shared = request.shared[: self.begun.steps_done] if self.begun else []
        if not self.begun:
            seed()
            self.gallery.open()
        self.printed.start()
        for name, text in request.sources.items():
            for path in (name, os.path.abspath(name.rpartition("/")[2])):  # a class is found by `__file__`
                linecache.cache[path] = (len(text), None, [f"{line}\n" for line in text.split("\n")], path)
        if request.files:
            find_by_base_name(request.files)
        if any(name.endswith(".py") for name in request.files):  # the author's helper modules
            sys.path.append(os.getcwd())
        if self.begun:
            self.begun.resume()
            self.begun.stand_for(request.modules[0], shared)
        if request.given:
            try:
                for code in [] if self.begun else request.given.for_cases:
                    exec(marshal.loads(code), self.case_names)
            except Exception as error:
                return self.send(Given(describe(error, ())))
            self.send(Given(None), is_last=False)

        def announce(step: StepId) -> None:
            self.send(Started(step), is_last=False)
            if not shared or step > (0, shared[-1]):  # else it has waited, and its cell is past
                self.gallery.note_step(step, request.modules)

        self.loader = Loader(
            request,
            self.case_names,
            announce,
            self.printed,
            self.begun.module if self.begun else None,
            shared,
        )
        self.case_names["__printed_by__"] = self.loader.output.get
        loaded = self.loader.load()
        self.gallery.finish_loading()
        self.threads = _thread._count()
        return self.send(loaded)

    def names_for(self, request: Run | RunVersions) -> dict[str, object]:
        names, bound = self.case_names, self.loader.bound
        names.update({key[0]: bound[key][0] for key in request.defining_modules.items() if key in bound})
        return names

    def try_versions(self, request: RunVersions) -> None:
        self.memory.allow(request.memory_mb)
        self.printed.start()
        module = vars(self.loader.modules[request.trying.module])
        self.send(VersionsRan(try_versions(request.trying, module, self.names_for(request), request.seeds)))

    def run(self, request: Run) -> None:
        self.memory.allow(request.memory_mb)
        started, names = process_time(), self.names_for(request)
        for number, (code, data) in enumerate(request.calls, 1):
            self.printed.start()
            value, arguments, failure = b"", b"", None
            try:
                result, left = run_call(marshal.loads(code), data, names, self.kept, request.seeds)
                value = pack_result(result, self.kept if request.keep_objects else None, request.keep_objects)
                arguments = pack_result(left) if request.report_arguments else b""
            except BaseException as error:
                failure = describe(error, self.loader.cells)
            result = left = None  # type: ignore[assignment]  # so that the next call has the memory
            has_threads = _thread._count() > self.threads
            ran = Ran(value, failure, self.printed.text(), arguments, has_threads, process_time() - started)
            self.send(ran, is_last=number == len(request.calls))
