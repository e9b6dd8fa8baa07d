"""What a library's call may read, change and give, by its rule in `library.py`."""

import ast
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.code.slicing import library
from grader.code.slicing.library import Rule
from grader.code.slicing.outside import Outside
from grader.code.slicing.things import (
    CALLABLE,
    CODE,
    GRADIENTS,
    STYLE,
    Arguments,
    CannotFollow,
    Heap,
    Thing,
    Value,
)

if TYPE_CHECKING:
    from grader.code.slicing.walker import Walker


class Rules:
    def __init__(self, heap: Heap, walker: "Walker") -> None:
        self.heap, self.walker, self.outside = heap, walker, Outside(heap, walker)

    def reconfigure(self, model: Thing, setting: str) -> None:
        if library.allows_writing(setting) or setting.rpartition("__")[2].startswith("copy"):
            raise CannotFollow
        self.heap.let_use(model, {self.heap.state(library.NUMPY)})  # it may have lost its seed

    def change(self, changed: Value, kept: Value) -> None:
        for thing in changed:
            if thing.kind == "library":
                self.heap.now.must_run = True
            elif thing.kind != "variable":
                self.heap.put(thing, kept)
        self.heap.now.changes |= changed

    def follow(self, rule: Rule, path: str, owners: Value | None, arguments: Arguments) -> Value:
        """`owners` is None for a function. A method's path is `.name`."""
        heap, now, place = self.heap, self.heap.now, arguments.place
        if rule == "anything":
            raise CannotFollow
        if path in ("builtins.super", "builtins.type", "builtins.isinstance"):
            return self.about_classes(path, arguments)
        if path in ("timeit.timeit", "timeit.repeat") and (
            arguments.texts or not any(thing.kind in CODE for thing in next(iter(arguments.positional), ()))
        ):
            raise CannotFollow  # it runs a text
        if path in _IGNORE_WARNINGS and not self.walker.mentions.other_warning_filters:
            rule = "plain"  # they are ignored already
        if rule == "view" and _copies(path, arguments):
            rule = "copy"
        if rule == "view" and path.startswith("scipy.stats.") and "seed" in arguments.keywords:
            rule = "lazy"  # a distribution with a generator of its own
        given = arguments.all
        if any(name.startswith("statsmodels.") for name in (path, *(owner.name for owner in owners or ()))):
            given |= self.outside.named_in(self.walker.mentions.formulas)
        recipes = given if path in _TAKE_RECIPES else arguments.keywords.get("dtype", set())
        recipes = {t for t in recipes if all(one.kind in _RECIPE_KINDS for one in heap.within({t}))}
        inputs = given - recipes | (owners or set())
        if library.keeps_functions(path) and any(thing.kind in CODE for thing in heap.within(given)):
            rule = "lazy"
        is_container_method = owners is not None and (
            rule == "change" or path in (".get", ".items", ".values")
        )
        if is_container_method or path.startswith(_STORE_FUNCTIONS) or rule == "lazy":
            # They store functions, and call only a `key` or a `file`.
            handed = arguments.spread.union(*(arguments.keywords.get(name, ()) for name in ("key", "file")))
            if path.startswith("heapq.n"):
                handed = handed.union(*arguments.positional[2:])
        else:
            handed = given | {owner for owner in owners or () if owner.kind in ("model", "instance")}
        if path in (".astype", ".select_dtypes") or "dtype" in arguments.keywords:  # a type is not called
            handed -= {t for t in recipes if all(one.kind not in CODE for one in heap.within({t}))}
        results = self.walker.calls.hand_over(handed, given if rule == "train" and owners else inputs)
        states = self.generators(path, owners, arguments)
        if rule == "seed" and arguments.node and self.is_whole_number(arguments.first_node):
            if self.walker.is_all_it_does(arguments.node):
                now.resets |= states
        elif rule == "seed":
            states.add(heap.state(library.ENTROPY))
        if rule != "model" or path.startswith("torch."):  # any other draws only when it is used
            models = [thing for thing in heap.reach(inputs) if thing.kind == "model"]
            # `RandomState(0)` takes entropy before it takes its seed.
            if models or path.startswith(_MAKE_GENERATORS) or "random_state" in arguments.keywords:
                now.changes.add(heap.state(library.ENTROPY))
            if path in library.PREDICTING:
                models = [model for model in models if not library.draws_only_to_fit(model.name)]
            drawn_from = states.union(*(model.uses for model in models))
            now.reads |= drawn_from
            now.changes |= drawn_from
            if rule == "lazy":  # it does its work later
                states = drawn_from
        if rule in ("new", "view") and any(t.kind == "sheet" for t in arguments.keywords.get("plot", ())):
            self.outside.draw(path, owners, arguments)
        if self.may_write_to_arguments(path, arguments):
            if rule in ("model", "train") or path == "functools.partial":
                raise CannotFollow
            in_place = arguments.node and {k.arg for k in arguments.node.keywords} & {"inplace", "out"}
            if in_place == {"inplace"} and owners:
                self.change(owners, heap.parts(given))
                if path in (".rename", ".set_names") and arguments.keywords.keys().isdisjoint(_LABELS):
                    now.changes.add(heap.memory_of(owners, place))  # it may be an index that tables share
            elif in_place == {"out"}:
                self.change(heap.within(arguments.keywords["out"]), set())
                results |= heap.within(arguments.keywords["out"])
            else:
                results |= (everything := {t for t in heap.within(inputs) if t.kind not in CALLABLE})
                self.change(everything, set())
        inputs -= {thing for thing in handed if thing.kind in _NOT_DATA}
        result = self.apply(rule, path, owners, arguments, inputs)
        for thing in result:
            if thing is now.made.get((thing.kind, place)):
                heap.put(thing, results)
                if "requires_grad" in arguments.keywords or path.startswith("torch.nn."):
                    heap.hold(thing, {heap.state(GRADIENTS)})
                if rule in ("model", "lazy", "view"):
                    heap.hold(thing, handed)
                if rule in ("model", "lazy"):
                    heap.let_use(thing, states)
                if thing.kind == "lazy":
                    self.walker.calls.touch(thing)
        return (
            result
            if rule == "plain" or (rule == "train" and path in _GIVE_THEIR_OBJECT)
            else result | results
        )

    def apply(
        self, rule: Rule, path: str, owners: Value | None, arguments: Arguments, inputs: Value
    ) -> Value:
        heap, now, place, given = self.heap, self.heap.now, arguments.place, arguments.all
        match rule:
            case "plain" | "seed":
                return set()
            case "setting":
                now.must_run = True
                return {heap.new("lazy", place)}  # it may serve as a decorator
            case "new":
                has_objects = path.startswith(_GIVE_OBJECTS) or self.is_told_to_hold_objects(path, arguments)
                instances = {
                    thing for thing in inputs if thing.kind == "instance"
                }  # `abs` gives their result
                if path == ".item":  # an array of objects gives the object itself
                    instances |= {t for t in heap.parts(inputs) if t.kind in ("container", "instance")}
                return {heap.new("data" if has_objects else "flat", place)} | heap.within(instances)
            case "copy":
                elements = heap.parts(inputs)
                if (
                    not path.startswith(("builtins.", "collections.", "random."))
                    and path not in _KEEPS_ROWS
                    and "deep" not in arguments.keywords
                ):
                    elements = {thing for thing in elements if thing.kind != "flat" or thing not in inputs}
                if path.startswith((".select", "numpy.", "pandas.")):  # the types to select are no elements
                    elements = {thing for thing in elements if thing.kind != "library"}
                whole = set().union(*arguments.keywords.values(), *arguments.positional[1:], arguments.spread)
                if path in (
                    "builtins.dict",
                    "collections.OrderedDict",
                    "numpy.full",
                ):  # as in `dict(rows=rows)`
                    elements |= whole
                is_collection = path.startswith(_GIVE_COLLECTIONS) or (
                    path.startswith(("copy.", ".copy")) and any(thing.kind != "flat" for thing in inputs)
                )
                has_objects = _has_none(arguments) or self.is_told_to_hold_objects(path, arguments)
                copy = heap.new("data" if is_collection or has_objects else "flat", place, elements)
                if path.startswith((".", "pandas.")) and path != ".copy":
                    heap.note_copy(copy, owners or heap.within(inputs))
                if path.startswith("copy.") or path == ".copy":  # of any kind, and so with that kind's ways
                    return {copy} | {t for t in inputs if t.kind not in ("flat", "data", "container")}
                return {copy} | (elements if path in _MAY_GIVE_AN_ELEMENT else set())
            case "view":
                if path == "builtins.next":
                    return heap.parts(inputs) | set().union(*arguments.positional[1:])
                if path in _RESHAPES and owners and all(owner.kind == "flat" for owner in owners):
                    return heap.within(owners)  # still no list, so `+` and `*` share nothing with it
                if path in ("pandas.DataFrame", "pandas.Series"):
                    return self.table(arguments, inputs)
                if path in (".to_numpy", "numpy.asarray"):
                    inputs = inputs | {heap.memory_of(inputs, place)}
                return {heap.new("data", place, inputs)} | heap.within(inputs)
            case "lazy":
                if path in _CALL_THEIR_FIRST:  # in `defaultdict(list)`, the type is no element
                    inputs = inputs - {
                        t for first in arguments.positional[:1] for t in first if _only_converts(t)
                    }
                row = heap.new("data", place, heap.parts(inputs) | (set() if path in _ITERATES else inputs))
                made_lazy = heap.new("lazy", place, heap.within({row}))
                heap.hold(made_lazy, inputs)
                return {made_lazy}
            case "generator":
                return {heap.new("lazy", place, given)}
            case "model":
                parts = heap.within(given | inputs)
                if path.startswith("sklearn.model_selection."):  # a search fits copies of its model
                    parts = {t for t in parts if all(one.kind != "model" for one in heap.within({t}))}
                model = heap.new("model", place, parts)
                model.name = path
                return {model}
            case "change":
                changed = owners if owners is not None else next(iter(arguments.positional), given)
                others = (
                    given
                    if owners is not None
                    else replace(arguments, positional=arguments.positional[1:]).all
                )
                self.change(changed, heap.within(others))
                return heap.within({heap.new("data", place, heap.parts(changed) | given)})
            case "shuffle":
                self.change(heap.within(given), set())
                return given
            case "train":
                for owner in owners or ():
                    if path == ".requires_grad_":
                        heap.hold(owner, {heap.state(GRADIENTS)})
                    for setting in (*arguments.keywords, "any other") if path == ".set_params" else ():
                        self.reconfigure(owner, setting)
                held = {thing for thing in heap.reach(owners or set()) if thing.kind == "model"}
                self.change(heap.within(owners or set()) | (held if path == ".set_params" else set()), set())
                for owner in owners or ():
                    (heap.put if path == ".set_params" else heap.hold)(owner, given)
                return set(owners or ())
            case "fit":  # it may keep the data, and does not change it
                for model in heap.within(owners or set()):
                    if model.kind == "model" or model in (owners or ()):
                        now.changes.add(model)
                        heap.hold(model, given)
                if path == ".fit":
                    return set(owners or ())
                result = heap.new("data", place)
                for owner in owners or ():  # what `fit_predict` gives is the model's `labels_`
                    heap.put(owner, {result})
                return {result} | heap.within(given)
            case "backward":
                now.changes.add(heap.state(GRADIENTS))
                return set()
            case "draw":
                return self.outside.draw(path, owners, arguments)
            case "style":
                now.changes.add(heap.state(STYLE))
                return set()
            case "read" | "write" | "open":
                return self.outside.with_file(rule, path, owners, arguments)
        return self.outside.unknown(path, owners, arguments)

    def is_told_to_hold_objects(self, path: str, arguments: Arguments) -> bool:
        """As `np.empty(3, dtype=object)` is. It then keeps the arrays that it is given, and not their numbers."""
        return path.startswith("numpy.") and (
            any(thing.kind == "library" and thing.name in _OBJECT_TYPES for thing in arguments.all)
            or (self.walker.mentions.objects and not {"O", "object"}.isdisjoint(arguments.texts))
        )

    def table(self, arguments: Arguments, inputs: Value) -> Value:
        """It may be a view of its data. Its labels it shares only as a copy does."""
        heap, keywords = self.heap, arguments.keywords
        others = {name: value for name, value in keywords.items() if name not in _LABELS}
        labels = {t for t in inputs - replace(arguments, keywords=others).all if t.kind == "flat"}
        table = heap.new("data", arguments.place, inputs - labels)
        heap.hold(table, labels)
        heap.note_copy(table, labels)
        return {table} | heap.within(inputs - labels)

    def about_classes(self, path: str, arguments: Arguments) -> Value:
        if path == "builtins.type" and len(arguments.positional) > 1:
            raise CannotFollow
        if path == "builtins.type":
            classes = {base for thing in arguments.all if thing.kind == "instance" for base in thing.bases}
            return classes | {self.heap.new("data", arguments.place)}
        if path == "builtins.super":  # the method's own object stands in, with the methods of all its classes
            scope = self.walker.scope
            return {
                thing
                for variable in (scope.variables.values() if scope else ())
                for thing in self.heap.items(variable)
                if thing.kind in ("instance", "class")
            }
        return set()

    def generators(self, path: str, owners: Value | None, arguments: Arguments) -> Value:
        names = library.generators_of(path) if owners is None else library.generators_of_method(path[1:])
        if path == ".resample" and _has_a_period(arguments):
            return set()
        if path.endswith(("boxplot", ".box")) and "bootstrap" in arguments.keywords:
            names = (library.NUMPY,)
        if path in (".agg", ".aggregate", ".apply") and "sample" in arguments.texts:
            names = library.generators_of_method("sample")
        if names and (
            library.is_steady_in(self.walker.mentions.text, path) or _has_no_strips(path, arguments)
        ):
            names = tuple(name for name in names if name != library.NUMPY)
        if names and (node := arguments.node):
            seeds = [keyword.value for keyword in node.keywords if keyword.arg in library.SEED_KEYWORDS]
            seeds += node.args[:1] if library.function_rule(path) == "generator" else []
            if any(map(self.is_seed, seeds)) and not path.startswith("seaborn") and not path.endswith("seed"):
                return set()
        return {self.heap.state(name) for name in names}

    def is_seed(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Name) and not self.walker.mentions.missing_seeds:
            return not self.walker.value(node)  # nothing stands for a number
        return self.is_whole_number(node)

    def is_whole_number(self, node: ast.expr | None) -> bool:
        if isinstance(node, ast.Name):
            return node.id in self.walker.mentions.whole_numbers
        return isinstance(node, ast.Constant) and type(node.value) is int and 0 <= node.value < 10**9

    def may_write_to_arguments(self, path: str, arguments: Arguments) -> bool:
        if not (node := arguments.node):  # a library calls it, with as many arguments as it likes
            return False
        if len(node.args) > library.first_output(path):
            return True
        if path.startswith(("scipy.", "torch.nn.")) and any(
            getattr(one, "value", 0) is True for one in node.args
        ):
            return True
        if any(isinstance(one, ast.Starred) for one in node.args) and library.first_output(path) < 99:
            return True
        for keyword in node.keywords:
            if keyword.arg is None:
                if self.walker.mentions.writing and not path.startswith(("builtins.", "matplotlib.")):
                    return True
            elif library.allows_writing(keyword.arg):
                harmless = (True,) if keyword.arg.startswith("copy") else (False, None)
                if not (isinstance(keyword.value, ast.Constant) and keyword.value.value in harmless):
                    return True
        return False


def _has_a_period(arguments: Arguments) -> bool:
    """As pandas' `resample("W")` has. That of a density estimate takes a count, and draws."""
    first = arguments.first_node
    is_text = isinstance(first, ast.JoinedStr) or (
        isinstance(first, ast.Constant) and type(first.value) is str
    )
    return is_text or "rule" in arguments.keywords


def _has_no_strips(path: str, arguments: Arguments) -> bool:
    """Of the kinds of `catplot`, only the strips have their points moved at random."""
    keywords = arguments.node.keywords if arguments.node and path == "seaborn.catplot" else []
    return any(
        k.arg == "kind" and isinstance(k.value, ast.Constant) and k.value.value != "strip" for k in keywords
    )


def _only_converts(function: Thing) -> bool:
    """Whether it changes nothing, and gives at most the elements of its argument."""
    is_simple = function.kind == "library" and function.name.startswith(
        ("builtins.", "collections.", "math.")
    )
    return is_simple and library.function_rule(function.name) in ("plain", "new", "copy")


def _has_none(arguments: Arguments) -> bool:
    """As in `np.full(3, None)`, which makes an array that can hold any object."""
    call = arguments.node
    values = [one for value in (call.args if call else ()) for one in (value, *_elements_of(value))]
    return any(isinstance(one, ast.Constant) and one.value is None for one in values)


def _elements_of(node: ast.expr) -> list[ast.expr]:
    """Those of `[a, b]` or `[a] * n`."""
    return getattr(node.left if isinstance(node, ast.BinOp) else node, "elts", [])


def _copies(path: str, arguments: Arguments) -> bool:
    """Whether a call that may give a view surely does not, with these arguments."""
    first = arguments.first_node
    if path == ".apply":  # what the function gives is counted apart
        return isinstance(first, ast.Lambda)
    return path == "pandas.DataFrame" and isinstance(first, ast.Dict) and "copy" not in arguments.keywords


_ITERATES = (
    "builtins.iter",
    "builtins.zip",
    "builtins.enumerate",
    "builtins.map",
    "builtins.filter",
    ".items",
)
_CALL_THEIR_FIRST = ("collections.defaultdict", "builtins.map", "builtins.filter")
_LABELS = ("index", "columns")
_RESHAPES = (".reshape", ".ravel", ".flatten")
_NOT_DATA = ("function", "method", "class", "library")
_KEEPS_ROWS = (".choices", ".sample")  # of a `Random`, which gives the rows themselves
_GIVE_COLLECTIONS = (
    "builtins.",
    "collections.",
    "random.",
    "heapq.",
    "re.",
    ".to",
    ".most_common",
    ".choices",
    ".splitlines",
    ".rsplit",
    ".findall",
)
_GIVE_OBJECTS = ("json.", "sklearn.datasets.", "sklearn.metrics.classification_report", "scipy.")
_OBJECT_TYPES = ("builtins.object", "builtins.list", "builtins.tuple", "numpy.ndarray", "numpy.object_")
_MAY_GIVE_AN_ELEMENT = ("numpy.random.choice", ".take")
_RECIPE_KINDS = (*_NOT_DATA, "container")
# Their arguments say what to do, as in `agg([np.mean, len])`, and are no part of the result.
_TAKE_RECIPES = (".agg", ".aggregate", ".astype", ".select_dtypes", ".pivot_table", ".groupby")
_STORE_FUNCTIONS = (
    "builtins.",
    "copy.",
    "random.",
    "collections.",
    "heapq.",
    "abc.",
    "dataclasses.",
    "functools.total",
)
_MAKE_GENERATORS = ("sklearn.", "scipy.", "numpy.random.RandomState")
_GIVE_THEIR_OBJECT = (".to", ".cpu", ".cuda", ".train")
_IGNORE_WARNINGS = ("warnings.filterwarnings", "warnings.simplefilter")
