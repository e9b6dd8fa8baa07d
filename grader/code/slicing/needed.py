"""Which of a submission's top-level statements an answer depends on."""

import ast
from collections.abc import Collection

from msgspec import Struct

from grader.code.lines import Line, Source
from grader.code.slicing import library
from grader.code.slicing.analysis import Analysis, Look, steps_in
from grader.code.slicing.things import ANY_FILE, PLOTS, STYLE, CannotFollow
from grader.code.steps import ALREADY_LOADED
from grader.sandbox.wire.protocol import StepId


class Unneeded(Struct, frozen=True):
    steps: frozenset[StepId] = frozenset()
    """If every other statement runs without an error."""

    after_errors: frozenset[StepId] = frozenset()
    """In any case. A statement that fails leaves an older value in place, or is tried again further down."""

    has_other_plots: bool = False
    """Whether plots may be among them, since each figure seems to have its name."""


def find_unneeded(
    given: list[ast.stmt],
    sources: list[Source],
    names: Collection[str],
    cases_read_files: bool,
    figures: Collection[str] = (),
) -> Unneeded:
    """`names` are read, and called, after the last statement. `figures` are those of them that are to be drawn.

    A file that another imports runs whole, as a library does.
    """
    steps = steps_in(sources)
    busy = frozenset(id for id in steps if not costs_nothing(sources[id[0]].lines[id[1]]))
    if not busy:
        return Unneeded()
    own = {name.partition(".")[0] for source in sources for name in source.import_names}
    states = {ANY_FILE} if cases_read_files or own else set()
    if own:  # one that nothing imports at the top level runs last
        states.update(library.GENERATORS)
    if figures:
        answered = {
            name for source in sources for line in source.lines if not line.is_stub for name in line.binds
        }
        states |= {STYLE} if answered.issuperset(figures) and not own else {STYLE, PLOTS}
    try:
        analysis = Analysis(given, steps, names, has_figures=bool(figures), own_modules=own)
        footprints = [analysis.footprints[id] for id in busy]
        if analysis.goes_as_planned and not any(
            one.binds or one.changes or one.must_run for one in footprints
        ):
            return Unneeded(busy, busy)  # only prints: the answers need no look
        look = analysis.look(Look(names, states))
    except (CannotFollow, RecursionError):
        return Unneeded()
    in_any_order = analysis.needed_in_any_order(look)
    is_one_file = len({module for module, _ in steps}) == 1
    in_order = analysis.needed_in_order(look) & in_any_order if is_one_file else in_any_order
    has_other_plots = bool(figures) and PLOTS not in states
    return Unneeded(
        frozenset(steps.keys() - in_order), frozenset(steps.keys() - in_any_order), has_other_plots
    )


def costs_nothing(line: Line) -> bool:
    match line.statement.tree:
        case ast.Import([alias]):
            return alias.name in ALREADY_LOADED
        case ast.FunctionDef(decorator_list=[]) | ast.Assign(value=ast.Constant()) | None:
            return "import" not in line.statement.source
    return False
