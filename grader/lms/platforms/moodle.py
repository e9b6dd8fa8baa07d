"""Moodle: `NAME_PARTICIPANT_assignsubmission_file` downloads, the grading worksheet, and feedback files."""

import re

from msgspec.structs import replace

from grader.errors import Refusal
from grader.lms.exchange import (
    DownloadedFile,
    Feedback,
    Grade,
    GradeSheet,
    SheetRequest,
    match_rows,
    named_column,
    scaled,
)
from grader.lms.roster import PARTICIPANT, Person, people_in
from grader.lms.sheets import Cell, fold, read_sheet
from grader.report.cells import inert

# A folder, with one more `_` before Moodle 4.1, or a flat file. The default team has no id.
_NAME = re.compile(
    r"(?P<name>[^/]*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)(?:_?/|_)(?P<path>.*)", re.DOTALL
)
_GRADE = ("Grade", "Calificación", "Nota", "Avaliação")
_MAXIMUM = ("Maximum grade", "Calificación máxima", "Nota máxima")
_TYPED = ("Online text", "Texto en línea", "Texto online")
_EXCUSED = "excused, which Moodle cannot import; exclude the grade there"


def read_names(names: list[str]) -> dict[str, DownloadedFile]:
    matches = [found for found in map(_NAME.fullmatch, names) if found and (found["id"] or found["name"])]
    # Blind marking calls everybody "Participant", in the teacher's language.
    blind = {"participant", "participante"}
    called = {found["name"] for found in matches}
    if len(called) == 1 and len({found["id"] for found in matches}) > 1:
        blind |= {fold(name) for name in called if " " not in name}
    return {
        found.string: DownloadedFile(
            owner=found["id"] or found["name"],
            name="" if fold(found["name"]) in blind else found["name"],
            path=found["path"],
            is_typed=found["kind"] == "onlinetext" and found["path"].endswith(".html"),
        )
        for found in matches
    }


def new_sheet(grades: list[Grade], request: SheetRequest) -> GradeSheet:
    # No column of feedback comments: an empty one would erase those in Moodle.
    rows: list[list[Cell]] = [
        [
            "Identifier",
            "Full name",
            "Email address",
            request.column or "Grade",
            "Maximum Grade",
            "Last modified (grade)",
        ]
    ]
    for grade in grades:
        person = grade.person
        identifier = f"Participant {person.moodle}" if person.moodle.isdigit() else person.id
        if grade.score is not None:
            rows.append([*map(inert, [identifier, person.name, person.email]), grade.score, grade.max, "-"])
    return GradeSheet(rows, {grade.person.id: _EXCUSED for grade in grades if grade.score is None})


def fill_sheet(grades: list[Grade], request: SheetRequest, name: str, data: bytes) -> GradeSheet:
    headings = [request.column] if request.column else _GRADE
    needs = f"`{headings[0]}`, as in Moodle's grading worksheet (in another language, name it with --column)"
    sheet = read_sheet(name, data, lambda cells: not cells.isdisjoint(map(fold, headings)), needs)
    column = named_column(sheet, next(heading for heading in headings if sheet.column([heading]) is not None))
    # In a language whose headings we do not know, the maximum still follows the grade.
    maximum = sheet.column(_MAXIMUM) or (column + 1 if sheet.column(_GRADE) is None else None)
    identifiers = {number: PARTICIPANT.fullmatch(row[0].strip()) for number, row in sheet.rows}
    if not any(identifiers.values()):
        raise Refusal(f"{name} has no `Participant` in its first column. Give Moodle's grading worksheet.")
    known = dict(people_in(sheet))
    people = [
        (number, replace(known.get(number) or Person(id=found[1]), moodle=found[1]))
        for number, found in identifiers.items()
        if found
    ]
    matched, left_out = match_rows(grades, people, "moodle")
    rows: list[list[Cell]] = [[*sheet.header]]
    notes = [f"Nobody's number is in {name}. Is it this assignment's worksheet?"] * bool(
        grades and not matched
    )
    # What students wrote stays text. Moodle reads neither back, and it skips a blank grade.
    theirs = {sheet.column(_TYPED), 1 if column > 1 else None}
    for number, row in sheet.rows:
        cells: list[Cell] = [inert(cell) if at in theirs else cell for at, cell in enumerate(row)]
        if (grade := matched.get(number)) and grade.score is None:
            left_out[grade.person.id] = _EXCUSED
        elif grade:
            cells[column] = scaled(grade, "".join(row[maximum : maximum + 1]) if maximum else "", notes)
        rows.append(cells)
    return GradeSheet(rows, left_out, notes)


def feedback_file(downloaded: tuple[str, ...], owner: str, feedback: Feedback) -> tuple[str, bytes] | None:
    found = _NAME.fullmatch(downloaded[0])
    if not found or not found["id"]:
        return None
    # Moodle splits the name at `_`, and skips one that starts with `.` or `~`.
    name = found["name"].replace("_", " ").lstrip(".~") or "Participant"
    return f"{name}_{owner}_assignsubmission_file/feedback.html", feedback.html.encode()
