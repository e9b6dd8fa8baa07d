"""Blackboard: `TITLE_USERNAME_attempt_TIME_FILE` downloads, each attempt with a receipt, and the grade sheet."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import takewhile

from msgspec import Struct

from grader.common.decoding import decode, split_lines
from grader.common.errors import Refusal
from grader.lms.exchange import (
    DownloadedFile,
    FeedbackFile,
    Grade,
    GradeSheet,
    ReadFile,
    SheetFile,
    SheetRequest,
    no_content,
)
from grader.lms.grade_columns import grade_column, maximum_for, new_heading
from grader.lms.grade_rows import filled, match_rows, without_excused
from grader.lms.roster import Person
from grader.lms.sheets import Cell, fold, read_sheet
from grader.report.cells import inert

USES_USERNAMES = True

# The word `attempt` may be translated. A receipt has no file name of its own.
_NAME = re.compile(
    r"(?P<attempt>(?P<title_and_user>[^/]+?_[^/]+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5}))(?:\.txt|_(?P<file>.+))",
    re.DOTALL,
)
_STUDENT = re.compile(r"\A\s*[^:\n]+: *(?P<name>[^\n]*?) *\((?P<username>[^()\n]+)\) *$", re.MULTILINE)
_ZONE = re.compile(r"^[^:\n]+:.*\d:\d\d.* ([A-Z]{3,4}) *$", re.MULTILINE)
_BLOCKS = re.compile(
    r"^Submission Field:\n(?P<text>.*)\n^Comments:\n(?P<comment>.*)\n^Files:$", re.MULTILINE | re.DOTALL
)
_FILE_NAMES = re.compile(r"^[ \t]+[^:\n]+: (?P<original>.+)\n[ \t]+[^:\n]+: (?P<stored>.+)$", re.MULTILINE)
_EMPTY_BLOCK = re.compile(
    r"There (?:is|are) no student (?:submission text data|comments) for this assignment\.?"
)
_TYPED = "text.html"

_PERSON = {
    "login": ("Username", "Nombre de usuario", "Nome de usuário", "Nome do usuário"),
    "sis": ("Student ID", "ID de estudiante", "ID del alumno", "Código do aluno", "ID do aluno"),
    "first": ("First Name", "Nombre", "Nome"),
    "last": ("Last Name", "Apellidos", "Apellido", "Sobrenome"),
}
# `Lab 1 [Total Pts: 10 Score] |660001`. A column that Blackboard works out itself has `up to 10`.
_HEADING = re.compile(
    r"(?P<title>.*?)(?: *\[[^\[\]:]+: *(?P<total>[^\[\]]*)\])?(?: *\|(?P<id>\d+))? *", re.DOTALL
)
_SHOWN_AS_POINTS = re.compile(r" (?:Score|Points|Puntuación|Puntos|Pontuação|Pontos)$", re.IGNORECASE)


class _Receipt(Struct, frozen=True, kw_only=True):
    """The text file that comes with each attempt."""

    name: str = ""
    username: str = ""
    zone: str = ""
    text: str = ""  # what the student typed into the box, as HTML
    comment: str = ""
    original_names: dict[str, str] = {}  # by the name in the download, which Blackboard may have mangled


def read_names(names: list[str], read: ReadFile = no_content) -> dict[str, DownloadedFile]:
    matches = [found for found in map(_NAME.fullmatch, names) if found]
    receipts = {found["attempt"]: _read_receipt(read(found.string)) for found in matches if not found["file"]}
    title = _title(matches, receipts)
    files = {}
    for found in matches:
        receipt = receipts.get(found["attempt"], _Receipt())
        before = found["title_and_user"]
        owner = receipt.username or (before[len(title) :] if title else before.rpartition("_")[2])
        is_typed = not found["file"] and bool(receipt.text)
        path = receipt.original_names.get(found.string, found["file"] or "")
        has_comment = not found["file"] and receipt.comment
        with suppress(ValueError):  # no real date, and so no name of Blackboard's
            files[found.string] = DownloadedFile(
                owner=owner,
                name=receipt.name,
                path=_TYPED if is_typed else re.split(r"[/\\]", path)[-1],
                time=datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S"),
                zone=receipt.zone,
                is_typed=is_typed,
                content=receipt.text.encode() if is_typed else None,
                note=f"{owner} wrote a comment: {receipt.comment[:300]}" if has_comment else "",
            )
    return files


def new_sheet(grades: list[Grade], request: SheetRequest) -> GradeSheet:
    heading = new_heading(request)
    # A heading that is given now may hold the maximum. Last time's is older than `--out-of`.
    maximum = maximum_for(request, heading, _total(request.column))
    grades, left_out = without_excused(grades, "blackboard")
    rows: list[list[Cell]] = [["Username", heading]]
    for grade in grades:
        if username := grade.person.login or next(iter(grade.ids), ""):
            rows.append([inert(username), grade.out_of(maximum)])
        else:
            left_out[grade.person.id] = "no username; give Blackboard's sheet with --sheet"
    notes = []
    if not _parts(heading)["id"]:
        notes.append(
            "Blackboard finds a column by the number that ends its heading, so it will make a new one for "
            "these grades, as text. To fill the assignment's own, give its sheet with --sheet."
        )
    return GradeSheet(rows=rows, column=heading, out_of=maximum, left_out=left_out, notes=notes)


def fill_sheet(grades: list[Grade], request: SheetRequest, file: SheetFile) -> GradeSheet:
    needs = "`Username`, as in Blackboard's download of grades"
    usernames = set(map(fold, _PERSON["login"]))
    sheet = read_sheet(file.name, file.data, lambda cells: bool(cells & usernames), needs)
    titles = {
        at: _parts(heading)["title"] for at, heading in enumerate(sheet.header) if _parts(heading)["id"]
    }
    column = grade_column(sheet, titles, request)
    heading = sheet.header[column]
    if _total(heading).startswith("up to"):
        raise Refusal(f"Blackboard works `{heading}` out itself. Name the assignment's column with --column.")
    maximum = maximum_for(request, heading, _total(heading), file=file.name)
    people = {
        number: Person(
            id=row["login"], login=row["login"], sis=row["sis"], name=f"{row['first']} {row['last']}"
        )
        for number, row in sheet.records(_PERSON)
        if row["login"]
    }
    grades, left_out = without_excused(grades, "blackboard")
    matched, unmatched = match_rows(grades, people, "blackboard")
    cells = {number: grade.out_of(maximum) for number, grade in matched.items()}
    columns = [sheet.column(_PERSON["login"]) or 0, column] if file.is_old else range(len(sheet.header))
    names = [sheet.column(_PERSON["first"]), sheet.column(_PERSON["last"])]
    rows = filled(sheet.with_inert(names), column, cells, columns, keep_others=not file.is_old)
    return GradeSheet(rows=rows, column=heading, out_of=maximum, left_out=left_out | unmatched)


def feedback_files(grades: list[Grade], request: SheetRequest, file: SheetFile | None) -> list[FeedbackFile]:
    """Blackboard has no upload of many feedback files."""
    return []


def _read_receipt(data: bytes) -> _Receipt:
    text = "\n".join(split_lines(decode(data)))
    head = text.strip().partition("\n\n")[0]
    student, zone, blocks = _STUDENT.match(head), _ZONE.search(head), _BLOCKS.search(text)
    typed, comment = (block.strip() for block in (blocks.groups() if blocks else ("", "")))
    return _Receipt(
        name=student["name"] if student else "",
        username=student["username"] if student else "",
        zone=zone[1] if zone else "",
        text="" if _EMPTY_BLOCK.fullmatch(typed) else typed,
        comment="" if _EMPTY_BLOCK.fullmatch(comment) else " ".join(comment.split()),
        original_names={
            pair["stored"].strip(): pair["original"].strip()
            for pair in _FILE_NAMES.finditer(text, blocks.end() if blocks else 0)
        },
    )


def _title(matches: list[re.Match[str]], receipts: dict[str, _Receipt]) -> str:
    """What stands before the username in every name, with its `_`. Both may hold a `_` of their own."""
    starts = {found["title_and_user"] for found in matches}
    for found in matches:
        username = receipts.get(found["attempt"], _Receipt()).username
        title = found["title_and_user"].removesuffix(username)
        if title.endswith("_") and all(start.startswith(title) for start in starts):
            return title
    by_place = zip(*(start.split("_")[:-1] for start in starts), strict=False)
    return "".join(f"{words[0]}_" for words in takewhile(lambda words: len(set(words)) == 1, by_place))


def _parts(heading: str) -> re.Match[str]:
    found = _HEADING.fullmatch(heading)
    assert found  # a heading can be all title
    return found


def _total(heading: str) -> str:
    """The maximum as written. `10 Percentage` or `10 Letter` stays no number: such a column takes no points."""
    return _SHOWN_AS_POINTS.sub("", (_parts(heading)["total"] or "").strip())
