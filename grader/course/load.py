"""From a course folder to validated models and answer keys, with every problem reported in one run."""

import functools
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from grader.common.errors import Refusal
from grader.course.draws import pool_problems
from grader.course.folder import exercise_paths, read_exercises, read_settings
from grader.course.host.hosted import HostedCourse
from grader.course.host.link import Host, HostEnded, LateHost, start_host, warm_up
from grader.course.key import AssignmentKey, ExerciseKey, ReferenceLink
from grader.course.model import Assignment, Course, CourseSettings, ExerciseFile, find_assignment
from grader.course.pool import load_pool
from grader.course.practice import practice_leaks
from grader.course.problems import AuthorError, InvalidCourse, Problem, suggestion
from grader.course.rules import assignment_problems, exercise_problems


def load_assignment(
    root: Path, id: str | None, import_meanwhile: Iterable[str] = ()
) -> tuple[Course, AssignmentKey]:
    """The course holds only this assignment's exercises, so an unfinished later one stops no grading."""
    problems: list[Problem] = []
    settings, assignment = _settings_with(root, id, problems)
    course, keys = _load(root.resolve(), settings, [assignment], problems, import_meanwhile)
    return course, keys[assignment.id]


def load_without_key(root: Path, id: str | None) -> tuple[Course, Assignment]:
    """For a command that grades nothing. It starts a reference host only if it asks one something."""
    problems: list[Problem] = []
    settings, assignment = _settings_with(root, id, problems)
    files, hosted = _read(root.resolve(), settings, [assignment], problems)
    files = _with_pools(files, LateHost(HostedCourse, hosted), problems)
    host = LateHost(HostedCourse, replace(hosted, exercises=files))
    if len(files) == len(set(assignment.exercises)):
        problems += assignment_problems([files[name] for name in dict.fromkeys(assignment.exercises)])
    _refuse_if(problems)
    return Course(root=root.resolve(), settings=settings, exercises=files, host=host), assignment


def _settings_with(root: Path, id: str | None, problems: list[Problem]) -> tuple[CourseSettings, Assignment]:
    settings, _ = read_settings(root.resolve(), problems)
    try:
        return settings, find_assignment(settings, id)
    except Refusal:
        _refuse_if(problems)
        raise


def load_course(root: Path) -> tuple[Course, dict[str, AssignmentKey]]:
    problems: list[Problem] = []
    settings, _ = read_settings(root.resolve(), problems)
    loaded = _load(root.resolve(), settings, settings.assignments, problems)
    refuse_leaking_practice(root)
    return loaded


def refuse_leaking_practice(root: Path) -> None:
    _refuse_if(list(practice_leaks(root.resolve())))


def load_exercise(root: Path, id: str) -> tuple[Course, AssignmentKey]:
    """The first assignment that holds the exercise or, if none does yet, one made up for it alone."""
    problems: list[Problem] = []
    root = root.resolve()
    settings, _ = read_settings(root, problems)
    if id not in (known := exercise_paths(root, [])):
        raise Refusal(f"There is no {id}.yaml under {root / 'exercises'}. {suggestion(id, known)}")
    alone = Assignment(id=id, entries=[id])

    def load(assignment: Assignment) -> tuple[Course, AssignmentKey]:
        course, keys = _load(root, replace(settings, assignments=[assignment]), [assignment], list(problems))
        return course, keys[assignment.id]

    try:
        return load(next((one for one in settings.assignments if id in one.exercises), alone))
    except InvalidCourse as error:
        if any(problem.path == known[id] for problem in error.problems):
            raise
    return load(alone)  # an unfinished neighbour must not stand in the way


def _load(
    root: Path,
    settings: CourseSettings,
    assignments: list[Assignment],
    problems: list[Problem],
    import_meanwhile: Iterable[str] = (),
) -> tuple[Course, dict[str, AssignmentKey]]:
    warm_up()
    # A second assignment of one id is a problem already, and would leave the host unable to tell them apart.
    assignments = list({assignment.id: assignment for assignment in assignments}.values())
    files, hosted = _read(root, settings, assignments, problems)
    host = start_host(HostedCourse, hosted, import_meanwhile=import_meanwhile)
    try:
        files = _with_pools(files, host, problems)
        for file in (file for file in files.values() if file.pool):
            host.call(HostedCourse.set_pool, file.id, file.pool)
        course = Course(root=root, settings=settings, exercises=files, host=host)
        keys = {assignment.id: _assignment_key(course, assignment, problems) for assignment in assignments}
    finally:
        host.finish_loading()
    _refuse_if(problems)
    return course, keys


def _read(
    root: Path, settings: CourseSettings, assignments: list[Assignment], problems: list[Problem]
) -> tuple[dict[str, ExerciseFile], Course]:
    """The exercises, and the course as its host gets it."""
    wanted = {id for assignment in assignments for id in assignment.exercises}
    paths = [path for id, path in exercise_paths(root, problems).items() if id in wanted]
    files = read_exercises(paths, problems)
    problems += [problem for file in files.values() for problem in exercise_problems(file, files.values())]
    if problems:  # code that ran without its data would be blamed for that too
        files = {id: file for id, file in files.items() if _has_its_data(file)}
    return files, Course(root=root, settings=replace(settings, assignments=assignments), exercises=files)


def _has_its_data(file: ExerciseFile) -> bool:
    return all(Path(name).as_posix() in file.data for name in (*file.exercise.data, *file.exercise.fill_in))


def _refuse_if(problems: list[Problem]) -> None:
    if problems:
        raise InvalidCourse(problems) from None


def _with_pools(
    files: dict[str, ExerciseFile], host: Host, problems: list[Problem]
) -> dict[str, ExerciseFile]:
    ready = {}
    for id, file in files.items():
        try:
            ready[id] = replace(file, pool=load_pool(file, host))
        except AuthorError as error:
            problems.append(file.problem("variants", str(error)))
            if isinstance(error, HostEnded):
                _refuse_if(problems)
    return ready


def _assignment_key(course: Course, assignment: Assignment, problems: list[Problem]) -> AssignmentKey:
    """Builds each exercise's first variant now; a later one that breaks raises `InvalidCourse` when asked for."""
    files = [course.exercises[id] for id in dict.fromkeys(assignment.exercises) if id in course.exercises]
    make = functools.partial(_exercise_key, course, assignment.id)
    key = AssignmentKey(assignment.id, course.settings.language, {f.id: len(f.pool) for f in files}, make)
    first_variants = {file.id: 0 if file.pool else None for file in files}
    for file in files:
        try:
            key.exercise(file.id, first_variants[file.id])
        except InvalidCourse as invalid:
            problems += invalid.problems
        except HostEnded as error:  # nothing more can be learnt
            _refuse_if([*problems, file.problem("reference", str(error))])
    problems += course.reference_host.call(HostedCourse.given_problems, assignment.id, first_variants)
    if len(files) == len(set(assignment.exercises)):
        problems += assignment_problems(files)
        if assignment.pools and not problems:
            problems += pool_problems(assignment, course.exercises, key)
    return key


def _exercise_key(course: Course, assignment: str, id: str, variant: int | None) -> ExerciseKey:
    key = course.reference_host.call(HostedCourse.exercise_key, assignment, id, variant)
    link = ReferenceLink(course.reference_host, assignment, id, variant)
    return replace(
        key, data=course.exercises[id].data, parts=[replace(part, link=link) for part in key.parts]
    )
