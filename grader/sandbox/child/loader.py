"""In the child: runs a submission's top-level statements one by one, going on after any that fails."""

import contextlib
import copy
import inspect
import marshal
import os
import sys
from collections.abc import Callable, Iterable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from grader.sandbox.child.failures import describe
from grader.sandbox.child.printed import Printed
from grader.sandbox.child.stand_ins.workers import student_globals
from grader.sandbox.wire.protocol import Definition, Failure, GivenCode, Load, Loaded, Step, StepId

MAX_FAILURES = 200
_UNBOUND = object()


def run_given(given: GivenCode | None, case_names: dict[str, Any], module: ModuleType) -> None:
    if given:
        vars(module).update({name: case_names[name] for name in given.shared_names})
        for code in given.for_modules:
            exec(marshal.loads(code), vars(module))


class Loader:
    """Also the import hook through which a student's own modules find each other."""

    def __init__(
        self,
        request: Load,
        case_names: dict[str, Any],
        announce: Callable[[StepId], None],
        printed: Printed,
        begun: ModuleType | None = None,
        shared: Iterable[int] = (),
    ) -> None:
        self.request, self.case_names = request, case_names
        self.announce, self.printed = announce, printed
        self.output: dict[StepId, str] = {}  # for the web page's Run
        self.cells, self.skip = set(request.cells), set(request.skip)
        self.begun = begun  # the first module, where a shared start has made it
        self.unneeded = {*request.unneeded, *((0, step) for step in shared)}
        self.wanted = set(request.wanted)
        self.modules: dict[int, ModuleType] = {}
        self.importable = {
            name: i for i, module in enumerate(request.modules) for name in module.import_names
        }
        self.failures: dict[StepId, Failure] = {}
        self.bound: dict[tuple[str, int], tuple[Any, int]] = {}
        self.shadowed: dict[tuple[str, int], Any] = {}
        self.tried: dict[StepId, str] = {}  # the name that each failed step was last retried for
        self.settled: set[tuple[str, int]] = set()
        self.running: list[StepId] = []
        self.loading = True

    def load(self) -> Loaded:
        student_globals.clear()
        if self.importable:
            sys.meta_path.insert(0, self)
        modules = self.request.modules
        for index in sorted(range(len(modules)), key=lambda i: bool(modules[i].import_names)):
            if index not in self.modules:
                names = modules[index].import_names
                module = (None if index else self.begun) or ModuleType(names[0] if names else "__main__")
                sys.modules[module.__name__] = module
                self.run_module(index, module)
        self.loading = False
        return Loaded(self.definitions(), list(self.failures.items())[:MAX_FAILURES], bool(self.tried))

    def run_module(self, index: int, module: ModuleType) -> None:
        self.modules[index] = module
        student_globals.append(vars(module))
        module.__file__ = os.path.abspath(self.request.modules[index].file.rpartition("/")[2])
        if module is not self.begun:
            run_given(self.request.given, self.case_names, module)
        for step in range(len(self.request.modules[index].steps)):
            if self.failures and self.request.ends_at_failure and not self.running:  # not within an import
                return
            self.run_step((index, step))
            while self.failures and self.retry_early_steps(index, step):
                pass
            for name in self.request.modules[index].steps[step].settles:
                self.settle((name, index))

    def settle(self, key: tuple[str, int]) -> None:
        self.settled.add(key)
        if key in self.bound and not callable(value := self.bound[key][0]):
            with contextlib.suppress(Exception):  # what cannot be copied stays as it is
                self.bound[key] = copy.deepcopy(value), self.bound[key][1]

    def retry_early_steps(self, index: int, last: int) -> bool:
        """Run again what failed for want of a name that now exists: cells are often saved out of order."""
        names, retried = vars(self.modules[index]), False
        for step_id, failure in list(self.failures.items()):
            is_ready = step_id[0] == index and "NameError" in failure.kinds and failure.name in names
            if is_ready and self.tried.get(step_id) != failure.name:
                self.tried[step_id] = failure.name
                if not self.is_superseded(step_id, last, failure.name):
                    self.run_step(step_id)
                    retried = True
        return retried

    def is_superseded(self, step_id: StepId, last: int, awaited: str) -> bool:
        """The last binding counts, so a step must not undo what later ones have bound since."""
        index, steps = step_id[0], self.request.modules[step_id[0]].steps
        touched = {*steps[step_id[1]].binds, *steps[step_id[1]].changes}
        if awaited not in self.request.wanted:
            touched.discard(awaited)  # `total += 1` may well belong after `total = 0`
        return any(
            touched.intersection(steps[later].binds)
            and steps[later].code
            and (index, later) not in self.failures
            for later in range(step_id[1] + 1, last + 1)
            if (index, later) not in self.skip
        )

    def run_step(self, step_id: StepId) -> None:
        step, names = self.request.modules[step_id[0]].steps[step_id[1]], vars(self.modules[step_id[0]])
        if step_id in self.skip or step_id in self.unneeded or not step.code:
            return
        if step.kind != "quick" and self.loading:
            self.announce(step_id)
        self.printed.start()
        self.running.append(step_id)
        try:
            code = marshal.loads(step.code)
            result = eval(code, names)
            if code.co_flags & inspect.CO_COROUTINE:  # top-level await, as notebooks allow
                import asyncio

                asyncio.run(result)
            self.failures.pop(step_id, None)
        except BaseException as error:
            self.failures[step_id] = describe(error, self.cells)
        self.running.pop()
        if self.printed.sink.kept:
            self.output[step_id] = self.printed.text()
        self.note_bindings(step_id, step, names)

    def note_bindings(self, step_id: StepId, step: Step, names: dict[str, Any]) -> None:
        rebound = () if step_id in self.failures else step.binds  # `h = 1` twice binds the very same object
        # A quick step runs none of the student's code, so it binds no other names than its own.
        for name in self.wanted.intersection(step.binds) if step.kind == "quick" else self.request.wanted:
            value, key = names.get(name, _UNBOUND), (name, step_id[0])
            if key in self.settled:
                continue
            if name in step.shadows:
                if key in self.bound:
                    names[name] = self.bound[key][0]
                else:
                    self.shadowed[key] = value
            elif value is _UNBOUND:
                self.bound.pop(key, None)
            elif name in rebound or value is not self.bound.get(key, [self.shadowed.get(key, _UNBOUND)])[0]:
                self.bound[key] = value, step_id[1]
                if callable(value):  # a given class may call it before any case does
                    self.case_names[name] = value

    def definitions(self) -> list[Definition]:
        """Each distinct object under a wanted name: one that a file imports from another counts once."""
        found: dict[tuple[str, int], Definition] = {}
        for (name, module), (value, step) in self.bound.items():
            found.setdefault((name, id(value)), Definition(name, module, step, callable(value)))
        return sorted(found.values(), key=lambda definition: definition.module)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_package = any(known.startswith(f"{name}.") for known in self.importable)
        if name in self.importable or is_package:
            return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self.modules.get(self.importable.get(spec.name, -1))

    def exec_module(self, module: ModuleType) -> None:
        index = self.importable.get(module.__name__)
        if index is not None and index not in self.modules:
            self.run_module(index, module)
            if self.running and self.loading:
                self.announce(self.running[-1])
