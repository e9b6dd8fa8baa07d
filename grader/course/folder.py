"""Reads a course folder into models, without running any of its code."""

from collections.abc import Iterable
from pathlib import Path

from grader.common.errors import Refusal
from grader.common.large_files import Content, content_at
from grader.course.host.modules import PACKAGE
from grader.course.model import CourseSettings, Exercise, ExerciseFile
from grader.course.notebook.exercise import with_notebook
from grader.course.problems import InvalidCourse, Problem, line_of, suggestion
from grader.course.reader import read_yaml
from grader.course.term import term_problems

SETTINGS = "course.yaml"
MAX_DATA_BYTES = 2 * 2**30


def read_settings(root: Path, problems: list[Problem]) -> tuple[CourseSettings, dict[str, int]]:
    path = root / SETTINGS
    if not path.is_file():
        raise Refusal(f"{root} has no {SETTINGS}. Run this in a course folder, or name one with --course.")
    settings, lines = read_yaml(path, CourseSettings, problems)
    if settings is None or "assignments.incomplete" in lines:
        read_exercises(
            exercise_paths(root, problems).values(), problems
        )  # so that one run shows every problem
        raise InvalidCourse(problems)
    ids = [assignment.id.casefold() for assignment in settings.assignments]
    known = exercise_paths(root, problems)
    for index, assignment in enumerate(settings.assignments):
        if ids[index] in ids[:index]:
            message = f"There are two assignments `{assignment.id}`. Rename one of them."
            problems.append(Problem(path, lines[f"assignments.{index}.id"], message))
        places = [
            (place, id)
            for place, entry in enumerate(assignment.entries)
            for id in ([entry] if isinstance(entry, str) else entry.offered + entry.retired)
        ]
        for count, (place, id) in enumerate(places):
            line = line_of(lines, f"assignments.{index}.exercises.{place}")
            if id not in known:
                problems.append(
                    Problem(path, line, f"There is no {id}.yaml under exercises/. {suggestion(id, known)}")
                )
            elif id in assignment.exercises[:count]:
                problems.append(Problem(path, line, f"`{id}` stands twice in this assignment. Keep one."))
    if "categories.incomplete" not in lines:
        problems += [Problem(path, line_of(lines, at), message) for at, message in term_problems(settings)]
    return settings, lines


def exercise_paths(root: Path, problems: list[Problem]) -> dict[str, Path]:
    paths: dict[str, Path] = {}
    folder = root / "exercises"
    for path in sorted(folder.rglob("*")):
        is_litter = any(piece.startswith((".", "__")) for piece in path.relative_to(folder).parts)
        if (
            path.suffix.lower() in (".yaml", ".yml")
            and not is_litter
            and paths.setdefault(path.stem, path) != path
        ):
            other = paths[path.stem].relative_to(root)
            problems.append(Problem(path, 1, f"{other} has the same id, `{path.stem}`. Rename one of them."))
    return paths


def read_exercises(paths: Iterable[Path], problems: list[Problem]) -> dict[str, ExerciseFile]:
    files = {}
    for path in paths:
        exercise, lines = read_yaml(path, Exercise, problems)
        if exercise is None:
            continue
        data: dict[str, Content] = {}
        addresses = {name: f"data.{index}" for index, name in enumerate(exercise.data)}
        addresses |= {name: f"fill_in.{index}" for index, name in enumerate(exercise.fill_in)}
        for name, address in addresses.items():
            file, line = path.parent / name, line_of(lines, address)
            if Path(name).is_absolute() or ".." in Path(name).parts or not file.is_file():
                problems.append(
                    Problem(path, line, f"There is no data file `{name}` beside the exercise. Put it there.")
                )
            elif file.stat().st_size > MAX_DATA_BYTES:
                problems.append(
                    Problem(path, line, f"`{name}` is larger than 2 GB. Hand out a sample of it.")
                )
            else:
                data[Path(name).as_posix()] = (
                    file.read_bytes() if name in exercise.fill_in else content_at(file)
                )
        read = ExerciseFile(id=path.stem, path=path, exercise=exercise, lines=lines, data=data)
        if not (exercise.notebook or exercise.parts):
            problems.append(read.problem("", "`parts` is missing. Add it, or a `notebook`."))
        elif complete := with_notebook(read, problems) if exercise.notebook else read:
            files[path.stem] = complete
    return files


def course_secrets(root: Path) -> list[Path]:
    """What the proof must find closed to student code, wherever a course is graded."""
    return [root, root / SETTINGS, root / PACKAGE]
