"""Extensions and excusals that graders have granted."""

from collections.abc import Collection

from grader.gradebook import history, rows, tables
from grader.gradebook.database import writing
from grader.gradebook.records import Accommodation


def accommodations_of(assignment: str, students: Collection[str] | None = None) -> dict[str, Accommodation]:
    copies = tables.AssignmentCopy.objects.filter(**rows.of_assignment(assignment))
    if students is not None:
        copies = copies.filter(student__in=students)
    granted = copies.exclude(extension=None, excused=None).values_list("student", "extension", "excused")
    return {student: Accommodation(extension, excused) for student, extension, excused in granted}


def extend(assignment: str, student: str, extension: str, by: str, reason: str = "") -> None:
    """`extension` is as `Rules.due_with` takes it; an empty one takes it back."""
    _grant(assignment, student, {"extension": extension}, by, f"extension: {extension or 'none'}", reason)


def excuse(assignment: str, student: str, excused: bool, by: str, reason: str = "") -> None:
    _grant(assignment, student, {"excused": excused}, by, "excused" if excused else "not excused", reason)


def _grant(assignment: str, student: str, values: dict[str, object], by: str, what: str, reason: str) -> None:
    with writing():
        tables.AssignmentCopy.objects.filter(id=rows.copy_ids(assignment, [student])[student]).update(
            **values
        )
        history.record(assignment, by, [(student, f"{what} ({reason})" if reason else what)])
