"""The child's main loop: load a submission, then run calls on it until the parent has had enough."""

import _thread
import builtins
import marshal
import os
import site
import sys
import tempfile
import warnings
from types import ModuleType

import numpy as np

from grader.sandbox import protocol
from grader.sandbox.calls import make_unseeded_generators_repeatable, run_call, seed
from grader.sandbox.data_files import find_by_base_name
from grader.sandbox.failures import describe
from grader.sandbox.figures import figure_as_png
from grader.sandbox.loader import Loader
from grader.sandbox.printed import Printed
from grader.sandbox.protocol import HEADER, Frame, Given, Load, Ran, Run, Started
from grader.sandbox.resources import Memory
from grader.sandbox.values import pack_result


def prepare_interpreter() -> None:
    """Make this process what students' code expects of a script or a notebook."""
    site.setquit()
    vars(builtins)["display"] = print
    sys.argv[:] = ["work.py"]
    warnings.simplefilter("ignore")
    make_unseeded_generators_repeatable()


def enter(scratch: str) -> None:
    os.chdir(scratch)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = scratch


class Child:
    def __init__(self, reading: int, writing: int, memory: Memory) -> None:
        self.incoming = open(reading, "rb", closefd=False)  # noqa: SIM115
        self.writing, self.memory = writing, memory
        self.printed = Printed()
        self.kept: list[object] = []
        # Cases see the given code as it was handed out, whatever the student has bound to its names.
        self.case_names = vars(sys.modules.setdefault("given", ModuleType("given")))
        self.case_names.update(np=np, __figure__=figure_as_png)

    def send(self, message: Frame) -> None:
        frame = memoryview(protocol.framed(message))
        while frame:
            frame = frame[os.write(self.writing, frame) :]

    def serve(self) -> None:
        while len(header := self.incoming.read(HEADER.size)) == HEADER.size:
            request = protocol.requests.decode(self.incoming.read(HEADER.unpack(header)[0]))
            if isinstance(request, Load):
                self.load(request)
            else:
                self.run(request)

    def load(self, request: Load) -> None:
        seed()
        self.printed.start()
        if request.files:
            find_by_base_name(request.files)
        if request.given:
            try:
                for code in request.given.for_cases:
                    exec(marshal.loads(code), self.case_names)
            except Exception as error:
                return self.send(Given(describe(error, ())))
            self.send(Given(None))
        self.loader = Loader(
            request, self.case_names, lambda step: self.send(Started(step)), self.printed.start
        )
        loaded = self.loader.load()
        self.threads = _thread._count()
        return self.send(loaded)

    def run(self, request: Run) -> None:
        self.memory.allow(request.memory_mb)
        bound = self.loader.bound
        names = self.case_names
        names.update({key[0]: bound[key][0] for key in request.homes.items() if key in bound})
        for code, data in request.calls:
            self.printed.start()
            value, arguments, failure = b"", b"", None
            try:
                result, left = run_call(marshal.loads(code), data, names, self.kept)
                value = pack_result(result, self.kept if request.keep_objects else None)
                arguments = pack_result(left) if request.report_arguments else b""
            except BaseException as error:
                failure = describe(error, self.loader.cells)
            result = left = None  # type: ignore[assignment]  # so that the next call has the memory
            self.send(Ran(value, failure, self.printed.text(), arguments, _thread._count() > self.threads))
