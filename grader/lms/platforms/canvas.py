"""Canvas: `NAME[_LATE]_USER_ATTACHMENT_FILE` downloads, the gradebook's CSV, and re-uploaded submissions."""

import io
import json
import re
import zipfile
from collections import Counter

from msgspec.structs import replace

from grader.errors import Refusal
from grader.lms.exchange import (
    ANONYMOUS,
    DownloadedFile,
    Feedback,
    Grade,
    GradeSheet,
    SheetRequest,
    match_rows,
    named_column,
    scaled,
)
from grader.lms.roster import people_in
from grader.lms.sheets import Cell, Sheet, fold, read_sheet
from grader.report.cells import inert

_EXCUSED = "EX"
_MAXIMUM_ROW = "Points Possible"
_ANONYMOUS = re.compile(
    r"_?(?P<late>LATE_)?(?P<user>anon_[A-Za-z0-9]+)_(?:(?P<attachment>\d+)_)?(?P<file>.+)", re.DOTALL
)
_TYPED = "text.html"
_ENTRY = re.compile(r"(?P<name>\w*?)(?P<late>_LATE)?_(?P<user>\d+)_(?P<file>(?:text|link)\.html)")
_IDS = re.compile(r"(?=(?P<late>_LATE|_late)?_(?P<user>\d+)_(?P<attachment>\d+)_(?P<file>.+))", re.DOTALL)
# Canvas renames a file that it has seen before, and then the student's other files cannot import it.
_COPY_NUMBER = re.compile(r"-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.py$)")
# Kinds of file that can hold feedback, the best first.
_FEEDBACK_KINDS = ("ipynb", "py", "yaml", "yml", "zip", "html", "htm", "txt", "md")
_ASSIGNMENT_HEADING = re.compile(r"(.*) \(\d+\)")


def read_names(names: list[str]) -> dict[str, DownloadedFile]:
    readings = {name: _readings(name) for name in names}
    usual = Counter(_widths(found[0]) for found in readings.values() if len(found) == 1)
    # A whole download is anonymous or none of it is, and a student can be called Anon.
    has_names = any(found and not _ANONYMOUS.fullmatch(name) for name, found in readings.items())
    files = {}
    for name, found in readings.items():
        entry = _ANONYMOUS.fullmatch(name)
        if entry and not (has_names and re.match(r"anon_(?:LATE|\d+)_", name)):
            files[name] = _file(entry, "")
        elif found:
            # `team_2_4101_900123_a.py` or `ada_4101_900123_2_a.py`: the ids look like the rest of the class's.
            ranks = [(bool(ids["late"]), usual[_widths(ids)], min(*_widths(ids), 3)) for ids in found]
            ids = found[ranks.index(max(ranks))]
            files[name] = replace(
                _file(ids, name[: ids.start()]),
                doubt=f"{name} was taken as the work of the Canvas user {ids['user']}. Check that it is."
                * (ranks.count(max(ranks)) > 1),
            )
        elif entry := _ENTRY.fullmatch(name):
            files[name] = _file(entry, entry["name"])
    return _with_first_names(files)


def new_sheet(grades: list[Grade], request: SheetRequest) -> GradeSheet:
    rows: list[list[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", request.column or request.title],
        [f"    {_MAXIMUM_ROW}", "", "", "", "", request.max],
    ]
    left_out = {}
    for grade in grades:
        person = grade.person
        if person.canvas.startswith(ANONYMOUS):
            left_out[person.id] = "anonymous; once Canvas shows the names, download and grade the work again"
            continue
        # Canvas tries each id in turn, and nobody has said which kind an id of the course's own is.
        own = "" if person.canvas else person.id
        texts = [person.name or person.id, person.canvas or own, person.sis or own, person.login or own]
        rows.append([*map(inert, [*texts, person.section]), _EXCUSED if grade.score is None else grade.score])
    return GradeSheet(rows, left_out)


def fill_sheet(grades: list[Grade], request: SheetRequest, name: str, data: bytes) -> GradeSheet:
    needs = "`Student` and `ID`, as Canvas's gradebook exports them"
    sheet = read_sheet(name, data, lambda cells: {"student", "id"} <= cells, needs)
    column = _grade_column(sheet, request)
    maximum = next((row[column] for _, row in sheet.rows if _MAXIMUM_ROW in row[0]), "")
    matched, left_out = match_rows(grades, people_in(sheet), "canvas")
    rows: list[list[Cell]] = [[*sheet.header]]
    notes = [f"The grades are in the column `{sheet.header[column]}`."]
    for number, row in sheet.rows:
        cells: list[Cell] = [inert(row[0]), *row[1:]]  # Canvas goes by the id
        if grade := matched.get(number):
            cells[column] = _EXCUSED if grade.score is None else scaled(grade, maximum, notes)
        elif _MAXIMUM_ROW not in row[0] and not row[column].strip():
            continue  # a blank would erase a grade that was entered after the download
        rows.append(cells)
    return GradeSheet(rows, left_out, notes)


def feedback_file(downloaded: tuple[str, ...], owner: str, feedback: Feedback) -> tuple[str, bytes] | None:
    """Canvas attaches it under the name of the student's own file, so it has to be a file of that kind."""
    attached = [ids for name in downloaded for ids in _readings(name) if ids["user"] == owner]
    by_kind = {ids["file"].rpartition(".")[2].lower(): ids for ids in reversed(attached)}
    suffix = next((kind for kind in _FEEDBACK_KINDS if kind in by_kind), None)
    if not suffix:
        return None
    ids = by_kind[suffix]
    name = ids.string
    # Canvas takes the first two numbers in the name for the ids, so none may stand before them.
    upload = re.sub(r"(?<![^_])(?=\d+(?:_|$))", "n", name[: ids.start()]) + name[ids.start() :]
    if suffix in ("html", "htm"):
        return upload, feedback.html.encode()
    if suffix == "ipynb":
        cell = {"cell_type": "raw", "metadata": {}, "source": feedback.text}
        return upload, json.dumps(
            {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
        ).encode()
    if suffix == "zip":
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("feedback.html", feedback.html)
        return upload, file.getvalue()
    return upload, "".join(f"# {line}".rstrip() + "\n" for line in feedback.text.splitlines()).encode()


def _file(found: re.Match[str], name: str) -> DownloadedFile:
    upload = found.groupdict().get("attachment") or ""
    return DownloadedFile(
        owner=found["user"],
        name=name,
        path=found["file"],
        late=bool(found["late"]),
        upload=upload,
        is_typed=not upload and found["file"] == _TYPED,
    )


def _readings(name: str) -> list[re.Match[str]]:
    """The places where the two ids can start: within the first run of numbers, after a lower-case name."""
    found: list[re.Match[str]] = []
    for ids in _IDS.finditer(name):
        before = name[: ids.start()]
        if found and (found[0]["late"] or not re.fullmatch(r"[\d_]+", name[found[0].start() : ids.start()])):
            break
        if before == before.lower() and not re.search(r"[ ./-]", before):
            found.append(ids)
    return found


def _widths(ids: re.Match[str]) -> tuple[int, int]:
    return len(ids["user"]), len(ids["attachment"])


def _with_first_names(files: dict[str, DownloadedFile]) -> dict[str, DownloadedFile]:
    first = {name: _COPY_NUMBER.sub("", file.path) for name, file in files.items()}
    times = Counter((file.owner, first[name]) for name, file in files.items())
    return {
        name: replace(file, path=first[name]) if times[file.owner, first[name]] == 1 else file
        for name, file in files.items()
    }


def _grade_column(sheet: Sheet, request: SheetRequest) -> int:
    matches = {at: _ASSIGNMENT_HEADING.fullmatch(heading) for at, heading in enumerate(sheet.header)}
    titles = {at: fold(match[1]) for at, match in matches.items() if match}
    wanted = [request.column] if request.column else [request.title, request.assignment]
    named = [at for at, title in titles.items() if title in map(fold, wanted)]
    if len(named) == 1:
        return named[0]
    if request.column:
        return named_column(sheet, request.column)
    if not named and (column := sheet.column(wanted)) is not None:
        return column
    if len(titles) == 1:
        return next(iter(titles))
    raise Refusal(
        f"{sheet.name} has no single column called `{request.title}`. Name one with --column: "
        f"{', '.join(sheet.header[at] for at in titles) or 'first make the assignment in Canvas'}."
    )
