"""Runs a submission's top-level code. A statement that stops one child is left out in the next."""

from msgspec import Struct

from grader.sandbox.host.budget import Budget
from grader.sandbox.host.process import Stop, Stopped
from grader.sandbox.host.program import Program
from grader.sandbox.host.watched_child import WatchedChild
from grader.sandbox.wire.limits import GIVEN_SECONDS
from grader.sandbox.wire.protocol import (
    Definition,
    Failure,
    Given,
    Load,
    Loaded,
    SandboxError,
    Started,
    StepId,
)

IMPORT_SECONDS = 30
STATEMENTS_IN_ALL = 5  # top-level code gets this many statements' worth of time
RESTART_SECONDS = 0.1  # charged for a statement that ends the process, so that they cannot go on for ever


class Loading(Struct, frozen=True):
    """How the top-level code went."""

    definitions: list[Definition]
    problems: dict[StepId, Failure | Stop]
    not_run: list[StepId]  # for want of time
    stop: Stop | None = None  # nothing could be loaded
    was_in_order: bool = True  # no statement failed, not even one that went well when it was tried again


class LoadingAttempts:
    """Remembers, from one child to the next, which statements to leave out and how much time they have cost."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.finished: set[StepId] = set()
        self.stopped: dict[StepId, Stop] = {}
        self.not_run: set[StepId] = set()
        self.final_stop: Stop | None = None
        self.is_in_order = True
        self.lost_seconds = {"demo": 0.0, "needed": 0.0}  # per group, to statements that were stopped

    def expect_errors(self) -> None:
        if self.stopped and self.program.after_errors:
            self.program = self.program.after_errors

    def attempt(self, child: WatchedChild) -> Loading | None:
        """None where the child cannot go on. Try another, unless there is a `final_stop`."""
        program = self.program
        skip = [*self.stopped, *self.not_run]
        files = list(program.files)
        child.send(
            Load(
                program.given,
                program.modules,
                program.cells,
                program.wanted,
                files,
                skip,
                program.sources,
                program.unneeded,
                program.start.steps if program.start else [],
                ends_at_failure=bool(program.after_errors),
            )
        )
        if program.given:
            self.await_given(child)
        if not (loaded := self.follow_steps(child, skip)):
            return None
        self.is_in_order &= not (skip or loaded.failures or loaded.has_retried)
        if program.after_errors and (skip or loaded.failures or loaded.has_retried):
            self.program = program.after_errors
            return None
        failures = {
            step: child.checked(failure) for step, failure in loaded.failures if program.has_step(step)
        }
        definitions = [found for found in loaded.definitions if program.has_step((found.module, found.step))]
        problems: dict[StepId, Failure | Stop] = {**failures, **self.stopped}
        return Loading(
            definitions, dict(sorted(problems.items())), sorted(self.not_run), None, self.is_in_order
        )

    def failed(self) -> Loading:
        return Loading([], dict(self.stopped), sorted(self.not_run), self.final_stop)

    def await_given(self, child: WatchedChild) -> None:
        """The given code runs before any of the student's, so this reply is the author's doing."""
        try:
            reply = child.next_reply(Budget(GIVEN_SECONDS, self.program.memory_mb))
        except Stopped as stopped:
            raise SandboxError(f"the given code was stopped in the sandbox: {stopped.why}") from None
        if isinstance(reply, Given) and reply.failure:
            raise SandboxError(
                f"the given code fails in the sandbox: {reply.failure.kind}: {reply.failure.message}"
            )

    def follow_steps(self, child: WatchedChild, skip: list[StepId]) -> Loaded | None:
        """The child announces each statement that could take long, and each gets a budget of its own."""
        program = self.program
        step: StepId | None = None
        spent = dict(self.lost_seconds)
        budget = Budget(program.statement_seconds, program.memory_mb)
        # Student code could announce steps without end, to get new budgets.
        announcements_left = 100 + 20 * sum(len(module.steps) for module in program.modules)
        try:
            while isinstance(reply := child.next_reply(budget), Started):
                announcements_left -= 1
                if not program.has_step(reply.step) or announcements_left < 0:
                    raise Stopped("crash")
                if step:
                    self.finished.add(step)
                    spent[self.group_of(step)] += budget.spent
                step, group = reply.step, self.group_of(reply.step)
                if step not in self.finished and spent[group] > self.seconds_for_group(group):
                    self.give_up_on(group)
                    return None
                budget = Budget(self.seconds_for_step(step), program.memory_mb)
            if not isinstance(reply, Loaded):
                raise Stopped("crash")
            child.check_files()
        except Stopped as stopped:
            if step is None or step in skip:
                self.final_stop = stopped.why
            else:
                self.stopped[step] = stopped.why
                self.lost_seconds[self.group_of(step)] += max(budget.spent, RESTART_SECONDS)
            return None
        if step:
            self.finished.add(step)
        return reply

    def group_of(self, step: StepId) -> str:
        """Demos share a total of their own, so that no number of them costs an answer."""
        return "demo" if self.program.kind_of(step) == "demo" else "needed"

    def seconds_for_group(self, group: str) -> float:
        in_all = STATEMENTS_IN_ALL * self.program.statement_seconds
        return in_all if group == "demo" else in_all + IMPORT_SECONDS

    def seconds_for_step(self, step: StepId) -> float:
        seconds = IMPORT_SECONDS if self.program.kind_of(step) == "import" else self.program.statement_seconds
        # What has run once in time must not be lost in a later child for being a little slower.
        return 2 * seconds if step in self.finished else seconds

    def give_up_on(self, group: str) -> None:
        slow = {step for step in self.program.step_ids() if self.program.kind_of(step) != "quick"}
        left = {step for step in slow if self.group_of(step) == group}
        left -= {*self.finished, *self.stopped, *self.not_run}
        if not left:
            self.final_stop = "timeout"
        self.not_run |= left
