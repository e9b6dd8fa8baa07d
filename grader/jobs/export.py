"""Grades and feedback, in the forms that platforms take."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from grader.errors import Refusal
from grader.jobs.book import Book, Standing
from grader.jobs.wording import MAY_BE_GROUPS, UNREAD, some
from grader.lms.exchange import Feedback, Grade, SheetRequest
from grader.lms.platforms import platform_called
from grader.lms.roster import Person
from grader.lms.sheets import write_csv
from grader.messages import in_language, say
from grader.report.language import points, translate
from grader.report.student import StudentPages
from grader.report.text import notice_lines, part_feedback
from grader.report.wording import STATUS_NAMES

_NO_SCORE = "not graded yet, or in fault"
_STALE = "graded before parts were added, removed or reweighted; run `grader grade`"
_ABSENT = "nothing handed in"


class Export(Struct, frozen=True):
    content: bytes
    notes: list[str]  # for the grader: who was left out and why, and what else to check
    has_faults: bool


class Remarks:
    """Collects who was left out of an export, or is in it with a doubt."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._students: defaultdict[str, list[str]] = defaultdict(list)

    def is_final(self, standing: Standing, absent_as_zero: bool = False) -> bool:
        """Whether this student's score, or their excusal, may leave the gradebook."""
        id, attempt = standing.member.id, standing.attempt
        if standing.member.may_be_a_group:
            self._students[MAY_BE_GROUPS].append(id)
        if why := _why_not_final(self._book, standing, absent_as_zero):
            self.leave_out(id, why)
            return False
        if standing.is_unread and not standing.result.excused:
            self._students[UNREAD].append(id)
        if standing.to_review:
            self._students["Included with a mark that needs another look"].append(id)
        if attempt and attempt.basis and not attempt.basis.startswith(self._book.basis.shared):
            self._students["Graded before the course or the grader changed; run `grader grade`"].append(id)
        return True

    def leave_out(self, id: str, why: str) -> None:
        self._students[f"Left out ({why})"].append(id)

    @property
    def notes(self) -> list[str]:
        return [f"{remark}: {some(ids)}." for remark, ids in self._students.items()]

    @property
    def has_faults(self) -> bool:
        return any(f"Left out ({why})" in self._students for why in (_NO_SCORE, _STALE))


def grade_sheet(
    book: Book,
    platform: str,
    *,
    sheet: tuple[str, bytes] | None = None,
    column: str | None = None,
    absent_as_zero: bool = False,
    penalty: bool = True,
) -> Export:
    """`sheet` is the name and the bytes of the platform's own sheet, to be filled in."""
    module, remarks = platform_called(platform), Remarks(book)
    grades, penalised = [], False
    others = set()
    for standing in _class_of(book, penalty):
        if remarks.is_final(standing, absent_as_zero):
            result = standing.result
            others |= {standing.member.origin.platform} - {"", platform}
            penalised |= bool(result.penalty)
            score = None if result.excused else result.score
            grades += [Grade(person=person, score=score, max=result.max) for person in people_of(standing)]
    request = SheetRequest(assignment=book.id, title=_title(book), max=book.max, column=column)
    made = module.fill_sheet(grades, request, *sheet) if sheet else module.new_sheet(grades, request)
    for id, why in made.left_out.items():
        remarks.leave_out(id, why)
    warning = f"Late penalties are taken off. If {platform.title()} deducts by itself too, pass --no-penalty."
    notes = made.notes + [warning] * penalised + remarks.notes
    notes += [
        f"Work came from {other.title()}, whose ids may be other students' in {platform.title()}. "
        f"Did you mean `export {other}`?"
        for other in sorted(others)
    ]
    return Export(write_csv(made.rows, guard=False), notes, remarks.has_faults)


def feedback_zip(book: Book, platform: str, *, penalty: bool = True) -> Export:
    """Each student's report, under the name by which the platform finds their submission."""
    module, remarks = platform_called(platform), Remarks(book)
    pages = StudentPages(book.course, book.assignment)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for standing in _class_of(book, penalty):
            origin = standing.member.origin
            if not standing.attempt or not remarks.is_final(standing):
                continue
            feedback = Feedback(pages.render(standing.result), _as_text(book, standing))
            if entry := origin.platform == platform and module.feedback_file(
                origin.files, standing.member.id, feedback
            ):
                archive.writestr(*entry)
            else:
                why = f"{platform.title()} takes no feedback file for such work; send the report another way"
                remarks.leave_out(standing.member.id, why)
    return Export(file.getvalue(), remarks.notes, remarks.has_faults)


def people_of(standing: Standing) -> list[Person]:
    """Who gets this score, each with the id that the platform gave them, where it is theirs and not a group's."""
    member = standing.member
    if member.is_group:
        return member.people
    person = (
        replace(member.people[0], name=member.name)
        if member.people
        else Person(id=member.id, name=member.name)
    )
    if member.id.isdigit() and member.id.lstrip("0") == person.id:  # a spreadsheet took the roster's zeros
        person = replace(person, id=member.id)
    if member.origin.platform in Person.__struct_fields__:
        return [replace(person, **{member.origin.platform: member.id})]
    return [person]


def _why_not_final(book: Book, standing: Standing, absent_as_zero: bool) -> str:
    result = standing.result
    if standing.member.is_doubled:
        return "one student has work under two ids"
    if result.excused:
        return ""
    if result.score is None:
        return _NO_SCORE
    if book.is_stale(standing):
        return _STALE
    if result.provisional:
        return "waiting for a mark"
    has_marks = any(part.status == "marked" for part in result.parts)
    return "" if standing.attempt or has_marks or absent_as_zero else _ABSENT


def _class_of(book: Book, penalty: bool) -> Iterator[Standing]:
    if not (members := book.members()):
        raise Refusal(f"The gradebook holds nothing for {book.id}. Run `grader grade` first.")
    for standing in book.standings(members):
        yield standing if penalty else replace(standing, result=replace(standing.result, penalty=0))


def _title(book: Book) -> str:
    return in_language(book.assignment.title, book.course.settings.language) or book.id


def _as_text(book: Book, standing: Standing) -> str:
    result, language = standing.result.for_student(), book.course.settings.language

    def shown(amount: float | None) -> str:
        return points(amount or 0, language)

    total = f"{shown(result.score)} / {shown(result.max)}"
    lines = [f"{_title(book)}: {translate(say('Excused'), language) if result.excused else total}"]
    if result.penalty:
        late = say(
            "Late penalty: {penalty} off the {earned} that you earned.",
            penalty=shown(result.penalty),
            earned=shown((result.score or 0) + result.penalty),
        )
        lines.append(translate(late, language))
    lines += notice_lines(result, language)
    for part in result.parts:
        status = translate(STATUS_NAMES[part.status], language)
        lines += ["", f"{part.part}: {shown(part.score)} / {shown(part.max)} ({status})"]
        lines += filter(None, [part_feedback(part, language)])
    return "\n".join(lines)
