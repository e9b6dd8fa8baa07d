"""One assignment's grades: the stored records, joined with the course's policy and roster.

Work stays under the id that it came with. The roster is joined in afresh, so it can be added or corrected later.
"""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from pathlib import Path
from weakref import WeakValueDictionary, proxy

from msgspec import Struct
from msgspec.structs import replace

from grader.common.errors import Refusal
from grader.course.draws import Draw, draw_for, exercises_in
from grader.course.load import load_without_key
from grader.course.model import Assignment, Course
from grader.course.policy import rules_of
from grader.course.problems import closest, suggestion
from grader.gradebook import database
from grader.gradebook.accommodations import accommodations_of
from grader.gradebook.assignment_state import AssignmentState, assignment_state
from grader.gradebook.attempts import attempts_of
from grader.gradebook.batches import in_batches
from grader.gradebook.counting import MarkedAttempt, count
from grader.gradebook.draws import store_draws, stored_draws
from grader.gradebook.lti.members import students as platform_students
from grader.gradebook.marks import marks_of
from grader.gradebook.people import accounts
from grader.gradebook.records import Accommodation, Attempt, Mark, Origin
from grader.gradebook.rulings import Rulings, ruled
from grader.gradebook.slip_days import SlipDays, due_before
from grader.gradebook.versions import GradingVersion
from grader.gradebook.work_index import WorkIndex
from grader.lms.roster import Person, Roster, read_roster
from grader.lms.sheets import fold
from grader.messages import in_language, say
from grader.results import PartResult, StudentResult

ROSTERS = ("roster.csv", "grades/roster.csv")  # where course.yaml names none
_LOST = (
    "The exercise {} was drawn, and has since left the assignment. Results that there are stay as they were, and "
    "no more can be had. List it under its pool's `retired`."
)


class UnknownStudent(Refusal):
    pass


class Member(Struct, frozen=True, kw_only=True):
    """A student or a group: one row of the class."""

    id: str
    name: str = ""
    origin: Origin = Origin()  # of the latest attempt
    people: list[Person] = []  # from the roster: the student, the group's members, or nobody
    has_work: bool = False
    is_group: bool = False
    is_doubled: bool = False  # the same student has work under another id too

    @property
    def ids(self) -> tuple[str, ...]:
        """Under which their marks and accommodations may be stored."""
        others = self.people[0].ids if self.people and not self.is_group else ()
        return (self.id, *(id for id in others if id != self.id))

    @property
    def aliases(self) -> tuple[str, ...]:
        return tuple(id for person in self.people for id in person.ids if id != self.id)

    @property
    def students(self) -> list[str]:
        """What tells them from one assignment to the next. Moodle numbers them anew, so there it is the name."""
        if self.people:
            return [person.id for person in self.people]
        return [fold(self.name) if self.origin.platform == "moodle" and self.name else self.id]

    @property
    def section(self) -> str:
        return next((person.section for person in self.people), "")

    @property
    def may_be_a_group(self) -> bool:
        """Canvas gives a group's work its name and one member's id."""
        return not self.is_group and any(not p.could_be_called(self.origin.name) for p in self.people)


class Standing(Struct, frozen=True, kw_only=True):
    member: Member
    result: StudentResult  # what counts: with marks, overrides, the penalty and the excusal
    attempt: Attempt | None  # the one that counts; None if nothing was handed in
    attempts: list[Attempt]  # all of them, each with its automatic result
    marks: dict[str, Mark]  # by part, those of the attempt that counts
    to_review: list[str]  # parts whose mark needs another look
    candidates: list[
        MarkedAttempt
    ]  # the attempts that the policy chooses from, with the one that counts first
    all_marks: list[Mark]  # also those of answers that do not count
    extension: str
    due: datetime | None
    exercises: tuple[str, ...]  # theirs, which with pools are not everybody's
    asked: dict[str, PartResult]  # their parts, as the course now has them
    state: AssignmentState
    slip_days_left: int  # before this assignment; 0 unless some of their work came after its deadline

    @property
    def rulings(self) -> Rulings:
        return self.state.rulings

    @property
    def is_unread(self) -> bool:
        """Whether work came, such as a PDF, in which nothing could be read and nothing has been marked."""
        return {part.status for part in self.result.parts} - {"missing"} == {"unreadable"}


class AssignmentGrades:
    """It reads the gradebook afresh, so one can serve many threads until the course or the roster changes."""

    def __init__(
        self, course: Course, assignment: Assignment, beside: "AssignmentGrades | None" = None
    ) -> None:
        """Those that are made `beside` each other share what they have read of the earlier assignments."""
        self.course, self.assignment, self.id = course, assignment, assignment.id
        self.index = WorkIndex(proxy(self))
        self.rules = rules_of(course.settings, assignment)
        self.version = GradingVersion(course, assignment)
        self.roster = load_roster(course.root, self.rules.roster)
        self._policy_ids: defaultdict[str, list[str]] = defaultdict(
            list
        )  # as written, by the id that each means
        for written in sorted({*self.rules.extensions, *self.rules.excused}):
            person = self.roster.find(written) or self.roster.named(written)
            self._policy_ids[(person.id if person else written).casefold()].append(written)
        note = say("Nothing was handed in.")
        self.parts = {
            part.name: PartResult(
                exercise=id, part=part.name, status="missing", score=0, max=part.points, notes=[note]
            )
            for id in assignment.exercises
            for part in course.exercises[id].exercise.scored_parts
        }
        self.max = round(sum(part.max for part in self.parts_of(draw_for(assignment, "")).values()), 6)
        # Weak, as in the index: a course's reference host ends only when nothing holds the course any more.
        self._term: WeakValueDictionary[str, AssignmentGrades] = (
            beside._term if beside else WeakValueDictionary()
        )
        self._term[self.id] = self

    def parts_of(self, exercises: Collection[str]) -> dict[str, PartResult]:
        return {name: part for name, part in self.parts.items() if part.exercise in exercises}

    @cached_property
    def due_earlier(self) -> list["AssignmentGrades"]:
        """Only to tell the slip days that they took. For that the stored results do, so they need no exercises."""
        return [
            self._term.get(one.id) or AssignmentGrades(self.course, replace(one, entries=[]), self)
            for one in due_before(self.course.settings, self.id)
        ]

    def exercises_of(self, members: Sequence[Member], *, store: bool = False) -> dict[str, tuple[str, ...]]:
        """By member. Pass `store` before a student sees their exercises, or is graded on them."""
        if not self.assignment.pools:
            return dict.fromkeys((member.id for member in members), tuple(self.assignment.exercises))
        stored = stored_draws(self.id, {id for member in members for id in member.ids})

        def draw_of(member: Member) -> Draw:
            """A handout is made for an id of the roster's, and the work may come back under a platform's."""
            student = member.people[0].id if member.people and not member.is_group else member.id
            known = (stored[id] for id in (member.id, student, *member.ids) if id in stored)
            return next(known, None) or draw_for(self.assignment, student)

        draws = {member.id: draw_of(member) for member in members}
        if store and (new := {id: draw for id, draw in draws.items() if id not in stored}):
            store_draws(self.id, new)
            return self.exercises_of(members)
        return {id: exercises_in(self.assignment, draw) for id, draw in draws.items()}

    def lost(self, exercises: Iterable[str]) -> list[str]:
        """Those that a student drew, and that have since been taken out of the assignment."""
        known = self.assignment.exercises
        return [id for id in exercises if id not in known]

    def has_more_time(self, standing: Standing, now: datetime | None = None) -> bool:
        """Whether their extension is still running."""
        until = self.rules.extended_until(standing.extension)
        return until is not None and (now or datetime.now(UTC)) <= until + self.rules.grace

    def strangers_in_policy(self, members: Iterable[Member]) -> list[str]:
        """Those in course.yaml's `extensions` and `excused` who are none of these members."""
        matched = {
            written
            for member in members
            if member.people or member.has_work
            for written in self._in_policy(member, member.ids)
        }
        return sorted({*self.rules.extensions, *self.rules.excused} - matched)

    def part(self, name: str) -> PartResult:
        if name not in self.parts:
            raise Refusal(f"{self.id} has no part `{name}`. {suggestion(name, self.parts)}")
        return self.parts[name]

    def is_stale(self, standing: Standing) -> bool:
        """Whether parts were added, removed or reweighted after this work was graded."""
        now = {
            name: ruled(part, standing.rulings.get(name), False).max for name, part in standing.asked.items()
        }
        lost = self.lost(standing.exercises)
        return {part.part: part.max for part in standing.result.parts if part.exercise not in lost} != now

    def is_off_roster(self, member: Member) -> bool:
        return bool(self.roster.people and not member.people and not member.is_group)

    def member(self, id: str, attempts: Sequence[Attempt] = ()) -> Member:
        origins = [attempt.origin for attempt in attempts if not attempt.withdrawn]
        return self._member(id, origins[-1] if origins else Origin(), has_work=bool(origins))

    def students_of(self, id: str, origin: Origin) -> list[str]:
        """Whose such work may be."""
        member = self._member(id, origin, has_work=True)
        other = self._namesake_by_id(member)
        return [*member.students, other.id] if other else member.students

    def is_renumbered(self, id: str, origin: Origin) -> bool:
        """Whether such work has another Moodle number than the roster gives its student."""
        return origin.platform == "moodle" and _has_another_number(self._member(id, origin, has_work=True))

    def _member(self, id: str, origin: Origin, *, has_work: bool) -> Member:
        people = self.roster.owners(id, origin.platform, origin.name)
        if not (people or origin.platform):
            people = self._owner_of_repository(id)
        member = Member(id=id, origin=origin, people=people, has_work=has_work)
        if people and self.roster.is_group(origin.name or id):
            return replace(member, name=people[0].group, is_group=True)
        return replace(member, name=(people and people[0].name) or origin.name)

    def _owner_of_repository(self, id: str) -> list[Person]:
        """GitHub Classroom calls a student's repository ASSIGNMENT-USERNAME."""
        names = {fold(self.id), fold(in_language(self.assignment.title, self.course.settings.language))}
        for dash in (at for at, character in enumerate(id) if character == "-"):
            person = self.roster.find(id[dash + 1 :]) if fold(id[:dash]) in names else None
            if person and person.github.casefold() == id[dash + 1 :].casefold():
                return [person]
        return []

    def members(self) -> list[Member]:
        """By id: all who have work that counts, are on the roster or on a linked platform, or are excused."""
        accommodations = accommodations_of(self.id)
        members = self._rows(self.roster.people, attempts_of(self.id), accommodations)
        taken = {member.id for member in members if member.has_work}
        # Without a roster, an excusal may be all that is known of a student.
        named = set(accommodations) if self.roster.people else {*accommodations, *self.rules.excused}
        named -= {written for member in members for written in self._in_policy(member, member.ids)}
        members += [
            Member(id=id)
            for id in named - taken
            if not self.roster.find(id) and self._accommodation(Member(id=id), [id], accommodations).excused
        ]
        taken = {member.id for member in members}
        members += [
            Member(id=account.username, name=account.name)
            for account in platform_students()
            if account.username not in taken and not self.roster.find(account.username)
        ]
        if any(_has_another_number(member) for member in members):  # the roster is another week's worksheet
            members = list(map(_without_moodle_numbers, members))
        return sorted(self.with_account_names(members), key=lambda member: member.id)

    def members_with(self, person: Person) -> list[Member]:
        """As `members`, but quickly, and only those that may be this student of the roster."""
        people = self.roster.group_of(person)  # whether they count in a group depends on the others' work
        ids = self.index.ids_of(one.id for one in people).union(*(one.ids for one in people))
        members = self._rows(people, attempts_of(self.id, ids), accommodations_of(self.id, ids))
        own = [one for one in members if person in one.people or self._namesake_by_id(one) == person]
        return sorted(self.with_account_names(self.without_old_numbers(own)), key=lambda member: member.id)

    def without_old_numbers(self, members: list[Member]) -> list[Member]:
        """As in `members`: if anybody's work shows that the roster's Moodle numbers are another week's, none counts."""
        if any(person.moodle for member in members for person in member.people):
            renumbered = (
                self.member(id, attempts_of(self.id, [id]).get(id, [])) for id in self.index.renumbered_ids()
            )
            if any(map(_has_another_number, renumbered)):
                return list(map(_without_moodle_numbers, members))
        return members

    def _namesake_by_id(self, member: Member) -> Person | None:
        """The student whose id this work has, though it is not taken for theirs."""
        return self.roster.find(member.id) if self.is_off_roster(member) else None

    def _rows(
        self, listed: list[Person], stored: dict[str, list[Attempt]], accommodations: dict[str, Accommodation]
    ) -> list[Member]:
        """One for each id with work that counts, and one for each of the `listed` who has none."""
        with_work = [
            self.member(id, attempts)
            for id, attempts in stored.items()
            if not all(attempt.withdrawn for attempt in attempts)
        ]
        alone = Counter(person.id for m in with_work if not m.is_group for person in m.people)
        members = []
        for member in with_work:
            if member.is_group:  # without those who have work of their own, or need none
                people = [
                    p
                    for p in member.people
                    if p.id not in alone
                    and not self._accommodation(Member(id=p.id), p.ids, accommodations).excused
                ]
                member = replace(member, people=people)
            members.append(member)
        rows = Counter(person.id for member in members for person in member.people)
        members = [
            replace(m, is_doubled=True) if any(rows[p.id] > 1 for p in m.people) else m for m in members
        ]
        taken = {member.id for member in members}
        for person in listed:
            if person.id not in rows:
                id = next(id for id in (*person.ids, f"{person.id} (roster)") if id not in taken)
                members.append(Member(id=id, name=person.name, people=[person]))
        return members

    def among(self, members: Iterable[Member]) -> list[Member]:
        """Those whom this view of the class shows: all, unless it is limited to sections."""
        return list(members)

    def with_account_names(self, members: list[Member]) -> list[Member]:
        """Only their account names a student who was dropped from the roster, or added beside it."""
        nameless = [m.id for m in members if self.is_off_roster(m) and not (m.name or m.origin.platform)]
        names = {
            account.username: account.name
            for batch in in_batches(nameless)
            for account in accounts(person__username__in=batch)
        }
        return [replace(m, name=names[m.id]) if m.id in names else m for m in members]

    def find(self, typed: str) -> Member:
        """The row of a student, by any of their ids or by their whole name."""
        attempts = attempts_of(self.id, [typed]).get(typed, [])
        if not all(attempt.withdrawn for attempt in attempts):
            return self.with_account_names(self.without_old_numbers([self.member(typed, attempts)]))[0]
        person = self.roster.find(typed) or self.roster.named(typed)
        own = self.members_with(person) if person else []
        if len(own) == 1 and own[0].people:
            return own[0]
        members = self.members()
        found = [
            m for m in members if m.id == typed or (person and any(p.id == person.id for p in m.people))
        ] or [
            m for m in members if typed.casefold() == m.id.casefold() or fold(typed) == (fold(m.name) or None)
        ]
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f"{typed} could be {' or '.join(member.id for member in found)}. Give the id.")
        near = closest(typed, [member.id for member in members])
        advice = f"Did you mean {near}?" if near else "`grader roster` lists the class."
        raise UnknownStudent(f"{self.id} has no student {typed}. {advice}")

    def search(self, typed: str) -> list[Member]:
        """Those whose ids and name hold each of the typed words, in any capitals and accents."""
        words = [fold(word) for word in typed.split()]

        def text_of(member: Member) -> str:
            names = [member.name, *(person.name for person in member.people)]
            return " ".join(map(fold, [member.id, *member.aliases, *names]))

        return [member for member in self.members() if all(word in text_of(member) for word in words)]

    def standing(self, id: str) -> Standing:
        """Of one student, by any of their ids. One whom nobody knows has handed in nothing."""
        try:
            member = self.find(id)
        except UnknownStudent:
            member = Member(id=id)
        return next(self.standings([member]))

    def standings(
        self,
        members: Iterable[Member] | None = None,
        instead: Mapping[str, list[Attempt]] | None = None,
        new_marks: Iterable[Mark] = (),
        *,
        state: AssignmentState | None = None,
        slip_days: SlipDays | None = None,
    ) -> Iterator[Standing]:
        """Of the whole class by default, read in batches.

        For a preview, `instead` replaces the stored attempts, and `new_marks` the stored marks of their answers;
        likewise `state`. `slip_days` is for a caller who goes through several assignments.
        """
        state = state or assignment_state(self.id)
        slip_days, planned = slip_days or SlipDays(), {mark.key: mark for mark in new_marks}
        hints = self.rules.hints_shown(lambda: state.is_released)
        for batch in in_batches(self.members() if members is None else members):
            attempts = instead or attempts_of(self.id, [member.id for member in batch], results=True)
            every_id = {id for member in batch for id in member.ids}
            marks, accommodations = marks_of(self.id, every_id), accommodations_of(self.id, every_id)
            # One student's other id may be what a platform calls somebody else, whose records those are.
            shared = {id for member in batch for id in member.ids[1:] if id in marks or id in accommodations}
            taken = attempts_of(self.id, shared) if shared else {}
            exercises = self.exercises_of(batch)
            left = self._slip_days_left(batch, attempts, slip_days)
            for member in batch:
                ids = [member.id, *(id for id in member.ids[1:] if id not in taken)]
                own = [planned.get(mark.key, mark) for id in reversed(ids) for mark in marks.get(id, [])]
                granted = self._accommodation(member, ids, accommodations)
                standing = self._standing(
                    member,
                    attempts.get(member.id, []),
                    own,
                    granted,
                    exercises[member.id],
                    state,
                    left.get(member.id, 0),
                )
                yield replace(standing, result=standing.result.with_hints(hints))

    def _slip_days_left(
        self, members: list[Member], attempts: Mapping[str, list[Attempt]], slip_days: SlipDays
    ) -> dict[str, int]:
        """Only of those who may need any, since it reads the earlier assignments."""
        if not (self.course.settings.slip_days and self.rules.takes_slip_days):
            return {}
        late = [
            member
            for member in members
            if any(
                one.submitted_at and self.rules.lateness(one.submitted_at)
                for one in attempts.get(member.id, [])
            )
        ]
        return slip_days.left(self, late) if late else {}

    def _standing(
        self,
        member: Member,
        attempts: list[Attempt],
        marks: list[Mark],
        granted: Accommodation,
        exercises: tuple[str, ...],
        state: AssignmentState,
        slip_days: int,
    ) -> Standing:
        extension, asked = granted.extension or "", self.parts_of(exercises)
        blank = StudentResult(
            id=member.id,
            name=member.name,
            parts=list(asked.values()),
            excused=bool(granted.excused),
            flags=[*self._doubts(member), *(_LOST.format(id) for id in self.lost(exercises))],
        )
        candidates = count(
            blank, attempts, marks, self.rules, extension, slip_days=slip_days, rulings=state.rulings
        )
        counted = candidates[0]
        return Standing(
            member=member,
            result=counted.result,
            attempt=counted.attempt,
            attempts=attempts,
            marks=counted.marks,
            to_review=list(
                dict.fromkeys(part for one in candidates if one.could_count for part in one.doubted)
            ),
            candidates=candidates,
            all_marks=marks,
            extension=extension,
            due=self.rules.due_with(extension),
            exercises=exercises,
            asked=asked,
            state=state,
            slip_days_left=slip_days,
        )

    def _accommodation(
        self, member: Member, ids: Sequence[str], stored: dict[str, Accommodation]
    ) -> Accommodation:
        """What the gradebook says, and otherwise what course.yaml does."""
        known = [stored[id] for id in ids if id in stored]
        known += [
            Accommodation(self.rules.extensions.get(written), written in self.rules.excused or None)
            for written in self._in_policy(member, ids)
        ]
        return Accommodation(
            next((one.extension for one in known if one.extension is not None), None),
            next((one.excused for one in known if one.excused is not None), None),
        )

    def _in_policy(self, member: Member, ids: Sequence[str]) -> list[str]:
        """How course.yaml's `extensions` and `excused` write this student: any id in any capitals, or the name."""
        if not self._policy_ids:
            return []
        found = [id for id in ids if id in self.rules.extensions or id in self.rules.excused]
        if member.is_group:
            theirs = [one for p in member.people for one in self._policy_ids.get(p.id.casefold(), [])]
            extended = [one for one in theirs if one not in self.rules.excused]  # a member's is the group's
            return found + self._policy_ids.get(member.name.casefold(), []) + extended
        if member.people:  # an id of a platform's may be somebody else's in the roster
            return found + self._policy_ids.get(member.people[0].id.casefold(), [])
        return found + [
            one for id in (member.id, member.name) for one in self._policy_ids.get(id.casefold(), [])
        ]

    def _doubts(self, member: Member) -> list[str]:
        if member.is_doubled:
            return [
                "One student has work under two ids, so neither is exported. Use `grader withdraw` on one."
            ]
        return ["Not on the roster."] if self.is_off_roster(member) else []


def side_by_side(assignments: Iterable[tuple[Course, Assignment]]) -> list[AssignmentGrades]:
    made: list[AssignmentGrades] = []
    for course, assignment in assignments:
        made.append(AssignmentGrades(course, assignment, beside=made[0] if made else None))
    return made


def _has_another_number(member: Member) -> bool:
    is_own = member.origin.platform == "moodle" and not member.is_group
    return is_own and any(person.moodle not in ("", member.id) for person in member.people)


def _without_moodle_numbers(member: Member) -> Member:
    return replace(member, people=[replace(person, moodle="") for person in member.people])


def roster_file(root: Path, place: str | None) -> Path:
    """Where the roster is, or would be put. `place` is the policy's `roster`."""
    paths = [root / name for name in ([place] if place else ROSTERS)]
    return next((path for path in paths if path.is_file()), paths[-1])


def load_roster(root: Path, place: str | None) -> Roster:
    path = roster_file(root, place)
    if place and not path.is_file():
        raise Refusal(f"course.yaml names the roster {place}, but {path} is not there. Put it there.")
    return _read_roster(str(path), path.read_bytes()) if path.is_file() else Roster()


_read_roster = lru_cache(maxsize=4)(read_roster)  # most often all assignments have the same


@contextlib.contextmanager
def open_grades(
    course: Path, assignment: str | None, gradebook: str | None, *, create: bool = False
) -> Iterator[AssignmentGrades]:
    """For a command other than `grade`. One that writes must pass `create`: without, no gradebook is started."""
    loaded, found = load_without_key(course, assignment)
    grades = AssignmentGrades(loaded, found)
    with open_gradebook(loaded.root, gradebook, create=create):
        yield grades


def open_gradebook(root: Path, url: str | None, *, create: bool) -> contextlib.AbstractContextManager[None]:
    url = database.locate(root, url, create=create)
    file = database.file_of(url)
    return database.opened(root, url, read_only=bool(file and not file.exists()))
