"""One submission in the sandbox: runs calls on it, and replaces a child that stops."""

import contextlib
import functools
import marshal
from typing import Self

from grader.sandbox.calls import Call, compile_call
from grader.sandbox.host.budget import Budget
from grader.sandbox.host.loading import Loading, LoadingAttempts
from grader.sandbox.host.outcome import Outcome
from grader.sandbox.host.process import Sandbox, Stopped
from grader.sandbox.host.program import Program
from grader.sandbox.host.watched_child import REPLY_BYTES, WatchedChild
from grader.sandbox.wire.protocol import Ran, Run, RunVersions, SandboxError, VersionsRan
from grader.sandbox.wire.trials import Trying, VersionRun
from grader.sandbox.wire.values import MAX_BYTES, Malformed, unpack_result


class Session:
    def __init__(self, sandbox: Sandbox, program: Program) -> None:
        self.sandbox, self.program = sandbox, program
        self.attempts = LoadingAttempts(program)
        self.child: WatchedChild | None = None
        self.confinement = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.discard_child()

    def discard_child(self) -> None:
        """The next run gets a new child and a new scratch folder, which know nothing of earlier calls."""
        if self.child:
            self.child.end()
        self.child = None

    def run_whole(self) -> bool:
        """From now on, no plot is left out. Gives whether that changes anything."""
        if whole := self.attempts.program.whole:
            self.attempts.program = whole
            self.discard_child()
        return bool(whole)

    def load(self) -> Loading:
        """Start a child and run the top-level code, again and again without each statement that stops it."""
        while not self.attempts.final_stop:
            self.discard_child()
            self.attempts.expect_errors()
            self.child = WatchedChild(self.sandbox, self.attempts.program)
            self.confinement = self.child.process.confinement
            if loading := self.attempts.attempt(self.child):
                return loading
        self.discard_child()
        return self.attempts.failed()

    def run(
        self,
        calls: list[Call],
        defining_modules: dict[str, int],
        budget: Budget,
        expected_bytes: int = 0,
        report_arguments: bool = False,
        keep_objects: bool = False,
    ) -> list[Outcome]:
        """An outcome per call, up to and including one that stopped the child.

        `defining_modules` says, per name, from which of the submission's modules the calls take it.
        """
        if not calls:
            return []
        if not self.child and (stop := self.load().stop):
            return [Outcome(stop=stop)]
        assert self.child
        had_run_calls, cpu_before = self.child.has_run_calls, budget.cpu
        self.child.has_run_calls = True
        request = Run(
            [(_marshalled(call.source), call.data) for call in calls],
            {} if defining_modules is self.child.defining_modules else defining_modules,
            budget.memory_mb,
            report_arguments,
            keep_objects,
            seeds=self._may_draw(calls) and calls[0].reseeds,
        )
        self.child.defining_modules = defining_modules
        limit = min(REPLY_BYTES + 16 * expected_bytes, 2 * MAX_BYTES)
        outcomes = self._collect(self.child, request, budget, limit)
        if any(outcome.ran_out_of_memory for outcome in outcomes):
            self.discard_child()
            if had_run_calls and not keep_objects:  # an earlier part may have been holding the memory
                budget.cpu = cpu_before
                return self.run(calls, defining_modules, budget, expected_bytes, report_arguments)
        return outcomes

    def try_versions(
        self, trying: Trying, calls: list[Call], defining_modules: dict[str, int], budget: Budget
    ) -> list[list[VersionRun]] | None:
        """None where the child was stopped."""
        if not self.child and self.load().stop:
            return None
        assert self.child
        self.child.has_run_calls, self.child.defining_modules = True, None
        self.child.send(RunVersions(trying, defining_modules, budget.memory_mb, self._may_draw(calls)))
        with contextlib.suppress(Stopped):
            if isinstance(reply := self.child.next_reply(budget, MAX_BYTES), VersionsRan):
                return reply.runs
        self.discard_child()
        return None

    def _may_draw(self, calls: list[Call]) -> bool:
        return self.program.may_draw or any("random" in call.source for call in calls)

    def _collect(self, child: WatchedChild, request: Run, budget: Budget, limit: int) -> list[Outcome]:
        child.send(request)
        outcomes, seconds_left = [], budget.seconds - budget.cpu
        has_left_threads = False
        try:
            for calls_left in reversed(range(len(request.calls))):
                reply = child.next_reply(budget, limit)
                if not isinstance(reply, Ran):
                    raise Stopped("crash")
                if reply.cpu > seconds_left:
                    raise Stopped("timeout")
                if not calls_left:
                    child.charge(budget)
                    budget.check()
                    child.check_files()
                outcomes.append(_outcome(child, reply, may_share=not request.keep_objects))
                has_left_threads = reply.left_threads
                if calls_left and not child.process.received:  # many short cases add up too
                    child.charge(budget)
                    budget.check()
        except Stopped as stopped:
            self.discard_child()
            return [*outcomes, Outcome(stop=stopped.why)]
        except SandboxError:
            self.discard_child()
            raise
        # Threads or bytes left behind would be charged to the next part.
        if (has_left_threads and not request.keep_objects) or child.process.received:
            self.discard_child()
        return outcomes


def _outcome(child: WatchedChild, reply: Ran, may_share: bool) -> Outcome:
    printed = child.scrubbed(reply.printed) if reply.printed else ""
    if reply.failure:
        return Outcome(failure=child.checked(reply.failure), printed=printed)
    try:
        if may_share and not (printed or reply.arguments) and len(reply.value) < 2048:
            return _shared_outcome(reply.value)
        arguments = unpack_result(reply.arguments) if reply.arguments else None
        return Outcome(
            value=unpack_result(reply.value), packed=reply.value, printed=printed, arguments=arguments
        )
    except Malformed:
        raise Stopped("crash") from None


@functools.lru_cache(maxsize=4096)
def _shared_outcome(packed: bytes) -> Outcome:
    """Most of a class gives the same results, and scoring changes none."""
    return Outcome(value=unpack_result(packed), packed=packed)


@functools.lru_cache(maxsize=4096)
def _marshalled(source: str) -> bytes:
    return marshal.dumps(compile_call(source))
