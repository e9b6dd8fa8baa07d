"""In the reference host: the fresh cases that a search for a hint runs on. None depends on a student's code."""

import ast
import inspect
import itertools
import textwrap
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from msgspec.structs import replace

from grader.comparison.compare import as_numbers
from grader.course.host.clock import OutOfTime
from grader.course.host.hosted import HostedExercise
from grader.hints.instrument import watched
from grader.parts.function import hosted
from grader.parts.function.model import Case
from grader.sandbox.calls import Call
from grader.sandbox.watching import Watcher
from grader.sandbox.wire.values import pack_arguments, unpack_arguments

if TYPE_CHECKING:
    from grader.parts.function.key import FunctionKey

MOST_CASES, FEWEST_CASES = 40, 10
WORK_FOR_CASES = 20_000  # the reference's on them all, in the search's units
LARGE_COUNT = 20  # a whole number from here on may be a count of steps
SHORT = 8  # entries along an axis
PER_FORM = 6
LARGE = 500  # beyond about this, `exp` overflows

# Whether an argument has the form, and how numbers are put into it.
_FORMS: list[tuple[Callable[[np.ndarray], Any], Callable[[np.ndarray], Any]]] = [
    (lambda numbers: numbers.dtype.kind == "i", lambda numbers: np.ceil(numbers).astype(int)),
    (lambda numbers: numbers.dtype.kind == "f", lambda numbers: numbers * 0.75),
    (lambda numbers: (numbers < 0).all(), lambda numbers: -np.abs(numbers) - 1),
    (lambda numbers: np.abs(numbers).max() > LARGE and numbers.ndim, lambda numbers: numbers + 2 * LARGE),
]


def drawn_cases(exercise: HostedExercise, key: "FunctionKey") -> list[Case]:
    """From the smallest to the largest. The longer the reference runs, the fewer they are."""
    drawn = sorted(
        hosted.fresh_draws(exercise, key), key=lambda case: (len(case.inputs), len("".join(case.inputs)))
    )
    work = watch_reference(exercise, key, drawn[len(drawn) // 2])[2] if drawn else 0
    count = min(MOST_CASES, max(FEWEST_CASES, WORK_FOR_CASES // max(work, 1)))
    return hosted.solved_each(exercise, key, drawn[:: max(1, round(len(drawn) / count))])


def smaller_cases(exercise: HostedExercise, key: "FunctionKey", case: Case) -> list[Case]:
    """The case with fewer steps and shorter arrays, and then with fewer steps alone."""

    def solved(call: Call) -> list[Case]:
        cases = (
            [] if call == case.call else _solved(exercise, key, [replace(case, source="fresh", call=call)])
        )
        # A reference that ignores the steps may have a formula, which a right loop only comes near with many.
        return [one for one in cases if one.expected != case.expected]

    with_fewer_steps = solved(_with_small_counts(case.call))
    start = with_fewer_steps[0].call if with_fewer_steps else case.call
    shortened = _with_short_arrays(start)
    return with_fewer_steps if shortened == start else solved(shortened) + with_fewer_steps


def _with_small_counts(call: Call) -> Call:
    counts = itertools.cycle((4, 5, 6))

    def small(value: Any) -> Any:
        return next(counts) if type(value) is int and value >= LARGE_COUNT else value

    tree = ast.parse(call.source)
    for constant in _constant_arguments(tree):
        constant.value = small(constant.value)
    data = {name: small(value) for name, value in unpack_arguments(call.data).items()}
    return replace(call, source=ast.unparse(tree), data=pack_arguments(data))


def _with_short_arrays(call: Call) -> Call:
    """They stay longer than each whole number among the arguments, which may be an index or a window."""
    data = unpack_arguments(call.data)
    arguments = [
        *data.values(),
        *(constant.value for constant in _constant_arguments(ast.parse(call.source))),
    ]
    length = max([SHORT, *(abs(value) + 2 for value in arguments if type(value) is int)])

    def short(value: Any) -> Any:
        if isinstance(value, np.ndarray) and value.ndim:
            return value[(slice(length),) * value.ndim]
        return list(map(short, value[:length])) if type(value) is list else value

    return replace(call, data=pack_arguments({name: short(value) for name, value in data.items()}))


def _constant_arguments(tree: ast.AST) -> list[ast.Constant]:
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    arguments = [one for call in calls for one in (*call.args, *(word.value for word in call.keywords))]
    return [one for one in arguments if isinstance(one, ast.Constant)]


def _solved(exercise: HostedExercise, key: "FunctionKey", cases: list[Case]) -> list[Case]:
    """Without those that happen to be hidden cases."""
    hidden = hosted.hidden_inputs(key)
    return hosted.solved_each(exercise, key, [case for case in cases if case.inputs not in hidden])


def watch_reference(
    exercise: HostedExercise, key: "FunctionKey", case: Case
) -> tuple[str, dict[int, bytes], int]:
    """The solution's source, the first value of each expression in it, and its work."""
    reference, watcher = exercise.reference, Watcher()
    try:
        solution = reference.names[key.part.name]
        source = textwrap.dedent(inspect.getsource(solution))
        names = solution.__globals__ | watcher.names()
        with reference.running(key.seconds):
            exec(compile(ast.Module(watched(ast.parse(source).body)[0], []), "<watched>", "exec"), names)
            with reference.replacing({key.part.name: names[solution.__name__]}):
                reference.run(case.call)
    except (Exception, OutOfTime):  # it is a class, or was made by another function
        return "", {}, 0
    return source, watcher.seen, watcher.effort()


def recast_cases(exercise: HostedExercise, key: "FunctionKey") -> list[Case]:
    """In forms that only the author's hidden cases have, for a fault that the generator never shows."""
    fresh = drawn_cases(exercise, key)
    written = [_arguments(case) for case in key.hidden if case.source == "hidden" and not case.raises]
    recast = []
    for case in fresh[:: -max(1, len(fresh) // PER_FORM)][:PER_FORM]:
        data = unpack_arguments(case.call.data)
        for changes in _changes(data, [one for one in written if len(one) == len(data)]):
            recast.append(replace(case, call=replace(case.call, data=pack_arguments(data | changes))))
    return _solved(exercise, key, recast)


def _arguments(case: Case) -> list[Any]:
    return list(unpack_arguments(case.call.data).values())


def _changes(data: dict[str, Any], written: list[list[Any]]) -> list[dict[str, Any]]:
    """Each puts one argument into a form that it has in a written case."""
    changes = []
    for place, (name, value) in enumerate(data.items()):
        if not _is_numeric(value):
            continue
        numbers = np.asarray(value)
        others = [one[place] for one in written if _is_numeric(one[place])]
        for has_form, recast in _FORMS:
            if not has_form(numbers) and any(has_form(np.asarray(other)) for other in others):
                new = np.asarray(recast(numbers))
                changes.append({name: new if isinstance(value, np.ndarray) else new.tolist()})
        if isinstance(value, np.ndarray) and any(isinstance(other, list) for other in others):
            changes.append({name: value.tolist()})
    return changes


def _is_numeric(value: Any) -> bool:
    numbers = as_numbers(value) if isinstance(value, list | np.ndarray | int | float) else None
    return numbers is not None and numbers.size > 0 and numbers.dtype.kind in "if"
