"""Follows a whole program, and finds the steps that a look at its names depends on.

It follows the steps twice. First as planned: in order, and each without an error. Then in any order, with each name
standing for all that it is ever bound to: a step that fails leaves an older value in place, and one that lacks a
name is tried again further down.
"""

import ast
import functools
import sys
from collections.abc import Collection, Hashable, Mapping

from msgspec import Struct

from grader.code.lines import Source
from grader.code.slicing import library
from grader.code.slicing.mentions import Mentions
from grader.code.slicing.things import FROM_OUTSIDE, PLOTS, STYLE, Arguments, Footprint, Thing, Value
from grader.code.slicing.variables import BUILTINS
from grader.code.slicing.walker import Walker
from grader.sandbox.wire.protocol import StepId

_KEPT = "what a test keeps"
_END = (sys.maxsize, 0)


class Step(Struct, frozen=True):
    """A top-level statement."""

    tree: ast.stmt
    source: str
    cell: Hashable
    binds: Collection[str] = ()  # as the loader sees it
    must_run: bool = False


class Look(Struct, frozen=True):
    """The cases, or a notebook's test: it reads these names, and may call whatever they hold."""

    names: Collection[str]
    states: Collection[str] = ()  # that it uses itself, such as `ANY_FILE`
    is_test: bool = False  # unlike a case, it is not seeded anew, and it may pass the student's own objects
    binds: Collection[str] = ()


def steps_in(sources: list[Source]) -> dict[StepId, Step]:
    return {
        (module, index): Step(tree, line.statement.source, line.statement.cell, line.binds)
        for module, source in enumerate(sources)
        for index, line in enumerate(source.lines)
        if line.code and (tree := line.statement.tree) and not source.import_names
    }


class Analysis:
    def __init__(
        self,
        given: list[ast.stmt],
        steps: Mapping[StepId, Step | Look],
        answers: Collection[str] = (),
        *,
        has_figures: bool = False,
        own_modules: Collection[str] = (),
        show_ends_figures: bool = True,
    ) -> None:
        """Raises `CannotFollow`. An answer's earlier value may count even where no statement fails."""
        self.steps, self.answers = steps, set(answers)
        own = [step for step in steps.values() if isinstance(step, Step)]
        text = "\n".join([_text_of(tuple(given)), *(step.source for step in own)])
        self.walker = Walker(Mentions([*given, *(step.tree for step in own)], text, has_figures, own_modules))
        self.heap, variables = self.walker.heap, self.walker.variables
        self.heap.allow(len(steps))
        self.followed: dict[Footprint, ast.stmt | Look] = {}
        if given:
            self.heap.put(variables.global_variable("np"), {self.heap.library("numpy")})
        sheet, cell = Thing("sheet"), None
        self.given = [self.follow(tree, sheet) for tree in given]
        self.given_names = {name for one in self.given for name in one.binds}
        self.footprints: dict[StepId, Footprint] = {}  # in any order
        self.planned: dict[StepId, Footprint] = {}
        self.replacing: dict[StepId, set[str]] = {}  # the names that each takes from an older object
        for id, step in steps.items():
            if isinstance(step, Step) and step.cell != cell and self.walker.mentions.imports_matplotlib:
                sheet, cell = Thing("sheet"), step.cell
            footprint = self.footprints[id] = self.follow(
                step.tree if isinstance(step, Step) else step, sheet
            )
            footprint.must_run |= isinstance(step, Look) or step.must_run
            if footprint.ends_sheet and show_ends_figures and self.walker.mentions.imports_matplotlib:
                footprint.changes.add(sheet := Thing("sheet"))
            self.replacing[id] = variables.replace(footprint.replaces - self.answers - self.given_names)
            self.planned[id] = footprint.as_it_stands()
        self.planned_looks: dict[Footprint, Footprint] = {}
        self.last_sheet = Thing("sheet") if self.walker.mentions.imports_matplotlib else sheet

    @property
    def goes_as_planned(self) -> bool:
        """Whether no error could make a step do more."""
        return not (self.heap.stale or self.walker.variables.replaced)

    def follow(self, what: ast.stmt | Look, sheet: Thing) -> Footprint:
        footprint = Footprint(sheet)
        self.followed[footprint] = what
        self.follow_again(footprint)
        while footprint in self.heap.stale:
            self.follow_again(footprint)
        return footprint

    def follow_again(self, footprint: Footprint) -> None:
        self.heap.stale.pop(footprint, None)
        if isinstance(what := self.followed[footprint], Look):
            self.follow_look(footprint, what)
        else:
            self.walker.follow(footprint, what)

    def look(self, look: Look) -> Footprint:
        """After the last step. Only the first look gains from the order of the steps."""
        code = [one for one in self.given if isinstance(self.followed[one], ast.FunctionDef | ast.ClassDef)]
        names = {*look.names, *(name for one in code for name in one.binds)}
        footprint = self.follow(Look(names, look.states), self.last_sheet)
        self.planned_looks[footprint] = footprint.as_it_stands()
        self.forget_order()
        return footprint

    def forget_order(self) -> None:
        self.walker.variables.forget_order()
        while self.heap.stale:
            self.follow_again(next(iter(self.heap.stale)))

    def follow_look(self, footprint: Footprint, look: Look) -> None:
        walker, heap = self.walker, self.heap
        walker.start(footprint)
        results = heap.new("variable", "results")
        found = {thing for name in look.names for thing in walker.variables.load(name)} | heap.items(results)
        found = heap.within(found | {t for t in heap.reach(found) if t.kind == "model"})
        for thing in found:
            if thing.kind == "instance":
                for name in {name for holder in walker.calls.lineage(thing) for name in holder.attributes}:
                    heap.put(results, walker.calls.members(thing, name))
            elif thing.kind in ("function", "method", "class"):
                passed = heap.new("data", (FROM_OUTSIDE, thing.node or thing))
                passed.name = FROM_OUTSIDE
                heap.put(results, walker.calls.call({thing}, Arguments("a case", spread={passed})))
        if look.is_test:
            self.note_what_a_test_keeps(look, found)
        else:
            footprint.reads -= {heap.state(name) for name in library.GENERATORS}
        footprint.reads |= set(map(heap.state, look.states))
        if any(thing.kind == "sheet" for thing in footprint.reads):
            footprint.reads.add(heap.state(STYLE))  # some of it counts only when the figure is rendered

    def note_what_a_test_keeps(self, look: Look, found: Value) -> None:
        """It may leave any object in a variable, or in any other object. One new thing stands for them all."""
        heap = self.heap
        kept = heap.new("data", _KEPT)
        kept.name = _KEPT
        older = {thing for thing in found if thing.kind != "library"}.difference(heap.now.made.values())
        heap.hold(kept, older | {thing for thing in heap.now.made.values() if thing.name == FROM_OUTSIDE})
        for thing in older:
            if thing.kind not in ("function", "method", "state") and thing.name != _KEPT:
                (heap.hold if thing.kind == "flat" else heap.put)(thing, {kept})
        for name in look.binds:
            self.walker.variables.bind(name, {kept}, is_sure=False)

    # What is needed

    def needed_in_any_order(self, look: Footprint) -> set[StepId]:
        loads, reads, waiting = set(look.loads), set(look.reads), dict(self.footprints)
        imports = look.imports.union(*(one.imports for one in self.given))
        while True:
            if any(thing.kind == "sheet" for thing in reads):
                reads.add(self.heap.state(PLOTS))
            if not (found := [id for id, one in waiting.items() if _affects(one, loads, reads, imports)]):
                return self.footprints.keys() - waiting.keys()
            for footprint in map(waiting.pop, found):
                loads |= footprint.loads | footprint.binds
                reads |= footprint.reads
                imports |= footprint.imports

    def needed_in_order(self, look: Footprint) -> set[StepId]:
        """If each of them runs without an error, the look sees what it would see after all steps."""
        planned, needed = self.planned_looks.get(look, look), set[StepId]()
        while True:
            needed = self.leading_to(planned, needed)
            running = [*self.given, *(self.planned[id] for id in needed)]
            imports = planned.imports.union(*(one.imports for one in running))
            more = {id for id, one in self.planned.items() if not imports.isdisjoint(one.configures)}
            more |= self.to_be_sure_of(look, needed, imports)
            if more <= needed:
                return needed
            needed |= more

    def leading_to(self, look: Footprint, kept: set[StepId]) -> set[StepId]:
        """Going up the file, a step that binds or changes what is read below adds what it reads."""
        loads, reads, needed = set(look.loads), set(look.reads), set()
        for id, footprint in reversed(self.planned.items()):
            if id in kept or _affects(footprint, loads, reads):
                needed.add(id)
                loads -= footprint.replaces - self.answers
                loads |= footprint.loads
                reads |= footprint.reads
                reads -= footprint.resets
        return needed

    def to_be_sure_of(self, look: Footprint, needed: set[StepId], imports: set[str]) -> set[StepId]:
        """The steps that must be seen to succeed, because after their error a step that is left out could matter.

        If `model = Forest()` fails, `model.fit()` trains the model of that name above it, or the one below.
        """
        last_binder = {name: id for id, one in self.footprints.items() for name in one.binds}
        last_reader: dict[object, StepId] = {}
        readers = [(id, self.planned[id], self.footprints[id]) for id in sorted(needed)]
        for id, one, at_worst in (*readers, (_END, self.planned_looks.get(look, look), look)):
            columns = [thing for thing in at_worst.reads if thing.kind == "variable"]  # an error may add one
            last_reader |= dict.fromkeys((*one.loads, *one.reads, *columns), id)
            if any(thing.kind == "sheet" for thing in one.reads):  # a late plot lands on whichever is open
                last_reader[self.heap.state(PLOTS)] = id
        sure = BUILTINS | self.given_names
        binders: dict[str, StepId] = {}  # of the names that are bound unless that step fails
        doubts: dict[str | Thing, set[StepId]] = {}  # the steps whose error would make it something else
        found: set[StepId] = set()
        for id, step in self.steps.items():
            planned, at_worst = self.planned[id], self.footprints[id]
            own: set[StepId] = set()
            if id not in needed:
                own.update(*(doubts[one] for one in doubts.keys() & {*planned.loads, *planned.reads}))
                awaited = {name for name in planned.loads - sure if last_binder.get(name, id) > id}
                own |= {binders.get(name, id) for name in awaited} - needed
                # The loader does not try a step again once its names are bound anew, but for `n += 1` or `global`.
                rebinds = at_worst.binds & at_worst.loads | at_worst.binds.difference(
                    getattr(step, "binds", ())
                )
                is_read_below = any(last_reader.get(one, id) > id for one in (*rebinds, *at_worst.changes))
                if is_read_below or at_worst.must_run or at_worst.configures & imports:
                    found |= own
                for thing in (*at_worst.changes, *planned.made.values()) if own else ():
                    if thing.kind != "state":
                        doubts[thing] = doubts.get(thing, set()) | own
            for name in planned.binds:
                if id not in needed:
                    doubts[name] = (
                        doubts.get(name, set()) | own | ({id} if name in self.replacing[id] else set())
                    )
                elif name in planned.replaces:
                    doubts.pop(name, None)
                if planned.deletes:
                    binders.pop(name, None)
                    sure = sure - {name}
                elif name in planned.replaces or isinstance(
                    self.followed[at_worst], ast.Import | ast.ImportFrom
                ):
                    binders[name] = binders[name] if binders.get(name) in needed else id
        return found


def _affects(footprint: Footprint, loads: set[str], reads: Value, imports: Collection[str] = ()) -> bool:
    return footprint.must_run or not (
        loads.isdisjoint(footprint.binds)
        and reads.isdisjoint(footprint.changes)
        and footprint.configures.isdisjoint(imports)
    )


@functools.lru_cache(maxsize=256)
def _text_of(given: tuple[ast.stmt, ...]) -> str:
    return "\n".join(map(ast.unparse, given))
