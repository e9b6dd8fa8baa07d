"""A case as it is run: the same way on the reference's definitions and on a student's."""

import ast
import functools
import random
from types import CodeType
from typing import Any

import numpy as np
import numpy.random.bit_generator
from msgspec import Struct

from grader.sandbox.values import pack_arguments, unpack_arguments

VALUE = "__value__"
_NO_DATA = pack_arguments({})
_entropy = random.Random()


class Call(Struct, frozen=True):
    """Python statements whose last expression is the value, and the packed dict of names that they use."""

    source: str
    data: bytes = _NO_DATA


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
    kept: list[object] | None = None,
    seeds: bool = True,
) -> tuple[Any, dict[str, Any]]:
    """Return the value, and the call's data as the call left it."""
    arguments = unpack_arguments(data, kept)
    scope = namespace | arguments
    if seeds:
        seed()
    exec(code, scope)
    return scope[VALUE], arguments


def seed(number: int = 0) -> None:
    global _unseeded_draws
    random.seed(number)
    np.random.seed(number)
    _unseeded_draws = 0


_unseeded_draws = 0


def make_unseeded_generators_repeatable() -> None:
    """Without this, `np.random.default_rng()` would give the same work different scores."""

    def next_bits(count: int) -> int:
        global _unseeded_draws
        _unseeded_draws += 1
        _entropy.seed(_unseeded_draws)
        return _entropy.getrandbits(count)

    numpy.random.bit_generator.randbits = next_bits  # type: ignore[attr-defined]
