"""Marks, overrides and comments. They are kept apart from results, so no regrade touches them."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec.structs import asdict, replace

from grader.errors import Refusal
from grader.gradebook import history, tables
from grader.gradebook.batches import in_batches
from grader.gradebook.database import writing
from grader.gradebook.records import Mark

_KEY = ["assignment", "student", "part"]


class Conflict(Refusal):
    """Somebody else changed these marks first. Nothing was stored."""

    def __init__(self, theirs: list[Mark]) -> None:
        super().__init__("\n".join(f"{m.student}: {m.by} has since set {describe(m)}." for m in theirs))
        self.theirs = theirs


def marks_of(assignment: str, students: Collection[str]) -> dict[str, dict[str, Mark]]:
    """By student and part."""
    found: defaultdict[str, dict[str, Mark]] = defaultdict(dict)
    for batch in in_batches(students):
        rows = tables.Mark.objects.filter(assignment=assignment, student__in=batch)
        for row in rows.values(*Mark.__struct_fields__):
            found[row["student"]][row["part"]] = Mark(**row)
    return dict(found)


def store_marks(assignment: str, marks: Sequence[Mark], *, overwrite: bool = False) -> list[Mark]:
    """All or none. Each mark's `version` is the one that its marker saw. Gives those that changed something."""
    marks = [replace(m, comment=history.storable(m.comment), by=history.storable(m.by)) for m in marks]
    with writing():
        stored = marks_of(assignment, {mark.student for mark in marks})
        changed, theirs = [], []
        for mark in marks:
            old = stored.get(mark.student, {}).get(mark.part)
            if old and replace(mark, version=old.version, by=old.by) == old:
                continue
            if old and old.version != mark.version and not overwrite:
                theirs.append(old)
            changed.append(replace(mark, version=old.version + 1 if old else 1))
        if theirs:
            raise Conflict(theirs)
        tables.Mark.objects.bulk_create(
            [tables.Mark(assignment=assignment, **asdict(mark)) for mark in changed],
            update_conflicts=True,
            unique_fields=_KEY,
            update_fields=[field for field in Mark.__struct_fields__ if field not in _KEY],
        )
        for by in {mark.by for mark in changed}:
            history.record(assignment, by, [(m.student, describe(m)) for m in changed if m.by == by])
    return changed


def describe(mark: Mark) -> str:
    points = "no mark" if mark.points is None else f"{mark.points:g} of {mark.out_of:g}"
    rubric = f", rubric {'; '.join(mark.rubric)}" if mark.rubric else ""
    comment = f", comment {mark.comment!r}" if mark.comment else ""
    return f"{mark.part}: {points}{rubric}{comment}"
