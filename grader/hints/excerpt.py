"""The statements of a submission that make up one function, and the way back from a draft of them to its lines."""

import ast
import difflib
import functools
import re
from collections.abc import Sequence

from grader.code.dependencies import helpers_of
from grader.code.prepare import Code
from grader.hints.draft import NUMPY
from grader.hints.finding import Finding
from grader.results import Place
from grader.sandbox.wire.protocol import Definition

MAX_CHARACTERS = 20_000
_IMPORT = re.compile(r"__import__\('(\w+)'\)")  # how an edit reaches a module that the student may not import


class Excerpt:
    def __init__(self, code: Code, definition: Definition) -> None:
        self._source = code.sources[definition.module]
        steps = sorted(step for _, step in helpers_of(code.sources, (definition.module, definition.step)))
        lines = [self._source.lines[step] for step in [*steps, definition.step]]
        last = {min(line.binds): line for line in lines if line.code and len(line.binds) == 1}
        self.statements = {name: line.statement for name, line in last.items()}
        self.settled: dict[str, str] = {}  # sources that stand in for the student's own, and are not edited
        own = self._source.lines[definition.step].statement.tree
        size = sum(len(statement.source) for statement in self.statements.values())
        self.can_be_edited = (
            is_written_out(own) and definition.name in self.statements and size <= MAX_CHARACTERS
        )

    @functools.cached_property
    def sources(self) -> dict[str, str]:
        return {name: ast.unparse(one.tree) for name, one in self.statements.items() if one.tree}

    @functools.cached_property
    def before(self) -> list[str]:
        """The sources that the search starts from."""
        return [_without_docstrings(self.settled.get(name, source)) for name, source in self.sources.items()]

    @property
    def has_repaired_helper(self) -> bool:
        return any(self.settled.get(name, source) != source for name, source in self.sources.items())

    @property
    def editable(self) -> tuple[int, ...]:
        return tuple(index for index, name in enumerate(self.sources) if name not in self.settled)

    def place_of(self, finding: Finding, searched: Sequence[str]) -> Place:
        """`searched` are the sources in which it was found, whose variables may have other names."""
        line = finding.line
        for statement, source in zip(self.statements.values(), searched, strict=True):
            if statement.tree and line <= source.count("\n") + 1:
                pairs = zip(ast.walk(statement.tree), ast.walk(ast.parse(source).body[0]), strict=False)
                own = [
                    getattr(written, "lineno", 0)
                    for written, node in pairs
                    if (getattr(node, "lineno", 0), getattr(node, "col_offset", 0)) == (line, finding.column)
                ]
                return self._source.file.place(statement.cell, own[-1] if own else statement.tree.lineno)
            line -= source.count("\n") + 1
        raise ValueError("the line lies outside the draft")


def is_written_out(tree: ast.stmt | None) -> bool:
    """Whether the statement holds the code that it names, as `f = g` does not."""
    is_lambda = isinstance(getattr(tree, "value", None), ast.Lambda)
    return is_lambda or isinstance(tree, ast.FunctionDef | ast.ClassDef)


def _without_docstrings(source: str) -> str:
    """They would count as work, and take several lines for one statement."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ...
    return ast.unparse(tree)


def difference(before: list[str], after: list[str]) -> str:
    """The lines that a repair takes out and puts in, each after a `-` or a `+`."""
    old, new = (
        _IMPORT.sub(r"\1", "\n".join(one).replace(NUMPY, "np")).split("\n") for one in (before, after)
    )
    lines = [line for line in list(difflib.unified_diff(old, new, n=0))[2:] if not line.startswith("@@")]
    indent = min((len(line[1:]) - len(line[1:].lstrip()) for line in lines if line[1:]), default=0)
    return "\n".join(f"{line[0]} {line[1 + indent :]}" for line in lines)
