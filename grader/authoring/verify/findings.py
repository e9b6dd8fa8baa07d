"""What the audits look at, and what they find."""

import functools
import json
from collections import Counter
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from grader.course.key import PartKey
from grader.course.model import Course, ExerciseFile
from grader.course.problems import line_of
from grader.messages import Text

Kind = Literal[
    "invalid",
    "reference_fails",
    "reference_forbidden",
    "mutant",
    "stale_waiver",
    "constant_answer",
    "no_hidden_cases",
    "mistake_passes",
    "mistakes_alike",
    "mistake_broken",
    "not_repeatable",
    "random_draws",
    "slow_reference",
    "loose_tolerance",
    "tight_tolerance",
    "broken_variant",
    "missing_translation",
    "leaked_case",
    "leaked_answer",
]


class Problem(Struct, frozen=True, kw_only=True):
    exercise: str | None
    part: str | None
    kind: Kind
    message: str  # the cause, then the fix
    file: str  # relative to the course
    line: int
    case: str | None = None  # an input that shows it, to paste into `hidden`
    mutant: str | None = None  # its name, for `waive`


class Findings(Struct):
    problems: list[Problem] = []
    mutants: Counter[str] = field(default_factory=Counter)  # by fate

    def add(self, other: "Findings") -> None:
        self.problems += other.problems
        self.mutants += other.mutants


def relative(path: Path, root: Path) -> str:
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def problem_in(
    course: Course, file: ExerciseFile, kind: Kind, address: str, message: str, part: str | None = None
) -> Problem:
    path, line = relative(file.path, course.root), line_of(file.lines, address)
    return Problem(exercise=file.id, part=part, kind=kind, message=message, file=path, line=line)


def wordings(text: Text) -> list[str]:
    return [text] if isinstance(text, str) else list(text.values())


def quoted(text: str) -> str:
    """As a YAML value."""
    return json.dumps(text, ensure_ascii=False)


class Subject(Struct, frozen=True, dict=True):
    """One part, in one variant."""

    course: Course
    file: ExerciseFile
    key: PartKey
    functions: set[str]  # the names of the assignment's function parts

    @functools.cached_property
    def address(self) -> str:
        return f"parts.{[part.name for part in self.file.exercise.parts].index(self.key.part.name)}"

    @functools.cached_property
    def prompt(self) -> str:
        """All that the student is told about the part, in every language."""
        texts = (self.file.exercise.title, self.file.exercise.prompt, self.key.part.prompt)
        return "\n".join(wording for text in texts for wording in wordings(text))

    def problem(self, kind: Kind, message: str, at: str = "name") -> Problem:
        return problem_in(self.course, self.file, kind, f"{self.address}.{at}", message, self.key.part.name)
