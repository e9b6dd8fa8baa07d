"""Where versions of a student's code are tried: they run in the sandbox, and are judged out here."""

import functools
import marshal
import math
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.hints.draft import Draft
from grader.hints.instrument import watched
from grader.sandbox.calls import Call, compile_call
from grader.sandbox.wire.trials import Trying, VersionRun, Work
from grader.sandbox.wire.values import Malformed, unpack_result

MOST_WORK = Work(rounds=200_000, repeats=5_000)  # of one call
PER_CALL = 50.0  # units of work
MOST_STUCK = 6  # edits that the backstop ends, each after half a second


class Interrupted(Exception):
    """The child ended, or answered with nonsense."""


class Example(Struct, frozen=True):
    """A case that the student may be shown."""

    call: Call
    expected: Any
    passes: Callable[[VersionRun], bool]
    smaller: Callable[[], list["Example"]]  # like it, and less work; the smallest first


class Bench:
    def __init__(
        self,
        examples: list[Example],
        run: Callable[[Trying], list[list[VersionRun]] | None],
        template: Trying,
    ) -> None:
        self.examples, self._run, self._template = examples, run, template
        self._all = list(examples)  # then the smaller ones
        self._smaller: dict[int, list[int]] = {}
        self._verdicts: dict[object, bool] = {}
        self.effort = 0  # of a call on one of the examples, once the code has been watched
        self._stuck = 0
        self.work = 0.0  # so far; a round of a loop counts as 1

    def run(
        self, base: list[bytes], versions: list[list[bytes]], examples: list[int], most: Work = MOST_WORK
    ) -> list[list[VersionRun]]:
        if not versions:
            return []
        calls = [(_marshalled(self._all[i].call.source), self._all[i].call.data) for i in examples]
        runs = self._run(replace(self._template, base=base, versions=versions, calls=calls, most=most))
        if runs is None or [len(one) for one in runs] != [len(calls)] * len(versions):
            raise Interrupted
        self.work += len(versions) * sum(map(self.cost_of_call, examples))
        self.work += sum(abs(one.work.rounds) + abs(one.work.repeats) for own in runs for one in own)
        # Charged as work, the clock's verdict on one wrong edit would decide which others are tried.
        self._stuck += sum(one.hit_backstop for own in runs for one in own)
        if self._stuck > MOST_STUCK:
            self.work = math.inf
        return runs

    def cost_of_call(self, example: int) -> float:
        effort = self.effort if example < len(self.examples) else 0
        return PER_CALL + len(self._all[example].call.data) / 20 + effort

    def smaller_than(self, example: int) -> list[int]:
        if example not in self._smaller:
            first = len(self._all)
            self._all += self._all[example].smaller()
            self._smaller[example] = list(range(first, len(self._all)))
        return self._smaller[example]

    def expected(self, example: int) -> Any:
        return self._all[example].expected

    def passes(self, example: int, run: VersionRun) -> bool:
        outcome = (example, run.value, run.arguments, *run.error)
        if outcome not in self._verdicts:
            try:
                self._verdicts[outcome] = not run.is_stopped and self._all[example].passes(run)
            except Malformed:
                raise Interrupted from None
        return self._verdicts[outcome]

    def watch(self, draft: Draft, example: int) -> VersionRun:
        """Runs the draft on one example, and notes in it what its expressions came to."""
        statements, expressions = watched(draft.statements)
        ((run,),) = self.run(draft.base(statements), [[]], [example])
        if not run.is_stopped:  # an endless loop tells nothing of what an edit will cost
            self.effort = max(self.effort, run.effort)
        draft.values = {
            expressions[number]: value_of(packed)
            for number, packed in run.seen.items()
            if 0 <= number < len(expressions)
        }
        draft.last_line, draft.has_raised = [0, *run.reached][-1], bool(run.error)
        return run


@functools.lru_cache(maxsize=1024)
def _marshalled(source: str) -> bytes:
    return marshal.dumps(compile_call(source))


UNKNOWN = object()


def value_of(packed: bytes) -> Any:
    try:
        return unpack_result(packed) if packed else UNKNOWN
    except Malformed:
        raise Interrupted from None
