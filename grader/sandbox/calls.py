"""A case as it is run: the same way on the reference's definitions and on a student's."""

import ast
import functools
from types import CodeType
from typing import Any

from msgspec import Struct

from grader.sandbox.entropy import seed
from grader.sandbox.wire.values import Kept, pack_arguments, unpack_arguments

VALUE = "__value__"
_NO_DATA = pack_arguments({})


class Call(Struct, frozen=True):
    """Python statements whose last expression is the value, and the packed dict of names that they use."""

    source: str
    data: bytes = _NO_DATA
    reseeds: bool = True  # False goes on drawing where the last call stopped, as calls in one program do
    given_objects: tuple[str, ...] = ()  # those that cannot be sent, so that all calls have the same ones


@functools.lru_cache(maxsize=4096)
def compile_call(source: str) -> CodeType:
    tree = ast.parse(source, "<case>")
    last = tree.body[-1] if tree.body else None
    value = tree.body.pop().value if isinstance(last, ast.Expr) else ast.Constant(None)  # type: ignore[attr-defined]
    tree.body.append(ast.Assign([ast.Name(VALUE, ast.Store())], value))
    return compile(ast.fix_missing_locations(tree), "<case>", "exec", dont_inherit=True)


def run_call(
    code: CodeType,
    data: bytes,
    namespace: dict[str, Any],
    kept: Kept | None = None,
    seeds: bool = True,
) -> tuple[Any, dict[str, Any]]:
    """Return the value, and the call's data as the call left it."""
    arguments = unpack_arguments(data, kept)
    scope = namespace | arguments
    if seeds:
        seed()
    exec(code, scope)
    return scope[VALUE], arguments
