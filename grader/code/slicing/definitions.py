"""The student's functions and classes: what defining one does, and what entering a function does."""

import ast
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

from grader.code.slicing import library
from grader.code.slicing.things import Arguments, CannotFollow, Heap, Scope, Thing, Value
from grader.code.syntax import bound_names, declared_global, inner_blocks, local_names

if TYPE_CHECKING:
    from grader.code.slicing.walker import Walker

_HOOKS = """__new__ __del__ __getattr__ __getattribute__ __setattr__ __delattr__ __get__ __set__ __set_name__
    __init_subclass__ __class_getitem__""".split()  # noqa: SIM905
_Function = ast.FunctionDef | ast.Lambda | ast.GeneratorExp


class Definitions:
    def __init__(self, heap: Heap, walker: "Walker") -> None:
        self.heap, self.walker = heap, walker

    def decorated(self, node: ast.FunctionDef | ast.ClassDef, value: Value) -> Value:
        for decorator in reversed(node.decorator_list):
            role = _role(decorator)
            is_rebound = bool(self.heap.items(self.walker.variables.global_variable(role)))
            if role in _ROLES and not is_rebound and self.walker.scope and self.walker.scope.is_class:
                for function in value:
                    function.name = role
                continue
            found = self.walker.value(decorator.func if isinstance(decorator, ast.Call) else decorator)
            if {thing.name for thing in found} == {"dataclasses.dataclass"}:
                continue
            value = self.walker.calls.call(
                self.walker.value(decorator), Arguments((decorator, "decorates"), [value])
            )
        return value

    def function(self, node: _Function) -> Thing:
        scope = (
            self.walker.scope.parent
            if self.walker.scope and self.walker.scope.is_class
            else self.walker.scope
        )
        function = self.heap.new("function", (node, scope))
        function.node, function.scope = node, scope
        if not isinstance(node, ast.GeneratorExp):
            defaults = self.walker.values([*node.args.defaults, *node.args.kw_defaults])
            self.heap.put(self.heap.attribute(function, "__defaults__"), defaults)
            self.walker.values(
                [getattr(node, "returns", None), *(one.annotation for one in _parameters(node.args))]
            )
        return function

    def define_class(self, node: ast.ClassDef) -> Thing:
        made, bases = self.heap.new("class", (node, self.walker.scope)), self.walker.values(node.bases)
        names = {name for statement in node.body for name in bound_names(statement)}
        is_odd = any(b.kind != "class" and not b.name.startswith(library.PLAIN_BASES) for b in bases)
        if any(
            base.name.startswith("enum.") for base in bases
        ):  # its members are instances that no call makes
            is_odd = is_odd or any(isinstance(statement, ast.FunctionDef) for statement in node.body)
        if node.keywords or is_odd or names.intersection(_HOOKS) or declared_global(node):
            raise CannotFollow
        made.bases |= bases
        self.heap.hold(made, bases)
        scope = self.scope_for(node, (), self.walker.scope)
        scope.is_class, scope.variables = True, {name: self.heap.attribute(made, name) for name in names}
        outer, self.walker.scope = self.walker.scope, scope
        self.walker.block(node.body)
        self.walker.scope = outer
        return made

    def scope_for(self, place: Hashable, names: Iterable[str], parent: Scope | None) -> Scope:
        scopes = self.heap.now.scopes
        if (place, parent) not in scopes:
            scopes[place, parent] = Scope(names, parent, self.heap.now)
        return scopes[place, parent]

    def enter(self, function: Thing, arguments: Arguments) -> Value:
        """What a call of the student's function may give. Its calls within one statement share their variables."""
        node = function.node
        assert isinstance(node, _Function)
        scope = self.heap.now.scopes.get((function, function.scope)) or self.new_scope(function, node)
        if not isinstance(node, ast.GeneratorExp):
            defaults = self.heap.items(function.attributes["__defaults__"])
            self.pass_arguments(node.args, scope, arguments, defaults)
        if scope not in self.walker.entered:
            self.walker.entered.add(scope)
            outer, self.walker.scope = self.walker.scope, scope
            if isinstance(node, ast.FunctionDef):
                self.walker.block(node.body)
            elif isinstance(node, ast.Lambda):
                self.heap.put(scope.result, self.walker.value(node.body))
            else:
                self.heap.put(scope.result, self.walker.elements(node))
            self.walker.scope = outer
        result = self.heap.items(scope.result)
        if scope.result.name == "yields":  # its body runs when it is iterated
            generator = self.heap.new("lazy", scope, result)
            self.heap.put(self.heap.attribute(generator, "code"), {function})
            self.heap.put(self.heap.attribute(generator, "arguments"), arguments.all)
            return {generator}
        return result

    def new_scope(self, function: Thing, node: _Function) -> Scope:
        names, waiting = local_names(node), list(inner_blocks(node))
        shared: list[ast.Global | ast.Nonlocal] = []
        while waiting:
            if isinstance(inner := waiting.pop(), ast.Global | ast.Nonlocal):
                shared.append(inner)
            elif not isinstance(inner, ast.FunctionDef | ast.ClassDef):
                names.add(getattr(inner, "name", None) or "")  # `except ... as name`
                waiting += inner_blocks(inner)
        scope = self.scope_for(
            function, names - {name for one in shared for name in one.names}, function.scope
        )
        scope.variables |= {
            n: Thing("variable") for one in shared if isinstance(one, ast.Global) for n in one.names
        }
        return scope

    def pass_arguments(
        self, signature: ast.arguments, scope: Scope, given: Arguments, defaults: Value
    ) -> None:
        positional = [*signature.posonlyargs, *signature.args]
        has_default = {*positional[len(positional) - len(signature.defaults) :], *signature.kwonlyargs}
        for parameter in _parameters(signature):
            at = positional.index(parameter) if parameter in positional else len(given.positional)
            if parameter in (signature.vararg, signature.kwarg):
                value = {self.heap.new("container", (parameter, scope), given.all)}
            elif at < len(given.positional):
                value = given.positional[at]
            elif parameter.arg in given.keywords:
                value = given.keywords[parameter.arg]
            else:
                value = given.spread | defaults if parameter in has_default else given.spread
            if parameter.arg not in scope.variables:  # an inner function declares the same name global
                raise CannotFollow
            self.heap.put(scope.variables[parameter.arg], value)


_ROLES = ("staticmethod", "classmethod", "property", "setter")


def _role(decorator: ast.expr) -> str:
    return getattr(decorator, "id", None) or getattr(decorator, "attr", "")


def _parameters(signature: ast.arguments) -> list[ast.arg]:
    rest = filter(None, (signature.vararg, signature.kwarg))
    return [*signature.posonlyargs, *signature.args, *signature.kwonlyargs, *rest]
