"""Mutants of the reference that pass every case, though some input tells them apart."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from grader.authoring.quoting import quoted
from grader.authoring.verify.bench import Bench
from grader.authoring.verify.findings import (
    Findings,
    Indistinguishable,
    Problem,
    Witness,
    as_waiver,
    plain,
)
from grader.authoring.verify.isolation import clock
from grader.authoring.verify.mutations import Mutant, mutants_of
from grader.authoring.verify.search import Search
from grader.authoring.verify.untested import audit_duties, duties_of
from grader.course.problems import closest
from grader.course.reference import TooSlow

MAX_MUTANTS = 500


def audit_mutants(bench: Bench) -> Findings:
    everyone, duties = mutants_of(bench.students_share), duties_of(bench)
    mutants = everyone[:: 1 + len(everyone) // MAX_MUTANTS]

    def survives(mutant: Mutant) -> bool:
        answer = built(bench, mutant)
        return answer is not None and bench.passes_all(answer)

    survivors = [m for m, lives in zip(mutants, bench.isolated(survives, mutants), strict=True) if lives]
    suspects = [mutant for mutant in survivors if plain(mutant.name) not in bench.waived]
    findings = Findings(list(audit_duties(bench, duties)))
    if suspects:
        search = Search(bench)
        witnesses = bench.isolated(lambda mutant: search.witness(built(bench, mutant)), suspects)
        for mutant, witness in zip(suspects, witnesses, strict=True):
            if witness:
                findings.problems.append(_problem(bench, mutant, witness))
            else:
                findings.indistinguishable.append(_indistinguishable(bench, mutant))
    findings.mutants = Counter(
        killed=len(mutants) - len(survivors),
        waived=len(survivors) - len(suspects),
        indistinguishable=len(findings.indistinguishable),
        surviving=len(suspects) - len(findings.indistinguishable),
    )
    findings.problems += _stale_waivers(bench, [m.name for m in everyone] + [duty.name for duty in duties])
    return findings


def built(bench: Bench, mutant: Mutant) -> Any:
    try:
        with clock(bench.key.seconds / 5):
            return bench.solution.build(mutant.code())
    except (Exception, SystemExit, TooSlow):
        return None


def _indistinguishable(bench: Bench, mutant: Mutant) -> Indistinguishable:
    file, line = bench.subject.path_of(mutant.module), mutant.site.node.lineno
    return Indistinguishable(
        exercise=bench.key.exercise, part=bench.part.name, mutant=mutant.name, file=file, line=line
    )


def _problem(bench: Bench, mutant: Mutant, witness: Witness) -> Problem:
    in_exercise = bench.subject.problem("mutant", "", "hidden")
    message = (
        f"With `{mutant.before}` changed to `{mutant.after}`, the reference still passes every case.\n"
        f"This case tells them apart. Add it to `hidden` ({in_exercise.file}:{in_exercise.line}):\n"
        f"{witness.as_item}\n{as_waiver(mutant.name)}"
    )
    file, line = bench.subject.path_of(mutant.module), mutant.site.node.lineno
    return replace(in_exercise, message=message, file=file, line=line, mutant=mutant.name, **asdict(witness))


def _stale_waivers(bench: Bench, waivable: list[str]) -> Iterator[Problem]:
    names = {plain(name): name for name in waivable}
    for index, waiver in enumerate(bench.part.waive):
        if plain(waiver.mutant) not in names:
            near = closest(waiver.mutant, names.values())
            fix = f"Remove it, or did you mean {quoted(near)}?" if near else "Remove it."
            message = (
                f"The waiver {quoted(waiver.mutant)} matches no mutant: the code may have changed. {fix}"
            )
            yield bench.subject.problem("stale_waiver", message, f"waive.{index}")
        elif not waiver.reason.strip():
            message = f"The waiver {quoted(waiver.mutant)} has no reason, so it does not count. Give one."
            yield bench.subject.problem("stale_waiver", message, f"waive.{index}")
