"""Mutants of the reference that pass every case, though some input tells them apart."""

import ast
from collections import Counter
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from grader.authoring.reach import Reach, path_of
from grader.authoring.verify.bench import Bench
from grader.authoring.verify.findings import Findings, Problem, quoted, relative
from grader.authoring.verify.isolation import clock
from grader.authoring.verify.mutations import Mutant, mutants_of
from grader.authoring.verify.search import Search
from grader.course.problems import closest
from grader.course.reference import TooSlow

MAX_MUTANTS = 500


def audit_mutants(bench: Bench) -> Findings:
    everyone = mutants_of(students_share(bench))
    waivers = {_plain(waiver.mutant) for waiver in bench.part.waive if waiver.reason.strip()}
    mutants = everyone[:: 1 + len(everyone) // MAX_MUTANTS]

    def survives(mutant: Mutant) -> bool:
        answer = built(bench, mutant)
        return answer is not None and bench.passes_all(answer)

    survivors = [m for m, lives in zip(mutants, bench.isolated(survives, mutants), strict=True) if lives]
    suspects = [mutant for mutant in survivors if _plain(mutant.name) not in waivers]
    problems = []
    if suspects:
        search = Search(bench)
        cases = bench.isolated(lambda mutant: search.witness(built(bench, mutant)), suspects)
        problems = [_problem(bench, m, case) for m, case in zip(suspects, cases, strict=True) if case]
    fates = Counter(
        killed=len(mutants) - len(survivors),
        waived=len(survivors) - len(suspects),
        indistinguishable=len(suspects) - len(problems),
        surviving=len(problems),
    )
    return Findings([*problems, *_stale_waivers(bench, everyone)], fates)


def students_share(bench: Bench) -> dict[ast.stmt, ModuleType]:
    """The code that the part reaches, short of what is given and of other parts, which have their own cases."""
    not_theirs = (bench.subject.functions - {bench.part.name}) | bench.reference.given_names

    class ShortReach(Reach):
        def add(self, module: ModuleType | None, name: str) -> None:
            if name not in not_theirs:
                super().add(module, name)

    reach = ShortReach(bench.reference.root)
    reach.add(bench.solution.home, bench.part.name)
    return {s: module for s, module in bench.solution.statements.items() if s in reach.reached}


def built(bench: Bench, mutant: Mutant) -> Any:
    try:
        with clock(bench.key.seconds / 5):
            return bench.solution.build(mutant.code())
    except (Exception, SystemExit, TooSlow):
        return None


def _plain(name: str) -> str:
    return "".join(name.split())


def _problem(bench: Bench, mutant: Mutant, case: str) -> Problem:
    in_exercise = bench.subject.problem("mutant", "", "hidden")
    message = (
        f"With `{mutant.before}` changed to `{mutant.after}`, the reference still passes every case.\n"
        f"This case tells them apart. Add it to `hidden` ({in_exercise.file}:{in_exercise.line}):\n"
        f"  - {quoted(case)}\n"
        "Or, if the exercise does not ask for that, add to `waive`, with your reason:\n"
        f'  - {{mutant: {quoted(mutant.name)}, reason: "..."}}'
    )
    file, line = relative(path_of(mutant.module), bench.reference.root), mutant.site.node.lineno
    return replace(in_exercise, message=message, file=file, line=line, case=case, mutant=mutant.name)


def _stale_waivers(bench: Bench, mutants: list[Mutant]) -> Iterator[Problem]:
    names = {_plain(mutant.name): mutant.name for mutant in mutants}
    for index, waiver in enumerate(bench.part.waive):
        if _plain(waiver.mutant) not in names:
            near = closest(waiver.mutant, names.values())
            fix = f"Remove it, or did you mean {quoted(near)}?" if near else "Remove it."
            message = (
                f"The waiver {quoted(waiver.mutant)} matches no mutant: the code may have changed. {fix}"
            )
            yield bench.subject.problem("stale_waiver", message, f"waive.{index}")
        elif not waiver.reason.strip():
            message = f"The waiver {quoted(waiver.mutant)} has no reason, so it does not count. Give one."
            yield bench.subject.problem("stale_waiver", message, f"waive.{index}")
