"""What a reference host holds: a course, and for each exercise and variant the reference and the keys made from it."""

import ast
import contextlib
import functools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from grader.code.syntax import imported_modules
from grader.course.host.among_forks import AmongForks
from grader.course.host.given import given_problems
from grader.course.host.reference import GivenFails, Reference
from grader.course.key import DeclaredMistake, ExerciseKey, PartKey, StandIns
from grader.course.kinds import key_class
from grader.course.model import Course, Limits, Mistake, Part
from grader.course.notebook.exercise import notebook_imports, outline_of
from grader.course.problems import AuthorError, InvalidCourse, Problem
from grader.course.variants import fill_in
from grader.messages import Text
from grader.sandbox.wire.values import may_hold_table

Key = TypeVar("Key", bound=PartKey[Any])
Kept = TypeVar("Kept")
DEFAULT_LIMITS = Limits(seconds=5, memory_mb=1024)
_SLOW_GIVEN_SECONDS = 0.003
_COPIES_OF_DATA = (
    4  # `given` loads it for the cases and for the student, who may load it again and work on it
)


class HostedCourse:
    """Its methods are what `Host.call` is given. Keys leave it without their data files, which the caller has."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.exercise = functools.cache(self._build)
        self._with_slow_given: dict[tuple[str, str], AmongForks] = {}

    def _build(self, assignment: str, id: str, variant: int | None) -> "HostedExercise":
        return HostedExercise(self, assignment, id, variant)

    def reference(self, id: str, variant: int | None) -> Reference:
        """A new one, on which `given` has just run."""
        return Reference(self.course.root, self.course.exercises[id], variant)

    def set_pool(self, id: str, pool: list[dict[str, str]]) -> None:
        self.course.exercises[id] = replace(self.course.exercises[id], pool=pool)

    def exercise_key(self, assignment: str, id: str, variant: int | None) -> ExerciseKey:
        """The host itself makes the first variant's key. Each worker asks a fork of its own for the others."""
        make = functools.partial(self._key, assignment, id, variant)
        if shared := self._with_slow_given.get((assignment, id)):
            return shared.once(str(variant), make)
        key = make()
        if variant == 0 and key.is_given_slow:
            self._with_slow_given[assignment, id] = AmongForks()
        return key

    def _key(self, assignment: str, id: str, variant: int | None) -> ExerciseKey:
        exercise = self.exercise(assignment, id, variant)
        if exercise.problems:
            raise InvalidCourse(exercise.problems)
        return exercise.key()

    def given_problems(self, assignment: str, first_variants: dict[str, int | None]) -> list[Problem]:
        exercises = [self.exercise(assignment, id, variant) for id, variant in first_variants.items()]
        return list(given_problems([one.reference for one in exercises if hasattr(one, "reference")]))

    def ask(
        self, where: tuple[str, str, int | None], part: str, function: Callable[..., Any], *args: Any
    ) -> Any:
        exercise = self.exercise(*where)
        return function(exercise, exercise.keys[part], *args)


class HostedExercise:
    """One exercise in one variant. Making it builds its keys, and notes each thing that stands in the way."""

    def __init__(self, hosted: HostedCourse, assignment: str, id: str, variant: int | None) -> None:
        self.hosted, self.assignment, self.variant = hosted, assignment, variant
        self.course, self.file = hosted.course, hosted.course.exercises[id]
        files = [self.course.exercises.get(other) for other in self.course.assignment(assignment).exercises]
        # The names of all functions and classes that students write in the assignment.
        self.functions = {p.name for file in files if file for p in file.exercise.parts if p.is_callable}
        sizes = {name: len(content) for file in files if file for name, content in file.data.items()}
        self.data_mb = sum(sizes.values()) >> 20
        self.outline = outline_of(self.file)
        self.keys: dict[str, PartKey[Any]] = {}
        self.problems: list[Problem] = []
        self._kept: dict[object, Any] = {}
        try:
            self.reference = hosted.reference(id, variant)
        except AuthorError as error:
            self.note("given" if isinstance(error, GivenFails) else "reference", error)
            return
        written = {part.name: index for index, part in enumerate(self.file.exercise.parts)}
        for part in self.file.exercise.scored_parts:
            builder = PartBuilder(self, part, f"parts.{written.get(part.name)}")
            with builder.noting():
                self.keys[part.name] = key_class(part).build(part, builder)

    def note(self, address: str, error: AuthorError, part: str = "") -> None:
        where = f"In variant {self.variant}: " if self.variant is not None else ""
        self.problems.append(self.file.problem(address, f"{where}{error}", part))

    def key(self) -> ExerciseKey:
        calls = [call for key in self.keys.values() for call in key.calls()]
        given = self.reference.given_source
        sources = {given, *(call.source for call in calls if "import " in call.source)}
        imports = {name.partition(".")[0] for code in sources for name in imported_modules(ast.parse(code))}
        if any(may_hold_table(call.data) for call in calls):
            imports.add("pandas")
        return ExerciseKey(
            id=self.file.id,
            given=given,
            is_given_slow=self.reference.given_seconds > _SLOW_GIVEN_SECONDS,
            imports=sorted(imports | notebook_imports(self.file)),
            data={},
            notebook=self.outline,
            fill_in=[Path(name).as_posix() for name in self.file.exercise.fill_in],
            parts=list(self.keys.values()),
        )

    def kept(self, name: object, make: Callable[[], Kept]) -> Kept:
        """For what a part needs again and cannot put in its key, because it is no plain data."""
        if name not in self._kept:
            self._kept[name] = make()
        kept: Kept = self._kept[name]
        return kept

    def function(self, code: str) -> Any:
        return self.kept(("function", code), lambda: self.reference.function(code))

    def standing_in(self, stand_ins: StandIns) -> contextlib.AbstractContextManager[None]:
        """Within it, the reference has a student's earlier answers in place of the right ones."""

        def resolved(one: object) -> object:
            if not isinstance(one, DeclaredMistake):
                return one
            exercise = self.hosted.exercise(self.assignment, one.exercise, one.variant)
            return exercise.keys[one.part].mistaken_code(exercise, one.id)

        return self.reference.replacing({name: resolved(one) for name, one in stand_ins.items()})


class PartBuilder:
    """What a kind of part has at hand when it builds its key."""

    def __init__(self, exercise: HostedExercise, part: Part, address: str) -> None:
        self.exercise, self.reference, self.part, self.address = exercise, exercise.reference, part, address

    def key(
        self, kind: type[Key], limits: Limits | None = None, forbid: list[str] | None = None, **fields: Any
    ) -> Key:
        """With the fields that every key has. `limits` and `forbid` are the part's own."""
        course, file = self.exercise.course, self.exercise.file
        room = (DEFAULT_LIMITS.memory_mb or 0) + _COPIES_OF_DATA * self.exercise.data_mb
        defaults = replace(DEFAULT_LIMITS, memory_mb=room)
        nearest = [limits or Limits(), file.exercise.limits, course.settings.limits, defaults]
        return kind(
            exercise=file.id,
            part=self.part,
            seconds=next(one.seconds for one in nearest if one.seconds),
            memory_mb=next(one.memory_mb for one in nearest if one.memory_mb),
            forbid=file.exercise.forbid + (forbid or []),
            **fields,
        )

    @contextlib.contextmanager
    def noting(self, field: str = "") -> Iterator[None]:
        """An `AuthorError` within it is noted at that field of the part, such as `hidden.2`, and building goes on."""
        try:
            yield
        except AuthorError as error:
            self.exercise.note(f"{self.address}.{field}".rstrip("."), error, self.part.name)

    def worded(self, mistake: Mistake) -> Mistake:
        """With this variant's values in its sentence, and without the code that gives it away."""
        file, variant = self.exercise.file, self.exercise.variant
        say: Text = mistake.say
        if isinstance(say, str):
            say = fill_in(say, file, variant)
        else:
            say = {language: fill_in(text, file, variant) for language, text in say.items()}
        return Mistake(id=mistake.id, say=say, credit=mistake.credit)
