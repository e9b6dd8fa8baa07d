"""What grading found. Every report, the gradebook and every export is made from these records."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from grader.messages import Message

Status = Literal[
    "correct", "wrong", "error", "timeout", "memory", "missing", "unreadable", "manual", "marked", "fault"
]
Hints = Literal["off", "line", "fix"]
FOLLOWS = "follows"  # the kind of a `Repair` that lies in an earlier part


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Records are stored in gradebooks: add fields with a default, and never rename one."""


class Place(Record, frozen=True, kw_only=True):
    """A line of the student's own work."""

    file: str
    line: int
    cell: int | None = None  # in a notebook, counted from 1 over all cells; `line` is then within the cell
    code: str = ""


class Shown(Record, frozen=True, kw_only=True):
    """A value, ready to display."""

    text: str
    grid: list[list[str]] | None = None  # the entries of a small matrix
    marked: list[tuple[int, int]] = []  # row and column of the entries that differ


class Trial(Record, frozen=True, kw_only=True):
    """One case that failed, in full."""

    source: Literal["example", "fresh", "hidden"]
    call: str
    expected: Shown | None = None  # None where many results are right, or the case must raise
    raises: str | None = None  # the exception that the case must raise
    got: Shown | None = None  # None where the call gave no value
    error: Message | None = None
    place: Place | None = None
    printed: str = ""


class Repair(Record, frozen=True, kw_only=True):
    """What the search for the faulty line found. Code is in a standard layout, without comments."""

    kind: str  # the same for the same sort of fault
    summary: str  # names the group for graders
    place: Place | None
    difference: str = ""  # the lines taken out and put in; empty where no edit repairs it
    written: dict[str, str] = {}  # by name, the function and those that it calls
    repaired: dict[str, str] = {}


class StaffDetail(Record, frozen=True, kw_only=True):
    """What a student must never see."""

    trials: list[Trial] = []  # the first few hidden cases that failed
    expected: Shown | None = None  # the right typed answer
    fingerprint: str = ""  # equal for students whose wrong outputs are equal
    fault: str = ""  # why the status is `fault`
    repair: Repair | None = None


class PartResult(Record, frozen=True, kw_only=True):
    exercise: str
    part: str
    status: Status
    score: float | None
    max: float
    mistake: str | None = None
    notes: list[Message] = []  # the most useful first
    place: Place | None = None  # the line that the notes speak of
    suspect: Place | None = None  # the line that a hint points at
    nudge: Message | None = None  # what to look for in that line
    fix: str = ""  # the repair's difference, where the student may have it
    trial: Trial | None = None  # a failing example or a fresh counterexample; never a hidden case
    examples_passed: int = 0
    examples: int = 0
    answer: Shown | None = None  # the typed or written answer, or the code to be marked, as we read it
    figure: bytes | None = None  # a PNG
    comment: str = ""  # a marker's
    staff: StaffDetail | None = None
    on_examples: "PartResult | None" = None  # what `grader check` would find wrong; None for nothing

    def with_hints(self, level: Hints) -> "PartResult":
        """As much of its hint as the student may have. Graders keep all of it, under `staff`."""
        if level == "off" and self.suspect:
            return replace(self, suspect=None, nudge=None, fix="")
        repair = self.staff and self.staff.repair
        fix = repair.difference if repair and self.suspect and level == "fix" else ""
        return self if fix == self.fix else replace(self, fix=fix)


class Notice(Record, frozen=True, kw_only=True):
    """Something about the submission as a whole, such as a statement that was skipped."""

    message: Message
    place: Place | None = None


class StudentResult(Record, frozen=True, kw_only=True):
    id: str
    parts: list[PartResult]
    name: str = ""
    notices: list[Notice] = []
    variants: dict[str, int] = {}  # per exercise with variants, the one that was graded
    missing_libraries: list[str] = []  # imported, but not installed on the grading machine
    flags: list[str] = []  # for graders only: what needs a look
    penalty: float = 0  # points taken off for lateness
    slip_days: int = 0  # spent on it
    excused: bool = False
    fingerprints: dict[str, str] = {}  # per part that may be kept, of all in the course that it depends on
    has_hints: bool = False  # they were searched for
    has_top_level_errors: bool = False
    awaits_hints: bool = False  # it was stored before the search for them

    @property
    def max(self) -> float:
        return round(sum(part.max for part in self.parts), 6)

    @property
    def score(self) -> float | None:
        """None while any part is in `fault`. Parts that wait for a person count as nothing yet."""
        if any(part.status == "fault" for part in self.parts):
            return None
        return round(sum(part.score or 0 for part in self.parts) - self.penalty, 6)

    @property
    def provisional(self) -> bool:
        return any(part.status == "manual" for part in self.parts)

    @property
    def other_flags(self) -> list[str]:
        """For a page that lists `missing_libraries` by themselves."""
        about_libraries = set(map(missing_library_flag, self.missing_libraries))
        return [flag for flag in self.flags if flag not in about_libraries]

    def with_hints(self, level: Hints) -> "StudentResult":
        return replace(self, parts=[part.with_hints(level) for part in self.parts])

    def before_hints(self) -> "StudentResult":
        """Marked, where a function is wrong, so that a later run looks for its hints."""
        has_wrong_function = any(
            part.staff and part.staff.fingerprint and part.examples + len(part.staff.trials)
            for part in self.parts
        )
        return replace(self, awaits_hints=has_wrong_function)

    def for_student(self) -> "StudentResult":
        """Without what only staff may see. Whatever renders for a student starts from this."""
        parts = [replace(part, staff=None) for part in self.parts]
        for_reuse: dict[str, Any] = {"fingerprints": {}, "has_hints": False, "has_top_level_errors": False}
        return replace(self, flags=[], awaits_hints=False, parts=parts, **for_reuse)


def missing_library_flag(name: str) -> str:
    return f"The library {name} is imported, but not installed on the grading machine."
