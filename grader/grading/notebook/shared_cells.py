"""The leading cells of an instructor's notebook that a student has left as they were, as a shared start."""

import ast
import functools
import itertools
import marshal
import re
from collections.abc import Container

from msgspec import Struct

from grader.code.lines import Line
from grader.code.shared_start import Leading, neutral
from grader.sandbox.wire.protocol import SharedStep

Where = tuple[int, int]
"""A cell's place, and a statement's index in it or one of these two."""

SEEDING, END_OF_CELL = -2, -1

# The tests' side replaces functions of these, which a name that was imported beforehand would miss.
_TAKES_ADAPTED = re.compile(r"\bfrom (random|numpy\.random|matplotlib\.pyplot|pylab|inspect) import")
_CLOSING = "getattr(__import__('sys').modules.get('matplotlib.pyplot'), 'close', str)('all')"


class SharedOrder(Struct, frozen=True):
    where: Where
    step: SharedStep
    own_code: bytes  # as it was compiled from the student's file


def shared_orders(
    leading: Leading, cells: list[list[Line]], left_out: Container[Where], seeding: str, seconds: float
) -> list[SharedOrder]:
    """In the order in which a pair would get them, without the statements that can wait."""
    places = [(place, index) for place, cell in enumerate(cells) for index in range(len(cell))]
    lines = {number: cells[at[0]][at[1]] for number, at in enumerate(places) if at not in left_out}
    shared = leading.shared(lines) if leading.may_share_given() else {}
    if not leading.is_worth_sharing(shared):
        return []

    def ours(where: Where, source: str) -> SharedOrder:
        return SharedOrder(where, SharedStep(neutral(source), seconds), neutral(source))

    orders, last = [], max(shared)
    for number, (place, index) in enumerate(places[: last + 1]):
        if index == 0 and seeding:
            orders.append(ours((place, SEEDING), seeding))
        if number in shared:
            step = leading.step(lines[number], shared[number], 0, seconds)
            orders.append(SharedOrder((place, index), step, marshal.dumps(lines[number].code)))
        if index == len(cells[place]) - 1:
            orders.append(ours((place, END_OF_CELL), _CLOSING))
    return orders


def shared_given(leading: Leading, given: list[tuple[int, str]], seeding: str) -> list[tuple[int, str]]:
    """The first few of the tests' own statements, each with the seeding before it."""

    def may_be_shared(statement: tuple[int, str]) -> bool:
        return not (_TAKES_ADAPTED.search(statement[1]) or leading.may_meet_own_files(statement[1]))

    first = list(itertools.takewhile(may_be_shared, given)) if leading.may_share_given() else []
    if not leading.is_worth_sharing({number: _parsed(code) for number, code in first}):
        return []
    return [(number, f"{seeding}\n{code}" if seeding else code) for number, code in first]


@functools.lru_cache(maxsize=4096)
def _parsed(code: str) -> list[ast.stmt]:
    return ast.parse(code).body
