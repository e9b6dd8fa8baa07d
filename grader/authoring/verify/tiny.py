"""Cases whose results are so small that the absolute tolerance hides them, as happens with SI units."""

import ast
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from msgspec.structs import replace

from grader.authoring.verify.bench import Bench
from grader.authoring.verify.findings import Problem
from grader.authoring.verify.inputs import take_apart
from grader.authoring.verify.mutations import TINY, names_a_safeguard, quantities_in
from grader.authoring.verify.probe import Probe
from grader.authoring.verify.values import is_rounding_noise, numbers_in, with_floats
from grader.course.key import Case
from grader.judge.compare import Rule, agree
from grader.judge.show import show
from grader.syntax import mentioned_names

HUGE = 1e6
SHAKE = 1e-9  # relative; it moves a quantity by about as much, and what is left of a cancellation far more
STEADY = Rule((0, 0.01))
LAST_BITS = (1e-19, 1e-13)  # of ordinary numbers; a library may leave them, out of reach of the shaking
CASES_TRIED = 10
_FADES = re.compile(r"\b(exp|expit|erfc?|tanh|for|while)\b")


def audit_tiny_results(bench: Bench) -> Iterator[Problem]:
    unseen = [
        (case, index)
        for case in bench.key.cases
        for index, piece in enumerate(_pieces(case.value))
        if not bench.part.accept and _passes_for_zero(piece, bench.judge.rule)
    ]
    for case, index in unseen[:CASES_TRIED]:
        piece = _pieces(case.value)[index]
        if _is_meant_to_be_small(bench, case, piece) and _is_steady(bench, case, index):
            yield bench.subject.problem(
                "loose_tolerance",
                f"`{case.pasteable[:200]}` gives {show(piece).text[:60]}, which is within the absolute tolerance "
                "of zero, so any tiny result passes. Set `tolerance: {rel: 1e-6}`, with no `abs`.",
                "tolerance" if bench.part.tolerance else "hidden",
            )
            return


def _pieces(value: Any) -> list[Any]:
    """The entries of a tuple or a dict may have different units. Those of an array share one scale."""
    return (
        list(value.values()) if isinstance(value, dict) else list(value) if type(value) is tuple else [value]
    )


def _passes_for_zero(piece: Any, rule: Rule) -> bool:
    zero = with_floats(piece, np.zeros_like)
    sizes = [abs(number) for number in numbers_in(piece)]
    is_tiny = all(size < TINY for size in sizes) and not all(map(is_rounding_noise, sizes))
    return (
        is_tiny
        and not any(numbers_in(zero))
        and all(agree(zero, piece, Rule(t)) for t in (rule.tolerance, None))
    )


def _is_meant_to_be_small(bench: Bench, case: Case, piece: Any) -> bool:
    """From ordinary numbers, `sigmoid(-50)` or a converged loop stands for zero, and rightly tests that."""
    inputs, code = take_apart(case.call, bench.reference), list(bench.solution.statements)
    tree = ast.parse(inputs.source)
    arguments = [v for name, v in inputs.values.items() if not names_a_safeguard(inputs.roles.get(name, ""))]
    named = [bench.reference.given.get(name) for name in mentioned_names(tree)]
    numbers = numbers_in([arguments, named, *map(quantities_in, [tree, *code])])
    if any(number and not TINY <= abs(number) <= HUGE for number in numbers):
        return True
    may_be_noise = LAST_BITS[0] < max(map(abs, numbers_in(piece))) < LAST_BITS[1]
    return not may_be_noise and not _FADES.search("\n".join(map(ast.unparse, code)))


def _is_steady(bench: Bench, case: Case, index: int) -> bool:
    probe, inputs = _ShakingProbe(bench), take_apart(case.call, bench.reference)
    shaken = replace(inputs, values=with_floats(inputs.values, probe.shaken))
    pieces = _pieces(probe.run(shaken.call)[0].value)
    return index < len(pieces) and agree(pieces[index], _pieces(case.value)[index], STEADY)


class _ShakingProbe(Probe):
    """Rounds every step a little differently."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.rng = np.random.default_rng(0)

    def shaken(self, floats: Any) -> Any:
        return floats * (1 + SHAKE * self.rng.uniform(-1, 1, np.shape(floats) or None))

    def step(self, value: Any) -> Any:
        is_rounded = isinstance(value, float) and value % 1
        is_new_array = isinstance(value, np.ndarray) and value.dtype.kind == "f" and value.base is None
        return self.shaken(value) if is_rounded or is_new_array else value
