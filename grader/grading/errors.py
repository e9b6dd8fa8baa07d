"""Exceptions and stops, in a beginner's words."""

import re

from grader.messages import Message, say
from grader.results import Status
from grader.sandbox.host.outcome import Outcome
from grader.sandbox.host.process import Stop
from grader.sandbox.wire.protocol import Failure

Trouble = Failure | Stop

_STOP_STATUS: dict[Stop, Status] = {
    "timeout": "timeout",
    "waiting": "timeout",
    "memory": "memory",
    "crash": "error",
    "files": "error",
    "large": "wrong",
}
_STOPS: dict[Stop, Message] = {
    "timeout": say(
        "It ran out of time. Look for a loop that never ends, or for work that is repeated needlessly."
    ),
    "waiting": say("It kept waiting and was stopped. Remove `sleep`, and anything else that waits."),
    "memory": say("It ran out of memory. Look for a list that keeps growing, or for a huge array."),
    "crash": say("It ended the program, or made Python crash."),
    "files": say("It wrote more to files than is allowed."),
    "large": say("Its result is far larger than the expected one."),
}

_IS_NONE = say("A value is `None`. Perhaps a function that you call has no `return`.")
_REFUSED = say("During grading, code cannot use other folders, the network or other programs.")

# By the exception's class, and the name that it missed or the type that lacks an attribute.
_HINTS_BY_SUBJECT: dict[tuple[str, str], Message] = {
    ("NameError", "np"): say("Add `import numpy as np` to your file."),
    ("ModuleNotFoundError", "google"): say("Colab's own modules are not there during grading."),
    ("AttributeError", "builtins.NoneType"): _IS_NONE,
    ("AttributeError", "builtins.list"): say(
        "This is a list, not an array. Convert it with `np.asarray` first."
    ),
}
# The exception's class, a pattern for its message, and what that usually means. A pattern only chooses the words
# of a hint, where the exception holds nothing else to go by; no status or score depends on one.
_HINTS: list[tuple[str, str, Message]] = [
    ("SystemExit", "", say("The code calls `exit`, which would end the program.")),
    (
        "EOFError",
        "EOF when reading",
        say("The code asks for input, but nobody types anything during grading."),
    ),
    ("MemoryError", "", _STOPS["memory"]),
    ("RecursionError", "", say("A function calls itself without end. Check its base case.")),
    (
        "NotImplementedError",
        "",
        say("A `raise NotImplementedError` from the handout is still there. Remove it."),
    ),
    ("UnboundLocalError", "", say("A variable is used before the function has given it a value.")),
    (
        "NameError",
        "",
        say("This name is not defined. Check its spelling, and that it is defined or imported first."),
    ),
    ("URLError", "", _REFUSED),
    (
        "ModuleNotFoundError",
        "",
        say("This module is not installed where your work is graded, and you did not hand it in."),
    ),
    (
        "FileNotFoundError",
        "",
        say("This file is not there. Only the exercise's data and the files that you hand in are."),
    ),
    (
        "PermissionError",
        r"denied: '(?!/|\.\./).*\.\w+'$",  # in the work's own folder, only the data is closed to writing
        say("The exercise's data files can only be read. Save your own version under another name."),
    ),
    ("PermissionError", "", _REFUSED),
    ("ZeroDivisionError", "", say("Something is divided by zero.")),
    (
        "IndexError",
        "too many indices|scalar variable",
        say("The array has fewer dimensions than the code indexes."),
    ),
    ("IndexError", "only integers|must be of integer", say("An index must be a whole number.")),
    ("IndexError", "", say("An index is past the end. Indices run from 0 to the length minus 1.")),
    ("KeyError", "", say("A dictionary or a table has no such key.")),
    (
        "ValueError",
        "broadcast|matmul|not aligned|reshape|dimensions",
        say("The shapes of two arrays do not fit. Print their `.shape`."),
    ),
    (
        "ValueError",
        "truth value",
        say("An `if`, `and` or `or` got a whole array. Use `&`, `|`, `.any()` or `.all()`."),
    ),
    (
        "ValueError",
        "values to unpack",
        say("The number of names on the left differs from the number of values."),
    ),
    (
        "ValueError",
        "math domain|expected a (positive|nonnegative)",
        say("A logarithm or a root got zero or a negative number."),
    ),
    ("TypeError", "NoneType", _IS_NONE),
    (
        "TypeError",
        "operand.*'list'|multiply sequence|between.*'list'",
        say("Arithmetic works on arrays, not on lists. Convert with `np.asarray` first."),
    ),
    (
        "TypeError",
        "not callable",
        say("Something that is not a function is called. Was its name reused for a variable?"),
    ),
    (
        "UFuncTypeError",
        "Cannot cast",
        say("An array of integers cannot take decimals. Make it with `dtype=float`."),
    ),
    ("AssertionError", "", say("One of your own `assert` statements failed.")),
]


def status_of(trouble: Trouble) -> Status:
    if isinstance(trouble, Failure):
        return "memory" if "MemoryError" in trouble.kinds else "error"
    return _STOP_STATUS[trouble]


def trouble_of(outcome: Outcome) -> Trouble | None:
    return outcome.failure or outcome.stop


def explain(trouble: Trouble) -> Message:
    """Only for code that has seen no hidden case: it repeats what the student's process said."""
    if not isinstance(trouble, Failure):
        return _STOPS[trouble]
    error = f"{trouble.kind.lstrip('_')}: {trouble.message}" if trouble.message else trouble.kind
    if hint := _hint_for(trouble):
        return say("{hint} Python says: `{error}`", hint=hint, error=error)
    return say("Python says: `{error}`", error=error)


def _hint_for(failure: Failure) -> Message | None:
    if hint := _HINTS_BY_SUBJECT.get((failure.kind, failure.owner or failure.name.partition(".")[0])):
        return hint
    for kind, pattern, hint in _HINTS:
        if kind in failure.kinds and re.search(pattern, failure.message):
            return hint
    return None
