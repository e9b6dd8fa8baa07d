"""A reference whose results depend on more than the case: earlier calls, the order of a set, or its draws."""

import ast
import random
from collections.abc import Iterator
from typing import Any

from grader.authoring.verify.bench import Bench
from grader.authoring.verify.chance import audit_chance
from grader.authoring.verify.draws import SHIFTS, other_draws
from grader.authoring.verify.findings import Problem, Subject
from grader.authoring.verify.mutations import called_name
from grader.authoring.verify.probe import hooked
from grader.authoring.verify.typed import is_right
from grader.course.answers import answer_value
from grader.course.key import Case
from grader.course.model import AnswerPart
from grader.course.problems import AuthorError
from grader.sandbox.calls import Call
from grader.sandbox.values import pack_arguments, unpack_arguments


def audit_repeatability(bench: Bench) -> Iterator[Problem]:
    subject = bench.subject
    if by_chance := list(audit_chance(bench)):
        yield from by_chance
    elif case := _depends_on_set_order(bench):
        yield subject.problem(
            "not_repeatable",
            f"On `{case.pasteable[:200]}` the result depends on the order of a set or on `hash`, "
            "which change from run to run. Sort the set, or return the set itself.",
        )
    elif case := _depends_on_earlier_calls(bench):
        yield subject.problem(
            "not_repeatable",
            f"On `{case.pasteable[:200]}` the reference does not always give the same result. "
            "Look for state kept between calls (a global, a mutable default) and for the clock.",
        )


def _depends_on_earlier_calls(bench: Bench) -> Case | None:
    answer, cases = bench.solution.build(), bench.key.cases
    return bench.first_failure((case, bench.run(answer, case.call)) for case in cases[::-1] + cases)


def _depends_on_set_order(bench: Bench) -> Case | None:
    """Strings hash anew in each interpreter. Shuffling their sets shows that at once, and every time."""
    code = bench.solution.transformed(_SetWiring().visit)
    results: dict[int, list[Any]] = {}
    for order in range(4):
        shuffled = _shuffled_sets(order)
        answer = bench.solution.build(code, __set__=shuffled, hash=lambda value, o=order: _hash(value, o))
        bench.reference.names["__set__"] = shuffled
        for index, case in enumerate(bench.key.cases):
            outcome = bench.run(answer, _with_shuffled_arguments(case.call))
            results.setdefault(index, []).append(outcome)
    for index, outcomes in results.items():
        case = bench.key.cases[index]
        if len({outcome.packed for outcome in outcomes}) > 1 and not all(
            bench.passes(case, o) for o in outcomes
        ):
            again = [bench.run(bench.solution.build(), case.call).packed for _ in range(2)]
            return case if again[0] == again[1] else None
    return None


def _with_shuffled_arguments(call: Call) -> Call:
    if pack_arguments("set")[1:] not in call.data:
        return call
    lines = [f"{name} = __set__({name}, deep=True)\n" for name in unpack_arguments(call.data)]
    return Call("".join(lines) + call.source, call.data)


def _has_text(value: Any) -> bool:
    return isinstance(value, str | bytes) or (
        isinstance(value, tuple | frozenset) and any(map(_has_text, value))
    )


def _hash(value: Any, order: int) -> int:
    return hash((value, order)) if _has_text(value) else hash(value)


def _shuffled_sets(order: int) -> Any:
    class Shuffled(set[Any]):
        def __iter__(self) -> Iterator[Any]:
            items = list(super().__iter__())
            if any(map(_has_text, items)):
                items.sort(key=repr, reverse=order == 1)
                if order > 1:
                    random.Random(order).shuffle(items)
            return iter(items)

        def pop(self) -> Any:
            for item in self:
                self.remove(item)
                return item
            return super().pop()

    def shuffled(value: Any, deep: bool = False) -> Any:
        if deep and type(value) is dict:
            return {key: shuffled(item, deep) for key, item in value.items()}
        if deep and type(value) in (list, tuple):
            return type(value)(shuffled(item, deep) for item in value)
        return Shuffled(value) if type(value) is set else value

    return shuffled


class _SetWiring(ast.NodeTransformer):
    """Wraps what makes a new set. What may give an old one is left alone, since the copy would hide a change."""

    MAKERS = ("set", "union", "intersection", "difference", "symmetric_difference", "copy")

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern):
            return node
        self.generic_visit(node)
        if isinstance(node, ast.For | ast.comprehension):
            node.iter = hooked("__set__", node.iter)
        is_new = isinstance(node, ast.Set | ast.SetComp | ast.BinOp) or called_name(node) in self.MAKERS
        return hooked("__set__", node) if is_new else node  # type: ignore[arg-type]


def audit_answer_repeatability(subject: Subject) -> Iterator[Problem]:
    key, part = subject.key, subject.key.part
    assert isinstance(part, AnswerPart)
    for shift in (0, *SHIFTS) if part.answer is not None and not part.accept else ():
        try:
            with other_draws(Call(""), shift, None):
                is_same = is_right(key, answer_value(key.oracle.reference, part, part.answer or ""))
        except AuthorError:
            is_same = False
        if is_same:
            continue
        if shift:
            message = (
                "The answer depends on how random numbers are drawn. Widen `tolerance`, or use `accept`."
            )
        else:
            message = (
                "The answer is not the same each time. Look for state kept between calls, or a missing seed."
            )
        yield subject.problem("random_draws" if shift else "not_repeatable", message, "answer")
        return
