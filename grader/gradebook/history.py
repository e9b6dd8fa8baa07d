"""Who changed what, and when."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime

from grader.gradebook import rows, tables
from grader.gradebook.records import Change

ACCOUNTS = ""  # stands for the assignment, in a change that concerns none
EVERYBODY = ""  # stands for the student, likewise


def record(assignment: str, by: str, changes: Iterable[tuple[str, str]]) -> None:
    """Call it in the transaction that makes the `changes`, each a student and a description."""
    shared = {
        "course_id": rows.course_id(),
        "assignment": assignment,
        "by": storable(by),
        "at": datetime.now(UTC),
    }
    tables.Change.objects.bulk_create(
        tables.Change(student=student, what=storable(what), **shared) for student, what in changes
    )


def note(assignment: str, student: str, text: str, by: str) -> None:
    """A remark that changes nothing. The same one twice in a row is kept once."""
    last = changes_of(assignment, [student])[-1:]
    if [(change.by, change.what) for change in last] != [(by, f"note: {text}")]:
        record(assignment, by, [(student, f"note: {text}")])


def changes_of(assignment: str | None, students: Collection[str] | None = None) -> list[Change]:
    """In one assignment or in all, with the changes of accounts. The oldest first."""
    found = tables.Change.objects.filter(course_id=rows.course_id()).order_by("id")
    if assignment is not None:
        found = found.filter(assignment__in=[assignment, ACCOUNTS])
    if students is not None:
        found = found.filter(student__in=students)
    return [Change(*row) for row in found.values_list("at", "by", "assignment", "student", "what")]


def last_change(assignment: str) -> int:
    """A number that grows with each change."""
    changes = tables.Change.objects.filter(course_id=rows.course_id(), assignment=assignment)
    return changes.order_by("id").values_list("id", flat=True).last() or 0


def newest_change() -> int:
    """Its id, which grows with each change in any course."""
    return tables.Change.objects.order_by("-id").values_list("id", flat=True).first() or 0


def students_since(assignment: str, change: int) -> set[str]:
    """Those whom a change after the one with this id concerns, in the assignment or in their account."""
    newer = tables.Change.objects.filter(course_id=rows.course_id(), id__gt=change)
    # Asked for the assignment too, SQLite would go through all of its changes.
    found = newer.values_list("assignment", "student")
    return {student for where, student in found if where in (assignment, ACCOUNTS)}


def storable(text: str) -> str:
    """PostgreSQL takes no NUL, and no database takes a lone surrogate."""
    return text.replace("\0", "\ufffd").encode("utf-8", "replace").decode()
