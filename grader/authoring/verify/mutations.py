"""The small wrong changes that a student might make to the reference."""

import ast
import contextlib
import copy
import re
from collections import Counter
from collections.abc import Iterator
from types import CodeType, ModuleType
from typing import Any

from msgspec import Struct

from grader.authoring.verify.rebuild import compiled
from grader.syntax import bound_names

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add, ast.MatMult],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult, ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.BitXor: [ast.BitOr],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_PAIRS = [("min", "max"), ("argmin", "argmax"), ("minimum", "maximum"), ("floor", "ceil"), ("any", "all")]
_OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}
_FORGOTTEN = {"abs", "fabs", "absolute", "sqrt", "sorted", "transpose"}
_PRODUCTS = {"dot", "matmul"}
_TAKE_A_MATRIX = {*_PRODUCTS, "solve", "inv", "matrix_power"}
_NOT_THE_ANSWER = ("annotation", "returns", "decorator_list", "format_spec", "pattern")
_SAFEGUARD = re.compile(r"(?i)(^|_)(eps(ilon)?|[ar]?tol(erance)?|max_?(iter|step|round|sweep)\w*)($|_)")
SMALL = 2  # up to here an integer is an offset, an index or an axis; beyond, a quantity
TINY = 1e-3
MANY_ROUNDS = 20


class Site(Struct, frozen=True):
    """A node, and where it hangs in its tree."""

    node: Any
    parent: "Site | None" = None
    field: str = ""
    index: int | None = None

    @property
    def above(self) -> Any:
        return self.parent and self.parent.node

    @contextlib.contextmanager
    def holding(self, other: ast.AST) -> Iterator[None]:
        holder = vars(self.above) if self.index is None else getattr(self.above, self.field)
        key = self.field if self.index is None else self.index
        holder[key] = other
        try:
            yield
        finally:
            holder[key] = self.node


class Mutant(Struct, frozen=True):
    name: str  # holds no line number, so that a waiver outlives edits elsewhere
    before: str
    after: str
    module: ModuleType
    statement: ast.stmt
    site: Site
    replacement: ast.AST

    def code(self) -> dict[ast.stmt, CodeType]:
        with self.site.holding(self.replacement):
            return {self.statement: compiled(self.statement, self.module)}


def mutants_of(statements: dict[ast.stmt, ModuleType]) -> list[Mutant]:
    mutants = []
    seen: Counter[str] = Counter()
    for statement, module in statements.items():
        for site in sites_in(statement):
            for replacement in _changes(site) if site.parent else ():
                before, after = _shown(site, ast.copy_location(replacement, site.node))
                name = f"{owner_of(site)}: {before} -> {after}"
                seen[name] += 1
                name += f" ({seen[name]})" if seen[name] > 1 else ""
                if before != after:
                    mutants.append(Mutant(name, before, after, module, statement, site, replacement))
    return mutants


def called_name(node: ast.AST | None) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "attr", None) or getattr(function, "id", "")


def number_in(node: ast.AST) -> int | float | None:
    """The value of a numeral, with its sign."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        number = number_in(node.operand)
        return None if number is None else -number
    value = node.value if isinstance(node, ast.Constant) else None
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def names_a_safeguard(code: str) -> bool:
    return bool(_SAFEGUARD.search(re.sub(r"\W", "_", code)))


def quantities_in(code: ast.AST) -> list[float]:
    """Its numerals, short of tolerances and caps on iterations."""
    numbers = ((number_in(site.node), site) for site in sites_in(code))
    return [number for number, site in numbers if number is not None and not _is_safeguard(number, site)]


def sites_in(code: ast.AST) -> Iterator[Site]:
    return _sites(Site(code))


def _sites(site: Site) -> Iterator[Site]:
    node = site.node
    if isinstance(node, ast.Assert) or called_name(node) in ("print", "warn"):
        return
    yield site
    for field, value in (
        ast.iter_fields(node) if number_in(node) is None and not isinstance(node, ast.Raise) else ()
    ):
        for index, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(child, ast.AST) and field not in _NOT_THE_ANSWER:
                yield from _sites(Site(child, site, field, index))


def owner_of(site: Site) -> str:
    names = []
    while True:
        if isinstance(site.node, ast.FunctionDef | ast.ClassDef):
            names.append(site.node.name)
        if not site.parent:
            return ".".join(reversed(names)) or ", ".join(sorted(bound_names(site.node))) or "top level"
        site = site.parent


def _shown(site: Site, replacement: ast.AST) -> tuple[str, str]:
    """The code before and after. A bare number or name says too little, so it comes with what is around it."""
    around = site
    if isinstance(site.node, ast.Constant | ast.Name | ast.Tuple) or number_in(site.node) is not None:
        while around.parent and (around is site or isinstance(around.node, ast.Slice | ast.keyword)):
            around = around.parent
    if around is site or hasattr(around.node, "body") or len(ast.unparse(around.node)) > 100:
        return ast.unparse(site.node), ast.unparse(replacement)
    before = ast.unparse(around.node).strip()
    with site.holding(replacement):
        return before, ast.unparse(around.node).strip()


def _with(node: Any, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _transposed(node: ast.expr) -> ast.expr:
    return ast.Attribute(node, "T", ast.Load())


def _changes(site: Site) -> Iterator[ast.AST]:
    node = site.node
    if (number := number_in(node)) is not None:
        for other in _other_numbers(number, site):
            yield ast.Constant(other) if other >= 0 else ast.UnaryOp(ast.USub(), ast.Constant(-other))
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.BinOp) and any(map(_is_margin, (node.left, node.right))):
        return
    elif isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (_with(node, op=other()) for other in _OPERATORS.get(type(node.op), []))
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.MatMult):
            yield _with(node, left=node.right, right=node.left)
        yield from _without_a_term(node)
    elif isinstance(node, ast.Compare):
        for index, operator in enumerate(node.ops):
            for kind in _OPERATORS[type(operator)]:
                yield _with(node, ops=[*node.ops[:index], kind(), *node.ops[index + 1 :]])
    elif isinstance(node, ast.UnaryOp) and not isinstance(node.op, ast.UAdd):
        yield node.operand
    elif isinstance(node, ast.Attribute) and node.attr == "T" and isinstance(node.ctx, ast.Load):
        yield node.value
    elif isinstance(node, ast.Call):
        yield from _other_calls(node)
        yield from _careless_calls(node, site)
    elif isinstance(node, ast.Subscript):
        yield from _swapped_indices(node)
    if isinstance(node, ast.Name | ast.Attribute) and getattr(node, "attr", "") != "T" and _is_factor(site):
        yield _transposed(node)
    if site.field == "ifs" or (site.field == "test" and not isinstance(site.above, ast.While)):
        yield from (ast.Constant(False), ast.Constant(True))


def _without_a_term(node: ast.BinOp | ast.AugAssign | ast.BoolOp) -> Iterator[ast.AST]:
    if isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add | ast.Mult):
        yield ast.Assign([node.target], node.value)
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        if _is_a_term(node.right):
            yield node.left
        if _is_a_term(node.left) and isinstance(node.op, ast.Add):
            yield node.right


def _is_a_term(node: ast.expr) -> bool:
    """Not a safeguard, nor a 1, which another mutant makes 0."""
    if (number := number_in(node)) is not None:
        return abs(number) >= TINY and not (number == 1 and isinstance(number, int))
    return not names_a_safeguard(ast.unparse(node))


def _careless_calls(node: ast.Call, site: Site) -> Iterator[ast.AST]:
    """As if every key were there, or no two items were equal."""
    name, holder = called_name(node), getattr(node.func, "value", None)
    if not node.args or any(isinstance(argument, ast.Starred) for argument in node.args):
        return
    first, last = (ast.unparse(node.args[index]) for index in (0, -1))
    if name == "get" and holder:
        yield ast.Subscript(holder, node.args[0], ast.Load())
    elif name == "remove" and isinstance(holder, ast.Name):
        yield _parsed(f"[{holder.id}.remove({first}) for _ in range({holder.id}.count({first}))]")
    elif name in ("nlargest", "nsmallest") or (name == "sorted" and _picks_by_rank(site)):
        yield _with(node, args=[*node.args[:-1], _parsed(f"set({last})")])


def _parsed(code: str) -> ast.expr:
    return ast.parse(code, mode="eval").body


def _picks_by_rank(site: Site) -> bool:
    """Whether the function around it takes the first few or the runner-up of something."""
    while site.parent and not isinstance(site.node, ast.FunctionDef):
        site = site.parent
    indices = [node.slice for node in ast.walk(site.node) if isinstance(node, ast.Subscript)]
    return any(isinstance(index, ast.Slice) or number_in(index) in (1, -2) for index in indices)


def _is_margin(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id.lower() in ("tol", "tolerance", "atol", "rtol")


def _is_factor(site: Site) -> bool:
    if isinstance(site.above, ast.BinOp):
        return isinstance(site.above.op, ast.MatMult)
    return site.field == "args" and called_name(site.above) in _TAKE_A_MATRIX


def _other_numbers(number: float, site: Site) -> list[float]:
    """A quantity is doubled, not nudged: nobody writes 91 for 90, and `>` for `>=` is a mutant of its own."""
    above = site.above
    if _is_safeguard(number, site):
        return []
    if isinstance(above, ast.BinOp) and isinstance(above.op, ast.Mod):
        return [number + 1]
    if not number and isinstance(number, float):
        return [1.0]
    if isinstance(number, float) or abs(number) > SMALL:
        return [2 * number]
    return [number + 1] if isinstance(above, ast.Compare) else [number + 1, number - 1]


def _is_safeguard(number: float, site: Site) -> bool:
    """As a tolerance or a cap on iterations is: its exact value is the solver's own business."""
    above = site.above
    names = bound_names(above) if isinstance(above, ast.Assign | ast.AnnAssign) else set()
    if isinstance(above, ast.arguments) and site.index is not None:
        positional = (above.posonlyargs + above.args)[-len(above.defaults) :]
        names = {(positional if site.field == "defaults" else above.kwonlyargs)[site.index].arg}
    if any(map(names_a_safeguard, names)):
        return True
    if called_name(above) == "range":
        return len(above.args) == 1 and number >= MANY_ROUNDS
    is_added = isinstance(above, ast.BinOp) and isinstance(above.op, ast.Add | ast.Sub)
    return 0 < abs(number) < TINY and (is_added or isinstance(above, ast.Compare | ast.Call | ast.keyword))


def _other_calls(node: ast.Call) -> Iterator[ast.AST]:
    name, function = called_name(node), node.func
    if name in _OPPOSITES:
        field = "attr" if isinstance(function, ast.Attribute) else "id"
        yield _with(node, func=_with(function, **{field: _OPPOSITES[name]}))
    if any(isinstance(argument, ast.Starred) for argument in node.args):
        return
    operands = node.args
    if isinstance(function, ast.Attribute) and len(operands) < (2 if name in _PRODUCTS else 1):
        operands = [function.value, *operands]  # a method
    if name in _FORGOTTEN and len(operands) == 1:
        yield operands[0]
    if name in _PRODUCTS and len(operands) == 2:
        yield ast.BinOp(operands[0], ast.Mult(), operands[1])
        yield ast.BinOp(operands[1], ast.MatMult(), operands[0])
    if any(keyword.arg == "axis" for keyword in node.keywords):
        yield _with(node, keywords=[keyword for keyword in node.keywords if keyword.arg != "axis"])


def _swapped_indices(node: ast.Subscript) -> Iterator[ast.AST]:
    inner, index = node.value, node.slice
    if isinstance(index, ast.Tuple) and len(index.elts) == 2:
        yield _with(node, slice=_with(index, elts=index.elts[::-1]))
    elif (
        isinstance(inner, ast.Subscript) and isinstance(index, ast.Name) and isinstance(inner.slice, ast.Name)
    ):
        yield _with(node, value=_with(inner, slice=index), slice=inner.slice)
