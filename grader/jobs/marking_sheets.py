"""Answers go out to graders as sheets, and come back with marks.

Spreadsheets turn `007` into 7 and long ids into 1.2E+11, so each row is known by a `key` that they leave alone.
It also holds what the grader saw: the answer, and the mark that was there.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from grader.course.model import MarkedPart
from grader.errors import Refusal
from grader.files import make_private_folder, write_atomically
from grader.gradebook.counting import fingerprint
from grader.gradebook.database import grades_folder
from grader.gradebook.marks import Conflict, store_marks
from grader.gradebook.records import Mark
from grader.jobs.basis import digest
from grader.jobs.book import Book, Member, Standing
from grader.jobs.marking import new_mark, only_comment
from grader.lms.sheets import Cell, fold, plain, read_points, read_sheet, write_for
from grader.messages import in_language
from grader.report.language import printable
from grader.report.page_files import file_stem
from grader.results import PartResult

HEADER = ["student", "name", "section", "part", "answer", "rubric", "max", "points", "comment", "key"]
_COLUMNS = {
    "student": ["student", "id", "student id"],
    "part": ["part", "question"],
    "points": ["points", "score", "mark", "puntos", "pontos", "nota"],
    "comment": ["comment", "comments", "feedback", "comentario", "comentarios"],
    "max": ["max"],
    "key": ["key"],
}
_KEY = re.compile(r"k(?P<row>[0-9a-f]{16})-(?P<version>\d{1,9})-(?P<answer>\w+)-(?P<entered>[0-9a-f]{16})")
_MONTH = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W?\d+$", re.IGNORECASE)
_FORMULA_ERROR = re.compile(
    r"#[¿¡]?[A-ZÀ-Ý/0]+[?!]|#N/[AD]|(?:Err|Erro|Fehler):5\d\d"
)  # `#NAME?`, `#¿NOMBRE?`
_LONGEST_ANSWER = 30_000  # characters; a spreadsheet's cell takes 32,767
_MOST_PROBLEMS = 20

Split = Literal["question", "section", "none"]


def write_sheets(
    book: Book, split: Split, graders: Sequence[str], parts: Sequence[str], everything: bool, suffix: str
) -> dict[str, bytes]:
    """By file name: the answers that wait for a mark or need another look or, with `everything`, all."""
    asked = {book.part(name).part for name in parts or book.parts}
    by_hand = {
        part.name: part
        for id in book.assignment.exercises
        for part in book.course.exercises[id].exercise.scored_parts
        if isinstance(part, MarkedPart)
    }
    piles: defaultdict[str, list[list[Cell]]] = defaultdict(list)
    figures = {}
    for standing in book.standings():
        section = standing.member.section
        for part in standing.result.parts:
            waits = part.status == "manual" or part.part in standing.to_review
            is_asked = part.part in asked and standing.attempt and not standing.result.excused
            if is_asked and (waits or (everything and part.part in (parts or by_hand))):
                row = _row(book, standing, part, by_hand.get(part.part))
                if part.figure:
                    figure = f"figures/{file_stem(part.part)}-{fingerprint(standing.attempt, part.part)}.png"
                    row[HEADER.index("answer")], figures[figure] = figure, part.figure
                piles[
                    {"question": part.part, "section": section or "no-section", "none": "marks"}[split]
                ].append(row)
    if split == "section" and list(piles) == ["no-section"]:
        raise Refusal("Nobody has a section. Add a roster with a column `section`.")
    sheets = {
        f"{file_stem(name)}{suffix}": rows for name, rows in _dealt(piles, graders, split).items() if rows
    }
    by_question = {
        name: sorted(rows, key=lambda row: str(row[HEADER.index("part")])) for name, rows in sheets.items()
    }
    return {name: write_for(Path(name), [HEADER, *rows]) for name, rows in by_question.items()} | figures


def save_sheets(book: Book, files: dict[str, bytes], out: Path | None) -> list[Path]:
    """Gives the sheets' paths. One that is there already may hold a grader's work, so it is never replaced."""
    folder = out or grades_folder(book.course.root) / book.id / "sheets"
    sheets = [folder / name for name in files if "/" not in name]
    for path in sheets:
        if path.exists() and path.read_bytes() != files[path.name]:
            raise Refusal(
                f"{path} is there already, and may hold marks. Move it, or name another folder with --out."
            )
    make_private_folder(folder)
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        write_atomically(folder / name, content)
    return sheets


def read_sheets(book: Book, sheets: Iterable[tuple[str, bytes]], by: str, overwrite: bool) -> list[Mark]:
    """Stores all the marks or, if any row has a problem, none. Gives those that changed something."""
    members = book.members()
    keys = {_row_key(book, member.id, part): (member, part) for member in members for part in book.parts}
    entries: defaultdict[str, list[tuple[str, str, dict[str, str]]]] = defaultdict(list)
    problems = []
    ids = _Ids(book, members)
    for name, data in sheets:
        sheet = read_sheet(name, data, _is_header, "`student`, `part` and `points`")
        for number, row in sheet.records(_COLUMNS):
            try:
                if row["points"] or row["comment"]:
                    member, part = (
                        _whose(row, keys) if row["key"] else (ids.find(row["student"]), row["part"])
                    )
                    entries[member.id].append((f"{name}, row {number}", part, row))
            except Refusal as refusal:
                problems.append(f"{name}, row {number}: {refusal}")
    marks: dict[tuple[str, str], Mark] = {}
    for standing in book.standings(member for member in members if member.id in entries):
        for place, part, row in entries[standing.member.id]:
            try:
                mark = _mark(book, standing, part, row, by)
                if mark and marks.setdefault((mark.student, part), mark) != mark:
                    raise Refusal(f"Another row gives {mark.student} a different mark for {part}. Keep one.")
            except Refusal as refusal:
                problems.append(f"{place}: {refusal}")
    if problems:
        more = [f"And {len(problems) - _MOST_PROBLEMS} more."] * (len(problems) > _MOST_PROBLEMS)
        raise Refusal("\n".join([*problems[:_MOST_PROBLEMS], *more, "No mark was stored."]))
    try:
        return store_marks(book.id, list(marks.values()), overwrite=overwrite)
    except Conflict as conflict:
        raise Refusal(
            f"{conflict}\nNo mark was stored. Delete these rows to keep those marks, or pass --overwrite."
        ) from None


class _Ids:
    """Finds the students of a sheet that a person made, without a query for each."""

    def __init__(self, book: Book, members: list[Member]) -> None:
        self._book = book
        self._members: defaultdict[str, dict[str, Member]] = defaultdict(dict)
        for member in members:
            for id in (member.id, *member.aliases):
                self._members[self._loosely(id)][member.id] = member

    def find(self, typed: str) -> Member:
        found = self._members.get(self._loosely(typed), {})
        if typed in found and not (typed.isdigit() and typed[0] != "0" and len(found) > 1):
            return found[typed]
        if len(found) > 1:
            raise Refusal(f"{typed} could be {' or '.join(found)}. Use the sheets of `grader sheets write`.")
        return next(iter(found.values())) if found else self._book.find(typed)

    @staticmethod
    def _loosely(id: str) -> str:
        return id.lstrip("0") if id.isdigit() else id.casefold()


def _is_header(cells: set[str]) -> bool:
    has = {field for field, names in _COLUMNS.items() if not cells.isdisjoint(map(fold, names))}
    return {"student", "part", "points"} <= has


def _row(book: Book, standing: Standing, part: PartResult, asked: MarkedPart | None) -> list[Cell]:
    id, mark = standing.member.id, standing.marks.get(part.part)
    points = mark.points if mark and part.part not in standing.to_review else None
    comment = mark.comment if mark else ""
    language = book.course.settings.language
    rubric = "\n".join(
        f"({c.points:g}) {in_language(c.say, language)}" for c in (asked.rubric if asked else [])
    )
    answer = printable(part.answer.text) if part.answer else ""
    if len(answer) > _LONGEST_ANSWER:
        answer = answer[:_LONGEST_ANSWER] + "\n(Cut short here. The student's page has all of it.)"
    seen = [mark.version if mark else 0, fingerprint(standing.attempt, part.part), _entered(points, comment)]
    key = "-".join(map(str, [f"k{_row_key(book, id, part.part)}", *seen]))
    member, most = standing.member, book.part(part.part).max
    return [id, member.name, member.section, part.part, answer, rubric, most, points, comment, key]


def _dealt(
    piles: dict[str, list[list[Cell]]], graders: Sequence[str], split: Split
) -> dict[str, list[list[Cell]]]:
    """Each whole pile goes to whoever has least, so that one person marks a question alike for all."""
    if not graders:
        return piles
    shares = list(piles.values())
    if split != "section" and len(shares) < len(graders):  # or some would have nothing to do
        rows = [row for pile in shares for row in pile]
        shares = [
            rows[len(rows) * n // len(graders) : len(rows) * (n + 1) // len(graders)]
            for n in range(len(graders))
        ]
    hands: dict[str, list[list[Cell]]] = {grader: [] for grader in graders}
    for share in sorted(shares, key=len, reverse=True):
        min(hands.values(), key=len).extend(share)
    return hands


def _row_key(book: Book, student: str, part: str) -> str:
    return digest([book.id, student, part])


def _entered(points: float | None, comment: str) -> str:
    return digest([None if points is None else float(points), plain(comment).split()])


def _whose(row: dict[str, str], keys: dict[str, tuple[Member, str]]) -> tuple[Member, str]:
    found = _KEY.fullmatch(row["key"])
    if not found or found["row"] not in keys:
        raise Refusal(
            "Its `key` is of no student and part of this assignment. Check --assignment, or delete the row."
        )
    member, part = keys[found["row"]]
    if fold(row["part"]) != fold(part) or not _could_become(member.id, row["student"]):
        raise Refusal(f"Its `key` is for {part} of {member.id}. Were only some columns sorted? Undo that.")
    return member, part


def _could_become(id: str, cell: str) -> bool:
    """Whether a spreadsheet could have made `cell` of this id."""
    if id.isdigit() and cell.isdigit() and len(id) <= 15:
        return int(id) == int(cell)
    if id[0].isdigit() or _MONTH.match(id):
        return True  # it may have been taken for a date, or for a rounded number
    letters = [re.sub(r"[^a-z0-9]", "", text.casefold()) for text in (id, cell)]  # accents may be lost
    return letters[0] == letters[1]


def _mark(book: Book, standing: Standing, part: str, row: dict[str, str], by: str) -> Mark | None:
    """None for a row that its grader left as it was."""
    try:
        points = read_points(row["points"]) if row["points"] else None
    except ValueError as error:
        raise Refusal(f"{error}; if it became a date, format the column as numbers.") from None
    if _FORMULA_ERROR.fullmatch(row["comment"]):
        raise Refusal(
            f"The comment is {row['comment']}: the spreadsheet took it for a formula. "
            "Type it again, with an apostrophe before it."
        )
    seen = _KEY.fullmatch(row["key"])
    if seen and seen["entered"] == _entered(points, row["comment"]):
        return None
    mark = new_mark(
        book,
        standing,
        part,
        points,
        by=by,
        comment=row["comment"] or None,
        version=int(seen["version"]) if seen else 0,
        answer=seen["answer"] if seen else None,
    )
    with suppress(ValueError):  # the part may have been reweighted while the sheet was out
        mark = replace(mark, out_of=read_points(row["max"])) if seen else mark
    return only_comment(standing, mark) if points is None else mark  # an empty cell never takes a mark back
