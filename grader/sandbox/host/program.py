"""A submission, ready to run."""

from msgspec import Struct

from grader.common.large_files import Content
from grader.sandbox.wire.protocol import GivenCode, Module, SharedStart, StepId


class Program(Struct, frozen=True, kw_only=True):
    modules: list[Module] = []
    given: GivenCode | None = None
    cells: list[str] = []
    sources: dict[str, str] = {}  # by cell, where the code may ask for its own text
    wanted: list[str] = []  # the names to look for
    files: dict[str, Content] = {}
    read_only: list[str] = []  # the files that a demo must not overwrite
    libraries: list[str] = []
    may_draw: bool = True  # random numbers; seeding before each call costs as much as a usual call
    statement_seconds: float = 2
    memory_mb: int = 1024
    start: SharedStart | None = None
    unneeded: list[StepId] = []  # no answer depends on them
    after_errors: "Program | None" = None  # to run instead if a statement fails: it leaves out fewer
    whole: "Program | None" = None  # to run instead if a figure is not under its name: it leaves out none

    def has_step(self, step: StepId) -> bool:
        return 0 <= step[0] < len(self.modules) and 0 <= step[1] < len(self.modules[step[0]].steps)

    def kind_of(self, step: StepId) -> str:
        return self.modules[step[0]].steps[step[1]].kind

    def step_ids(self) -> list[StepId]:
        return [
            (index, step) for index, module in enumerate(self.modules) for step in range(len(module.steps))
        ]
