"""The work that many submissions begin with, and that can be done once for all of them.

The process that does it lives on beside other students' children, so it runs nothing that a student wrote: only the
author's statements, and the loading of the exercise's tables, of which it takes a name and a reader's plain options.
"""

import __future__

import ast
import functools
import inspect
import marshal
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping

from msgspec import Struct

from grader.code.given import compile_given
from grader.code.lines import Line
from grader.code.picked_variant import picked_statements
from grader.code.reordering import Reordering
from grader.code.slicing.library import QUIET_IMPORTS
from grader.code.steps import ALREADY_LOADED
from grader.code.syntax import bound_names, imported_modules, mentioned_names
from grader.common.large_files import Content
from grader.sandbox.wire.limits import GIVEN_SECONDS
from grader.sandbox.wire.protocol import SHARED_FILE, SharedStart, SharedStep, Stage
from grader.submission.model import Cell
from grader.submission.statements import read_code

_READERS = {"pandas": ("read_csv", "read_table"), "numpy": ("loadtxt", "genfromtxt")}
_OPTIONS = frozenset(
    """sep delimiter header names index_col usecols nrows skiprows skip_header parse_dates dtype decimal
    na_values low_memory unpack""".split()  # noqa: SIM905
)
_LOOKS_AROUND = r"listdir|glob|walk|scandir|iterdir|exists|is_?file|is_?dir|access|except|suppress"
_SMALL_TABLE_BYTES = 20_000
_BUILT_IN = {"int", "float", "str", "bool", "list", "dict", "tuple"}


class Authors(Struct, frozen=True, kw_only=True):
    """The code that a student was handed."""

    given: tuple[str, ...] = ()
    is_given_slow: bool = False
    cells: tuple[str, ...] = ()  # of an instructor's notebook
    variant_of: Callable[[str, str, int], int] | None = None


class Leading:
    """Goes down a student's statements, and finds those that can run before all the others."""

    def __init__(self, authors: Authors, data: Mapping[str, Content], own_files: Collection[str]) -> None:
        """`data` are the exercise's files that the student cannot replace."""
        self.authors, self.data = authors, data
        self.given = compile_given(authors.given)
        self.trees, self.of_given, self.names = _handed_out(authors.given, authors.cells)
        self.given_calls = [dump for dump in self.of_given if "Call(" in dump]
        self.own_files = _pattern_for(own_files)

    def may_share_given(self) -> bool:
        modules = [c for name, c in self.data.items() if name.endswith(".py") and isinstance(c, bytes)]
        texts = [*self.authors.given, *(module.decode(errors="replace") for module in modules)]
        return not any(map(self.may_meet_own_files, texts))

    def may_meet_own_files(self, source: str) -> bool:
        return bool(self.own_files and self.own_files.search(source))

    def shared(
        self, lines: Mapping[int, Line], answers: Collection[str] = (), reordering: Reordering | None = None
    ) -> dict[int, list[ast.stmt]]:
        """By the number of each such line, what to run in its place.

        With `reordering`, a later exercise's given code may overtake the student's answers to the earlier ones.
        """
        overtaken: list[int] = []
        shared: dict[int, list[ast.stmt]] = {}
        libraries = functools.reduce(_libraries_after, self.given.statements, dict[str, str]())
        left, waiting = self.trees.copy(), dict[str, ast.stmt]()
        for index, line in lines.items():
            if not (line.code and (tree := line.statement.tree)):
                continue
            picked = picked_statements(tree, waiting, self.authors.variant_of)
            trees = picked or [tree]
            dumps = Counter(ast.dump(one) for one in trees if not isinstance(one, ast.Pass))
            is_authors = bool(dumps) and all(left[dump] >= count for dump, count in dumps.items())
            is_own_reading = not is_authors and _reads_table(tree, libraries, self.data)
            names = set[str]().union(*map(mentioned_names, picked)) if picked else line.binds | line.uses
            if (
                (is_authors or is_own_reading or _imports_a_reader(tree))
                and line.binds.isdisjoint(answers)
                and names.isdisjoint(waiting)
                and not line.code.co_flags & inspect.CO_COROUTINE
                and not self.may_meet_own_files(line.statement.source)
                and (
                    self._only_repeats_an_import(tree)
                    or all(reordering and reordering.may_overtake(index, one) for one in overtaken)
                )
            ):
                shared[index] = trees
                libraries = functools.reduce(_libraries_after, trees, libraries)
                left.subtract(dumps)
                if is_own_reading:  # so that no option of the student's reaches the author's code
                    left.clear()
            elif isinstance(tree, ast.Pass):
                continue
            elif line.binds.isdisjoint(self.names) and self._may_wait(tree):
                waiting |= dict.fromkeys(line.binds, tree)
            elif reordering and any(left[dump] > 0 for dump in self.given_calls):
                waiting |= dict.fromkeys(line.binds, tree)
                overtaken.append(index)
            else:
                break
        return shared

    def _only_repeats_an_import(self, tree: ast.stmt) -> bool:
        return isinstance(tree, ast.Import | ast.ImportFrom) and ast.dump(tree) in self.of_given

    def _may_wait(self, tree: ast.stmt) -> bool:
        """Whether it does nothing but bind a name, so that it may as well run after the shared steps."""
        match tree:
            case ast.Import() | ast.ImportFrom():
                tops = {name.partition(".")[0] for name in imported_modules(tree)}
                return tree.names[0].name != "*" and tops <= QUIET_IMPORTS
            case ast.FunctionDef(decorator_list=[]):
                heading = [tree.args, *filter(None, [tree.returns])]
                return not any(map(_has_call, heading)) and all(
                    node.id in _BUILT_IN
                    for one in heading
                    for node in ast.walk(one)
                    if isinstance(node, ast.Name)
                )
            case ast.Assign([ast.Name()], value) | ast.Expr(value):
                return _is_literal(value)
        return False

    def step(self, line: Line, trees: list[ast.stmt], cell: int, seconds: float) -> SharedStep:
        assert line.code
        is_given = all(isinstance(one, ast.Pass) or ast.dump(one) in self.of_given for one in trees)
        is_import = isinstance(trees[0], ast.Import | ast.ImportFrom) and bool(self.given.code)
        flags = line.code.co_flags & __future__.annotations.compiler_flag
        code = neutral("\n".join(map(ast.unparse, trees)), flags)
        return SharedStep(code, GIVEN_SECONDS if is_given or is_import else seconds, cell)

    def is_worth_sharing(self, shared: dict[int, list[ast.stmt]]) -> bool:
        """A start costs about as much as ten children."""
        return any(
            _has_call(tree) or {name.partition(".")[0] for name in imported_modules(tree)} - ALREADY_LOADED
            for trees in shared.values()
            for tree in trees
            if ast.dump(tree) not in self.of_given
            and not (_imports_a_reader(tree) or self._reads_little(tree))
        )

    def _reads_little(self, tree: ast.stmt) -> bool:
        small = [name for name, content in self.data.items() if len(content) < _SMALL_TABLE_BYTES]
        return _reads_table(tree, {"pd": "pandas", "np": "numpy"}, small)


def shared_start(
    leading: Leading,
    lines: Mapping[int, Line],
    answers: Collection[str],
    seconds: float,
    reordering: Reordering,
) -> SharedStart | None:
    """`lines` are those of the student's first file that are to run."""
    is_given_slow = leading.authors.is_given_slow
    if not leading.may_share_given():
        return None
    shared = leading.shared(lines, answers, reordering if is_given_slow else None)
    if not (is_given_slow or leading.is_worth_sharing(shared)):
        return None
    cells = list(dict.fromkeys(lines[index].statement.cell for index in shared))
    steps = [
        leading.step(lines[index], trees, cells.index(lines[index].statement.cell), seconds)
        for index, trees in shared.items()
    ]
    files, given = list(leading.data), leading.given.code
    if is_given_slow and steps:  # students who go on differently still share the given code
        return SharedStart([Stage(files, given), Stage(files, None, steps)], list(shared))
    return SharedStart([Stage(files, given, steps)], list(shared))


@functools.lru_cache(maxsize=4096)
def neutral(source: str, flags: int = 0) -> bytes:
    """Compiled with no trace of the file that it came from."""
    return marshal.dumps(compile(source, SHARED_FILE, "exec", flags, dont_inherit=True))


@functools.lru_cache(maxsize=1024)
def _handed_out(given: tuple[str, ...], cells: tuple[str, ...]) -> tuple[Counter[str], set[str], set[str]]:
    """How often each statement stands in them, which are of `given`, and all the names that they mention."""
    of_given = list(_one_by_one(compile_given(given).statements))
    files = read_code("handout.ipynb", [Cell(n, text.split("\n")) for n, text in enumerate(cells, 1)])
    read = [one.tree for one in files[0].statements if one.tree] if cells else []
    trees = [*of_given, *_one_by_one(read)]
    names = set[str]().union(*map(mentioned_names, trees), *map(bound_names, trees))
    # A handout imports numpy before the given code does.
    repeated = Counter(map(ast.dump, [*trees, *ast.parse("import numpy as np").body]))
    return repeated, set(map(ast.dump, of_given)), names


def _one_by_one(trees: list[ast.stmt]) -> Iterator[ast.stmt]:
    """With the imports also taken apart, one name each, as a student's are."""
    for tree in trees:
        yield tree
        if isinstance(tree, ast.Import):
            yield from (ast.Import([one]) for one in tree.names)
        elif isinstance(tree, ast.ImportFrom):
            yield from (ast.ImportFrom(tree.module, [one], tree.level) for one in tree.names)


def _pattern_for(own_files: Collection[str]) -> re.Pattern[str] | None:
    """It matches code that may notice one of these files, which a shared start does not have."""
    stems = {name.rpartition("/")[2].removesuffix(".py") for name in own_files}
    stems |= {name.partition("/")[0] for name in own_files if name.endswith(".py")}
    named = "|".join(map(re.escape, sorted(stems)))
    return re.compile(rf"(?<!\w)({named})(?!\w)|{_LOOKS_AROUND}", re.IGNORECASE) if own_files else None


def _has_call(tree: ast.AST) -> bool:
    return any(isinstance(node, ast.Call) for node in ast.walk(tree))


def _imports_a_reader(tree: ast.stmt) -> bool:
    return isinstance(tree, ast.Import) and all(
        (alias.name, alias.asname) in (("pandas", "pd"), ("numpy", "np"), ("pandas", None), ("numpy", None))
        for alias in tree.names
    )


def _libraries_after(libraries: dict[str, str], tree: ast.stmt) -> dict[str, str]:
    """By the name that each is imported as."""
    rebound = bound_names(tree)
    kept = {name: library for name, library in libraries.items() if name not in rebound}
    return kept | {
        one.asname or one.name: one.name for one in (tree.names if isinstance(tree, ast.Import) else [])
    }


def _reads_table(tree: ast.stmt, libraries: dict[str, str], files: Collection[str]) -> bool:
    match tree:
        case ast.Assign(
            [ast.Name(name)],
            ast.Call(ast.Attribute(ast.Name(library), reader), [ast.Constant(file)], options),
        ):
            is_plain = all(option.arg in _OPTIONS and _is_literal(option.value) for option in options)
            is_reader = reader in _READERS.get(libraries.get(library, ""), ())
            return is_plain and is_reader and file in files and not name.startswith("_")
    return False


def _is_literal(node: ast.expr) -> bool:
    return all(
        isinstance(one, ast.Constant)
        for one in (node.elts if isinstance(node, ast.List | ast.Tuple) else [node])
    )
