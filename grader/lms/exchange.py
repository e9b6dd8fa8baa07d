"""What passes between the grader and a platform's module."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from grader.errors import Refusal
from grader.lms.roster import Person, Roster
from grader.lms.sheets import Cell, Sheet, read_points

ANONYMOUS = "anon_"  # starts an id that a platform gives out only while marking is anonymous


class DownloadedFile(Struct, frozen=True, kw_only=True):
    owner: str  # the platform's id of the student or the group
    name: str  # theirs
    path: str  # within their submission
    late: bool = False
    upload: str = ""  # the platform's id of the file, if it has one
    is_typed: bool = False  # a web page with what was typed into the platform's own box
    doubt: str = ""  # for graders, where the file's name can be read in two ways


class Grade(Struct, frozen=True, kw_only=True):
    """A final score. One that is pending or in `fault` never becomes a `Grade`."""

    person: Person
    score: float | None  # None if excused
    max: float


class SheetRequest(Struct, frozen=True, kw_only=True):
    assignment: str
    title: str
    max: float
    column: str | None = None  # the heading of the grades, where the instructor names it


class GradeSheet(Struct, frozen=True):
    rows: list[list[Cell]]
    left_out: dict[str, str]  # by student, why
    notes: list[str] = []


class Feedback(Struct, frozen=True):
    html: str
    text: str


def match_rows(
    grades: list[Grade], rows: Iterable[tuple[int, Person]], platform: str
) -> tuple[dict[int, Grade], dict[str, str]]:
    """The grade for each row of a platform's sheet, by the row's number; and who has no row of their own."""
    numbers = {person: number for number, person in rows}
    listed = Roster(numbers)
    claims: defaultdict[int, list[Grade]] = defaultdict(list)
    left_out = {}
    for grade in grades:
        person = grade.person
        if listed.is_group(person.name):
            found = listed.owners(person.id, platform, person.name)
        elif own_id := getattr(person, platform, ""):
            found = listed.owners(own_id, platform, person.name, same_numbers=True)
        else:
            guesses = [*map(listed.find, person.ids), listed.named(person.name)]
            found = [guess for guess in guesses if guess][:1]
        for row in found:
            claims[numbers[row]].append(grade)
        if not found:
            left_out[person.id] = "not in the sheet"
    for rivals in claims.values():
        if len(rivals) > 1:
            left_out |= {grade.person.id: "the same row of the sheet as another student" for grade in rivals}
    return {number: rivals[0] for number, rivals in claims.items() if len(rivals) == 1}, left_out


def named_column(sheet: Sheet, heading: str) -> int:
    column = sheet.header.index(heading) if heading in sheet.header else sheet.column([heading])
    if column is None:
        raise Refusal(f"{sheet.name} has no column `{heading}`. It has: {', '.join(sheet.header)}.")
    return column


def scaled(grade: Grade, maximum: str, notes: list[str]) -> float:
    """The score out of the `maximum` in the platform's sheet, if it has one. `notes` is told of a change."""
    try:
        most = read_points(maximum)
    except ValueError:
        most = 0
    if not most or not grade.max or most == grade.max:
        return grade.score or 0
    if (note := f"Scores out of {grade.max:g} were scaled to the sheet's {most:g}.") not in notes:
        notes.append(note)
    return round((grade.score or 0) / grade.max * most, 5)
