"""From a course folder to validated models and answer keys, with every problem reported in one run."""

from pathlib import Path

from msgspec.structs import replace

from grader.course.build import KeyBuilder
from grader.course.folder import exercise_paths, read_exercises, read_settings
from grader.course.key import AssignmentKey, ExerciseKey
from grader.course.model import Assignment, Course, FunctionPart, find_assignment
from grader.course.pool import load_pool
from grader.course.problems import AuthorError, InvalidCourse, Problem, line_of, suggestion
from grader.course.rules import assignment_problems, exercise_problems, given_problems
from grader.errors import Refusal


def load_assignment(root: Path, id: str | None) -> tuple[Course, AssignmentKey]:
    """The course holds only this assignment's exercises, so an unfinished later one stops no grading."""
    problems: list[Problem] = []
    root = root.resolve()
    settings, _ = read_settings(root, problems)
    try:
        assignment = find_assignment(settings, id)
    except Refusal:
        _refuse_if(problems)
        raise
    return _loaded(Course(root=root, settings=settings, exercises={}), assignment, problems)


def load_course(root: Path) -> tuple[Course, dict[str, AssignmentKey]]:
    problems: list[Problem] = []
    root = root.resolve()
    settings, _ = read_settings(root, problems)
    course = _with_exercises(
        Course(root=root, settings=settings, exercises={}), settings.assignments, problems
    )
    keys = {
        assignment.id: assignment_key(course, assignment, problems) for assignment in settings.assignments
    }
    _refuse_if(problems)
    return course, keys


def load_exercise(root: Path, id: str) -> tuple[Course, AssignmentKey]:
    """The first assignment that holds the exercise or, if none does yet, one made up for it alone."""
    problems: list[Problem] = []
    root = root.resolve()
    settings, _ = read_settings(root, problems)
    if id not in (known := exercise_paths(root, [])):
        raise Refusal(f"There is no {id}.yaml under {root / 'exercises'}. {suggestion(id, known)}")
    alone = Assignment(id=id, exercises=[id])

    def load(assignment: Assignment) -> tuple[Course, AssignmentKey]:
        course = Course(root=root, settings=replace(settings, assignments=[assignment]), exercises={})
        return _loaded(course, assignment, list(problems))

    try:
        return load(
            next((assignment for assignment in settings.assignments if id in assignment.exercises), alone)
        )
    except InvalidCourse as error:
        if any(problem.path == known[id] for problem in error.problems):
            raise
    return load(alone)  # an unfinished neighbour must not stand in the way


def _loaded(course: Course, assignment: Assignment, problems: list[Problem]) -> tuple[Course, AssignmentKey]:
    course = _with_exercises(course, [assignment], problems)
    key = assignment_key(course, assignment, problems)
    _refuse_if(problems)
    return course, key


def _refuse_if(problems: list[Problem]) -> None:
    if problems:
        raise InvalidCourse(problems) from None


def _with_exercises(course: Course, assignments: list[Assignment], problems: list[Problem]) -> Course:
    wanted = {id for assignment in assignments for id in assignment.exercises}
    paths = [path for id, path in exercise_paths(course.root, problems).items() if id in wanted]
    files = {}
    for id, file in read_exercises(paths, problems).items():
        problems += exercise_problems(file)
        try:
            files[id] = replace(file, pool=load_pool(course.root, file))
        except AuthorError as error:
            problems.append(Problem(file.path, line_of(file.lines, "variants"), str(error)))
    return replace(course, exercises=files)


def assignment_key(course: Course, assignment: Assignment, problems: list[Problem]) -> AssignmentKey:
    """Builds each exercise's first variant now; a later one that breaks raises `InvalidCourse` when asked for."""
    files = [course.exercises[id] for id in dict.fromkeys(assignment.exercises) if id in course.exercises]
    functions = {
        part.name for file in files for part in file.exercise.parts if isinstance(part, FunctionPart)
    }
    builders = [KeyBuilder(course, file, 0 if file.pool else None, functions) for file in files]
    first = {builder.file.id: builder.build() for builder in builders}
    problems += [problem for builder in builders for problem in builder.problems]
    problems += given_problems([builder.reference for builder in builders if builder.reference])
    if len(files) == len(set(assignment.exercises)):
        problems += assignment_problems(files)

    def make(id: str, variant: int | None) -> ExerciseKey:
        builder = KeyBuilder(course, course.exercises[id], variant, functions)
        key = builder.build() if variant else first[id]
        if builder.problems or key is None:
            raise InvalidCourse(builder.problems)
        return key

    return AssignmentKey(
        assignment.id, course.settings.language, {file.id: len(file.pool) for file in files}, make
    )
