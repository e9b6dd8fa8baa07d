"""Runs the author's code: the modules of `reference/`, `given`, and expressions over them."""

import ast
import contextlib
import copy
import io
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from grader.code.syntax import mentioned_names
from grader.course.host.clock import OutOfTime, clock
from grader.course.host.modules import PACKAGE, import_reference, loaded_modules
from grader.course.model import ExerciseFile
from grader.course.problems import AuthorError, closest
from grader.course.variants import given_code
from grader.sandbox.calls import Call, compile_call, run_call
from grader.sandbox.entropy import seed

REFERENCE_SECONDS = 20


class GivenFails(AuthorError):
    pass


class Reference:
    """The names that one exercise's cases and answers are written in, for one variant."""

    def __init__(self, root: Path, file: ExerciseFile, variant: int | None) -> None:
        self.root, self.file = root, file
        self.seconds = max(REFERENCE_SECONDS, 2 * (file.exercise.limits.seconds or 0))
        self.can_round_otherwise = True  # see nudging.py
        seed()
        names = file.exercise.reference
        self.modules = [self.import_module(name) for name in ([names] if isinstance(names, str) else names)]
        self.course_modules = loaded_modules(root)
        self.given_source = given_code(file, variant)
        self.given: dict[str, Any] = {"__name__": "given"}
        sys.modules.setdefault("given", ModuleType("given"))  # a dataclass looks its module up
        started = time.monotonic()
        try:
            with self.blaming("The given code"):
                exec(compile(self.given_source, "<given>", "exec", dont_inherit=True), self.given)
        except AuthorError as error:
            raise GivenFails(error) from None
        self.given_seconds = time.monotonic() - started
        self.given_names = {name for name in self.given if not name.startswith("__")}
        self.names: dict[str, Any] = {"np": np}
        for module in reversed(self.modules):
            self.names.update({name: v for name, v in vars(module).items() if not name.startswith("__")})
        self.given.update({name: v for name, v in self.names.items() if name not in self.given})
        self.names.update({name: self.given[name] for name in self.given_names})

    def import_module(self, name: str) -> ModuleType:
        with self.blaming(f"Importing the reference `{name}`"):
            return import_reference(self.root, name)

    @contextlib.contextmanager
    def running(self, seconds: float | None = None) -> Iterator[None]:
        """Quiet, on a clock, and beside the exercise's data files."""
        with contextlib.ExitStack() as stack:
            stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
            stack.enter_context(warnings.catch_warnings(action="ignore"))
            stack.enter_context(clock(seconds or self.seconds))
            if self.file.data:
                stack.enter_context(contextlib.chdir(self.file.path.parent))
            yield

    @contextlib.contextmanager
    def blaming(self, what: str, seconds: float | None = None) -> Iterator[None]:
        """Run the author's code, and turn whatever stops it into an `AuthorError`."""
        try:
            with self.running(seconds):
                yield
        except AuthorError:
            raise
        except OutOfTime:
            raise AuthorError(f"{what} takes too long. Look for an endless loop.") from None
        except (Exception, SystemExit) as error:
            raise AuthorError(f"{what} fails with {self.describe(error)}") from error

    def describe(self, error: BaseException) -> str:
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        ours = [(Path(file), line) for file, line in places if Path(file).is_relative_to(self.root / PACKAGE)]
        where = f" ({ours[-1][0].relative_to(self.root)}:{ours[-1][1]})" if ours else ""
        cause = error.msg if isinstance(error, SyntaxError) else error
        fix = "Mend it there."
        if isinstance(error, NameError) and (near := closest(error.name or "", getattr(self, "names", ()))):
            is_given = near == error.name and near in self.given_names
            fix = (
                "The reference cannot see `given`: pass it as an argument."
                if is_given
                else f"Did you mean `{near}`?"
            )
        return f"{type(error).__name__}: {cause}{where}. {fix}"

    def scope_for(self, tree: ast.AST) -> dict[str, Any]:
        """With copies of the data that the code mentions, so that one case cannot change the next."""
        mentioned = mentioned_names(tree) & self.names.keys()
        mutable = (list, dict, set, np.ndarray, np.random.Generator)
        data = {name: self.names[name] for name in mentioned if isinstance(self.names[name], mutable)}
        in_memory = {name: value for name, value in data.items() if not _is_mapped_for_reading(value)}
        return self.names | copy.deepcopy(in_memory)

    def evaluate(
        self, code: str, seconds: float | None = None, names: dict[str, Any] | None = None, shown: str = ""
    ) -> Any:
        """`shown` is what the author wrote, where that is not quite `code`."""
        with self.blaming(f"`{(shown or code).strip()}`", seconds):
            scope = self.scope_for(ast.parse(code)) | (names or {})
            return run_call(compile_call(code), Call("").data, scope)[0]

    def function(self, code: str) -> Any:
        function = self.evaluate(code)
        if not callable(function):
            raise AuthorError(f"`{code}` is not a function. Name one of the reference, without calling it.")
        return function

    def run(self, call: Call) -> tuple[Any, dict[str, Any]]:
        """As a child would, but on the reference's definitions. Call it within `running` or `blaming`."""
        return run_call(compile_call(call.source), call.data, self.names)

    @contextlib.contextmanager
    def replacing(self, stand_ins: dict[str, Any]) -> Iterator[None]:
        """Let other values take these names: in cases, in answers, and wherever the reference uses them."""
        with contextlib.ExitStack() as stack:
            for name, stand_in in stand_ins.items():
                original = self.names.get(name)
                if callable(original) and not callable(stand_in):
                    continue  # a typed answer that shares its name with a function of the reference
                scopes = [self.names, self.given, *map(vars, self.course_modules)]
                holders = [scope for scope in scopes if name in scope and scope[name] is original]
                if callable(stand_in) and not isinstance(stand_in, type):
                    stand_in = _seeing_original(stand_in, holders, name, original)
                elif isinstance(stand_in, type):
                    holders = [self.names, self.given]  # a wrong class builds on the right one by its name
                stack.enter_context(rebound(holders, name, stand_in))
            yield


def _is_mapped_for_reading(value: object) -> bool:
    return isinstance(value, np.memmap) and not value.flags.writeable


def _seeing_original(function: Any, holders: list[dict[str, Any]], name: str, original: Any) -> Any:
    """A mistake is often written in terms of the solution, which must then still be the solution."""

    def stand_in(*args: Any, **kwargs: Any) -> Any:
        with rebound(holders, name, original):
            return function(*args, **kwargs)

    return stand_in


@contextlib.contextmanager
def rebound(holders: list[dict[str, Any]], name: str, value: Any) -> Iterator[None]:
    before = [(scope, scope[name]) for scope in holders if name in scope]
    try:
        for scope, _ in before:
            scope[name] = value
        yield
    finally:
        for scope, old in before:
            scope[name] = old
