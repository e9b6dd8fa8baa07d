"""From a submission as it was read to the program that the sandbox runs."""

import ast
import functools
import re
import warnings
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from grader.code.dependencies import helpers_of, stateful_functions
from grader.code.given import Given, compile_given
from grader.code.lines import Line, Source, compile_lines
from grader.code.page_code import as_one_program
from grader.code.reordering import Reordering
from grader.code.shared_start import Authors, Leading, shared_start
from grader.code.slicing.needed import find_unneeded
from grader.code.starters import with_starters_marked
from grader.code.steps import ALREADY_LOADED, steps_of, with_settling
from grader.code.syntax import bound_names, imported_modules
from grader.code.tidy import (
    as_typed_text,
    assigned_text,
    is_main_guard,
    is_stub,
    names_meant,
    one_by_one,
)
from grader.common.large_files import Content
from grader.sandbox.host.program import Program
from grader.sandbox.libraries import libraries_for
from grader.sandbox.wire.protocol import Module, StepId
from grader.submission.data_files import DataFiles, merge_data
from grader.submission.model import CodeFile, Statement, Work

_IMPORT_CALL = re.compile(r"""(?:import_module|__import__)\(\s*["']([\w.]+)""")
_NEVER_DRAW = ALREADY_LOADED - {"random"}
_RANDOM = re.compile("rand|matlib")


class Needs(Struct, frozen=True, kw_only=True):
    """What an assignment asks of a submission's code, and gives to it."""

    names: list[str]
    typed: dict[str, Callable[[str], bool]] = {}  # per typed answer, whether a text would read as one
    numbers: set[str] = set()
    starters: dict[str, str] = {}  # by part
    given: list[str] = []
    imports: set[str] = set()
    data: dict[str, Content] = {}
    fill_in: list[str] = []  # the data files of which the student's copy counts
    settled: dict[
        str, tuple[str, int]
    ] = {}  # per name, the notebook and the cell after which its value counts
    reads: list[str] | None = None  # statements that cannot change these names are left out
    cases_read_files: bool = False
    figures: list[str] = []  # those of the names that are to be drawn
    authors: Authors | None = None  # with None, no start is shared
    statement_seconds: float = 2
    memory_mb: int = 1024


class Code(Struct, frozen=True, dict=True):
    """A submission's code: the program to run, and the way back from its steps to the student's lines."""

    program: Program
    sources: list[Source]
    given: Given
    overruled_data: list[str]  # the student's copies of data files, where they differ and do not count

    def line(self, step: StepId) -> Line:
        return self.sources[step[0]].lines[step[1]]

    def may_be_disturbed(self, name: str) -> bool:
        return len(self.program.wanted) > 1 and bool(self.stateful_functions - {name})

    @functools.cached_property
    def stateful_functions(self) -> set[str]:
        return stateful_functions(self.sources, self.given.names)

    def with_helpers(self, steps: list[StepId]) -> str:
        """The source of these statements, and of the functions in their files that they use."""
        found = set(steps).union(*(helpers_of(self.sources, step) for step in steps))
        return "\n\n".join(self.line(step).statement.source for step in sorted(found))


def prepare(work: Work, needs: Needs) -> Code:
    work = as_one_program(work, needs.names)
    imports = [_imports(file) for file in work.code]
    given = compile_given(tuple(needs.given))
    sources = []
    with warnings.catch_warnings(action="ignore"):
        for index, file in enumerate(work.code):
            wanted = {name for other, names in enumerate(imports) if other != index for name in names}
            import_names = [name for name in _module_names(file.name) if name in wanted]
            statements = _tidied(file, needs, given, as_main=not import_names)
            source = Source(file, list(compile_lines(statements)), import_names)
            sources.append(with_starters_marked(source, needs.starters, given.names | set(needs.names)))
    own = {name.partition(".")[0] for source in sources for name in source.import_names}
    libraries = {name.partition(".")[0] for names in imports for name in names} - own
    data = merge_data(_files(work, libraries), needs.data, needs.fill_in)
    texts = [*needs.given, *(statement.source for file in work.code for statement in file.statements)]
    program = Program(
        modules=[
            Module(
                source.file.name,
                with_settling(steps_of(source, needs.names, own), source, needs.settled),
                source.import_names,
            )
            for source in sources
        ],
        given=given.code,
        cells=[label for file in work.code for label in file.cells],
        sources=_texts(work) if libraries - ALREADY_LOADED else {},
        wanted=needs.names,
        files=data.files,
        read_only=data.read_only,
        libraries=libraries_for(
            needs.imports.union(n for names in imports for n in names if n.partition(".")[0] not in own)
        ),
        may_draw=bool((libraries | needs.imports) - _NEVER_DRAW) or any(map(_RANDOM.search, texts)),
        statement_seconds=needs.statement_seconds,
        memory_mb=needs.memory_mb,
    )
    if needs.reads is not None:
        unneeded = find_unneeded(
            given.statements, sources, needs.reads, needs.cases_read_files, needs.figures
        )
        if unneeded.has_other_plots and unneeded.steps:
            program = replace(program, whole=program)
        cautious = _without(unneeded.after_errors, program, sources, needs)
        program = _without(unneeded.steps, program, sources, needs)
        if unneeded.steps != unneeded.after_errors:
            program = replace(program, after_errors=cautious)
    if needs.authors and sources and not sources[0].import_names:
        leading = _leading(needs.authors, data, own)
        program = (
            _with_start(program, leading, sources[0], Reordering(given, sources)) if leading else program
        )
    return Code(program, sources, given, data.overruled)


def _without(unneeded: frozenset[StepId], program: Program, sources: list[Source], needs: Needs) -> Program:
    """The libraries that only these statements import are not loaded."""
    if not (unneeded and program.libraries):
        return replace(program, unneeded=sorted(unneeded))
    imported = {
        name
        for module, source in enumerate(sources)
        for index, line in enumerate(source.lines)
        if (module, index) not in unneeded and (tree := line.statement.tree) and _may_import(line.statement)
        for name in imported_modules(tree)
    }
    return replace(program, unneeded=sorted(unneeded), libraries=libraries_for(imported | needs.imports))


def _leading(authors: Authors, data: DataFiles, own_modules: set[str]) -> Leading | None:
    if not (authors.is_given_slow or authors.cells or data.read_only):
        return None
    return Leading(authors, data.fixed, [*data.own, *(f"{name}.py" for name in own_modules)])


def _with_start(program: Program, leading: Leading, first: Source, reordering: Reordering) -> Program:
    unneeded = set(program.unneeded)
    lines = {index: line for index, line in enumerate(first.lines) if (0, index) not in unneeded}
    return replace(
        program,
        start=shared_start(leading, lines, program.wanted, program.statement_seconds, reordering),
        after_errors=program.after_errors and _with_start(program.after_errors, leading, first, reordering),
        whole=program.whole and _with_start(program.whole, leading, first, reordering),
    )


def _may_import(statement: Statement) -> bool:
    return isinstance(statement.tree, ast.Import | ast.ImportFrom) or "import" in statement.source


def _imports(file: CodeFile) -> set[str]:
    trees = [
        s.tree
        for s in file.statements
        if s.tree and (isinstance(s.tree, ast.ImportFrom) or "import" in s.source or file.cells[s.cell].field)
    ]
    by_text = [
        name for s in file.statements if "import" in s.source for name in _IMPORT_CALL.findall(s.source)
    ]
    return {name for tree in trees for name in imported_modules(tree)} | set(by_text)


def _texts(work: Work) -> dict[str, str]:
    cells = {label: cell for file in work.code for label, cell in file.cells.items()}
    return {label: "\n".join(cell.lines).encode(errors="replace").decode() for label, cell in cells.items()}


def _files(work: Work, libraries: set[str]) -> dict[str, bytes]:
    """The student's data, and any script that is opened as text, by the code or by numba's cache."""
    scripts = {file.name: file.cells[file.name].lines for file in work.code if file.name in file.cells}
    opened = (
        [s.source for file in work.code for s in file.statements if "open(" in s.source] if scripts else []
    )
    opens_itself = "numba" in libraries or any("(__file__" in source for source in opened)
    named = [name for name in scripts if opens_itself or any(name.rpartition("/")[2] in s for s in opened)]
    return work.other_files | {name: "\n".join(scripts[name]).encode(errors="replace") for name in named}


def _module_names(file_name: str) -> list[str]:
    """`src/tools.py` may be imported as `src.tools` or, from beside it, as `tools`."""
    pieces = file_name.rpartition(".")[0].removesuffix("/__init__").split("/")
    return [".".join(pieces[start:]) for start in reversed(range(len(pieces)))]


def _tidied(file: CodeFile, needs: Needs, given: Given, as_main: bool) -> list[tuple[Statement, set[str]]]:
    statements = []
    for outer in file.statements:
        if outer.tree and given.shared:
            outer = replace(outer, tree=given.without_repeats(outer.tree))

        def source_of(tree: ast.stmt, outer: Statement = outer) -> Statement:
            first = min(node.lineno for node in (tree, *getattr(tree, "decorator_list", ())))
            lines = file.cells[outer.cell].lines[first - 1 : tree.end_lineno]
            return replace(outer, tree=tree, place=file.place(outer.cell, first), source="\n".join(lines))

        # An imported file may still keep its answers under its main guard.
        guards_answers = (
            isinstance(outer.tree, ast.If)
            and is_main_guard(outer.tree)
            and bound_names(outer.tree) & set(needs.names)
        )
        statements += [
            (s, names_meant(s)) for s in one_by_one(outer, as_main or bool(guards_answers), source_of)
        ]
    defined = given.names.union(*(binds for _, binds in statements))
    kept: list[tuple[Statement, set[str]]] = []
    answered: set[str] = set()
    wanted = set(needs.names)
    for statement, binds in statements:
        if binds & needs.typed.keys() and (found := assigned_text(statement)) and found[0] in needs.typed:
            name, text = found
            statement = as_typed_text(
                statement, text, name in needs.numbers, needs.typed[name], defined - {name}
            )
        if binds & wanted:
            if not is_stub(statement.tree):
                answered |= binds
            elif binds <= answered:
                continue  # a stub that was left below the answer is no second answer
        kept.append((statement, binds))
    return kept
