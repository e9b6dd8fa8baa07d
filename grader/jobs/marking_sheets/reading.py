"""`grader sheets read`: the marks in sheets that have been through a spreadsheet."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from grader.common.errors import Refusal
from grader.gradebook.grades import AssignmentGrades, Member, Standing
from grader.gradebook.marking import new_mark, only_comment
from grader.gradebook.marks import Conflict, store_marks
from grader.gradebook.records import Mark
from grader.jobs.marking_sheets.keys import KEY, entered, row_key
from grader.lms.sheets import fold, read_points, read_tabs

_COLUMNS = {
    "student": ["student", "id", "student id"],
    "part": ["part", "question"],
    "points": ["points", "score", "mark", "puntos", "pontos", "nota"],
    "comment": ["comment", "comments", "feedback", "comentario", "comentarios"],
    "max": ["max"],
    "key": ["key"],
}
_MONTH = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W?\d+$", re.IGNORECASE)
_FORMULA_ERROR = re.compile(
    r"#[¿¡]?[A-ZÀ-Ý/0]+[?!]|#N/[AD]|(?:Err|Erro|Fehler):5\d\d"
)  # `#NAME?`, `#¿NOMBRE?`
_MOST_PROBLEMS = 20


def read_sheets(
    grades: AssignmentGrades, sheets: Iterable[tuple[str, bytes]], by: str, overwrite: bool
) -> list[Mark]:
    """Stores all the marks or, if any row has a problem, none. Gives those that changed something."""
    members = grades.members()
    keys = {row_key(grades, member.id, part): (member, part) for member in members for part in grades.parts}
    entries: defaultdict[str, list[tuple[str, str, dict[str, str]]]] = defaultdict(list)
    problems = []
    ids = _Ids(grades, members)
    for place, row in _rows(sheets):
        try:
            if row["points"] or row["comment"]:
                member, part = _whose(row, keys) if row["key"] else (ids.find(row["student"]), row["part"])
                entries[member.id].append((place, part, row))
        except Refusal as refusal:
            problems.append(f"{place}: {refusal}")
    marks: dict[tuple[str, str, str], Mark] = {}
    for standing in grades.standings(member for member in members if member.id in entries):
        for place, part, row in entries[standing.member.id]:
            try:
                mark = _mark(grades, standing, part, row, by)
                if mark and marks.setdefault(mark.key, mark) != mark:
                    raise Refusal(f"Another row gives {mark.student} a different mark for {part}. Keep one.")
            except Refusal as refusal:
                problems.append(f"{place}: {refusal}")
    if problems:
        more = [f"And {len(problems) - _MOST_PROBLEMS} more."] if len(problems) > _MOST_PROBLEMS else []
        raise Refusal("\n".join([*problems[:_MOST_PROBLEMS], *more, "No mark was stored."]))
    try:
        return store_marks(grades.id, list(marks.values()), overwrite=overwrite)
    except Conflict as conflict:
        raise Refusal(
            f"{conflict}\nNo mark was stored. Delete these rows to keep those marks, or pass --overwrite."
        ) from None


def _rows(files: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each with where it stands."""
    for name, data in files:
        for sheet in read_tabs(name, data, _is_header, "`student`, `part` and `points`"):
            for number, row in sheet.records(_COLUMNS):
                yield f"{sheet.name}, row {number}", row


class _Ids:
    """Finds the students of a sheet that a person made, without a query for each."""

    def __init__(self, grades: AssignmentGrades, members: list[Member]) -> None:
        self._grades = grades
        self._members: defaultdict[str, dict[str, Member]] = defaultdict(dict)
        self._named: defaultdict[str, list[Member]] = defaultdict(list)
        self._unknown = 0
        for member in members:
            self._named[fold(member.name)].append(member)
            for id in (member.id, *member.aliases):
                self._members[self._loosely(id)][member.id] = member

    def find(self, typed: str) -> Member:
        found = self._members.get(self._loosely(typed), {})
        if typed in found and not (typed.isdigit() and typed[0] != "0" and len(found) > 1):
            return found[typed]
        if len(found) > 1:
            raise Refusal(f"{typed} could be {' or '.join(found)}. Use the sheets of `grader sheets write`.")
        return next(iter(found.values())) if found else self._by_name(typed)

    def _by_name(self, typed: str) -> Member:
        roster, named = self._grades.roster, self._named.get(fold(typed), []) if fold(typed) else []
        if not (roster.find(typed) or roster.named(typed)):
            if len(named) == 1:
                return named[0]
            self._unknown += 1
            if self._unknown > _MOST_PROBLEMS:  # advice reads the whole class, and would not be shown
                raise Refusal(f"{typed} is not one student of {self._grades.id}.")
        return self._grades.find(typed)

    @staticmethod
    def _loosely(id: str) -> str:
        return id.lstrip("0") if id.isdigit() else id.casefold()


def _is_header(cells: set[str]) -> bool:
    has = {field for field, names in _COLUMNS.items() if not cells.isdisjoint(map(fold, names))}
    return {"student", "part", "points"} <= has


def _whose(row: dict[str, str], keys: dict[str, tuple[Member, str]]) -> tuple[Member, str]:
    found = KEY.fullmatch(row["key"])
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


def _mark(
    grades: AssignmentGrades, standing: Standing, part: str, row: dict[str, str], by: str
) -> Mark | None:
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
    seen = KEY.fullmatch(row["key"])
    if seen and seen["entered"] == entered(points, row["comment"]):
        return None
    mark = new_mark(
        grades,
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
