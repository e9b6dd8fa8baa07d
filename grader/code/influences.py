"""Per part, the statements that its result may depend on, and the other parts whose calls may disturb it."""

import re
from collections.abc import Collection, Mapping

from msgspec import Struct

from grader.code.lines import Line, library_of
from grader.code.prepare import Code
from grader.code.slicing.analysis import Analysis, Look, steps_in
from grader.code.slicing.needed import costs_nothing
from grader.code.slicing.things import ANY_FILE, CannotFollow, Footprint
from grader.code.syntax import mentioned_names
from grader.sandbox.wire.protocol import StepId

# With one of these, code can reach a name that it does not spell out.
_REFLECTION = frozenset(
    """globals locals vars dir eval exec getattr __import__ __globals__ __dict__ __main__ modules inspect importlib gc
    _getframe f_globals query evaluate timeit doctest unittest pickle open""".split()  # noqa: SIM905
)
_WITHOUT_SETTINGS = {"numpy", "math", "typing", "itertools", "collections"}  # numpy's few are known by name


class Reader(Struct, frozen=True):
    """How a part looks at the student's code."""

    names: Collection[str]
    calls: bool  # else it only reads a variable, before any part has called anything
    reads_files: bool = False


class Influences(Struct, frozen=True):
    steps: set[StepId]  # if no statement fails
    after_errors: set[StepId]
    disturbers: set[str]


def is_plain(code: Code) -> bool:
    """Whether it only defines functions that keep no state. Their names then tell all, and sooner."""
    lines = [line for source in code.sources for line in source.lines]
    return not code.stateful_functions and all(map(_is_plain_line, lines))


def find_influences(code: Code, readers: Mapping[str, Reader], looks_closely: bool) -> dict[str, Influences]:
    if looks_closely and not any(source.import_names for source in code.sources):
        try:
            return _followed(code, readers)
        except (CannotFollow, RecursionError):
            pass
    return _by_name(code, readers)


def _followed(code: Code, readers: Mapping[str, Reader]) -> dict[str, Influences]:
    analysis = Analysis(code.given.statements, steps_in(code.sources), code.program.wanted)
    looks = {
        part: analysis.look(Look(reader.names, [ANY_FILE] if reader.reads_files else []))
        for part, reader in readers.items()
    }
    callers = [part for part, reader in readers.items() if reader.calls]
    writers = [
        part
        for part in callers
        if (one := looks[part]).changes or one.binds or one.must_run or one.configures
    ]
    found = {}
    for part, look in looks.items():
        after_errors = analysis.needed_in_any_order(look)
        in_order = analysis.needed_in_order(look) & after_errors if len(code.sources) == 1 else after_errors
        others = {one for one in writers if readers[part].calls and _may_disturb(looks[one], look)}
        found[part] = Influences(in_order, after_errors, others - {part})
    return found


def _may_disturb(one: Footprint, other: Footprint) -> bool:
    """A call that we know nothing of may change a setting that any other reads."""
    meets = not (one.changes.isdisjoint(other.reads) and one.binds.isdisjoint(other.loads))
    return meets or one.must_run or bool(one.configures)


def _by_name(code: Code, readers: Mapping[str, Reader]) -> dict[str, Influences]:
    """All that runs at the top level counts, but for plain definitions and constants that nothing leads to."""
    lines = {(m, i): line for m, source in enumerate(code.sources) for i, line in enumerate(source.lines)}
    plain: dict[str, list[StepId]] = {}  # by the name that each binds
    for step, line in lines.items():
        is_quick = code.program.kind_of(step) == "quick" and not code.sources[step[0]].import_names
        if line.code and is_quick and len(line.binds) == 1:
            plain.setdefault(min(line.binds), []).append(step)
    common = lines.keys() - {step for steps in plain.values() for step in steps}

    # A formula such as `"y ~ I(x ** degree)"` names variables too, and any text may be a piece of it.
    has_formula = any("~" in line.statement.source for line in lines.values())
    uses = {
        step: line.uses.union(re.findall(r"\w+", line.statement.source)) if has_formula else line.uses
        for step, line in lines.items()
    }

    def reached(names: set[str]) -> set[str]:
        waiting = list(names)
        while waiting:
            for step in plain.get(waiting.pop(), ()):
                waiting += uses[step] - names
                names |= uses[step]
        return names

    of_given = map(mentioned_names, code.given.statements)
    for_all = reached(set[str]().union(*of_given, *(uses[step] | lines[step].binds for step in common)))
    names = {part: reached(set(reader.names)) | for_all for part, reader in readers.items()}
    unruly = _REFLECTION | code.stateful_functions
    writers = {
        part for part, reader in readers.items() if reader.calls and not unruly.isdisjoint(names[part])
    }
    found = {}
    for part, reader in readers.items():
        own = {step for name in names[part] & plain.keys() for step in plain[name]}
        steps = common | own if _REFLECTION.isdisjoint(names[part]) else set(lines)
        found[part] = Influences(steps, steps, writers - {part} if reader.calls else set())
    return found


def _is_plain_line(line: Line) -> bool:
    return costs_nothing(line) or not library_of(line).isdisjoint(_WITHOUT_SETTINGS)
