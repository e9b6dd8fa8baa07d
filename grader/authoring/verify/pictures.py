"""Pictures that cannot be drawn."""

from collections.abc import Iterator
from importlib.util import find_spec

from grader.authoring.verify.findings import Problem, problem_in
from grader.course.model import Course, ExerciseFile, Picture
from grader.course.problems import AuthorError
from grader.course.reference import Reference
from grader.report.pictures import Pictures


def audit_pictures(course: Course, file: ExerciseFile, variant: int | None) -> Iterator[Problem]:
    for index, picture in enumerate(file.exercise.pictures):
        if why := _why_undrawn(course, file, variant, picture):
            message = f"The picture cannot be drawn, so students get only its `alt`: {why.rstrip('.')}."
            yield problem_in(course, file, "broken_picture", f"pictures.{index}.draw", message)


def _why_undrawn(course: Course, file: ExerciseFile, variant: int | None, picture: Picture) -> str:
    """Rendering is slow, so in later variants only the author's call is run."""
    if not variant or not find_spec("matplotlib"):
        pictures = Pictures(course.root)
        pictures.address(file, variant, picture)
        return "".join(pictures.problems.values())
    from matplotlib.figure import Figure

    try:
        Reference(course.root, file, variant).evaluate(picture.draw, ax=Figure().subplots())
    except AuthorError as error:
        return str(error)
    return ""
