"""`grader preview`: one exercise's page, as a student sees it in the handout."""

from pathlib import Path

from msgspec.structs import replace

from grader.authoring.handout.page import page
from grader.authoring.handout.sheet import Handout
from grader.course.folder import exercise_paths, read_settings
from grader.course.key import AssignmentKey
from grader.course.load import _refuse_if, _with_exercises, assignment_key
from grader.course.model import Assignment, Course
from grader.course.problems import Problem, suggestion
from grader.errors import Refusal
from grader.files import write_atomically
from grader.messages import Language


def preview(
    root: Path, id: str, student: str | None, language: Language | None
) -> tuple[Path, dict[str, str]]:
    """The page's file, and why any picture could not be drawn."""
    if id.lower().endswith((".yaml", ".yml")):
        id = Path(id).stem
    course, key = load_exercise(root, id)
    handout = Handout(course, key, student, language)
    path = root / "build" / "preview" / f"{id}.html"
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, page(handout, [handout.own_sheet(id)]))
    return path, handout.pictures.problems


def load_exercise(root: Path, id: str) -> tuple[Course, AssignmentKey]:
    """With the exercises before it in its first assignment, on which it may build; it need not be in any."""
    root = root.resolve()
    settings, _ = read_settings(root, [])
    if id not in (known := exercise_paths(root, [])):
        raise Refusal(f"There is no {id}.yaml under {root / 'exercises'}. {suggestion(id, known)}")
    homes = (one for one in settings.assignments if id in one.exercises)
    home = next(homes, Assignment(id=id, exercises=[id]))
    home = replace(home, exercises=home.exercises[: home.exercises.index(id) + 1])
    problems: list[Problem] = []
    course = Course(root=root, settings=replace(settings, assignments=[home]), exercises={})
    course = _with_exercises(course, [home], problems)
    key = assignment_key(course, home, problems)
    _refuse_if(problems)
    return course, key
