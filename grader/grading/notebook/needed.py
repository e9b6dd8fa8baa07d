"""Which of a notebook's statements its tests depend on."""

import ast
import functools
import itertools
import re
from collections.abc import Collection, Iterator, Mapping

from grader.code.lines import Line
from grader.code.slicing import library
from grader.code.slicing.analysis import Analysis, Look, Step
from grader.code.slicing.needed import Unneeded, costs_nothing
from grader.code.slicing.things import ANY_FILE, PLOTS, CannotFollow
from grader.code.syntax import bound_names, imported_modules
from grader.course.notebook.model import Check
from grader.course.notebook.ownership import trees_of
from grader.sandbox.wire.pair import words_in
from grader.sandbox.wire.protocol import StepId

# A test runs in a process of its own, so its text says what it may share with the student's.
_DRAWS = re.compile(r"rand|rng|seed|shuffle|sample|choice|permut|rvs|split|fit|make_|cross_|boot|torch|scipy")
_GENERATORS = (library.NUMPY, library.PYTHON, library.TORCH)
_READS_FILES = re.compile(r"open|read|load|path|Path|exist|file|glob|dir|connect|os\.|txt")
_SEES_PLOTS = re.compile(r"gca|gcf|get_fignums|figure")
_LISTS_NAMES = {"globals", "locals", "vars", "dir", "__main__", "env"}
_JUDGING_LIBRARIES = {"nose", "pytest", "otter"}


def find_unneeded(
    cells: list[list[Line]],
    tests: Mapping[int, list[Check]],
    seeding: str,
    whole_cells: Collection[int],
    own_modules: Collection[str],
) -> Unneeded:
    """`tests` are by the cell after which they run. Each statement of `whole_cells` runs."""
    own = {(place, index) for place, cell in enumerate(cells) for index, line in enumerate(cell) if line.code}
    if all(costs_nothing(cells[place][index]) for place, index in own):
        return Unneeded()
    try:
        steps = dict(_steps(cells, tests, seeding, whole_cells))
        analysis = Analysis([], steps, own_modules=own_modules, show_ends_figures=False)
        look = analysis.look(Look(()))
    except (CannotFollow, RecursionError):
        return Unneeded()
    in_any_order = analysis.needed_in_any_order(look)
    in_order = analysis.needed_in_order(look) & in_any_order
    return Unneeded(frozenset(own - in_order), frozenset(own - in_any_order))


def _steps(
    cells: list[list[Line]], tests: Mapping[int, list[Check]], seeding: str, whole_cells: Collection[int]
) -> Iterator[tuple[StepId, Step | Look]]:
    """In their order. What is no statement of the student's has a number below or above theirs."""
    seeds = trees_of(seeding)
    helpers: set[str] = set()  # the words of earlier tests' functions, which a later test may call
    for place, cell in [(-1, []), *enumerate(cells)]:
        seeded = [Step(tree, seeding, place, must_run=True) for tree in seeds]
        for index, step in enumerate(seeded if cell else [], -len(seeded)):
            yield (place, index), step
        for index, line in enumerate(cell):
            if line.code and (tree := line.statement.tree):
                yield (place, index), Step(tree, line.statement.source, place, must_run=place in whole_cells)
        numbers = itertools.count(len(cell))
        for check in tests.get(place, []):
            yield from (((place, next(numbers)), step) for step in seeded)
            for tree in _imports_in(check):  # the student's later cells may get them
                yield (place, next(numbers)), Step(tree, ast.unparse(tree), place)
            yield (place, next(numbers)), _look_of(check, helpers)
            if re.search(r"\b(def|lambda|class)\b", check.test.source) and check.test.style == "cell":
                helpers |= words_in(check.test.source)


def _imports_in(check: Check) -> list[ast.stmt]:
    """Those of known libraries that the test hands on."""
    return [
        tree
        for tree in trees_of(check.test.source)
        if isinstance(tree, ast.Import | ast.ImportFrom)
        and not bound_names(tree).isdisjoint(check.scope.exported)
        and all(name.partition(".")[0] in library.QUIET_IMPORTS for name in imported_modules(tree))
    ]


def _look_of(check: Check, helpers: set[str]) -> Look:
    scope = check.scope
    text = "\n".join([check.test.source, *(code for number, code in scope.given if number in scope.needed)])
    names, states = _words_and_states(text)
    names |= helpers
    if not names.isdisjoint(("eval", "exec")):  # the student's text may name anything
        raise CannotFollow
    if not names.isdisjoint(_LISTS_NAMES):
        names |= frozenset(scope.theirs)
    if helpers:
        states |= _words_and_states(" ".join(sorted(helpers)))[1]
    # What a test binds stays for later tests, and some of it for the student's later cells.
    kept = {f"a test's {name}" for tree in trees_of(check.test.source) for name in bound_names(tree)}
    binds = {*kept, *scope.exported, *scope.shared} if check.test.style == "cell" else set()
    binds = binds.difference(*map(bound_names, _imports_in(check)))
    names = frozenset(name for name in names if library.function_rule(f"builtins.{name}") != "anything")
    return Look({*names, *(f"a test's {name}" for name in names)}, states, is_test=True, binds=binds)


@functools.lru_cache(maxsize=4096)
def _words_and_states(text: str) -> tuple[frozenset[str], frozenset[str]]:
    imports = re.findall(r"^[\s>.]*(?:import|from)\s+(\w+)", text, re.MULTILINE)
    has_own_helpers = not library.QUIET_IMPORTS.union(_JUDGING_LIBRARIES).issuperset(imports)
    code = re.sub(r"(?m)^\s*#.*", "", text)
    states: set[str] = set()
    for pattern, shared in ((_DRAWS, _GENERATORS), (_READS_FILES, [ANY_FILE]), (_SEES_PLOTS, [PLOTS])):
        if has_own_helpers or pattern.search(code):
            states.update(shared)
    return frozenset(words_in(text)), frozenset(states)
