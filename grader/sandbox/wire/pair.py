"""What is said around a pair of children: the student's, and the one that runs a notebook's tests on it.

Each of these travels in a `Paired` frame. So do the children's messages to each other, which the parent passes on
unread.
"""

import ast
import re
from typing import Literal

import msgspec
from msgspec import Struct

from grader.sandbox.wire.protocol import Failure, Frame

CODE_SUFFIXES = (".py", ".pyc", ".pyd", ".so", ".pth")  # no such file of a student's reaches the tests' child

# A student's object is not trusted with these methods, unless the solution's class has them too.
JUDGING_METHODS = frozenset(
    [
        "equals",
        "equal",
        "eq",
        "allclose",
        "isclose",
        "startswith",
        "endswith",
        "all",
        "any",
        "isin",
        "between",
        "issubset",
        "issuperset",
        "isdisjoint",
        "difference",
        "symmetric_difference",
    ]
)


class Test(Struct, frozen=True):
    __test__ = False  # pytest would collect it

    source: str
    style: Literal[
        "cell", "doctest", "function", "value"
    ]  # nbgrader's, otter's two, and an expression to report
    points: float
    is_hidden: bool = False
    expected: str = ""  # what a doctest prints
    on_failure: str = ""  # the author's message


class Scope(Struct, frozen=True, kw_only=True):
    """Where a test's names come from, and where they go."""

    given: list[tuple[int, str]] = []  # the instructor's statements to run first; each number runs once
    needed: list[int] = []  # those of them that this test cannot do without
    theirs: list[str] = []  # names to take from the student, whatever the tests' process holds
    imported: dict[str, str] = {}  # those of them that the solution imports, with its statement
    shared: list[str] = []  # globals of the solution's functions: the student gets the test's changes to them
    volatile: list[str] = []  # globals that those functions change: read again after each call
    exported: list[str] = []  # what later cells get of the visible test
    withheld: list[str] = []  # may hold expected values, so a student's text that it evaluates gets none


class Begin(Frame, frozen=True):
    is_tester: bool
    cells: list[str] = []  # the file names in the frames of the student's own code
    sources: dict[str, str] = {}  # by cell
    gap_modules: list[str] = []  # the student's, which tests import as stand-ins
    files: list[str] = []  # in the scratch folder
    own_methods: list[str] = []  # such as `Vector.__add__`: those that the solution's classes define
    test_data: list[str] = []  # those of the files that the student's side lacks
    shared: list[bytes] = []  # the student's own copy of each step of the shared start
    shared_given: list[tuple[int, str]] = []  # for the tests' side, the steps of its own, as in `Scope.given`


class RunStatement(Frame, frozen=True):
    code: bytes


class EndCell(Frame, frozen=True):
    wants_figure: bool


class RunTest(Frame, frozen=True):
    test: Test
    scope: Scope
    seeding: str


class Comparison(Struct, array_like=True, frozen=True):
    """The two sides of an `assert` that failed, packed."""

    call: str
    got: bytes
    expected: bytes


class Done(Frame, frozen=True):
    failure: Failure | None = None
    credit: float | None = None  # the number that a test cell ends with
    statement: str = ""  # of the test, where it failed
    printed: str = ""
    comparison: Comparison | None = None
    value: bytes = b""  # packed, where it was asked for
    lacks: str = ""  # a library that the test needs and this machine does not have
    figure: bytes | None = None


Order = Begin | RunStatement | EndCell | RunTest
orders = msgspec.msgpack.Decoder(Order)
reports = msgspec.msgpack.Decoder(Done)


def words_in(source: str) -> set[str]:
    """Every name that code could mean, in its strings too, as in `"x" in globals()`."""
    return set(re.findall(r"(?<![\w.])[^\W\d]\w*", source)) | set(re.findall(r"__main__\.(\w+)", source))


_COMPARERS = re.compile(
    r"assert_?(array_|frame_|series_)?(almost_?)?equals?|(assert_)?allclose|isclose|array_equal"
)


def compared_sides(statement: ast.stmt) -> tuple[ast.expr, ast.expr] | None:
    """The result and the expected value, in a statement such as `assert f(2) == 4` or `assert_equal(f(2), 4)`."""
    match statement:
        case ast.Assert(test) | ast.Expr(test):
            pass
        case _:
            return None
    match test:
        case ast.Compare(left, [ast.Eq()], [right]):
            pass
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), [left, right, *_]) if _COMPARERS.fullmatch(
            name.lower()
        ):
            pass
        case _:
            return None
    if isinstance(left, ast.Starred) or isinstance(right, ast.Starred):
        return None
    is_written_out = not any(isinstance(node, ast.Name) for node in ast.walk(left))
    is_expected = is_written_out or "expect" in ast.unparse(left).lower()
    return (right, left) if is_expected else (left, right)
