"""What the audits look at, and what they find."""

import functools
import re
import textwrap
from collections import Counter
from pathlib import Path
from types import ModuleType
from typing import Literal

from msgspec import Struct, field

from grader.authoring.quoting import quoted
from grader.authoring.reach import path_of
from grader.course.key import PartKey
from grader.course.model import Course, ExerciseFile
from grader.course.problems import line_of
from grader.messages import Text

Kind = Literal[
    "invalid",
    "reference_fails",
    "reference_forbidden",
    "mutant",
    "untested",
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
    "broken_picture",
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
    raises: str | None = None  # what the reference raises on that input
    mutant: str | None = None  # its name, for `waive`


class Indistinguishable(Struct, frozen=True, kw_only=True):
    """A mutant that passes every case, and that no input was found to tell apart."""

    exercise: str
    part: str
    mutant: str
    file: str
    line: int


class Witness(Struct, frozen=True):
    """A case that some wrong code fails."""

    case: str
    raises: str | None

    @property
    def as_item(self) -> str:
        """To paste into the list under `hidden`."""
        indent = " " * (6 if self.raises else 4)
        call = f"|\n{textwrap.indent(self.case, indent)}" if "\n" in self.case else quoted(self.case)
        return f"  - call: {call}\n    raises: {self.raises}" if self.raises else f"  - {call}"


class Findings(Struct):
    problems: list[Problem] = []
    mutants: Counter[str] = field(default_factory=Counter)  # by fate
    indistinguishable: list[Indistinguishable] = []

    def add(self, other: "Findings") -> None:
        self.problems += other.problems
        self.mutants += other.mutants
        self.indistinguishable += other.indistinguishable


def relative(path: Path, root: Path) -> str:
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def problem_in(
    course: Course, file: ExerciseFile, kind: Kind, address: str, message: str, part: str | None = None
) -> Problem:
    path, line = relative(file.path, course.root), line_of(file.lines, address)
    return Problem(exercise=file.id, part=part, kind=kind, message=message, file=path, line=line)


def wordings(text: Text) -> list[str]:
    return [text] if isinstance(text, str) else list(text.values())


def plain(mutant: str) -> str:
    """A waiver holds however it is spaced."""
    return "".join(mutant.split())


def as_waiver(mutant: str) -> str:
    return (
        "Or, if the exercise does not ask for that, add to `waive`, with your reason:\n"
        f'  - {{mutant: {quoted(mutant)}, reason: "..."}}'
    )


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

    @functools.cached_property
    def sentences(self) -> tuple[list[str], list[str]]:
        """Those of the prompts that are about this part, and those that name no part."""
        parts = {part.name for part in self.file.exercise.parts}
        own, general = wordings(self.key.part.prompt), []
        for wording in wordings(self.file.exercise.prompt):
            for sentence in re.split(r"(?<=[.?!;])\s+(?![a-z])|\n\s*\n|\n\s*[-*] ", wording):
                named = parts & set(re.findall(r"`(\w+)", sentence))
                if self.key.part.name in named:
                    own.append(sentence)
                elif not named:
                    general.append(sentence)
        return own, general

    def named_exception(self, kinds: list[str]) -> str | None:
        """The first of an exception's class and its bases that the student is told of."""
        own, general = self.sentences
        words = set(re.findall(r"\w+", " ".join(own + general))) - {"Exception", "object"}
        return next((kind for kind in kinds if kind in words), None)

    def path_of(self, module: ModuleType) -> str:
        return relative(path_of(module), self.course.root)

    def problem(self, kind: Kind, message: str, at: str = "name") -> Problem:
        return problem_in(self.course, self.file, kind, f"{self.address}.{at}", message, self.key.part.name)
