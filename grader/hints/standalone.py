"""A function that needs nothing of its file but imports, written out as a file of its own.

Its hint is searched for in a process that runs only that file. The hint then depends on nothing else of the student's,
so it can be kept for each classmate whose function is written out the same.
"""

import ast
import builtins
import re

from msgspec import Struct

from grader.code.edits.sites import changed
from grader.code.given import Given
from grader.code.lines import Line
from grader.code.prepare import Code
from grader.code.syntax import bound_names, free_names, imported_modules, mentioned_names
from grader.hints.draft import NUMPY
from grader.hints.excerpt import is_written_out

_NUMBERED = re.compile(r"\b_v(\d+)\b")
_READ_VARIABLES_BY_NAME = {"eval", "exec", "locals", "vars"}


class Standalone(Struct, frozen=True):
    imports: tuple[str, ...]
    sources: tuple[str, ...]  # with numbers for the names of the local variables
    variables: tuple[str, ...]  # the student's names for them, by number

    @property
    def text(self) -> str:
        return "\n".join([*self.imports, *self.sources])

    def with_own_names(self, source: str) -> str:
        return _NUMBERED.sub(lambda number: self.variables[int(number[1])], source)


def standalone(sources: dict[str, str], code: Code, module: int, given: Given) -> Standalone | None:
    """None where the function and its helpers, which are the `sources`, may need more than imports and `given`."""
    if any(map(_NUMBERED.search, sources.values())):
        return None
    trees = [ast.parse(source).body[0] for source in sources.values()]
    used = set(sources).union(*map(free_names, trees))
    imports = _imports_for(_through_given(used, given), set(sources), code.sources[module].lines, given)
    if imports is None:
        return None
    if used.difference(sources, imports, given.names, vars(builtins), [NUMPY]):
        return None  # a name is undefined, and may be a slip for any other in the file
    own_modules = {name for source in code.sources for name in source.import_names}
    if any(imported_modules(tree) & own_modules for tree in [*trees, *imports.values()]):
        return None
    other_parts = set(code.program.wanted).difference(sources)
    if any(mentioned_names(tree) & other_parts for tree in given.statements):
        return None  # the given code may call the student's other functions
    outside = used.union(given.names, vars(builtins))  # an edit may use any of these
    variables = () if used & _READ_VARIABLES_BY_NAME else _number_variables(trees, outside)
    import_lines = [ast.unparse(imports[name]) for name in sorted(imports)]
    return Standalone(tuple(import_lines), tuple(map(ast.unparse, trees)), variables)


def _through_given(used: set[str], given: Given) -> set[str]:
    """Also what the given functions among them use: they run in the student's file, which may set those anew."""
    further = used.union(*(free_names(tree) for tree in given.statements if bound_names(tree) & used))
    return used if further == used else _through_given(further, given)


def _imports_for(
    used: set[str], defined: set[str], lines: list[Line], given: Given
) -> dict[str, ast.stmt] | None:
    """By the name that each binds. None where the file sets or changes a used name in another way."""
    imports: dict[str, ast.stmt] = {}
    for line in lines:
        tree = line.statement.tree
        if isinstance(tree, ast.Import | ast.ImportFrom):
            for alias in tree.names:
                name = min(bound_names(alias))
                if name == "*" or (name in used and "." in alias.name and not alias.asname):
                    return None  # these bind more than their name says
                if name in used:
                    imports[name] = changed(tree, names=[alias])
        elif tree and (line.binds | line.changes.difference(imports)) & used:
            is_a_source = line.binds & defined and is_written_out(tree)
            if not is_a_source and ast.dump(tree) not in map(ast.dump, given.statements):
                return None
    return imports


def _number_variables(trees: list[ast.stmt], outside: set[str]) -> tuple[str, ...]:
    """Renames them in place, and gives their old names. A name that also stands as anything else is left alone."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    if any(isinstance(node, ast.ClassDef) for node in nodes):  # a class's variables are attributes
        return ()
    names = [node for node in nodes if isinstance(node, ast.Name)]
    words = {  # parameters, keywords, names after `def` and `nonlocal`, and words in strings: `query("x > @t")`
        word
        for node in nodes
        if not isinstance(node, ast.Name | ast.Attribute)
        for _, field in ast.iter_fields(node)
        for text in (field if isinstance(field, list) else [field])
        if isinstance(text, str)
        for word in re.findall(r"\w+", text)
    }
    stored = dict.fromkeys(node.id for node in names if isinstance(node.ctx, ast.Store))
    variables = tuple(name for name in stored if name not in words and name not in outside)
    for node in names:
        if node.id in variables:
            node.id = f"_v{variables.index(node.id)}"
    return variables
