"""Who changed what, and when."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime

from grader.gradebook import tables
from grader.gradebook.records import Change


def record(assignment: str, by: str, changes: Iterable[tuple[str, str]]) -> None:
    """Call it in the transaction that makes the `changes`, each a student and a description."""
    now = datetime.now(UTC)
    tables.Change.objects.bulk_create(
        tables.Change(assignment=assignment, student=student, what=storable(what), by=storable(by), at=now)
        for student, what in changes
    )


def changes_of(assignment: str, students: Collection[str] | None = None) -> list[Change]:
    """The oldest first."""
    rows = tables.Change.objects.filter(assignment=assignment).order_by("id")
    if students is not None:
        rows = rows.filter(student__in=students)
    return [Change(*row) for row in rows.values_list("at", "by", "student", "what")]


def storable(text: str) -> str:
    """PostgreSQL takes no NUL, and no database takes a lone surrogate."""
    return text.replace("\0", "\ufffd").encode("utf-8", "replace").decode()
