"""What the gradebook remembers of exports."""

from msgspec import Struct

from grader.gradebook import history, rows, tables
from grader.gradebook.database import writing


class Remembered(Struct, frozen=True):
    """What was last said about a platform's side of an assignment."""

    out_of: float | None = None  # its maximum
    column: str = ""  # the heading of its grades
    sheet: tuple[str, bytes] | None = None  # the name and the content of its own sheet


def remembered(assignment: str, platform: str) -> Remembered:
    row = tables.ExportSettings.objects.filter(**rows.of_assignment(assignment), platform=platform).first()
    if row is None:
        return Remembered()
    return Remembered(
        row.out_of, row.column, None if row.sheet is None else (row.sheet_name, bytes(row.sheet))
    )


def remember(assignment: str, platform: str, said: Remembered) -> None:
    name, sheet = said.sheet or ("", None)
    values = {
        "out_of": said.out_of,
        "column": history.storable(said.column),
        "sheet_name": history.storable(name),
        "sheet": sheet,
    }
    with writing():
        row = rows.assignment_row(assignment)
        tables.ExportSettings.objects.update_or_create(values, assignment=row, platform=platform)


def record_export(assignment: str, platform: str, by: str) -> None:
    """From now on, only a previewed regrade moves these scores."""
    with writing():
        rows.assignments().filter(pk=rows.assignment_row(assignment).pk).update(is_published=True)
        history.record(assignment, by, [(history.EVERYBODY, f"scores exported for {platform}")])
