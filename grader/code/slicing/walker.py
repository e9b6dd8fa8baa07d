"""Follows one statement through the student's functions, and notes what it may read and change."""

import ast
from collections.abc import Iterable

from grader.code.slicing import library
from grader.code.slicing.calls import Calls
from grader.code.slicing.columns import columns_in, is_list, is_mask, may_have_no_rows
from grader.code.slicing.definitions import Definitions
from grader.code.slicing.mentions import Mentions
from grader.code.slicing.things import (
    CALLABLE,
    CODE,
    FITTED,
    GRADIENTS,
    STYLE,
    Arguments,
    CannotFollow,
    Footprint,
    Heap,
    Scope,
    Thing,
    Value,
)
from grader.code.slicing.variables import Variables
from grader.code.syntax import local_names

_INNER_MODELS = ("estimator", "transformer", "regressor", "classifier")  # as in `search.best_estimator_`
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Walker:
    def __init__(self, mentions: Mentions) -> None:
        self.heap, self.mentions = Heap(), mentions
        self.calls = Calls(self.heap, self)
        self.definitions = Definitions(self.heap, self)
        self.variables = Variables(self.heap, self)
        self.tree: ast.stmt | None = None
        self.scope: Scope | None = None
        self.columns: dict[ast.AST, list[str]] = {}  # by a table's name node, all that is read of it
        self.entered: set[Scope] = set()
        self.touched: Value = set()

    def start(self, footprint: Footprint, tree: ast.stmt | None = None) -> None:
        self.heap.now, self.tree, self.scope = footprint, tree, None
        self.variables.bound_here, self.entered, self.touched = set(), set(), set()
        self.calls.handed_over.clear()

    def follow(self, footprint: Footprint, tree: ast.stmt) -> None:
        self.start(footprint, tree)
        self.statement(tree)
        footprint.replaces = self.variables.bound_here
        footprint.changes |= self.heap.with_copies(self.heap.originals_behind(footprint.changes))
        # What it makes itself can only be reached through a name that it binds, or an older thing that it changes.
        footprint.changes -= {thing for thing in footprint.made.values() if thing.name != FITTED}

    def use(self, value: Value) -> None:
        """Reads all that the value reaches. Some things change, or run code, whenever they are used."""
        value = {thing for thing in value if thing.kind != "library"}
        self.heap.put(
            self.heap.now.met, {thing for thing in value if thing.kind not in ("function", "class")}
        )
        new = self.heap.reach(value) - self.touched
        self.touched |= new
        self.heap.now.reads |= new | self.heap.originals_behind(new)
        for thing in new:
            self.calls.touch(thing)

    def is_all_it_does(self, call: ast.Call) -> bool:
        """Whether the statement is this call alone, which can go to nothing else."""
        return isinstance(self.tree, ast.Expr) and self.tree.value is call and len(self.value(call.func)) == 1

    # Targets

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self.variables.bind(name, value)
            case ast.Tuple(inner) | ast.List(inner):
                for one in inner:
                    self.assign(one, self.heap.parts(value))
            case ast.Starred(inner_target):
                self.assign(inner_target, {self.heap.new("container", target, value)})
            case ast.Subscript(ast.Name(name), ast.Constant(str(column))) if columns_in(target):
                owners = self.variables.load(name, [column])
                self.store(owners, "", value, set(), column if self.variables.is_table(name, owners) else "")
            case ast.Subscript(owner, index):
                owners, keys = self.value(owner), self.value(index)
                self.store(owners, "", value, keys)
            case ast.Attribute(ast.Attribute(_, "dtype")):  # an array shares it with its copies
                raise CannotFollow
            case ast.Attribute(owner, name):
                self.refuse_special(name)
                # In pandas 2, even tables that share no memory may share an index.
                if getattr(owner, "attr", "") in ("index", "columns"):
                    self.heap.now.must_run = True
                self.store(self.value(owner), name, value, set())

    def store(self, owners: Value, attribute: str, value: Value, keys: Value, column: str = "") -> None:
        for owner in owners:
            if owner.kind == "library":
                self.set_in_library(owner.name, value)
                continue
            self.heap.now.changes.add(self.heap.attribute(owner, column) if column else owner)
            if owner.kind == "lazy":  # a wrapper, such as a polynomial, may write to what it wraps
                self.heap.now.changes |= self.heap.items(owner)
            if attribute in ("name", "names") and owner.kind in ("flat", "data"):  # tables may share an index
                self.heap.now.changes.add(self.heap.memory_of({owner}, owner))
            if attribute == "requires_grad":
                self.heap.hold(owner, {self.heap.state(GRADIENTS)})
            if attribute and owner.kind in CODE:
                if attribute.startswith("__"):
                    raise CannotFollow
                self.heap.put(self.heap.attribute(owner, attribute), value)
                continue
            if attribute and any(thing.kind in (*CODE, "library") for thing in value):
                raise CannotFollow  # it may replace a method
            if attribute and owner.kind == "model" and not attribute.endswith("_"):
                self.calls.rules.reconfigure(owner, attribute)
            if owner.kind == "flat":  # an array takes a copy of the numbers, and keeps no index
                self.heap.put(owner, {thing for thing in self.heap.within(value) if thing.kind != "flat"})
            else:
                self.heap.put(owner, value | keys)

    def set_in_library(self, path: str, value: Value) -> None:
        if library.function_rule(path) == "style":
            self.heap.now.changes.add(self.heap.state(STYLE))
        elif any(thing.kind in CALLABLE for thing in self.heap.within(value)):
            raise CannotFollow
        elif path.startswith("pandas.options."):  # the same as `set_option`
            self.heap.now.must_run = True
        elif path.startswith(library.SETTINGS):
            self.calls.rules.outside.unknown(path, None, Arguments(path, spread=value))
        else:
            raise CannotFollow

    def refuse_special(self, attribute: str) -> None:
        is_special = attribute.startswith("__") and attribute.endswith("__")
        is_frame = attribute.startswith(("f_", "gi_", "tb_")) and attribute.endswith(
            ("frame", "globals", "locals")
        )
        if is_frame or (is_special and attribute not in (*library.PLAIN_ATTRIBUTES, "__init__")):
            raise CannotFollow

    # Statements

    def block(self, statements: Iterable[ast.AST], first: Iterable[tuple[ast.expr, Value]] = ()) -> None:
        """It may not run, or not to its end, so what it binds is not sure afterwards."""
        before = set(self.variables.bound_here)
        for target, value in first:
            self.assign(target, value)
        for statement in statements:
            self.statement(statement)
        self.variables.bound_here &= before

    def loop_variables(self, target: ast.expr, iterable: ast.expr) -> list[tuple[ast.expr, Value]]:
        """In `for ax, name in zip(axes, names)`, each takes its own."""
        match target, iterable:
            case ast.Tuple(targets), ast.Call(ast.Name("zip" | "enumerate" as name), sources, []):
                sources = sources if name == "zip" else [ast.Constant(0), *sources[:1]]
                has_star = any(isinstance(one, ast.Starred) for one in (*targets, *sources))
                self.value(iterable)
                if len(targets) == len(sources) and not has_star and len(self.variables.load(name)) == 1:
                    return [
                        (t, self.heap.parts(self.value(s))) for t, s in zip(targets, sources, strict=True)
                    ]
        return [(target, self.heap.parts(self.value(iterable)))]

    def statement(self, node: ast.AST) -> None:
        match node:
            case ast.Expr(ast.Call() as call):
                self.call(call, is_used=False)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(
                values
            ) and not any(isinstance(one, ast.Starred) for one in (*targets, *values)):
                for target, value in list(zip(targets, map(self.value, values), strict=True)):
                    self.assign(target, value)
            case ast.Assign([ast.Name(name)], expression):
                value = self.value(expression)
                is_new_table = value == {self.heap.now.made.get(("flat", expression))}
                self.variables.bind(
                    name, value, is_new_table=is_new_table and not may_have_no_rows(expression)
                )
            case ast.Assign(targets, expression):
                value = self.value(expression)
                for target in targets:
                    self.assign(target, value)
            case ast.AnnAssign(target, annotation, optional):
                self.value(annotation)
                if optional:
                    self.assign(target, self.value(optional))
            case ast.AugAssign(target, _, expression):
                old, other = self.value(target), self.value(expression)
                if any(thing.kind == "library" for thing in old):
                    raise CannotFollow
                self.store(old, "", self.heap.parts(other), set())
                self.assign(target, old | self.combined(node, other))
            case ast.Return(optional):
                assert self.scope
                self.heap.put(self.scope.result, self.value(optional))
            case ast.For(target, iterable, body, otherwise):
                self.block(body, self.loop_variables(target, iterable))
                self.block(otherwise)
            case ast.If(ast.Compare(ast.Constant("get_ipython"), [ast.In()]) as test, _, otherwise) if (
                ast.unparse(test).endswith(" in globals()") and self.variables.is_unbound("get_ipython")
            ):  # as in the cell that ends a handout
                self.value(test)
                self.block(otherwise)
            case ast.If(test, body, otherwise) | ast.While(test, body, otherwise):
                self.value(test)
                self.block(body)
                self.block(otherwise)
            case ast.With(items, body):
                for item in items:
                    value = self.value(item.context_expr)
                    if item.optional_vars:
                        self.assign(item.optional_vars, self.heap.within(value))
                self.block(body)
            case ast.Try(body, handlers, otherwise, last):
                for block in (body, otherwise, last):
                    self.block(block)
                for handler in handlers:
                    self.block([handler])
            case ast.ExceptHandler(kind, name, body):
                self.value(kind)
                if name:  # an exception may carry anything
                    self.variables.bind(
                        name, {self.heap.new("data", node, self.heap.items(self.heap.now.met))}
                    )
                self.block(body)
            case ast.Delete(targets):
                for target in targets:
                    self.value(target)
                    self.assign(target, set())
                self.variables.bound_here, self.heap.now.deletes = set(), True
            case ast.Import() | ast.ImportFrom():
                self.variables.imports(node)
            case ast.FunctionDef():
                self.variables.bind(
                    node.name, self.definitions.decorated(node, {self.definitions.function(node)})
                )
            case ast.ClassDef():
                self.variables.bind(
                    node.name, self.definitions.decorated(node, {self.definitions.define_class(node)})
                )
            case ast.Raise():  # `raise Error` makes an instance
                raised = self.values(ast.iter_child_nodes(node))
                self.calls.call({thing for thing in raised if thing.kind == "class"}, Arguments(node))
            case ast.Expr() | ast.Assert():
                self.values(ast.iter_child_nodes(node))
            case ast.Pass() | ast.Break() | ast.Continue() | ast.Global() | ast.Nonlocal():
                pass
            case _:
                raise CannotFollow

    # Expressions

    def values(self, nodes: Iterable[ast.AST | None]) -> Value:
        return {thing for node in nodes for thing in self.value(node)}

    def value(self, node: ast.AST | None) -> Value:
        heap = self.heap
        heap.spend(10)
        if isinstance(node, ast.Subscript | ast.Attribute) and (read := columns_in(node)):
            self.columns[read[0]] = read[1]
        match node:
            case ast.Name(name):
                return self.variables.load(name, self.columns.get(node))
            case None | ast.Constant():
                return set()
            case ast.Call():
                return self.call(node)
            case ast.Attribute(ast.Attribute(owner, "__class__"), "__name__"):
                self.value(owner)
                return set()
            case ast.Compare(
                ast.Constant(str(name)), [ast.In() | ast.NotIn()], [ast.Call(ast.Name(lister), [])]
            ) if lister in ("globals", "locals", "dir") and self.variables.is_unbound(lister):
                self.variables.load(name)
                return set()
            case ast.Attribute(owner, name):
                return self.attribute(self.value(owner), name, node)
            case ast.Subscript(owner, index):
                return self.element(self.value(owner), self.value(index), node)
            case ast.BinOp(left, _, right):
                return self.combined(node, self.values([left, right]))
            case ast.UnaryOp(_, operand):
                return self.combined(node, self.value(operand))
            case ast.Compare(left, _, others):
                return self.combined(node, self.values([left, *others]))
            case ast.List(elements) | ast.Tuple(elements) | ast.Set(elements):
                return {heap.new("container", node, self.values(elements))}
            case ast.Dict(keys, values):
                return {heap.new("container", node, self.values([*keys, *values]))}
            case ast.Starred(inner):
                return heap.parts(self.value(inner))
            case ast.IfExp(test, body, otherwise):
                self.value(test)
                return self.values([body, otherwise])
            case ast.BoolOp(_, values):
                return self.values(values)
            case ast.JoinedStr() | ast.FormattedValue() | ast.Slice():
                self.values(ast.iter_child_nodes(node))
                return set()
            case ast.Lambda():
                return {self.definitions.function(node)}
            case ast.GeneratorExp():
                function = self.definitions.function(node)
                generator = heap.new("lazy", node, self.definitions.enter(function, Arguments(node)))
                heap.put(heap.attribute(generator, "code"), {function})
                heap.hold(generator, self.value(node.generators[0].iter))
                return {generator}
            case ast.ListComp() | ast.SetComp() | ast.DictComp():
                outer, self.scope = (
                    self.scope,
                    self.definitions.scope_for(node, local_names(node), self.scope),
                )
                made = heap.new("container", node, self.elements(node))
                self.scope = outer
                return {made}
            case ast.NamedExpr(ast.Name(name), inner) if not self.scope or name in self.scope.variables:
                value = self.value(inner)
                self.variables.bind(name, value, is_sure=False)
                return value
            case ast.Yield(yielded) | ast.YieldFrom(yielded):
                assert self.scope
                self.scope.result.name = "yields"
                heap.put(self.scope.result, self.value(yielded))
                return set()
        raise CannotFollow

    def elements(self, node: _Comprehension) -> Value:
        assert self.scope
        own = self.scope
        for loop in node.generators:
            self.scope = own.parent if loop is node.generators[0] else own
            iterated = self.value(loop.iter)
            self.scope = own
            self.assign(loop.target, self.heap.parts(iterated))
            self.values(loop.ifs)
        return self.values([node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt])

    def combined(self, node: ast.AST, operands: Value) -> Value:
        """An operator's result. Adding or repeating lists shares their elements."""
        can_share = isinstance(getattr(node, "op", None), ast.Add | ast.Mult | ast.BitOr)
        sharing = {t for t in operands if t.kind != "library" and (can_share or t.kind == "instance")}
        joins_lists = any(thing.kind == "container" for thing in sharing)
        arrays = set() if joins_lists else {thing for thing in operands if thing.kind == "flat"}
        shared = self.heap.parts(sharing) - arrays
        shared |= {t for t in self.heap.parts(operands) if t.kind in (*CODE, "model")}  # as in `set - set`
        may_be_list = any(thing.kind in ("container", "data") for thing in sharing)
        made = self.heap.new("data" if may_be_list else "flat", node, shared)
        return {made} | {thing for thing in shared if thing.kind == "instance"}

    def element(self, owners: Value, index: Value, node: ast.Subscript) -> Value:
        if (
            owners
            and all(owner.kind in ("flat", "data") for owner in owners)
            and self.picks_a_copy(node, owners, index)
        ):
            copy = self.heap.new("flat", node, self.heap.parts(owners) - owners)
            self.heap.note_copy(copy, owners)
            return {copy}
        makers = {owner for owner in owners if owner.name in library.ARRAY_MAKERS}
        found = self.heap.parts(owners - makers) | {owner for owner in owners if owner.kind == "lazy"}
        if makers:
            found.add(self.heap.new("flat", node))
        if containers := [owner for owner in owners if owner.kind == "container"]:  # the index may be a slice
            found.add(self.heap.new("container", node, set().union(*map(self.heap.items, containers))))
        if any(thing.kind in CODE for thing in index):  # `table[lambda t: ...]`
            self.calls.hand_over(index, owners)
        return found

    def picks_a_copy(self, node: ast.Subscript, owners: Value, index: Value) -> bool:
        """As `df[df.x > 0]` and `df[["x", "y"]]` do. A lone `True` could pick one of a pair of arrays."""
        indices = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        named = [one.id for one in indices if isinstance(one, ast.Name)] if index else []
        if any(map(is_list, indices)) or (named and not self.mentions.lists.isdisjoint(named)):
            return not self.mentions.records and not (self.mentions.objects and len(owners) > 1)
        if not (masks := list(filter(is_mask, indices))) or any(owner.kind != "flat" for owner in owners):
            return False
        names = {one.id for one in ast.walk(node.value) if isinstance(one, ast.Name)}
        return any(isinstance(one, ast.Name) and one.id in names for mask in masks for one in ast.walk(mask))

    def attribute(self, owners: Value, name: str, node: ast.AST) -> Value:
        self.refuse_special(name)
        if name in library.PLAIN_ATTRIBUTES and not any(owner.kind in CODE for owner in owners):
            return set()
        if name == "grad":
            self.heap.now.reads.add(self.heap.state(GRADIENTS))
        if name in library.RANDOM_METHODS and any(owner.kind in ("flat", "data") for owner in owners):
            raise CannotFollow  # it may be called anywhere, as by `map(table.sample, sizes)`
        found: Value = set()
        data: Value = set()
        for owner in owners:
            if owner.kind == "library":
                self.heap.now.reads.add(self.heap.state(f"{owner.name}.{name}"))
                if library.function_rule(f"{owner.name}.{name}") == "unknown":  # it may be a submodule
                    self.heap.now.reads.add(self.heap.state(owner.name))
                found |= self.variables.from_library(f"{owner.name}.{name}")
            elif owner.kind in CODE:
                found |= self.calls.members(owner, name) | self.calls.undeclared(owner, name)
            elif owner.kind == "sheet":
                found.add(owner)
            elif owner.kind == "model" and name.endswith("_"):
                found |= self.fitted_part(owner, name, node)
            elif library.changes_its_object(name) or owner.kind in ("lazy", "model"):
                found |= self.calls.loose_method(owner, name, node)
            else:
                data.add(owner)
        if name in ("values", "array") and data:
            found.add(self.heap.memory_of(data, node))
        if name == "flat" and data:
            found.add(self.heap.new("lazy", node, data))
        return found | self.heap.within(data)

    def fitted_part(self, model: Thing, name: str, node: ast.AST) -> Value:
        """A new fit replaces it, and leaves it as it is."""
        part = self.heap.new("data", (node, "fitted"))
        part.name = FITTED
        if any(word in name for word in _INNER_MODELS):  # it draws whatever the model may draw
            self.heap.let_use(part, self.heap.used_by({model}))
        self.heap.put(model, {part})
        return self.heap.parts({model}) - {model}

    def call(self, node: ast.Call, is_used: bool = True) -> Value:
        function = node.func
        name = getattr(function, "id", "")
        if name in ("getattr", "dir") and node.args and self.variables.is_unbound(name):
            return self.looked_up(node)
        is_method = isinstance(function, ast.Attribute)
        called = self.value(function.value if isinstance(function, ast.Attribute) else function)
        arguments = Arguments(node, is_used=is_used)
        has_spread = False
        for argument in node.args:
            has_spread = has_spread or isinstance(argument, ast.Starred)
            if has_spread:
                arguments.spread |= self.value(argument)
            else:
                arguments.positional.append(self.value(argument))
        for keyword in node.keywords:
            if keyword.arg:
                arguments.keywords[keyword.arg] = self.value(keyword.value)
            else:
                arguments.spread |= self.heap.parts(self.value(keyword.value))
        if not is_method:
            # Nothing stands for a string's method that was kept for later, and it may give a list.
            return self.calls.call(called, arguments) if called else {self.heap.new("data", node)}
        assert isinstance(function, ast.Attribute)
        self.refuse_special(function.attr)
        named = {thing for thing in called if thing.kind == "library"}
        result = (
            self.calls.call(self.attribute(named, function.attr, function), arguments) if named else set()
        )
        if called - named or not called:
            result |= self.calls.call_method(called - named, function.attr, arguments)
        return result

    def looked_up(self, node: ast.Call) -> Value:
        """What `getattr` or `dir` gives."""
        owners, others = self.value(node.args[0]), self.values(node.args[1:])
        match node.args[1:]:
            case []:
                return {self.heap.new("container", node)}
            case [ast.Constant(str(name)), *_]:
                return self.attribute(owners, name, node) | others
        libraries = {owner.name.partition(".")[0] for owner in owners if owner.kind == "library"}
        if not libraries <= library.NUMERICAL or any(
            thing.kind in CODE for thing in self.heap.within(owners)
        ):
            raise CannotFollow
        insides = {self.calls.rules.outside.insides_of(name) for name in libraries}
        return self.calls.rules.outside.unknown(".", owners | insides, Arguments(node)) | others
