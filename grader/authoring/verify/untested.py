"""What a part asks for and no case tries: an exception that its prompt names, or a public method."""

import ast
import re
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.authoring.verify.bench import Bench
from grader.authoring.verify.findings import Problem, as_waiver, plain
from grader.authoring.verify.mutations import Site, owner_of, sites_in
from grader.course.model import FunctionPart
from grader.course.modules import PACKAGE

_CONVENIENCES = ("__repr__", "__str__", "__hash__", "__eq__")  # asked for only where the prompt names them


class Duty(Struct, frozen=True):
    name: str  # in the form of a mutant's, for `waive`
    node: ast.Raise | ast.FunctionDef
    module: ModuleType
    message: str
    needs_direct_call: bool = False

    @property
    def place(self) -> tuple[str, int, int]:
        return self.module.__name__, self.node.lineno, self.node.col_offset


def duties_of(bench: Bench) -> list[Duty]:
    found = (
        _raise(bench, site, module) if isinstance(site.node, ast.Raise) else _method(bench, site, module)
        for statement, module in bench.students_share.items()
        for site in sites_in(statement)
        if isinstance(site.node, ast.Raise | ast.FunctionDef)
    )
    return list(filter(None, found))


def _raise(bench: Bench, site: Site, module: ModuleType) -> Duty | None:
    raised = getattr(site.node.exc, "func", site.node.exc)
    name = getattr(raised, "attr", None) or getattr(raised, "id", "")
    kinds = [kind.__name__ for kind in getattr(vars(module).get(name), "__mro__", ())] or [name]
    if not (promised := bench.subject.named_exception(kinds)):
        return None
    code = ast.unparse(site.node)
    message = (
        f"The prompt names `{promised}`, but no case reaches `{code}`, so code that never raises it passes.\n"
        f"Add to `hidden` an input that does:\n"
        f'  - {{call: "{bench.part.name}(...)", raises: {promised}}}'
    )
    return Duty(f"{owner_of(site)}: {code} -> pass", site.node, module, message)


def _method(bench: Bench, site: Site, module: ModuleType) -> Duty | None:
    name, classes = site.node.name, [kind.__name__ for kind in getattr(bench.original, "__mro__", ())]
    if not isinstance(site.above, ast.ClassDef) or site.above.name not in classes:
        return None
    is_special = name.startswith("__") and name.endswith("__")
    is_named = bool(re.search(rf"[`.]_*{name.strip('_')}_*\b|\b{name}\(", bench.subject.prompt))
    is_private = (name.startswith("_") and not is_special) or (name in _CONVENIENCES and not is_named)
    heirs = bench.original.__mro__[: classes.index(site.above.name)]
    if is_private or any(name in vars(heir) for heir in heirs) or _another_part_calls(bench, name):
        return None
    message = (
        f"No case calls `{owner_of(site)}`, so a class in which it is wrong or missing passes.\n"
        "Add a case that calls it, or start its name with `_` if it is only a helper."
    )
    # A decorator of the reference's own stands between a case and the method.
    needs_direct_call = is_named and not is_special and not site.node.decorator_list
    return Duty(f"{owner_of(site)}: never called", site.node, module, message, needs_direct_call)


def _another_part_calls(bench: Bench, method: str) -> bool:
    parts = [p for p in bench.subject.file.exercise.parts if isinstance(p, FunctionPart) and p != bench.part]
    cases = [case for part in parts for case in (*part.examples, *part.hidden, part.generate)]
    texts = [str(getattr(case, "call", case)) for case in cases]
    return any(bench.part.name in text and re.search(rf"\.{method}\b", text) for text in texts)


def audit_duties(bench: Bench, duties: list[Duty]) -> Iterator[Problem]:
    duties = [duty for duty in duties if plain(duty.name) not in bench.waived]
    done = _done_by_cases(bench, duties) if duties else set()
    for duty in duties:
        if duty.place not in done:
            problem = bench.subject.problem("untested", f"{duty.message}\n{as_waiver(duty.name)}")
            file = bench.subject.path_of(duty.module)
            yield replace(problem, file=file, line=duty.node.lineno, mutant=duty.name)


def _done_by_cases(bench: Bench, duties: list[Duty]) -> set[tuple[str, int, int]]:
    by_place, done = {duty.place: duty for duty in duties}, set()

    def reached(module: str, line: int, column: int) -> None:
        # A student's other methods need not use this one, though the reference's do.
        is_inner = sys._getframe(2).f_globals.get("__name__", "").startswith(f"{PACKAGE}.")
        if (duty := by_place.get((module, line, column))) and not (duty.needs_direct_call and is_inner):
            done.add(duty.place)

    answer = bench.solution.build(bench.solution.transformed(_Wiring().visit), __reached__=reached)
    for case in bench.key.cases:
        bench.run(answer, case.call)
    bench.checked(answer)
    return done


class _Wiring(ast.NodeTransformer):
    def report(self, node: ast.stmt) -> ast.stmt:
        return ast.parse(f"__reached__(__name__, {node.lineno}, {node.col_offset})").body[0]

    def visit_Raise(self, node: ast.Raise) -> Any:
        return [self.report(node), node]

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        self.generic_visit(node)
        node.body.insert(0, self.report(node))
        return node
