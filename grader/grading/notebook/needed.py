"""Which of a notebook's statements its tests depend on."""

import ast
import functools
import re
from collections.abc import Collection, Iterator, Mapping

from msgspec import Struct

from grader.code.lines import Line
from grader.code.slicing import library
from grader.code.slicing.analysis import Analysis, Look, Step
from grader.code.slicing.needed import Unneeded
from grader.code.slicing.things import ANY_FILE, PLOTS, CannotFollow
from grader.code.syntax import bound_names, changed_names, imported_modules
from grader.course.notebook.model import Check
from grader.course.notebook.ownership import trees_of
from grader.sandbox.wire.pair import words_in
from grader.sandbox.wire.protocol import StepId

# A test runs in a process of its own, so its text says what it may share with the student's.
_DRAWS = re.compile(r"rand|rng|seed|shuffle|sample|choice|permut|rvs|split|fit|make_|cross_|boot|torch|scipy")
_GENERATORS = (library.NUMPY, library.PYTHON, library.TORCH)
_READS_FILES = re.compile(r"open|read|load|path|Path|exist|file|glob|dir|connect|os\.|txt")
_SEES_PLOTS = re.compile(r"gca|gcf|get_fignums|figure")
_COST_LITTLE = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Raise)
_KEPT = "a test's "  # before the name of its own variable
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
    trees = [cells[place][index].statement.tree for place, index in own]
    if all(isinstance(tree, _COST_LITTLE) for tree in trees):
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
    earlier: list[str] = []  # the tests whose variables stay
    for place, cell in [(-1, []), *enumerate(cells)]:
        seeded = [Step(tree, seeding, place, must_run=True) for tree in seeds]
        for index, step in enumerate(seeded if cell else [], -len(seeded)):
            yield (place, index), step
        for index, line in enumerate(cell):
            if line.code and (tree := line.statement.tree):
                yield (place, index), Step(tree, line.statement.source, place, must_run=place in whole_cells)
        if checks := tests.get(place):
            imports = [Step(tree, ast.unparse(tree), place) for one in checks for tree in _imports_in(one)]
            closing: list[Step | Look] = [*seeded, *imports, _look_of(checks, earlier)]
            for index, last in enumerate(closing, len(cell)):
                yield (place, index), last
            earlier += [one.test.source for one in checks if one.test.style == "cell"]


def _imports_in(check: Check) -> list[ast.stmt]:
    """Those of known libraries that the test hands on."""
    return [
        tree
        for tree in trees_of(check.test.source)
        if isinstance(tree, ast.Import | ast.ImportFrom)
        and not bound_names(tree).isdisjoint(check.scope.exported)
        and all(name.partition(".")[0] in library.QUIET_IMPORTS for name in imported_modules(tree))
    ]


def _look_of(checks: list[Check], earlier: list[str]) -> Look:
    """What a test binds stays for later tests, and some of it for the student's later cells."""
    texts, binds = {check.test.source for check in checks}, set[str]()
    for check in checks:
        scope = check.scope
        texts |= {code for number, code in scope.given if number in scope.needed}
        if check.test.style == "cell":
            defines = _facts_of(check.test.source).defines.difference(*map(bound_names, _imports_in(check)))
            binds |= {_KEPT + name for name in defines} | defines.intersection(
                [*scope.exported, *scope.shared]
            )
    facts = list(map(_facts_of, texts))
    wanted = set[str]().union(*(one.needs for one in facts))
    for one in map(_facts_of, reversed(earlier)):  # such as the one that defined a function for this one
        if not wanted.isdisjoint(one.defines):
            facts.append(one)
            wanted |= one.needs
    names = set[str]().union(*(one.words for one in facts))
    if not names.isdisjoint(("eval", "exec")):  # the student's text may name anything
        raise CannotFollow
    if not names.isdisjoint(_LISTS_NAMES):
        names.update(*(check.scope.theirs for check in checks))
    names = {name for name in names if library.function_rule(f"builtins.{name}") != "anything"}
    states = set[str]().union(*(one.states for one in facts))
    return Look({*names, *(_KEPT + name for name in names)}, states, is_test=True, binds=binds)


class _Facts(Struct, frozen=True):
    words: set[str]
    defines: set[str]
    needs: set[str]  # the words that it does not bind before it uses them
    states: set[str]


@functools.lru_cache(maxsize=4096)
def _facts_of(text: str) -> _Facts:
    imports = re.findall(r"^[\s>.]*(?:import|from)\s+(\w+)", text, re.MULTILINE)
    has_own_helpers = not library.QUIET_IMPORTS.union(_JUDGING_LIBRARIES).issuperset(imports)
    code = re.sub(r"(?m)^\s*#.*", "", text)
    states: set[str] = set()
    for pattern, shared in ((_DRAWS, _GENERATORS), (_READS_FILES, [ANY_FILE]), (_SEES_PLOTS, [PLOTS])):
        if has_own_helpers or pattern.search(code):
            states.update(shared)
    defines, needs = set[str](), set[str]()
    for tree in trees_of(text):
        used = tree.value if isinstance(tree, ast.Assign) and not changed_names(tree) else tree
        needs |= words_in(ast.unparse(used)) - defines
        defines |= bound_names(tree)
    return _Facts(words_in(text), defines, needs, states)
