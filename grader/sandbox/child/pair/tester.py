"""The tests' side of a pair: keeps the tests' names in step with the student's."""

import ast
import builtins
import contextlib
import functools
import inspect
import marshal
import random
import sys
import types
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from typing import Any

import numpy as np

from grader.sandbox.child.pair import judging
from grader.sandbox.child.pair.builtin_names import BuiltinsOfTests
from grader.sandbox.child.pair.changes import ABSENT, LibraryPatches, ReadCopies
from grader.sandbox.child.pair.operations import ON_TESTS_OBJECTS
from grader.sandbox.child.pair.peer import Broken, Line, Peer
from grader.sandbox.child.pair.stand_in import origin_of
from grader.sandbox.child.pair.surroundings import HiddenFiles
from grader.sandbox.child.shared_start import Begun
from grader.sandbox.child.stand_ins.imports import patch_on_import
from grader.sandbox.wire.pair import Begin, Done, Order, RunTest, Scope, words_in

_PATCHABLE = {name: getattr(builtins, name) for name in ("input", "print")}


class TesterSide:
    def __init__(self, line: Line, begin: Begin, begun: Begun | None) -> None:
        self.peer = Peer(line, begin, ON_TESTS_OBJECTS, self.ask)
        self.gap_modules = begin.gap_modules
        self.hidden_files = HiddenFiles(begin.test_data, self.peer.files)
        sys.modules["__main__"] = main = begun.module if begun else types.ModuleType("__main__")
        self.names = vars(main)
        ours = self.names.setdefault("__builtins__", BuiltinsOfTests())
        ours.update({how: functools.partial(self.evaluate, how) for how in ("eval", "exec")})
        ours.fetch = self.fetch_unless_deleted
        self.fetched: dict[str, Any] = {}  # the student's values that `names` holds
        self.shared: dict[str, Any] = {}  # what the student's side has under the names that a test may change
        self.present: set[str] = set()  # as the test began, so one that is missing was deleted by it
        self.given_run: set[int] = set()
        self.lacking: dict[int, ModuleNotFoundError] = {}
        self.scope, self.source = Scope(), ""
        self.patches, self.copies = LibraryPatches("", {}), ReadCopies(self.peer.references)
        self.stdin = sys.stdin
        self.adapt_libraries()
        if begun:
            done = begin.shared_given[: begun.steps_done]
            self.given_run.update(number for number, _ in done)
            own = [marshal.dumps(compile(code, judging.GIVEN_FILE, "exec")) for _, code in done]
            begun.join_pair(self.peer.files, own)

    def adapt_libraries(self) -> None:
        sys.meta_path.insert(0, self)
        patch_on_import({"matplotlib.pyplot": self.show_students_figures})
        own_source = inspect.getsourcelines  # `getsource` calls it too
        vars(inspect)["getsourcelines"] = lambda one: (
            self.ask("source", one) if origin_of(one) else own_source(one)
        )
        for module in (random, np.random):
            vars(module)["seed"] = functools.partial(self.seed, module.seed)

    def seed(self, own: Callable[..., None], *args: Any, **kwargs: Any) -> None:
        own(*args, **kwargs)
        self.peer.generators.forget()

    def show_students_figures(self, plt: Any) -> None:
        """To a test, the current figure is the student's. What the test draws itself stays here."""

        def redirected(name: str, own: Callable[..., Any]) -> Any:
            def function(*args: Any, **kwargs: Any) -> Any:
                if sys._getframe(1).f_code.co_filename != judging.TEST_FILE or any(map(origin_of, args)):
                    return None if any(map(origin_of, args)) else own(*args, **kwargs)
                return self.ask("pyplot", name, args)

            return function

        for name in ("gca", "gcf", "get_fignums", "figure", "close", "clf"):
            setattr(plt, name, redirected(name, getattr(plt, name)))

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_package = any(module.startswith(f"{name}.") for module in self.gap_modules)
        if name in self.gap_modules or is_package:
            return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        theirs = self.ask("import", module.__name__)

        def attribute(name: str) -> Any:
            if name == "__all__":
                return [one for one in dir(theirs) if not one.startswith("_") and one not in self.names]
            return getattr(theirs, name)

        vars(module)["__getattr__"] = attribute

    def evaluate(self, how: str, text: Any, *spaces: Any) -> Any:
        """`eval` and `exec`. Text that may be the student's runs in their process, where it can change no verdict."""
        caller = sys._getframe(1)
        spaces = tuple(space for space in spaces if space is not None) or (caller.f_globals, caller.f_locals)
        nodes = list(ast.walk(ast.parse(self.source)))
        if not isinstance(text, str) or any(getattr(node, "value", None) == text for node in nodes):
            return getattr(builtins, how)(text, *spaces)
        wanted = words_in(text) - {*self.scope.withheld, "__builtins__"}
        known = {name: space[name] for space in spaces for name in wanted if name in space}
        value, bound = self.ask("evaluate", how, text, known)
        is_ours = spaces[-1] is self.names
        taken = {*self.names, *vars(builtins)} - self.fetched.keys() if is_ours else set()
        spaces[-1].update({name: bound[name] for name in bound if name not in taken | {"__builtins__"}})
        return value

    def ask(self, operation: str, *args: Any) -> Any:
        if changed := self.copies.news():
            self.peer.ask("change", changed)
        if operation != "call":
            result = self.checked(self.peer.ask(operation, *args))
            if operation == "getattr" and not args[1].startswith("__"):
                self.copies.watch(args[0], args[1], result)
            return result
        self.share()
        self.hidden_files.give([*args[1], *args[2].values()])
        try:
            return self.checked(self.peer.ask(operation, *args))
        finally:
            if stale := [name for name in self.scope.volatile if name in self.shared]:
                self.take(stale)

    def checked(self, answer: Any) -> Any:
        if self.hidden_files.is_named_by(answer):
            raise Broken("the answer names one of the tests' own files")
        return answer

    def fetch(self, wanted: list[str]) -> dict[str, Any]:
        found = self.peer.ask("names", wanted)
        if type(found) is not dict:
            raise Broken("the student's names could not be read")
        return {name: self.as_imported(name, self.checked(found[name])) for name in wanted if name in found}

    def fetch_unless_deleted(self, wanted: list[str]) -> dict[str, Any]:
        return self.fetch([name for name in wanted if name not in self.present])

    def as_imported(self, name: str, theirs: Any) -> Any:
        """What students import themselves may be what the test judges with, so this side imports it too."""
        if name not in self.scope.imported:
            return theirs
        exec(self.scope.imported[name], made := {})  # type: ignore[var-annotated]
        ours = made[name]
        if isinstance(ours, types.ModuleType):
            return theirs if type(theirs) is types.ModuleType else ours
        is_the_same = callable(ours) and getattr(theirs, "__name__", None) == getattr(ours, "__name__", "")
        return ours if is_the_same or getattr(ours, "__name__", "").startswith("assert") else theirs

    def take(self, wanted: list[str]) -> None:
        found = self.fetch(wanted)
        self.names.update(found)
        self.fetched |= found
        for name in self.scope.shared:
            self.copies.watch(None, name, found.get(name))
        self.shared |= {name: found[name] for name in found if name in self.shared}

    def current(self, name: str) -> Any:
        if name in _PATCHABLE and name not in self.names:
            is_patched = getattr(builtins, name) is not _PATCHABLE[name]
            if is_patched or (name == "input" and sys.stdin is not self.stdin):
                return _read_line if not is_patched else getattr(builtins, name)
        return self.names.get(name, ABSENT)

    def share(self, also: list[str] | None = None) -> None:
        """Tells the student's side of the globals that the test has replaced or deleted."""
        now = {name: self.current(name) for name in self.shared}
        changed = {name: value for name, value in now.items() if value is not self.shared[name]}
        changed |= {name: self.names[name] for name in also or [] if name in self.names}
        self.shared = now
        if patched := self.patches.news():
            self.peer.ask("patch", patched)
        if changed:
            deleted = [name for name, value in changed.items() if value is ABSENT]
            self.peer.ask("bind", {name: changed[name] for name in changed if name not in deleted}, deleted)

    def prepare(self, order: RunTest) -> None:
        """Raises `ModuleNotFoundError` where the instructor's own code needs what is not installed."""
        self.scope, self.source, self.shared, self.present = order.scope, order.test.source, {}, set()
        for name, value in self.fetched.items():
            if self.names.get(name, ABSENT) is value:
                del self.names[name]
        self.fetched, self.copies = {}, ReadCopies(self.peer.references)
        given = [(number, code) for number, code in order.scope.given if number not in self.given_run]
        for number, code in given:
            self.given_run.add(number)
            exec(order.seeding, self.names)
            try:
                exec(compile(code, judging.GIVEN_FILE, "exec"), self.names)
            except ModuleNotFoundError as error:
                self.lacking[number] = error
            except Exception:  # its names then come from the student
                pass
        for number in self.lacking.keys() & order.scope.needed:
            raise self.lacking[number]
        self.peer.generators.news()  # the student's side has run those seeds itself
        exec(order.seeding, self.names)
        for name in order.scope.theirs:
            self.names.pop(name, None)
        words = words_in(order.test.source)
        if words & {"globals", "locals", "__main__"}:  # a helper that is given them may look for any name
            words.update(order.scope.theirs)
        words -= self.names.keys()
        self.take(sorted((words - vars(builtins).keys()) | words.intersection(order.scope.theirs)))
        self.present = set(self.names)
        self.patches = LibraryPatches(order.test.source, self.names)
        shared = [*(order.scope.shared if order.test.style == "cell" else []), *_PATCHABLE]
        self.shared = {name: self.current(name) for name in shared}

    def obey(self, order: Order) -> Done:
        assert isinstance(order, RunTest)
        try:
            self.prepare(order)
        except ModuleNotFoundError as error:
            return Done(lacks=str(error.name))
        except BaseException as error:
            return judging.failed(error, "")
        done = judging.run_test(order.test, self.names)
        with contextlib.suppress(Exception, Broken):
            self.share(also=[name for name in order.scope.exported if name not in order.scope.imported])
        return done


def _read_line(prompt: str = "") -> str:
    return _PATCHABLE["input"](prompt)  # type: ignore[no-any-return]
