"""What must hold between the fields of an exercise, and between the exercises of an assignment."""

import ast
from collections.abc import Iterable, Iterator

from grader.code.syntax import bound_names
from grader.common.large_files import digest_of
from grader.course.bans import ban_problems
from grader.course.model import ExerciseFile, JudgedPart, Part
from grader.course.problems import Problem, suggestion
from grader.course.variants import STAMP


def exercise_problems(file: ExerciseFile, neighbours: Iterable[ExerciseFile]) -> Iterator[Problem]:
    exercise = file.exercise
    given_names: set[str] = set()
    if exercise.forbid or any(part.own_bans() for part in exercise.parts):
        given_names = given_names.union(
            *(bound_names(ast.parse(other.exercise.given)) for other in neighbours)
        )
    for address, message in ban_problems(exercise.forbid, given_names):
        yield file.problem(address, message)
    for index, part in enumerate(exercise.parts):
        address = f"parts.{index}"
        found = [*ban_problems(part.own_bans(), given_names), *part.problems(file, address)]
        found += part.starter_problems()
        if part.name in (STAMP, "np"):
            found.append(("name", f"The name `{part.name}` is taken by the grader. Choose another."))
        yield from (file.problem(f"{address}.{field}", message, part.name) for field, message in found)
    names = [part.name for part in exercise.parts]
    for index, picture in enumerate(exercise.pictures):
        if picture.after and picture.after not in names:
            message = f"This exercise has no part `{picture.after}`. {suggestion(picture.after, names)}"
            yield file.problem(f"pictures.{index}.after", message)


def assignment_problems(files: list[ExerciseFile]) -> Iterator[Problem]:
    earlier: dict[str, tuple[ExerciseFile, Part]] = {}
    data: dict[str, ExerciseFile] = {}
    for file in files:
        for index, part in enumerate(file.exercise.parts):
            if part.name in earlier:
                message = (
                    f"`{part.name}` is also a part of {earlier[part.name][0].path.name}. Rename one of them."
                )
                yield file.problem(f"parts.{index}.name", message, part.name)
            usable = [
                name
                for name, (home, other) in earlier.items()
                if isinstance(other, JudgedPart) and (other.is_callable or home is file)
            ]
            for name in part.builds_on if isinstance(part, JudgedPart) else []:
                if name not in usable and "parts.incomplete" not in file.lines:
                    message = (
                        f"`{name}` is not an earlier function of the assignment, nor an earlier answer of this "
                        f"exercise. {suggestion(name, usable)}"
                    )
                    yield file.problem(f"parts.{index}.builds_on", message, part.name)
            earlier[part.name] = file, part
        for name, content in file.data.items():
            first = data.setdefault(name, file)
            if first is not file and digest_of(first.data[name]) != digest_of(content):
                yield file.problem(
                    "data", f"{data[name].path.name} has another `{name}`. Rename one of them."
                )
