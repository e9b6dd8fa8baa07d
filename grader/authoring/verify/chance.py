"""Right answers that fail because they draw their random numbers in another way than the reference."""

from collections.abc import Iterator

from grader.authoring.verify.bench import Bench
from grader.authoring.verify.draws import SHIFTS, other_draws
from grader.authoring.verify.findings import Problem
from grader.authoring.verify.probe import Probe
from grader.course.key import Case
from grader.sandbox.session import Outcome

MIN_SEEDS, MAX_SEEDS = 20, 400
BAD_LUCK = 0.005  # the share of right answers that `accept` may reject; a single one is always forgiven
# Time is reckoned from counts, so that the same seeds are tried on any machine.
SECONDS = 1.2
SECONDS_PER_RUN, SECONDS_PER_STEP, SECONDS_PER_ENTRY = 4e-4, 3e-6, 5e-9


def audit_chance(bench: Bench) -> Iterator[Problem]:
    cases = [case for case in bench.key.cases if _is_random(bench, case)]
    seeds = range(1, _affordable_seeds(bench, cases) + 1) if bench.part.accept and cases else SHIFTS
    failed = [case for shift in seeds if (case := _first_rejected(bench, cases, shift))]
    if not failed or (bench.part.accept and len(failed) <= max(1, BAD_LUCK * len(seeds))):
        return
    worst = max(failed, key=failed.count).pasteable[:200]
    if bench.part.accept:
        message = (
            f"With other random numbers, `accept` rejects the reference itself in {len(failed)} of {len(seeds)} "
            f"runs ({len(failed) / len(seeds):.1%}), most often on `{worst}`. So it fails that share of right "
            "answers. Make `accept` allow more for chance."
        )
    else:
        message = (
            f"On `{worst}` the result depends on how random numbers are drawn, so a right answer that draws "
            "them in another way fails. Judge it with `accept`, or pass the random numbers in as an argument."
        )
    yield bench.subject.problem("random_draws", message, "accept" if bench.part.accept else "name")


def _run(bench: Bench, case: Case, shift: int) -> Outcome:
    """On a fresh copy, so that state kept between calls is not taken for chance."""
    with other_draws(case.call, shift, bench.reference.root) as call:
        return bench.run(bench.solution.build(), call)


def _is_random(bench: Bench, case: Case) -> bool:
    usual = _run(bench, case, 0).packed
    differs = any(
        _run(bench, case, shift).packed != usual for shift in SHIFTS[: 3 if bench.part.accept else 1]
    )
    return differs and _run(bench, case, 0).packed == usual


def _first_rejected(bench: Bench, cases: list[Case], shift: int) -> Case | None:
    outcomes = ((case, _run(bench, case, shift)) for case in cases)
    return bench.first_failure(outcomes)


def _affordable_seeds(bench: Bench, cases: list[Case]) -> int:
    probe = Probe(bench)
    traces = [probe.run(case.call)[1] for case in cases]
    seconds = sum(
        SECONDS_PER_RUN + t.steps * SECONDS_PER_STEP + t.entries * SECONDS_PER_ENTRY for t in traces
    )
    return min(MAX_SEEDS, max(MIN_SEEDS, int(SECONDS / seconds)))
