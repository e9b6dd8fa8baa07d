"""Stand-ins for the objects that a program may make, and what each statement may do to them.

Within a statement, order plays no part: a variable stands for everything that it is ever bound to there.
"""

import ast
from collections.abc import Hashable, Iterable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

Kind = Literal[
    "data",  # from a library. Its elements are not told apart from itself
    "flat",  # the same, but known to be numbers or a table, so that a copy shares nothing with it
    "container",  # a list, tuple, set or dict whose elements are all known
    "lazy",  # it changes when it is used: an iterator, a file, a random generator, a cache
    "model",  # an estimator, a layer or an optimiser
    "library",  # a module, or a name in one
    "function",
    "method",  # a function with its instance
    "class",
    "instance",
    "foreign",  # whatever a library's unlisted calls make or keep. Each use of it is another such call
    "sheet",  # the figures that are begun in one cell, up to a `plt.show()`
    "variable",
    "state",  # of the process, such as a random generator or a file
]
# Past these, following costs more than it is likely to save. A million steps take about half a second.
STEPS_TO_BEGIN, STEPS_PER_STATEMENT, MAX_STEPS = 150_000, 5_000, 1_000_000
CODE = ("function", "method", "class", "instance")
CALLABLE = (*CODE, "library")
PLOTS, STYLE, GRADIENTS = "every figure", "the style of plots", "gradients"
FROM_OUTSIDE = "what a case or a test passes"
FITTED = "a part that a model already has"
MEMORY = "the array behind a table"
ANY_FILE, UNNAMED_FILE = "any file", "a file whose name is worked out"


class CannotFollow(Exception):
    """The program could do anything, as with `exec`, so all of it must run."""


class Thing:
    """All the objects that one expression makes during one top-level statement."""

    def __init__(self, kind: Kind, name: str = "") -> None:
        self.kind, self.name = kind, name
        self.items: set[Thing] = set()  # what indexing or iterating may give
        self.held: set[Thing] = set()  # the items, and all else that it refers to
        self.attributes: dict[str, Thing] = {}  # variables
        self.uses: set[Thing] = set()  # the state that each use of it reads and changes
        self.bases: set[Thing] = set()  # an instance's classes, a class's bases, a method's function
        # pandas makes a copy only once it writes. Until then the two tables share their memory.
        self.originals: set[Thing] = set()
        self.copies: set[Thing] = set()
        self.node: ast.AST | None = None
        self.scope: Scope | None = None
        self.watchers: set[Footprint] = set()  # to be followed again when it grows


Value = set[Thing]
"""What an expression may be. Numbers and strings cannot change, so nothing stands for them."""


class Arguments(Struct):
    place: Hashable  # the call's node, where there is one
    positional: list[Value] = []
    keywords: dict[str, Value] = {}
    spread: Value = field(default_factory=set)  # may go to any parameter
    is_used: bool = True  # its result

    @property
    def all(self) -> Value:
        return self.spread.union(*self.positional, *self.keywords.values())

    @property
    def node(self) -> ast.Call | None:
        return self.place if isinstance(self.place, ast.Call) else None

    @property
    def first_node(self) -> ast.expr | None:
        return next(iter(self.node.args), None) if self.node else None

    @property
    def texts(self) -> list[str]:
        nodes = ast.walk(self.node or ast.Pass())
        return [one.value for one in nodes if isinstance(one, ast.Constant) and isinstance(one.value, str)]

    def after(self, first: Value) -> "Arguments":
        return replace(self, positional=[first, *self.positional])


class Scope:
    """A function's variables during one top-level statement, or those of a comprehension or a class."""

    def __init__(self, names: Iterable[str], parent: "Scope | None", owner: "Footprint") -> None:
        self.variables = {name: Thing("variable", name) for name in names}
        self.parent, self.owner = parent, owner
        self.result = Thing("variable")
        self.is_class = False


class Footprint:
    """What one top-level statement may read and change, with all that it calls."""

    def __init__(self, sheet: Thing) -> None:
        self.sheet = sheet  # where its plots go, unless it says otherwise
        self.ends_sheet = False
        self.loads: set[str] = set()  # global names
        self.binds: set[str] = set()
        self.replaces: set[str] = set()  # of those, the ones that it is sure to bind unless it fails
        self.deletes = False  # any of them
        self.reads: Value = set()
        self.changes: Value = set()
        self.resets: Value = set()  # random generators that it seeds
        self.must_run = False
        self.imports: set[str] = set()  # libraries
        self.configures: set[str] = set()  # the libraries whose settings it may change
        self.made: dict[Hashable, Thing] = {}
        self.scopes: dict[Hashable, Scope] = {}
        self.met = Thing("variable")  # every object that it comes across

    def as_it_stands(self) -> "Footprint":
        """A copy that does not grow when the statement is followed again."""
        copied = Footprint.__new__(Footprint)
        vars(copied).update({name: set(one) if type(one) is set else one for name, one in vars(self).items()})
        return copied


class Heap:
    """Knows which statement is being followed, and which must be followed again."""

    def __init__(self) -> None:
        self.now = Footprint(Thing("sheet"))
        self.stale: dict[Footprint, None] = {}
        self._steps = self._most_steps = 0
        self._states: dict[str, Thing] = {}
        self._libraries: dict[str, Thing] = {}
        self._foreign: dict[str, Thing] = {}

    def allow(self, statements: int) -> None:
        self._most_steps = min(STEPS_TO_BEGIN + STEPS_PER_STATEMENT * statements, MAX_STEPS)

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > self._most_steps:
            raise CannotFollow

    def state(self, name: str) -> Thing:
        if name not in self._states:
            self._states[name] = Thing("state", name)
        return self._states[name]

    def library(self, path: str) -> Thing:
        if path.count(".") > 8:
            raise CannotFollow
        if path not in self._libraries:
            self._libraries[path] = Thing("library", path)
        return self._libraries[path]

    def foreign(self, library: str) -> Thing:
        if library not in self._foreign:
            self._foreign[library] = Thing("foreign", library)
        return self._foreign[library]

    def knows(self, path: str) -> bool:
        """Whether the code so far has named this part of a library."""
        return path in self._libraries

    def new(self, kind: Kind, place: Hashable, items: Iterable[Thing] = ()) -> Thing:
        if (thing := self.now.made.get((kind, place))) is None:
            thing = self.now.made[kind, place] = Thing(kind)
        if items:
            self.put(thing, set(items))
        return thing

    def put(self, thing: Thing, value: Value) -> None:
        self.spend(1 + len(value) // 16)
        if not value <= thing.items:
            thing.items |= value
            thing.held |= value
            self.has_grown(thing)

    def hold(self, thing: Thing, value: Value) -> None:
        if not value <= thing.held:
            thing.held |= value
            self.has_grown(thing)

    def let_use(self, thing: Thing, states: Value) -> None:
        if not states <= thing.uses:
            thing.uses |= states
            self.has_grown(thing)

    def used_by(self, value: Value) -> Value:
        """The states that anything in the value may use."""
        return {state for thing in self.reach(value) for state in thing.uses}

    def note_copy(self, copy: Thing, originals: Value) -> None:
        for original in originals - copy.originals:
            copy.originals.add(original)
            original.copies.add(copy)
            self.has_grown(copy)
            self.has_grown(original)

    def memory_of(self, tables: Value, place: Hashable) -> Thing:
        """What `table.values` gives. pandas knows nothing of it, so it reads and writes past any copy."""
        memory = self.new("flat", (place, MEMORY))
        memory.name = MEMORY
        self.note_copy(memory, tables)
        return memory

    def originals_behind(self, value: Value) -> Value:
        """The tables whose memory is among these."""
        return self._closure({thing for thing in value if thing.name == MEMORY}, "originals")

    def with_copies(self, tables: Value) -> Value:
        return self._closure(tables, "copies")

    def has_grown(self, thing: Thing) -> None:
        self.stale.update(dict.fromkeys(thing.watchers))

    def attribute(self, thing: Thing, name: str) -> Thing:
        if name not in thing.attributes:
            thing.attributes[name] = Thing("variable", name)
            self.hold(thing, {thing.attributes[name]})
        return thing.attributes[name]

    def items(self, thing: Thing) -> Value:
        thing.watchers.add(self.now)
        return set(thing.items)

    def within(self, value: Value) -> Value:
        """The value with its items, their items, and so on."""
        return self._closure(value, "items")

    def reach(self, value: Value) -> Value:
        return self._closure(value, "held")

    def parts(self, value: Value) -> Value:
        """What indexing or iterating may give. A slice of an array is as good as the array."""
        inner = self.within({item for thing in value for item in self.items(thing)})
        return inner | {thing for thing in value if thing.kind not in ("container", "lazy")}

    def _closure(self, value: Value, edge: str) -> Value:
        found, new, now = set(value), value, self.now
        while new:
            further: Value = set()
            for thing in new:
                thing.watchers.add(now)
                further |= getattr(thing, edge)
            self._steps += len(new) + len(further) // 4
            new = further - found
            found |= new
        self.spend(1)
        return found
