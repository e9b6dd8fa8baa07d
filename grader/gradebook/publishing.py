"""Whether an assignment's scores have left the gradebook. Once they have, only a previewed regrade moves them."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from grader.gradebook import history, rows, tables
from grader.gradebook.database import writing
from grader.gradebook.versions import digest

if TYPE_CHECKING:
    from grader.gradebook.grades import AssignmentGrades


def is_released(assignment: str) -> bool:
    return rows.assignments().filter(name=assignment, is_released=True).exists()


def released_at(assignment: str) -> datetime | None:
    return rows.assignments().filter(name=assignment).values_list("released_at", flat=True).first()


def release(assignment: str, released: bool, by: str) -> None:
    with writing():
        row = rows.assignment_row(assignment)
        if row.is_released != released:
            row.is_released = released
            row.released_at = datetime.now(UTC) if released else None
            row.is_published |= released  # hiding them again does not undo that they were seen
            row.save()
            history.record(
                assignment,
                by,
                [(history.EVERYBODY, "results released" if released else "results hidden again")],
            )


def is_published(grades: "AssignmentGrades") -> bool:
    """With `results: at_once`, the site has shown scores to whoever has worked in it."""
    if rows.assignments().filter(name=grades.id, is_published=True).exists():
        return True
    if grades.rules.practice:
        return False
    drafts = tables.Draft.objects.filter(**rows.of_assignment(grades.id))
    return grades.rules.results == "at_once" and drafts.exists()


def may_move_scores(grades: "AssignmentGrades", *, force: bool = False) -> bool:
    previewed = rows.assignments().filter(name=grades.id, previewed=_regrade_name(grades, force))
    return not is_published(grades) or previewed.exists()


def record_preview(grades: "AssignmentGrades", *, force: bool = False) -> None:
    if is_published(grades):
        with writing():
            rows.assignments().filter(name=grades.id).update(previewed=_regrade_name(grades, force))


def record_regrade(grades: "AssignmentGrades", by: str) -> bool:
    """Whether a preview was used up. The next regrade of published scores needs one of its own."""
    with writing():
        used = rows.assignments().filter(name=grades.id).exclude(previewed="").update(previewed="")
        if used:
            history.record(grades.id, by, [(history.EVERYBODY, "previewed regrade applied")])
    return bool(used)


def _regrade_name(grades: "AssignmentGrades", force: bool) -> str:
    """The roster is part of it, since a student's ids choose their variants."""
    return digest([grades.version.shared, force, [person.ids for person in grades.roster.people]])
