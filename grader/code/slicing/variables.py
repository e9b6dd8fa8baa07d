"""What each name may stand for, and what reading, binding or importing one does."""

import ast
import builtins
import math
from collections.abc import Collection
from typing import TYPE_CHECKING

import numpy as np

from grader.code.slicing import library
from grader.code.slicing.things import ANY_FILE, STYLE, Arguments, CannotFollow, Heap, Scope, Thing, Value

if TYPE_CHECKING:
    from grader.code.slicing.walker import Walker

BUILTINS = {*vars(builtins), "display", "exit", "quit", "help", "__builtins__"} - {"_", "__name__", "__doc__"}
_STARS = {"numpy": np.__all__, "math": dir(math)}


class Variables:
    def __init__(self, heap: Heap, walker: "Walker") -> None:
        self.heap, self.walker = heap, walker
        self.globals: dict[str, Thing] = {}
        self.replaced: list[Thing] = []  # earlier variables of the same names
        self.tables: dict[Thing, str] = {}  # the name that each was made for
        self.bound_here: set[str] = set()  # global names that this statement has surely bound by now

    def replace(self, names: Collection[str]) -> set[str]:
        """From here on, these hold only what this statement has bound. Gives those that held something else."""
        changed = set()
        for name in names:
            old, bound = self.globals[name], self.heap.new("variable", name).items
            if old.items != bound:
                changed.add(name)
                self.replaced.append(old)
                self.globals[name] = Thing("variable", name)
                self.heap.put(self.globals[name], bound)
        return changed

    def forget_order(self) -> None:
        """Each name stands for all that it was ever bound to."""
        for old in self.replaced:
            self.heap.put(self.globals[old.name], old.items)
        for old in self.replaced:
            self.globals[old.name].watchers |= old.watchers
            self.heap.has_grown(old)
        self.replaced = []

    def is_known(self, name: str) -> bool:
        return name in self.globals

    def is_unbound(self, name: str) -> bool:
        """By the program, so that it is Python's own or missing."""
        variable, scope = self.find(name)
        return not (scope or self.heap.items(variable))

    def global_variable(self, name: str) -> Thing:
        if name not in self.globals:
            self.globals[name] = Thing("variable", name)
        return self.globals[name]

    def find(self, name: str) -> tuple[Thing, Scope | None]:
        scope = self.walker.scope
        while scope and name not in scope.variables:
            scope = scope.parent
        if scope and scope.variables[name].name:  # a nameless one was declared global
            return scope.variables[name], scope
        return self.global_variable(name), None

    def load(self, name: str, columns: list[str] | None = None) -> Value:
        (variable, scope), now = self.find(name), self.heap.now
        value = self.heap.items(variable)
        if scope and scope.owner is now and not scope.is_class:
            return value
        if scope and not scope.is_class:
            now.reads.add(variable)
        elif not self.walker.scope and name in self.bound_here:
            value = self.heap.items(self.heap.new("variable", name))
        else:  # in a class's body, a name that is not bound yet is the global one
            value |= self.heap.items(self.global_variable(name))
            now.loads.add(name)
            if name in BUILTINS:
                value |= self.from_library(f"builtins.{name}")
        if columns is not None and self.is_table(name, value):
            for table in value:
                self.walker.use(self.heap.items(table))
                now.reads |= {table, *(table.attributes[one] for one in columns if one in table.attributes)}
            self.heap.put(now.met, value)
        else:
            self.walker.use(value)
        return value

    def is_table(self, name: str, value: Value) -> bool:
        """Whether the name stands for the whole of a table, and never for a part such as a row."""
        return not self.find(name)[1] and all(self.tables.get(thing) == name for thing in value)

    def bind(self, name: str, value: Value, is_sure: bool = True, is_new_table: bool = False) -> None:
        variable, scope = self.find(name)
        self.heap.put(variable, value)
        if scope:
            if scope.owner is not self.heap.now:
                self.heap.now.changes.add(variable)
            return
        for thing in value:
            if is_new_table:
                self.tables.setdefault(thing, name)
            elif self.tables.get(thing) == name:  # as in `df = df["x"]`
                self.tables[thing] = ""
                self.heap.has_grown(thing)
        self.heap.now.binds.add(name)
        self.heap.put(self.heap.new("variable", name), value)  # what this statement alone binds it to
        for old in self.heap.items(variable):  # an open file is written out when its last name goes
            if any(state.name == ANY_FILE for state in old.uses):
                self.heap.now.changes |= old.uses
        if is_sure and not self.walker.scope:
            self.bound_here.add(name)

    def imports(self, node: ast.Import | ast.ImportFrom) -> None:
        heap, now, module, mentions = (
            self.heap,
            self.heap.now,
            getattr(node, "module", None),
            self.walker.mentions,
        )
        for alias in node.names:
            path = f"{module}.{alias.name}" if module else alias.name
            top, pieces = path.partition(".")[0], path.split(".")
            is_known = top in library.QUIET_IMPORTS and top not in mentions.own_modules
            if not is_known or "experimental" in pieces:  # it runs code that could do anything
                self.walker.calls.rules.outside.unknown(library.ANY_LIBRARY, None, Arguments(node))
            if alias.name == "*":
                if module not in _STARS:
                    raise CannotFollow
                for name in _STARS[module]:
                    heap.put(self.global_variable(name), self.from_library(f"{module}.{name}", False))
                now.binds.update(_STARS[module])
            else:  # not sure to replace: `import a.b` and `import a.c` both count for `a`
                value = {heap.foreign(library.ANY_LIBRARY)}
                if is_known:
                    value = self.from_library(path if module or alias.asname else top)
                self.bind(alias.asname or (alias.name if module else top), value, is_sure=False)
            first = 1 if len(pieces) > 1 else 2  # importing a submodule may bring others of its package
            now.changes |= {heap.state(".".join(pieces[:end])) for end in range(first, len(pieces) + 1)}
            now.imports |= {top, *library.BUILT_ON.get(top, ())}
            if top == "matplotlib" or (top in library.PLOTTING and mentions.needs_plotting_imports):
                now.changes.add(heap.state(STYLE))

    def from_library(self, path: str, is_used: bool = True) -> Value:
        if is_used and (library.function_rule(path) == "anything" or path == "builtins"):
            raise CannotFollow
        if is_used and library.function_rule(path) == "style":
            self.heap.now.reads.add(self.heap.state(STYLE))
        return set() if path in library.CONSTANTS else {self.heap.library(path)}
