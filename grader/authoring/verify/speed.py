"""A reference that leaves an honest but slower solution no time."""

import re
from collections.abc import Iterator

from grader.authoring.verify.bench import Bench
from grader.authoring.verify.findings import Problem
from grader.authoring.verify.probe import Probe

HEADROOM = 10  # for a clumsier solution on a slower machine
LOOP_SECONDS_PER_ENTRY = 1e-7  # one operation on one entry of an array, in a Python loop
NEGLIGIBLE_SECONDS = 1e-4

_LOOPS_ARE_BANNED = re.compile(
    r"(?i)ve[c]?tori[sz]|\b(no|without|sin|sem|avoid|not use)\b[^.]{0,25}(loop|bucle|ciclo|laço)"
)


def audit_speed(bench: Bench) -> Iterator[Problem]:
    limit, taken = bench.key.seconds, sum(seconds for seconds, _ in bench.timed_cases)
    needed, whose = HEADROOM * taken, "a slower but honest solution"
    if needed <= limit and not _LOOPS_ARE_BANNED.search(bench.subject.prompt):
        probe = Probe(bench)
        calls = [case.call for seconds, case in bench.timed_cases if seconds > NEGLIGIBLE_SECONDS]
        entries = sum(probe.run(call)[1].entries for call in calls)
        needed, whose = entries * LOOP_SECONDS_PER_ENTRY, "the same work in Python loops"
    if needed > limit:
        yield bench.subject.problem(
            "slow_reference",
            f"The reference takes {taken:.2g} s of the {limit:g} s allowed, and {whose} would need about "
            f"{needed:.1f} s. Use smaller cases, or raise `limits: {{seconds: ...}}`.",
        )
