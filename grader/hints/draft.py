"""A student's functions in a standard layout, with one statement to a line, and what is known of how they run."""

import ast
import contextlib
import functools
import marshal
from collections.abc import Iterator, Sequence
from typing import Any, Literal

import numpy as np
from msgspec import Struct

from grader.code.edits.sites import Site, sites_in
from grader.hints.instrument import metered
from grader.hints.nudges import Kind

Sort = Literal["whole", "number", "truth", "text", "array", "list", "tuple", "set", "dict", "none", "unknown"]
_SORTS: dict[type, Sort] = {
    int: "whole",
    float: "number",
    complex: "number",
    bool: "truth",
    str: "text",
    np.ndarray: "array",
    list: "list",
    tuple: "tuple",
    set: "set",
    dict: "dict",
    type(None): "none",
}
MOST_VARIABLES = 16  # to choose from at one place: the parameters, and the latest of the others
NUMPY = "__np__"  # stands for numpy in an edit, whatever the student calls it
_IMPORT_NUMPY = ast.parse(f"import numpy as {NUMPY}").body[0]


class Change(Struct, frozen=True):
    """What a rule proposes for a site. The lower the cost, the likelier it is that a student slipped this way."""

    kind: Kind
    cost: float
    new: Any  # source text or a node; for a block, its statements
    at: Any = None  # the node to point at, where that is not the site's own


class Edit(Struct, frozen=True):
    statement: int  # the top-level one that it lies in
    site: Site
    change: Change

    @property
    def node(self) -> Any:
        return self.change.at or self.site.node

    def applied(self) -> contextlib.AbstractContextManager[None]:
        new = self.change.new
        if isinstance(new, str) and isinstance(self.site.node, list):
            new = ast.parse(new).body
        elif isinstance(new, str):
            new = parsed(new) if isinstance(self.site.node, ast.stmt) else parsed(f"({new})").value
        elif isinstance(new, ast.AST):
            new = ast.fix_missing_locations(new)
        return self.site.holding(new)


@functools.lru_cache(maxsize=4096)
def parsed(statement: str) -> Any:
    return ast.parse(statement).body[0]


class Draft:
    def __init__(self, sources: list[str], editable: Sequence[int], outside: frozenset[str]) -> None:
        """`sources` are top-level statements as `ast.unparse` writes them. `outside` are the file's other names."""
        self.sources, self.editable, self.outside = sources, editable, outside
        text = "\n".join(sources)
        self._lines = [b"", *text.encode().split(b"\n")]
        self.statements = ast.parse(text).body
        self.values: dict[ast.AST, Any] = {}  # each expression's first value on a case that fails
        self.last_line = 0  # the last that ran on that case
        self.has_raised = False
        self._variables: dict[ast.AST, Variables] = {}

    def text(self, node: Any) -> str:
        """An expression's source, in brackets unless it can stand anywhere without them."""
        text = self._lines[node.lineno][node.col_offset : node.end_col_offset].decode()
        return text if isinstance(node, ast.Name | ast.Call | ast.Attribute | ast.Subscript) else f"({text})"

    def sort(self, node: ast.AST) -> Sort:
        if isinstance(node, ast.Constant):
            return sort_of(node.value)
        return sort_of(self.values[node]) if node in self.values else "unknown"

    def is_data(self, node: ast.AST) -> bool:
        """As opposed to a module, a function, or something that was never reached."""
        return self.sort(node) != "unknown"

    def dimensions(self, node: ast.AST) -> int:
        return int(getattr(self.values.get(node), "ndim", 0))

    def raises_at(self, node: Any) -> bool:
        return self.has_raised and node.lineno == self.last_line

    def sites(self) -> Iterator[tuple[int, Site]]:
        for index in self.editable:
            for site in sites_in(self.statements[index]):
                yield index, site

    def variables(self, site: Site) -> "Variables":
        """Of the outermost function around the site."""
        function, above = None, site
        while True:
            function = above.node if isinstance(above.node, ast.FunctionDef | ast.Lambda) else function
            if not above.parent:
                break
            above = above.parent
        function = function or above.node
        if function not in self._variables:
            self._variables[function] = Variables(function, self)
        return self._variables[function]

    def base(self, statements: list[ast.stmt] | None = None) -> list[bytes]:
        return [compiled(one) for one in [_IMPORT_NUMPY, *(statements or self.statements)]]

    def edited(self, *edits: Edit) -> "Draft":
        with applied(edits):
            sources = list(map(ast.unparse, self.statements))
        return Draft(sources, self.editable, self.outside)


class Variables:
    """Those of one function. An attribute of `self` counts as one."""

    def __init__(self, function: Any, draft: Draft) -> None:
        self.function = function
        arguments = [node for node in ast.walk(function) if isinstance(node, ast.arg)]
        self.parameters = [node.arg for node in arguments if node.lineno == function.lineno]
        self.first_line = {node.arg: node.lineno for node in arguments} | dict.fromkeys(self.parameters, 0)
        self.sorts: dict[str, Sort] = {}
        self.read: set[str] = set()
        for node in ast.walk(function):
            if isinstance(node, ast.Assign) and node.value in draft.values:
                self.sorts.setdefault(ast.unparse(node.targets[0]), draft.sort(node.value))
            if not isinstance(node, ast.Name | ast.Attribute) or not (name := variable_in(node)):
                continue
            if isinstance(node.ctx, ast.Store):
                self.first_line[name] = min(node.lineno, self.first_line.get(name, node.lineno))
                continue
            self.read.add(name)
            if node in draft.values:
                self.sorts.setdefault(name, draft.sort(node))
                if "." in name:
                    self.first_line[name] = 0
        if self.first_line.pop("self", None) is not None:  # other methods set attributes too
            nodes = [node for statement in draft.statements for node in ast.walk(statement)]
            stored = [
                variable_in(node) for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)
            ]
            self.first_line = {name: 0 for name in stored if "." in name} | self.first_line

    def before(self, line: int, *sorts: Sort) -> list[str]:
        """Those that may have a value by this line and, if any sorts are given, may be of one of them."""
        names = [
            name
            for name, first in self.first_line.items()
            if first <= line and (not sorts or self.sorts.get(name, "unknown") in (*sorts, "unknown"))
        ]
        if len(names) <= MOST_VARIABLES:
            return names
        return sorted(names, key=lambda name: -(self.first_line[name] or line))[:MOST_VARIABLES]

    def sized(self) -> list[str]:
        return self.before(0, "array", "list", "tuple", "text", "dict")[:3]


def variable_in(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
        return f"self.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def sort_of(value: Any) -> Sort:
    return _SORTS.get(type(value), "unknown")


@contextlib.contextmanager
def applied(edits: tuple[Edit, ...]) -> Iterator[None]:
    with edits[0].applied(), applied(edits[1:]) if edits[1:] else contextlib.nullcontext():
        yield


def compiled(statement: ast.stmt) -> bytes:
    module = ast.Module([metered(statement)], [])
    return marshal.dumps(compile(module, "<edited>", "exec", dont_inherit=True))
