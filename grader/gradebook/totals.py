"""The course's totals: one row per student, one column per assignment."""

from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.common.errors import Refusal
from grader.course.folder import read_settings
from grader.course.load import load_without_key
from grader.course.model import CourseSettings
from grader.course.problems import InvalidCourse, Problem
from grader.gradebook.attempts import assignments_with_work
from grader.gradebook.final_scores import Remarks, people_of, why_not_final
from grader.gradebook.grades import AssignmentGrades, Member, Standing, load_roster, side_by_side
from grader.gradebook.loose_ends import extended_without_a_row, lost_assignments
from grader.gradebook.people import accounts
from grader.gradebook.publishing import is_released
from grader.gradebook.roles import STUDENT
from grader.gradebook.sittings import unfinished
from grader.gradebook.slip_days import SlipDays
from grader.gradebook.term import Entry, Share, State, TermGrade, entry_of, rounded, term_grade
from grader.lms.roster import Person, Roster
from grader.lms.sheets import Cell, fold


class ClassTerm(Struct, frozen=True):
    settings: CourseSettings
    assignments: list[AssignmentGrades]
    students: list[tuple[Person, TermGrade]]
    notes: list[str]
    has_faults: bool


def counted_ids(settings: CourseSettings) -> list[str]:
    """The assignments that count so far: those for which anybody has handed in work, but for practice."""
    stored = assignments_with_work()
    return [one.id for one in settings.assignments if one.id in stored and not one.practice]


def grades_with_work(root: Path) -> list[AssignmentGrades]:
    """Only these are loaded, so an assignment that is still being written stops nothing."""
    problems: list[Problem] = []
    settings, _ = read_settings(root, problems)
    ids = counted_ids(settings)
    if problems:
        raise InvalidCourse(problems)
    if not ids and (lost := lost_assignments(settings)):
        raise Refusal("\n".join(lost))
    courses = [load_without_key(root, id)[0] for id in ids]
    return side_by_side((course, course.assignment(id)) for course, id in zip(courses, ids, strict=True))


def class_term(assignments: list[AssignmentGrades]) -> ClassTerm:
    """`assignments` are those with work, and without practice."""
    if not assignments:
        raise Refusal("The gradebook holds no work. Run `grader grade` first.")
    settings = assignments[0].course.settings
    roster = load_roster(assignments[0].course.root, settings.roster)
    people: dict[str, Person] = {}
    entries: dict[str, dict[str, Entry]] = {}  # by student and assignment
    absent: dict[str, Entry] = {}  # by assignment, that of a student whom it does not know
    notes, has_faults, slip_days = lost_assignments(settings), False, SlipDays()
    for grades in assignments:
        remarks, members, is_over = Remarks(grades), grades.members(), has_ended(grades)
        names = Counter(fold(member.name) for member in members)
        state: State = "missing" if is_over else "open"
        absent[grades.id] = Entry(assignment=grades.assignment, state=state, max=grades.max)
        for standing in grades.standings(
            [*members, *_without_a_row(grades, members, remarks)], slip_days=slip_days
        ):
            is_final = remarks.is_final(standing, absent_as_zero=True, so_far=True)
            entry = entry_of(
                grades.assignment, standing.result, state_of(grades, standing, is_final, is_over)
            )
            for person in people_of(standing):
                key, known = _identity(person, roster, has_namesake=names[fold(person.name)] > 1)
                known = max(people.get(key, known), known, key=lambda person: person.id[0] == "0")
                people[key] = replace(known, canvas=known.canvas or person.canvas)
                own = entries.setdefault(key, {})
                own[grades.id] = (
                    entry_of(grades.assignment, standing.result, "pending") if grades.id in own else entry
                )
        notes += [f"{grades.id}: {note}" for note in remarks.notes]
        has_faults |= remarks.has_faults
    for person in _never_seen(assignments, roster, people):
        people[person.id], entries[person.id] = person, {}
    students = [
        (person, term_grade(settings, list((absent | entries[key]).values())))
        for key, person in sorted(people.items(), key=lambda item: item[1].id)
    ]
    return ClassTerm(settings, assignments, students, notes, has_faults)


def term_of(assignments: list[AssignmentGrades], id: str) -> tuple[Person, TermGrade] | None:
    """One student of `class_term`. For one who is on the course's only roster, the class is not read."""
    settings, roster = assignments[0].course.settings, assignments[0].roster
    person = roster.find(id)
    if not person or any(grades.rules.roster != settings.roster for grades in assignments):
        return next((row for row in class_term(assignments).students if row[0].id == id), None)
    entries, slip_days = [], SlipDays()
    for grades in assignments:
        own = [
            standing
            for standing in grades.standings(grades.members_with(person), slip_days=slip_days)
            if any(_identity(one, roster, has_namesake=False)[0] == person.id for one in people_of(standing))
        ]
        if not own:
            return None  # they are in another section
        standing = own[-1]
        is_final = len(own) == 1 and not (
            unfinished(grades, [standing.member.id]) or why_not_final(grades, standing, absent_as_zero=True)
        )
        state = state_of(grades, standing, is_final, has_ended(grades))
        entries.append(entry_of(grades.assignment, standing.result, state))
    return person, term_grade(settings, entries)


def has_ended(grades: AssignmentGrades) -> bool:
    """Whether one who has handed in nothing has missed it. A download is graded once the work is in."""
    deadline = grades.rules.due or grades.rules.closes
    is_past = deadline and datetime.now(UTC) > deadline + grades.rules.grace
    return bool(is_past) or is_released(grades.id) or grades.index.has_download()


def state_of(grades: AssignmentGrades, standing: Standing, is_final: bool, is_over: bool) -> State:
    if not is_final:
        return "pending"
    if standing.result.excused:
        return "excused"
    if standing.attempt or standing.marks:
        return "scored"
    return "missing" if is_over and not grades.has_more_time(standing) else "open"


def table(term: ClassTerm) -> list[list[Cell]]:
    """The header first. An excusal counts for nothing, and a pending score leaves no total and no grade."""
    settings, students = term.settings, [grade for _, grade in term.students]
    columns: list[tuple[str, list[Cell]]] = [
        (name, [getattr(person, name) for person, _ in term.students])
        for name in ("id", "name", "email", "section")
    ]
    has_grade = bool(settings.categories or settings.letters)
    rows = [[_cell(entry, has_grade) for entry in grade.entries] for grade in students]
    columns += [(one.id, [row[index] for row in rows]) for index, one in enumerate(term.assignments)]
    sums = [_sums(row, grade.entries) for row, grade in zip(rows, students, strict=True)]
    columns += [
        (name, [one[index] for one in sums]) for index, name in enumerate(("total", "max", "percent"))
    ]
    if settings.slip_days:
        columns.append(("slip_days", [grade.slip_days for grade in students]))
    for index, category in enumerate(settings.categories):
        columns.append((f"{category.id} %", [_share_cell(grade.shares[index]) for grade in students]))
    if has_grade:
        columns.append(("so_far", [grade.so_far for grade in students]))
        columns.append(("grade", [grade.grade for grade in students]))
    if settings.letters:
        columns.append(("letter", [grade.letter for grade in students]))
    return [[name for name, _ in columns], *map(list, zip(*(cells for _, cells in columns), strict=True))]


def _cell(entry: Entry, has_grade: bool) -> Cell:
    """Where there is only a sum of points, work that may still come stands as 0."""
    is_a_word = entry.state in ("excused", "pending") or (entry.state == "open" and has_grade)
    return entry.state if is_a_word else entry.score


def _share_cell(share: Share) -> Cell:
    return "pending" if share.is_pending else None if share.percent is None else rounded(share.percent)


def _sums(cells: list[Cell], entries: list[Entry]) -> list[Cell]:
    most = sum(
        entry.max
        for cell, entry in zip(cells, entries, strict=True)
        if cell not in ("excused", "open") and not entry.assignment.extra_credit
    )
    if "pending" in cells:
        return [None, most, None]
    total = sum(cell for cell in cells if isinstance(cell, int | float))
    return [total, most, round(100 * total / most, 2) if most else None]


def _never_seen(assignments: list[AssignmentGrades], roster: Roster, seen: dict[str, Person]) -> list[Person]:
    """Without a roster, only their account tells of a student who has never handed in anything."""
    found = [one for one in accounts(role=STUDENT, status="enrolled") if one.username not in seen]
    # In a download, they may be there under another id.
    if not found or roster.people or any(grades.index.has_download() for grades in assignments):
        return []
    members = assignments[0].among(Member(id=one.username, name=one.name) for one in found)
    return [Person(id=member.id, name=member.name) for member in members]


def _without_a_row(grades: AssignmentGrades, members: list[Member], remarks: Remarks) -> list[Member]:
    """With no roster and no work yet, one who is sitting a quiz or has an extension must not pass for absent."""
    found = [Member(id=id) for id in remarks.sitting.difference(member.id for member in members)]
    settings = grades.course.settings
    extended = extended_without_a_row(grades) if settings.categories or settings.letters else []
    return found + [one.member for one in extended if one.member.id not in remarks.sitting]


def _identity(person: Person, roster: Roster, has_namesake: bool) -> tuple[str, Person]:
    """What stays the same from one assignment to the next, as Moodle's numbers do not."""
    ids = [id for id in person.ids if id != person.moodle]
    known = next(filter(None, map(roster.find, ids)), None)
    if known := known or (roster.named(person.name) if person.moodle and not has_namesake else None):
        return known.id, replace(known, id=person.id) if person.id.lstrip("0") == known.id else known
    if not ids and person.name and not has_namesake:
        return f"name/{fold(person.name)}", person
    return person.id, person
