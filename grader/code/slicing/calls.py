"""What a call of the student's own code may read, change and give, and which code a call goes to."""

import ast
from collections.abc import Hashable
from typing import TYPE_CHECKING

from grader.code.slicing import library
from grader.code.slicing.rules import Rules
from grader.code.slicing.things import (
    CALLABLE,
    CODE,
    FROM_OUTSIDE,
    Arguments,
    CannotFollow,
    Heap,
    Thing,
    Value,
)

if TYPE_CHECKING:
    from grader.code.slicing.walker import Walker

_SWITCHES = ("eval", "to", "float", "double", "cpu", "cuda", "apply")  # they change a network, and give it


class Calls:
    def __init__(self, heap: Heap, walker: "Walker") -> None:
        self.heap, self.walker, self.rules = heap, walker, Rules(heap, walker)
        self.handed_over: set[tuple[Thing, frozenset[Thing]]] = set()

    def call(self, called: Value, arguments: Arguments) -> Value:
        result: Value = set()
        for thing in called:
            if thing.kind == "function":
                result |= self.walker.definitions.enter(thing, arguments)
            elif thing.kind == "library":
                result |= self.rules.follow(library.function_rule(thing.name), thing.name, None, arguments)
            elif thing.kind == "method":
                result |= self.call(
                    set(thing.bases), arguments.after(self.heap.items(thing.attributes["self"]))
                )
            elif thing.kind == "class":
                result.add(self.instantiate(thing, arguments))
            elif thing.kind == "instance":
                result |= self.call_method({thing}, "__call__", arguments)
            elif thing.kind == "lazy":  # a wrapper, such as `partial(f)`
                self.heap.put(thing, arguments.all)
                self.touch(thing)
                result |= self.heap.within({thing})
            elif thing.kind == "model":
                result |= self.run_model(thing, arguments)
            elif thing.kind == "sheet":
                result |= self.rules.follow("draw", ".", {thing}, arguments)
            elif thing.name == FROM_OUTSIDE:  # the author's function, which may call or give what it gets
                result |= {thing} | self.heap.within(arguments.all) | self.hand_over(arguments.all, {thing})
            elif thing.kind == "container":  # one of its methods, which changes nothing
                result |= self.rules.follow("view", ".get", {thing}, arguments)
            else:
                result |= self.rules.follow("unknown", ".", {thing}, arguments)
        return result

    def instantiate(self, made_of: Thing, arguments: Arguments) -> Thing:
        instance = self.heap.new("instance", (arguments.place, made_of))
        instance.bases.add(made_of)
        self.heap.hold(instance, {made_of})
        for base in self.lineage(made_of):  # a student's kind of forest draws as a forest does
            if base.name.startswith("sklearn.") and library.function_rule(base.name) == "model":
                self.heap.let_use(instance, set(map(self.heap.state, library.generators_of(base.name))))
        own = self.members(instance, "__init__")
        if not own or self.has_library_base(instance):  # a dataclass, a named tuple, a list
            self.heap.put(instance, arguments.all | {self.heap.new("data", instance)})
        self.call(own | self.members(instance, "__post_init__"), arguments)
        self.walker.use({instance})
        return instance

    def lineage(self, thing: Thing) -> Value:
        found, waiting = {thing}, [thing] if thing.kind != "method" else []
        while waiting:
            waiting[-1].watchers.add(self.heap.now)
            new = waiting.pop().bases - found
            found |= new
            waiting += new
        return found

    def has_library_base(self, thing: Thing) -> bool:
        return any(one.kind == "library" and one.name != "builtins.object" for one in self.lineage(thing))

    def members(self, owner: Thing, name: str) -> Value:
        """What the code has put under this name, in the object or in any of its classes."""
        found: Value = set()
        for holder in self.lineage(owner):
            for member in self.heap.items(holder.attributes[name]) if name in holder.attributes else ():
                is_bound = holder.kind == "class" and member.kind in ("function", "lazy")
                if not is_bound or member.name == "staticmethod":
                    found.add(member)
                elif member.name == "classmethod":
                    found.add(self.method(member, {c for c in self.lineage(owner) if c.kind == "class"}))
                elif owner.kind == "class":
                    found.add(member)
                elif member.name in ("property", "setter"):
                    found |= self.heap.items(owner)  # `touch` has put its result there
                else:
                    found.add(self.method(member, {owner}))
                    found |= self.heap.items(member) if member.kind == "lazy" else set()
        return found

    def method(self, function: Thing, owners: Value) -> Thing:
        method = self.heap.new("method", (function, frozenset(owners)))
        method.bases.add(function)
        self.heap.put(self.heap.attribute(method, "self"), owners)
        self.heap.hold(method, {function})
        return method

    def undeclared(self, owner: Thing, name: str) -> Value:
        """The fields of a dataclass, and what a library's base class provides."""
        if self.has_library_base(owner) and not self.members(owner, name):
            return self.loose_method(owner, name, owner)
        return self.heap.items(owner)

    def loose_method(self, owner: Thing, name: str, place: Hashable) -> Value:
        """An attribute that may be a method which is called elsewhere, as in `map(seen.add, items)`."""
        if library.method_rule(name) == "write":
            raise CannotFollow
        if not library.changes_its_object(name):
            return self.heap.within({owner}) | {t for t in self.heap.reach({owner}) if t.kind == "model"}
        loose = self.heap.new("lazy", (place, "method"), {owner})
        loose.name = "changes its items"
        self.heap.let_use(loose, self.heap.used_by({owner}))
        self.touch(loose)
        return {loose}

    def all_methods(self, owner: Thing) -> Value:
        names = {
            name for holder in self.lineage(owner) if holder.kind == "class" for name in holder.attributes
        }
        members = {member for name in names - {"__init__"} for member in self.members(owner, name)}
        return {member for member in members if member.kind in ("function", "method")}

    def touch(self, thing: Thing) -> None:
        """What may happen whenever a thing is used, however harmless the use looks."""
        heap, now = self.heap, self.heap.now
        # Such a model draws in the calls that it takes part in. Only a case or a test makes calls unseen.
        if thing.uses and not (self.walker.tree and library.draws_only_to_fit(thing.name)):
            now.reads |= thing.uses
            now.changes |= thing.uses
        if thing.kind == "lazy":
            now.changes.add(thing)
            if thing.name == "changes its items":
                self.rules.change(heap.within({thing}), heap.items(now.met))
            if "code" in thing.attributes:
                given = heap.items(heap.attribute(thing, "arguments"))
                heap.put(
                    thing, self.call(heap.items(thing.attributes["code"]), Arguments(thing, spread=given))
                )
            elif wrapped := {item for item in heap.items(thing) if item.kind in CALLABLE}:
                heap.put(thing, self.hand_over(wrapped, heap.items(thing), with_methods=False))
        elif thing.kind == "instance":
            for holder in self.lineage(thing):
                for name, variable in list(holder.attributes.items()) if holder.kind == "class" else ():
                    is_implicit = name.endswith("__") and name not in (
                        "__init__",
                        "__post_init__",
                        "__call__",
                    )
                    for member in heap.items(variable):
                        if is_implicit or member.name in ("property", "setter") or member.kind == "lazy":
                            passed = Arguments(thing, [{thing}], spread=heap.items(now.met))
                            heap.put(thing, self.call({member}, passed))
        elif thing.kind == "sheet":  # a formatter, or an animation's step, runs whenever it is drawn
            self.hand_over({held for held in thing.held if held.kind in CODE}, {thing})
            self.walker.use({held for held in thing.held if held.kind == "lazy"})
        elif thing.kind == "foreign":
            self.rules.outside.unknown(".", {thing}, Arguments(thing))

    def hand_over(self, value: Value, others: Value, with_methods: bool = True) -> Value:
        """A library may call any function in the value, on any of the others. Gives what those calls give."""
        heap, result = self.heap, set()
        if not (called := {thing for thing in heap.within(value) if thing.kind in CALLABLE}):
            return set()
        data = frozenset(
            t for t in heap.within(others) if t.kind not in ("function", "method", "class", "library")
        )
        for thing in called:
            results = heap.new("variable", (thing, "results"))
            if (thing, data) not in self.handed_over:
                self.handed_over.add((thing, data))
                given = Arguments((thing, "called back"), spread={*data, heap.new("data", "from a library")})
                if thing.kind != "instance":
                    heap.put(results, self.call({thing}, given))
                else:
                    methods = self.all_methods(thing) if with_methods else self.members(thing, "__call__")
                    heap.put(results, self.call(methods, given))
            result |= heap.items(results)
        return result

    def call_method(self, owners: Value, name: str, arguments: Arguments) -> Value:
        result: Value = set()
        others: Value = set()
        for owner in owners:
            if owner.kind in CODE:
                own = self.members(owner, name)
                result |= self.call(own, arguments)
                if not own and owner.kind == "instance" and not self.has_library_base(owner):
                    result |= self.call(
                        {t for t in self.heap.items(owner) if t.kind != "instance"}, arguments
                    )
                elif self.has_library_base(owner) and (not own or _is_to_super(arguments.node)):
                    result |= self.inherited_method(owner, name, arguments)
            elif owner.kind == "model" and name in _SWITCHES:
                result |= self.rules.follow("train", f".{name}", {owner}, arguments)
            elif owner.kind == "model" and name == "forward":
                result |= self.run_model(owner, arguments)
            elif owner.kind == "sheet" and library.method_rule(name) != "write":
                result |= self.rules.follow("draw", f".{name}", {owner}, arguments)
            else:
                others.add(owner)
        if others or not owners:
            if name in ("query", "eval"):  # pandas looks up `@limit` among the caller's variables
                for variable in self.walker.mentions.query_names:
                    arguments.spread |= self.walker.variables.load(variable)
            rule = library.method_rule(name)
            if name == "split" and not any(owner.kind == "model" for owner in others):
                rule = "view"
            if (
                name in ("rename", "replace")
                and self.heap.knows("pathlib.Path")
                and _may_take_a_path(arguments)
            ):
                rule = "unknown"  # it may move a file
            foreign = {owner for owner in others if owner.kind == "foreign"}
            if foreign and rule != "unknown":  # the name may mean something else there
                data = {thing for thing in arguments.all if thing.kind != "library"}
                result |= self.rules.follow("unknown", ".", foreign, Arguments(arguments.place, spread=data))
            result |= self.rules.follow(rule, f".{name}", others, arguments)
        return result

    def inherited_method(self, owner: Thing, name: str, arguments: Arguments) -> Value:
        """It may call any of the student's methods, as `model(x)` calls `forward`."""
        if name == "__init__":
            self.heap.put(owner, arguments.all)
            return set()
        self.rules.change({owner}, arguments.all if library.changes_its_object(name) else set())
        if name in ("parameters", "named_parameters", "state_dict"):
            self.heap.put(owner, {t for t in self.heap.reach({owner}) if t.kind in ("model", "flat", "data")})
            weights = {thing for thing in self.heap.within({owner}) if thing.kind not in CODE}
            return {self.heap.new("lazy", arguments.place, weights)}
        if name == "__call__":
            return self.run_model(owner, arguments)
        self.heap.now.changes |= {t for t in self.heap.reach({owner}) if t.kind == "model"}
        if name in _SWITCHES:
            return self.rules.follow("train", f".{name}", {owner}, arguments)
        return {owner} | self.rules.follow(library.method_rule(name), f".{name}", {owner}, arguments)

    def run_model(self, model: Thing, arguments: Arguments) -> Value:
        """A layer may keep statistics of what it is given, or draw random numbers."""
        self.heap.now.changes |= {thing for thing in self.heap.reach({model}) if thing.kind == "model"}
        self.heap.now.reads |= (states := self.heap.used_by({model}))
        self.heap.now.changes |= states
        results = self.hand_over({model}, arguments.all) | {self.heap.new("flat", arguments.place)}
        return results if model.name.endswith("Loss") else results | self.heap.within(arguments.all)


def _may_take_a_path(arguments: Arguments) -> bool:
    """And nothing else. `column.replace({"a": 1})` does not."""
    first = arguments.first_node
    has_one = len(arguments.positional) + ("target" in arguments.keywords) == 1
    return has_one and not isinstance(first, ast.Dict | ast.DictComp | ast.Lambda)


def _is_to_super(call: ast.Call | None) -> bool:
    match call:
        case ast.Call(ast.Attribute(ast.Call(ast.Name("super")))):
            return True
    return False
