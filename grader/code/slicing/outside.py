"""The calls that reach beyond the program's objects: to figures, to files, or to who knows what."""

import ast
import re
from typing import TYPE_CHECKING

from grader.code.slicing import library
from grader.code.slicing.library import Rule
from grader.code.slicing.things import (
    ANY_FILE,
    CODE,
    GRADIENTS,
    PLOTS,
    STYLE,
    UNNAMED_FILE,
    Arguments,
    CannotFollow,
    Heap,
    Thing,
    Value,
)

if TYPE_CHECKING:
    from grader.code.slicing.walker import Walker

_FOLDERS = "which folders there are"
_PYPLOT = "matplotlib.pyplot."
_NEW_FIGURES = (f"{_PYPLOT}subplots", f"{_PYPLOT}figure", "matplotlib.figure.Figure")
_SWITCH_FIGURES = tuple(_PYPLOT + name for name in ("sca", "figure", "axes", "subplot"))
_KEEP_ARRAYS = ("patches.", "collections.", "path.", "quiver", "fill", "set_offsets", "set_xy")  # uncopied
_DRAW_DATA = (".plot", ".scatter", ".hist", ".bar", ".barh", ".imshow", ".boxplot", ".errorbar", ".heatmap")
_HAS_DATA = "it has data"
_ABOUT_FOLDERS = ("os.", "glob.")
_FILE_COMES_SECOND = ("joblib.dump", "torch.save", "json.dump", "pickle.dump")
_READ_WHEN_USED = ("numpy.load", "walk", ".glob", "rglob", "iglob", "iterdir", "scandir")  # as an `.npz` is
_PATH_KEYWORDS = ("path_or_buf", "buf", "excel_writer", "path")
_WORD = re.compile(r"[^\W\d]\w*")


class Outside:
    def __init__(self, heap: Heap, walker: "Walker") -> None:
        self.heap, self.walker = heap, walker

    def draw(self, path: str, owners: Value | None, arguments: Arguments) -> Value:
        heap, now, given = self.heap, self.heap.now, self.heap.within(arguments.all)
        named = {thing for thing in heap.within(owners or set()) | given if thing.kind == "sheet"}
        if path in _SWITCH_FIGURES:
            heap.hold(now.sheet, named)
        if path in (f"{_PYPLOT}gcf", f"{_PYPLOT}gca") and now.sheet.name != _HAS_DATA:
            heap.hold(now.sheet, {heap.state(PLOTS)})  # a blank figure stands for the one before it
        is_on_own_figure = owners and all(owner.kind == "sheet" for owner in owners)
        sheets = {
            t for t in heap.reach(named if is_on_own_figure else {now.sheet, *named}) if t.kind == "sheet"
        }
        keeps_all = self.walker.mentions.figures or any(word in path for word in _KEEP_ARRAYS)
        for sheet in sheets:
            heap.hold(
                sheet, {thing for thing in given if keeps_all or thing.kind in (*CODE, "sheet", "lazy")}
            )
            self.walker.calls.touch(sheet)
        if path.endswith(_DRAW_DATA) and named <= {now.sheet}:
            now.sheet.name = _HAS_DATA
        now.reads.add(heap.state(STYLE))
        now.changes |= {heap.state(PLOTS), *sheets}
        is_new = path in _NEW_FIGURES and (path.endswith("subplots") or not arguments.positional)
        needs_an_image = path in (f"{_PYPLOT}colorbar", f"{_PYPLOT}clim")  # it fails without one
        if needs_an_image or (arguments.is_used and not (is_new and "num" not in arguments.keywords)):
            now.reads |= heap.reach(sheets)
        if path == f"{_PYPLOT}show" and arguments.node and self.walker.is_all_it_does(arguments.node):
            now.ends_sheet = True
        return sheets

    def with_file(self, rule: Rule, path: str, owners: Value | None, arguments: Arguments) -> Value:
        heap, now, node = self.heap, self.heap.now, arguments.node
        if path.endswith("dump") and any(thing.kind in CODE for thing in heap.reach(arguments.all)):
            raise CannotFollow  # it comes back as an object whose class is not known here
        if path == "numpy.load" and (len(arguments.positional) > 1 or "mmap_mode" in arguments.keywords):
            raise CannotFollow  # the array and the file are then one thing
        names = (
            node.args[path in _FILE_COMES_SECOND :] if node and not path.endswith(("_text", "_bytes")) else []
        )
        first = next(iter(names), None)
        if (
            isinstance(first, ast.Constant)
            and isinstance(first.value, str)
            and not path.startswith(_ABOUT_FOLDERS)
        ):
            own = heap.state(file_state(first.value))
            read, written = {own, heap.state(UNNAMED_FILE)}, {own, heap.state(ANY_FILE)}
        else:
            read, written = {heap.state(ANY_FILE)}, {heap.state(UNNAMED_FILE), heap.state(ANY_FILE)}
        if rule == "write":
            has_path = (
                not node or node.args or any(one.arg in (*_PATH_KEYWORDS, None) for one in node.keywords)
            )
            if path.startswith(".to_") and not has_path:
                return set()  # it gives a text
            now.reads.add(heap.state(_FOLDERS))
            now.changes |= written | (
                {heap.state(_FOLDERS)} if path.endswith(("makedirs", "mkdir")) else set()
            )
            if path.endswith(("savefig", "imsave", ".save")):
                now.reads |= {now.sheet, heap.state(STYLE)}
            return set()
        now.reads |= read
        if rule == "open":
            file = heap.new("lazy", arguments.place)
            heap.hold(file, read)
            modes = (
                [*node.args[1:2], *(k.value for k in node.keywords if k.arg in ("mode", None))]
                if node
                else [None]
            )
            if any(getattr(mode, "value", None) not in ("r", "rb", "rt") for mode in modes):
                file.uses |= written
            return {file}
        is_lazy = not arguments.keywords.keys().isdisjoint(("chunksize", "iterator"))
        is_table = path.startswith("pandas.") or path.endswith("txt")
        table = heap.new("flat" if is_table else "data", arguments.place)
        if is_lazy or path.endswith(_READ_WHEN_USED):
            heap.hold(table, read)
        return {heap.new("lazy", arguments.place, {table}) if is_lazy else table}

    def unknown(self, path: str, owners: Value | None, arguments: Arguments) -> Value:
        """It may change what it is given, the files, the figures, the generators and its own library's settings."""
        heap, now, mentions = self.heap, self.heap.now, self.walker.mentions
        inputs = arguments.all | (owners or set())
        foreign = set() if owners is not None else {self.insides_of(path)}
        if library.only_configures(path) and all(thing.kind == "library" for thing in inputs):
            now.configures.add(path.partition(".")[0])
            return foreign
        foreign |= {self.insides_of(t.name) for t in heap.within(inputs) if self.is_unlisted(t)}
        libraries = {thing.name for thing in heap.reach(inputs | foreign) if thing.kind == "foreign"}
        may_do_anything = library.ANY_LIBRARY in libraries
        if arguments.node:  # it may look up the variables that a formula or a query names
            texts = [*arguments.texts, *mentions.kept_texts] if may_do_anything else []
            inputs |= self.named_in([*texts, *mentions.formulas])
        reached = heap.reach(inputs | foreign)
        code = _entry_points(reached)
        if may_do_anything and code:
            raise CannotFollow  # it may keep the code, and call it at any time
        now.must_run |= may_do_anything
        now.configures |= libraries
        states = {
            heap.state(name) for name in (*library.GENERATORS, ANY_FILE, UNNAMED_FILE, _FOLDERS, GRADIENTS)
        }
        plots = {now.sheet, heap.state(STYLE)}
        now.reads |= states | reached | (plots if "plot" in path or mentions.figures else set())
        now.changes |= states | reached | plots | {heap.state(PLOTS)}
        data = {thing for thing in inputs if thing.kind != "library"}
        data |= self.walker.calls.hand_over(code, reached)
        foreign |= {thing for thing in data if thing.kind == "foreign"}
        # It may put any of them into any other, or into what it keeps or gives.
        keepers = foreign or {heap.new("data", arguments.place), heap.new("lazy", arguments.place)}
        for keeper in keepers:
            heap.put(keeper, data - {keeper})
            heap.hold(keeper, {now.sheet} if mentions.figures else set())
            if path.endswith(_READ_WHEN_USED):
                heap.hold(keeper, {heap.state(ANY_FILE)})
            if path == ".open":  # as a `Path` does: the file changes whenever the result is used
                heap.let_use(keeper, {heap.state(ANY_FILE), heap.state(UNNAMED_FILE)})
        for thing in data - keepers:
            heap.put(thing, keepers)
        return heap.within(keepers)

    def insides_of(self, path: str) -> Thing:
        name = path.partition(".")[0]
        return self.heap.foreign(name if name in library.SELF_CONTAINED else library.ANY_LIBRARY)

    @staticmethod
    def is_unlisted(thing: Thing) -> bool:
        return thing.kind == "library" and library.function_rule(thing.name) == "unknown"

    def named_in(self, texts: list[str]) -> Value:
        variables = self.walker.variables
        words = {word for text in texts for word in _WORD.findall(text)}
        named = {thing for word in words if variables.is_known(word) for thing in variables.load(word)}
        return {t for t in named if (t.kind, t.name) != ("library", "numpy")}  # `np.log(x)` changes nothing


def _entry_points(reached: Value) -> Value:
    """The code among them, but for the methods, which are called through their instance."""
    classes = [thing for thing in reached if thing.kind == "class"]
    methods = {member for one in classes for variable in one.attributes.values() for member in variable.items}
    return {thing for thing in reached if thing.kind in CODE and (thing not in methods or thing.name)}


def file_state(path: str) -> str:
    """By its name alone, as the sandbox finds a file, and without the ending that `np.save` may add."""
    return "file " + path.replace("\\", "/").rpartition("/")[2].partition(".")[0].casefold()
