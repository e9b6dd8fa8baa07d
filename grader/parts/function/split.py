"""Splits a case into data, worked out here, and the call that runs on a student's definitions."""

import ast
import builtins
import inspect
from types import ModuleType
from typing import Any

import numpy as np

from grader.code.syntax import bound_names, free_names, local_names
from grader.course.host.reference import Reference
from grader.course.problems import AuthorError, closest
from grader.sandbox.calls import Call
from grader.sandbox.entropy import seed
from grader.sandbox.wire.values import NotPlain, pack_arguments, unpack_arguments

_REPEATED = (ast.For, ast.While, ast.FunctionDef, ast.ClassDef, ast.Lambda)
_REPEATED += (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)  # type: ignore[assignment]
_NO_VALUE = (ast.Constant, ast.Starred, ast.Slice, ast.FormattedValue, ast.Lambda)


class _BelongsInside(Exception):
    """A variable of the case is no plain data, so the statements that make it must run in the sandbox."""


def split_case(text: str, reference: Reference, students_names: set[str], drawn: dict[str, Any]) -> Call:
    """Call it within `reference.blaming`. `students_names` are those whose values the student decides."""
    inside = set(students_names) - drawn.keys()
    while True:
        try:
            return _Splitter(reference, set(inside), drawn).split(ast.parse(text))
        except _BelongsInside as found:
            inside.add(found.args[0])


def with_callers(names: set[str], given: str) -> set[str]:
    """Add the given functions and classes that use any of these names."""
    definitions = [s for s in ast.parse(given).body if isinstance(s, ast.FunctionDef | ast.ClassDef)]
    while callers := {d.name for d in definitions if d.name not in names and free_names(d) & names}:
        names = names | callers
    return names


class _Splitter(ast.NodeTransformer):
    def __init__(self, reference: Reference, inside: set[str], drawn: dict[str, Any]) -> None:
        self.reference, self.inside, self.drawn = reference, inside, drawn
        self.data: dict[str, Any] = {}
        self.own: set[str] = set()  # the case's variables that were worked out here
        self.imports: list[str] = []
        self.given_objects: set[str] = set()
        self.repeats = False

    def split(self, tree: ast.Module) -> Call:
        self.scope = self.reference.scope_for(tree) | self.drawn
        seed()
        body = []
        for statement in tree.body:
            bound = bound_names(statement)
            if statement is tree.body[-1] or bound & self.inside or self.stays_inside(statement):
                self.inside |= {name for name in bound if name not in self.own}
                for name in bound & self.own:
                    self.send(name)
                body.append(self.visit(statement))
                self.inside |= bound
            else:
                exec(compile(ast.Module([statement], []), "<case>", "exec"), self.scope)
                self.own |= bound
        source = "\n".join([*self.imports, *map(ast.unparse, body)])
        return Call(source, pack_arguments(self.data), given_objects=tuple(sorted(self.given_objects)))

    def stays_inside(self, node: ast.AST) -> bool:
        names = free_names(node)
        if names & self.inside:
            return True
        # The student may have changed data that was sent, and a loop wants a new value each time round.
        return bool(self.repeats or names & self.data.keys()) and not any(map(self.is_secret, names))

    def is_secret(self, name: str) -> bool:
        """Whether only the reference has this name, and it cannot be sent."""
        value = self.scope.get(name)
        is_shared = name in self.reference.given_names or name in self.own or name == "np"
        return not is_shared and (callable(value) or isinstance(value, ModuleType))

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Name):
            if name := node.id not in self.inside and isinstance(node.ctx, ast.Load) and node.id:
                self.send(name)
            return node
        has_value = isinstance(node, ast.expr) and not isinstance(node, _NO_VALUE)
        if (
            has_value
            and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            and not self.stays_inside(node)
        ):
            name = f"_{len(self.data)}"
            if self.keep(name, eval(compile(ast.Expression(node), "<case>", "eval"), self.scope)):  # type: ignore[arg-type]
                return ast.Name(name, ast.Load())
        if isinstance(node, ast.FormattedValue):
            node.value = self.visit(node.value)
            return node
        outer = self.inside, self.repeats
        self.inside, self.repeats = (
            self.inside | local_names(node),
            self.repeats or isinstance(node, _REPEATED),
        )
        self.generic_visit(node)
        self.inside, self.repeats = outer
        return node

    def keep(self, name: str, value: Any) -> bool:
        try:
            self.data[name] = unpack_arguments(pack_arguments(value))  # a copy, as it is now
        except NotPlain:
            return False
        return True

    def send(self, name: str) -> None:
        if name in self.data or (name not in self.scope and hasattr(builtins, name)):
            return
        if name not in self.scope:
            near = closest(name, self.scope)
            fix = f"Did you mean `{near}`?" if near else "Define it in the reference or in `given`."
            raise AuthorError(f"The case uses `{name}`, which is not defined. {fix}")
        value = self.scope[name]
        if self.keep(name, value):
            return
        if name in self.own:
            raise _BelongsInside(name)
        if name == "np" or name in self.reference.given_names:
            if not (isinstance(value, type | ModuleType | np.ufunc) or inspect.isroutine(value)):
                self.given_objects.add(name)
            return
        if not isinstance(value, ModuleType) or value in self.reference.course_modules:
            raise AuthorError(
                f"The case needs `{name}` in the sandbox, but it is not plain data and the reference stays outside. "
                "Move it to `given`, write it as a lambda, or judge the result with `accept`."
            )
        self.imports.append(f"import {value.__name__} as {name}")
