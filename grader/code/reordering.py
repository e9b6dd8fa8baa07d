"""Whether a statement of a student's file may run ahead of an earlier one."""

import functools

from grader.code.given import Given
from grader.code.lines import Source
from grader.code.slicing.analysis import Analysis, steps_in
from grader.code.slicing.things import CannotFollow, Footprint


class Reordering:
    """The file is followed only once it is asked about."""

    def __init__(self, given: Given, sources: list[Source]) -> None:
        self._given, self._sources = given, sources

    @functools.cached_property
    def _footprints(self) -> dict[int, Footprint]:
        try:
            analysis = Analysis(self._given.statements, steps_in(self._sources))
            analysis.forget_order()
        except (CannotFollow, RecursionError):
            return {}
        return {index: one for (_, index), one in analysis.footprints.items()}

    def may_overtake(self, later: int, earlier: int) -> bool:
        if len(self._sources) > 1 or not self._footprints:
            return False
        first, second = self._footprints[earlier], self._footprints[later]
        draws = any(thing.kind == "sheet" for thing in first.reads | first.changes)
        return not (draws or _affects(first, second) or _affects(second, first))


def _affects(one: Footprint, other: Footprint) -> bool:
    return bool(
        one.must_run
        or one.binds & (other.loads | other.binds)
        or one.changes & (other.reads | other.changes)
        or one.configures & other.imports
    )
