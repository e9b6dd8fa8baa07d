"""An instructor's notebook, once its markers have been read."""

from typing import Any

from msgspec import Struct

from grader.sandbox.wire.pair import Scope, Test


class BadNotebook(Exception):
    """Its text is the cause, with the fix."""


class MasterCell(Struct, frozen=True, kw_only=True):
    """A cell that students get."""

    type: str  # code, markdown or raw
    source: str  # with the solution
    handout: str
    ids: list[str] = []  # by which a student's copy of it is known
    is_answer: bool = False
    is_locked: bool = False  # the instructor's text runs, whatever the student's copy holds
    is_test: bool = False  # the visible tests, which the grader runs from its own copy
    saved: dict[str, Any] = {}  # the cell as the file has it


class Question(Struct, frozen=True, kw_only=True):
    """Tests that are run after `cell`; or, with none, the answer in `cells` for a person to mark."""

    id: str  # as nbgrader or otter calls it
    points: float
    cell: int
    tests: list[Test] = []
    visible: list[Test] = []  # as students have them
    all_or_nothing: bool = False
    cells: list[int] = []
    scheme: str = ""  # for the person who marks it
    why_by_hand: str = ""  # where its tests cannot be run


class Master(Struct, frozen=True, kw_only=True):
    tool: str  # nbgrader or otter
    cells: list[MasterCell]
    questions: list[Question]
    metadata: dict[str, Any] = {}
    config: dict[str, Any] = {}  # otter's assignment config
    seeding: str = ""  # code that runs before each cell in grading


class Landmark(Struct, frozen=True, kw_only=True):
    """What finds a handed-out cell again in a student's notebook."""

    is_code: bool
    text: str
    ids: list[str] = []
    names: list[str] = []  # that an answer binds
    is_answer: bool = False
    is_locked: bool = False
    is_test: bool = False


class Outline(Struct, frozen=True, kw_only=True):
    """What grading needs of the notebook, beside the tests. It holds nothing that the handout does not."""

    file: str
    cells: list[Landmark]
    places: dict[str, int] = {}  # per part that the YAML adds, the cell where its answer stands
    gap_modules: list[str] = []  # the modules beside it that students complete
    own_methods: list[str] = []  # such as `Vector.__add__`: the operators that the solution's classes define

    def handed_out_code(self) -> list[str]:
        """The cells that students are meant to leave as they are."""
        return [cell.text for cell in self.cells if cell.is_code and not (cell.is_answer or cell.is_test)]


class Check(Struct, frozen=True):
    """A test, and where its names come from."""

    test: Test
    scope: Scope
