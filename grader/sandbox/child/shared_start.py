"""In a server: runs the work that a class begins with, so that each child is forked with it done.

A fork copies memory, but no threads, and it shares open files and the folder. So each fork moves into a folder of its
own, and work that leaves anything that cannot be moved is not shared.
"""

import gc
import marshal
import os
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from grader.sandbox.child.data_files import find_by_base_name
from grader.sandbox.child.figures import Gallery
from grader.sandbox.child.leftovers import Leftovers, OpenFile, holds_path
from grader.sandbox.child.loader import run_given
from grader.sandbox.child.pair.builtin_names import BuiltinsOfTests
from grader.sandbox.child.pair.nose import offer_nose_tools
from grader.sandbox.child.pair.surroundings import WrittenFiles
from grader.sandbox.child.printed import Printed
from grader.sandbox.child.stand_ins.workers import student_globals
from grader.sandbox.entropy import saved_state, seed
from grader.sandbox.scratch import files_in, holds_more_than
from grader.sandbox.wire.limits import GIVEN_SECONDS, MAX_WRITTEN_BYTES, MAX_WRITTEN_FILES
from grader.sandbox.wire.protocol import SHARED_FILE, Module, Stage


class Begun:
    """All that a child takes over. Make it within the first stage's folder."""

    def __init__(self) -> None:
        self.printed, self.gallery = Printed(), Gallery()
        self.module = ModuleType("__main__")
        self.folders = [os.getcwd()]  # of each stage, and at last the child's own
        self.steps_done = 0
        self.written: list[str] = []  # files and folders
        self.open_files: list[OpenFile] = []
        self._functions: list[FunctionType] = []  # those that the steps have made
        self._code: list[CodeType] = []  # by step

    def run(self, stage: Stage, note_step: Callable[[], object]) -> None:
        """Raises, or ends the process, if the work fails, passes a limit or leaves what cannot be moved."""
        folder, leftovers = self.folders[-1], Leftovers(self.open_files)
        originals = {name: os.lstat(name) for name in stage.files}
        find_by_base_name(stage.files)
        if len(self.folders) > 1:
            self.resume()
        else:
            _limit_time(GIVEN_SECONDS)
            self._run_given(stage)
        for number, step in enumerate(stage.steps):
            _limit_time(step.seconds)
            self.printed.start()
            self.gallery.note_cell((0, number), str(step.cell))
            self._code.append(marshal.loads(step.code))
            exec(self._code[-1], vars(self.module))
            leftovers.open_files()
            note_step()
        _limit_time(0)
        self.open_files, self.steps_done = leftovers.open_files(), len(stage.steps)
        self._note_files(folder, originals)
        self._functions = [one for one in gc.get_objects() if type(one) is FunctionType]
        self._functions = [one for one in self._functions if one.__code__.co_filename == SHARED_FILE]
        self._restore_entropy, self._inner_folder = saved_state(), os.path.relpath(os.getcwd(), folder)

    def _run_given(self, stage: Stage) -> None:
        seed()
        self.printed.start()
        if stage.side:
            sys.dont_write_bytecode = True
            offer_nose_tools()
        else:
            self.gallery.open()
        if stage.side or any(name.endswith(".py") for name in stage.files):
            sys.path.append(os.getcwd())
        case_names = vars(sys.modules.setdefault("given", ModuleType("given")))
        case_names["np"] = np
        for code in stage.given.for_cases if stage.given else []:
            exec(marshal.loads(code), case_names)
        sys.modules["__main__"] = self.module
        if stage.side == "tester":
            vars(self.module)["__builtins__"] = BuiltinsOfTests()
        student_globals[:] = [] if stage.side == "tester" else [vars(self.module)]
        run_given(stage.given, case_names, self.module)

    def _note_files(self, folder: str, originals: dict[str, os.stat_result]) -> None:
        if any(os.lstat(f"{folder}/{name}").st_ino != was.st_ino for name, was in originals.items()):
            raise OSError("a data file was replaced")
        size = MAX_WRITTEN_BYTES + sum(was.st_size for was in originals.values())
        if holds_more_than(
            Path(folder), size, MAX_WRITTEN_FILES + sum(name.count("/") + 1 for name in originals)
        ):
            raise OSError("too much was written")
        if holds_path([sys.modules["given"], self.module], self.folders, originals):
            raise OSError("a variable holds the folder's path")
        inner = [os.path.relpath(path, folder) + "/" for path, _, _ in os.walk(folder)]
        self.written = inner[1:] + [name for name in files_in(folder) if name not in originals]

    def kept_descriptors(self) -> list[int]:
        return sorted(file.descriptor for file in self.open_files if file.is_still_open())

    def move_to(self, folder: str) -> None:
        """In a fork: it gets its own copy of each written file, and its own place in each open one."""
        old = self.folders[-1]
        self.folders.append(folder)
        for name in self.written:
            if name.endswith("/"):
                os.makedirs(f"{folder}/{name}", exist_ok=True)
            else:
                shutil.copyfile(f"{old}/{name}", f"{folder}/{name}")
        self.open_files = [file for file in self.open_files if file.is_still_open()]
        for file in self.open_files:
            file.open_again(file.path.replace(old, folder))
        sys.path[:] = [str(entry).replace(old, folder) for entry in sys.path]
        sys.path_importer_cache.pop(".", None)
        os.environ.update(
            {name: text.replace(old, folder) for name, text in os.environ.items() if old in text}
        )

    def resume(self) -> None:
        self._restore_entropy()
        os.chdir(self._inner_folder)

    def _take_lines_of(self, own: list[bytes]) -> None:
        """Given the student's copy of each step, an error in a shared function names the student's line."""
        twins: dict[int, CodeType] = {}
        for shared, code in zip(self._code if self._functions else [], own, strict=False):
            ours, theirs = list(_within(shared)), list(_within(marshal.loads(code)))
            if [one.co_name for one in ours] == [one.co_name for one in theirs]:
                twins |= zip(map(id, ours), theirs, strict=True)
        for function in self._functions:
            function.__code__ = twins.get(id(function.__code__), function.__code__)

    def join_pair(self, files: WrittenFiles, own: list[bytes]) -> None:
        for name in self.written:
            files.add(os.path.abspath(name))
        self.resume()
        self._take_lines_of(own)

    def stand_for(self, module: Module, steps: list[int]) -> None:
        """These are the steps of the student's file that the shared ones stand for."""
        own = [module.steps[step].code for step in steps]
        self._take_lines_of(own)
        if own and self.gallery.plt:
            self.gallery.rename_steps(steps, [marshal.loads(code).co_filename for code in own])


def _within(code: CodeType) -> Iterator[CodeType]:
    constant: Any
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield constant
            yield from _within(constant)


def _limit_time(seconds: float) -> None:
    """As the parent would for a child. Either signal ends the process."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, seconds and 5 + 4 * seconds)
