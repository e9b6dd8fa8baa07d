"""`course.yaml` and the exercises, as typed records. docs/format.md describes every field."""

import ast
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from grader.code.syntax import bound_names
from grader.common.errors import Refusal
from grader.common.large_files import Content
from grader.course.host.link import Host
from grader.course.notebook.model import Master
from grader.course.policy import AssignmentPolicy, Percent, Policy
from grader.course.problems import Problem, line_of
from grader.course.setting import Setting
from grader.course.term import Category
from grader.messages import Language, Text

# Code keeps a `#` as Python's comment, and a name is checked as Python's; the reader goes by these titles.
Code = Annotated[str, Meta(title="Python code")]
Name = Annotated[str, Meta(title="Python name")]
Amount = Annotated[float, Meta(ge=0)]


class Limits(Setting, frozen=True, kw_only=True):
    """What one part may use. A limit left out is taken from the exercise, then from the course."""

    seconds: Annotated[float, Meta(gt=0, le=600)] | None = None
    memory_mb: Annotated[int, Meta(ge=16, le=65536)] | None = None


class Tolerance(Setting, frozen=True, kw_only=True):
    """Numbers agree within `abs` plus `rel` times the expected value."""

    abs: Amount = 0
    rel: Amount = 0


class Mistake(Setting, frozen=True, kw_only=True):
    """A known wrong way, and what to tell a student who takes it."""

    id: str
    say: Text
    credit: Annotated[float, Meta(ge=0, lt=1)] = 0


class Criterion(Setting, frozen=True, kw_only=True):
    """One line of a rubric."""

    points: Amount
    say: Text


class Part(Setting, frozen=True, kw_only=True, tag_field="kind"):
    """What an author writes for one part. Each kind has a subclass in `grader/parts/`, tagged with its name."""

    name: Name
    points: Amount = 1
    prompt: Text = ""
    starter: Code = ""

    PUBLIC: ClassVar[tuple[str, ...]] = ("name", "points", "prompt", "starter")
    """The fields that students may have. Any other gets its default in a handout, so it must have one."""

    # What the rest of the grader needs to know about a kind.
    is_written: ClassVar[bool] = True  # authors write it, and students define its name
    is_derived: ClassVar[bool] = False  # another kind turns into it, and authors do not name it
    is_callable: ClassVar[bool] = False  # a function or a class, which other parts' cases may call
    is_typed: ClassVar[bool] = False  # one value that could be guessed, so its verdict can be held back
    is_one_number: ClassVar[bool] = False  # `h = 0,94` is then no tuple
    is_in_words: ClassVar[bool] = False  # prose, not code
    libraries: ClassVar[tuple[str, ...]] = ()  # what a student must install to answer it

    @classmethod
    def kind_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    def public(self) -> Self:
        return type(self)(**{name: getattr(self, name) for name in self.PUBLIC})

    def problems(self, file: "ExerciseFile", address: str) -> Iterator[tuple[str, str]]:
        """What is wrong with it, short of running anything: the field to mend, and the cause with the fix."""
        yield from ()

    def starter_problems(self) -> Iterator[tuple[str, str]]:
        if self.starter and self.is_in_words:
            yield "starter", "An answer in words has no starter code. Put it in the `prompt`."
        elif self.starter and self.name not in bound_names(ast.parse(self.starter)):
            yield (
                "starter",
                f"The starter code must define `{self.name}`. Add `{self.name} = ...`, or its `def`.",
            )

    def scored_parts(self) -> list["Part"]:
        return [self]

    @property
    def own_script(self) -> str:
        """The file that students write for it, where it is a whole program."""
        return ""

    def own_bans(self) -> list[str]:
        """Beside the exercise's `forbid`."""
        return []

    def own_files(self) -> list[str]:
        """The author's code beside the exercise that it runs."""
        return []

    def written_cases(self) -> list[str]:
        """The code of its examples."""
        return []

    def written_secrets(self) -> list[str]:
        """The code of its answer or of its hidden cases, which no practice may share."""
        return []

    def labelled_options(self) -> list[tuple[str, Text]]:
        """To choose from: each id with its label, which may be empty."""
        return []


class JudgedPart(Part, frozen=True, kw_only=True):
    """One that the grader scores."""

    accept: Code | None = None
    builds_on: list[Name] = []

    def public(self) -> Self:
        return replace(super().public(), accept=self.accept and "hidden")  # that there is one, and not which


class MarkedPart(Part, frozen=True, kw_only=True):
    """One that a person scores."""

    rubric: list[Criterion] = []

    def problems(self, file: "ExerciseFile", address: str) -> Iterator[tuple[str, str]]:
        total = sum(criterion.points for criterion in self.rubric)
        if self.rubric and not math.isclose(total, self.points):
            yield (
                "rubric",
                f"The rubric adds up to {total:g}, but the part has {self.points:g}. Set `points: {total:g}`.",
            )


def repeated(words: list[str]) -> list[str]:
    return [word for word, count in Counter(words).items() if count > 1]


def repeated_mistakes(mistakes: Sequence[Mistake]) -> Iterator[tuple[str, str]]:
    for id in repeated(["followed", "forbidden", *(mistake.id for mistake in mistakes)]):
        yield "mistakes", f"The mistake id `{id}` is already in use. Choose another."


class Picture(Setting, frozen=True, kw_only=True):
    """A drawing by the reference: `draw` is a call that may use `ax`, a matplotlib Axes."""

    draw: Code
    alt: Text
    after: Name | None = None  # held back until this part is answered


class Variants(Setting, frozen=True, kw_only=True):
    """A pool of values, of which each student gets one."""

    generator: Code = field(name="with")
    count: Annotated[int, Meta(ge=1, le=1000)] = 20


class Exercise(Setting, frozen=True, kw_only=True):
    """One file under `exercises/`."""

    title: Text
    prompt: Text = ""
    reference: str | list[str] = []
    given: Code = ""
    data: list[str] = []
    fill_in: list[str] = []
    forbid: list[str] = []
    limits: Limits = Limits()
    variants: Variants | None = None
    pictures: list[Picture] = []
    notebook: str | None = None
    prefix: str = ""  # before the names of the notebook's questions
    by_hand: list[str] = []  # those of them that a person marks, although they have tests
    waive: dict[str, str] = {}  # what `verify` need not report of those, with the reason
    test_data: list[str] = []  # files that only its hidden tests get
    parts: Annotated[list[Part], Meta(min_length=1)] = []

    @property
    def scored_parts(self) -> list[Part]:
        """The parts that get a result: those written, and `NAME.code` after each function with a rubric."""
        return [scored for part in self.parts for scored in part.scored_parts()]

    @property
    def points(self) -> float:
        return sum(part.points for part in self.scored_parts)


class Pool(Setting, frozen=True, kw_only=True):
    """Exercises of equal points, of which each student gets `draw`."""

    draw: Annotated[int, Meta(ge=1)]
    offered: Annotated[list[str], Meta(min_length=1)] = field(name="from")
    retired: list[str] = []  # nobody draws these any more, but those who did keep them

    def __post_init__(self) -> None:
        if self.draw > len(self.offered):
            raise ValueError(
                f"This draws {self.draw} of {len(self.offered)} exercises. Draw fewer, or add some."
            )


class Assignment(AssignmentPolicy, frozen=True, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^\w[\w. -]*$")]
    title: Text = ""
    entries: Annotated[list[str | Pool], Meta(min_length=1)] = field(name="exercises")
    category: str | None = None
    extra_credit: bool = False

    @property
    def exercises(self) -> list[str]:
        """All that any student may get."""
        return [
            id
            for one in self.entries
            for id in ([one] if isinstance(one, str) else one.offered + one.retired)
        ]

    @property
    def common_exercises(self) -> list[str]:
        """Those that every student gets."""
        return [one for one in self.entries if isinstance(one, str)]

    @property
    def pools(self) -> list[Pool]:
        return [one for one in self.entries if isinstance(one, Pool)]


class CourseSettings(Policy, frozen=True, kw_only=True):
    """`course.yaml`."""

    title: Text
    language: Language = "en"
    limits: Limits = Limits()
    install: str | None = None
    slip_days: Annotated[int, Meta(ge=0, le=365)] = 0
    categories: list[Category] = []
    letters: dict[str, Percent] = {}  # each with the lowest grade that earns it
    assignments: Annotated[list[Assignment], Meta(min_length=1)]


class ExerciseFile(Struct, frozen=True, kw_only=True):
    """An exercise with what lies around it in the course folder."""

    id: str
    path: Path
    exercise: Exercise
    lines: dict[str, int] = {}  # by address, such as "parts.0.hidden.2"
    data: dict[str, Content] = {}
    notebook: Master | None = None
    solved: dict[str, bytes] = {}  # the data files with gaps, as the author filled them
    test_data: dict[str, Content] = {}
    pool: list[dict[str, str]] = []  # per variant, each name's value as Python source

    def problem(self, address: str, message: str, part: str = "") -> Problem:
        return Problem(self.path, line_of(self.lines, address), message, part)


class Course(Struct, frozen=True, kw_only=True):
    root: Path
    settings: CourseSettings
    exercises: dict[str, ExerciseFile]  # those of the assignments that were asked for
    host: Host | None = None  # where its code runs; None in the host's own copy

    @property
    def reference_host(self) -> Host:
        assert self.host
        return self.host

    def assignment(self, id: str | None) -> Assignment:
        return find_assignment(self.settings, id)


def find_assignment(settings: CourseSettings, id: str | None) -> Assignment:
    found = [assignment for assignment in settings.assignments if id in (assignment.id, None)]
    if len(found) == 1:
        return found[0]
    cause = "The course has several assignments" if id is None else f"The course has no assignment {id!r}"
    known = ", ".join(assignment.id for assignment in settings.assignments)
    raise Refusal(f"{cause}. Choose one with --assignment: {known}.")
