"""Which of a submission's lines depend on which. It is quick and rough; `slicing/` looks closer."""

import ast
from types import CodeType

from grader.code.lines import Line, Source
from grader.sandbox.wire.protocol import StepId

_NO_STATE = (ast.FunctionDef, ast.Import, ast.ImportFrom)
_SETTINGS = {
    "seterr",
    "simplefilter",
    "filterwarnings",
    "open",
    "chdir",
    "setrecursionlimit",
    "set_option",
    "set_printoptions",
    "save",
    "savetxt",
    "to_csv",
    "plt",
}


def needed_lines(lines: list[Line], wanted: list[str]) -> set[int]:
    """Those that bind or change these names, and whatever they need in turn."""
    modules = {name for line in lines if isinstance(line.statement.tree, ast.Import) for name in line.binds}
    binders: dict[str, list[int]] = {}
    for index, line in enumerate(lines):
        for name in line.binds | (line.changes - modules):
            binders.setdefault(name, []).append(index)
    needed: set[int] = set()
    names = list(wanted)
    while names:
        for index in binders.pop(names.pop(), []):
            needed.add(index)
            names += lines[index].uses
    return needed


def stateful_functions(sources: list[Source], given_names: set[str]) -> set[str]:
    """Those that could leave something behind: they use the file's variables, files or global settings."""
    lines = [line for source in sources for line in source.lines]
    functions = [line for line in lines if line.code and CodeType in map(type, line.code.co_consts)]
    variables = [line for line in lines if not isinstance(line.statement.tree, _NO_STATE)]
    shared = {"np"}.union(*(line.binds for line in lines))
    state = _SETTINGS.union(given_names - {"np"}, *(line.binds for line in variables))
    return {
        name
        for line in functions
        if (line.uses - line.binds) & state or _keeps_state(line, shared)
        for name in line.binds
    }


def _keeps_state(line: Line, shared: set[str]) -> bool:
    """In a global variable, in a default such as `seen=[]`, or on one of the `shared` functions and modules."""
    for node in ast.walk(line.statement.tree or ast.Pass()):
        match node:
            case ast.Global():
                return True
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()) if _owner(node) in shared:
                return True
            case ast.Attribute(ast.Name(name), attribute) if name in shared and attribute.startswith("__"):
                return True
            case ast.arguments(defaults=defaults, kw_defaults=more):
                if any(
                    isinstance(one, ast.List | ast.Dict | ast.Set | ast.Call) for one in (*defaults, *more)
                ):
                    return True
    return False


def _owner(node: ast.AST) -> str:
    """`decimal`, of `decimal.getcontext().prec`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def helpers_of(sources: list[Source], step: StepId) -> set[StepId]:
    """The functions and classes in a statement's file that it uses."""
    module, lines = step[0], sources[step[0]].lines
    needed = needed_lines(lines, list(lines[step[1]].uses))
    return {
        (module, i) for i in needed if isinstance(lines[i].statement.tree, ast.FunctionDef | ast.ClassDef)
    }
