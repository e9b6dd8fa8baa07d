"""Trying edited versions of a student's code. The child says what came of each, and never learns what is right."""

from msgspec import Struct

# What instrumented code calls. See grader/hints/instrument.py.
ROUND, REPEAT, REACHED, SEEN = "__round__", "__repeat__", "__reached__", "__seen__"


class Work(Struct, array_like=True, frozen=True):
    """Counted apart, since a wrong edit often makes the second kind endless, and seldom the first."""

    rounds: int = 0  # of `for` loops
    repeats: int = 0  # rounds of `while` loops, and calls of the student's functions


class Trying(Struct, array_like=True, frozen=True):
    """Each version runs on every call. A version is compiled statements that replace some of `base`."""

    module: int
    names: list[str]  # those that the statements bind
    base: list[bytes]
    versions: list[list[bytes]]
    calls: list[tuple[bytes, bytes]]  # code and data
    most: Work  # per call
    most_bytes: int  # of one result
    report_arguments: bool


class VersionRun(Struct, array_like=True, frozen=True):
    """One version on one call."""

    value: bytes = b""
    arguments: bytes = b""
    error: list[str] = []  # the exception's class, then its bases
    work: Work = Work()
    is_stopped: bool = False  # it needed more work than it was allowed
    hit_backstop: bool = False
    reached: dict[int, int] = {}  # of watched code: how often each line was reached, the latest last
    seen: dict[int, bytes] = {}  # of watched code: each expression's first value
    effort: int = 0  # of watched code: see `Watcher.effort`
