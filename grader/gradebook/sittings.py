"""The clock of a timed quiz. Only its start is stored, so the end follows any extra time, and survives a restart."""

from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime, timedelta

from msgspec import Struct

from grader.common.errors import Refusal
from grader.course.times import read_extra_time
from grader.gradebook import history, rows, tables
from grader.gradebook.attempts import attempts_of
from grader.gradebook.batches import in_batches
from grader.gradebook.database import writing
from grader.gradebook.grades import AssignmentGrades, Member, Standing

MOST_EXTRA = timedelta(days=7)


class Sitting(Struct, frozen=True, kw_only=True):
    """One student at one timed quiz."""

    length: timedelta  # with all extra time
    extra_time: str  # their own, as it was written
    last_start: datetime | None  # when the quiz closes for them
    last_end: datetime | None  # the same, moved by their extra time
    started_at: datetime | None = None
    finished_at: datetime | None = None  # if they ended it themselves

    @property
    def ends(self) -> datetime | None:
        """None until it has started."""
        if not self.started_at:
            return None
        return min(filter(None, [self.started_at + self.length, self.last_end, self.finished_at]))

    def is_running(self, now: datetime) -> bool:
        return self.ends is not None and now <= self.ends

    def seconds_left(self) -> float:
        """Now, and not when a request came in: it goes to the clock in the student's page."""
        return max(0, round((self.ends - datetime.now(UTC)).total_seconds(), 1)) if self.ends else 0

    def length_from(self, now: datetime) -> timedelta:
        """For one who would start now."""
        return min(self.length, self.last_end - now) if self.last_end else self.length


def sittings_of(grades: AssignmentGrades, standings: Sequence[Standing]) -> list[Sitting]:
    rules = grades.rules
    assert rules.time_limit
    limit = rules.time_limit
    copies = tables.AssignmentCopy.objects.filter(**rows.of_assignment(grades.id))
    stored = {
        copy.student: copy
        for batch in in_batches({id for standing in standings for id in standing.member.ids})
        for copy in copies.filter(student__in=batch)
    }

    def sitting(standing: Standing) -> Sitting:
        own = [stored[id] for id in standing.member.ids if id in stored]
        granted = (copy.extra_time for copy in own if copy.extra_time is not None)
        extra_time = next(granted, _in_policy(grades, standing.member))
        extra = read_extra_time(extra_time, limit) + read_extra_time(standing.state.extra_time, limit)
        closes = rules.closes_with(standing.extension)
        started = next((copy for copy in own if copy.started_at), None)
        return Sitting(
            length=limit + extra,
            extra_time=extra_time,
            last_start=closes,
            last_end=closes and closes + extra,
            started_at=started.started_at if started else None,
            finished_at=started.finished_at if started else None,
        )

    return list(map(sitting, standings))


def extra_time_for_all(assignment: str) -> str:
    return rows.assignments().filter(name=assignment).values_list("extra_time", flat=True).first() or ""


def start(assignment: str, student: str, now: datetime) -> None:
    """A second press changes nothing."""
    with writing():
        if rows.copy_of(assignment, student).filter(started_at=None).update(started_at=now):
            history.record(assignment, student, [(student, "quiz started")])


def finish(assignment: str, student: str, now: datetime) -> None:
    with writing():
        if rows.copy_of(assignment, student).filter(finished_at=None).update(finished_at=now):
            history.record(assignment, student, [(student, "quiz finished")])


def reopen(assignment: str, student: str, by: str) -> None:
    """For one who finished by mistake. Their clock has run on meanwhile."""
    with writing():
        if rows.copy_of(assignment, student).exclude(finished_at=None).update(finished_at=None):
            history.record(assignment, by, [(student, "quiz reopened")])


def give_extra_time(grades: AssignmentGrades, student: str | None, extra_time: str, by: str) -> None:
    """To everybody, without a `student`. It replaces what was given in the same way before; `0` takes that back."""
    if not grades.rules.time_limit:
        raise Refusal(f"{grades.id} has no `time_limit`. To move a deadline, use `grader extend`.")
    try:
        extra = read_extra_time(extra_time, grades.rules.time_limit)
    except ValueError as error:
        raise Refusal(str(error)) from None
    if extra > MOST_EXTRA:
        raise Refusal(f"{extra_time} is more than {MOST_EXTRA.days} days of extra time. Give less.")
    extra_time = extra_time.strip() if extra else ""
    with writing():
        if student is None:
            own = rows.assignments().filter(pk=rows.assignment_row(grades.id).pk)
            is_new = own.exclude(extra_time=extra_time).update(extra_time=extra_time)
        else:
            is_new = (
                rows.copy_of(grades.id, student).exclude(extra_time=extra_time).update(extra_time=extra_time)
            )
        if is_new:
            whose = " for everybody" if student is None else ""
            history.record(
                grades.id, by, [(student or history.EVERYBODY, f"extra time{whose}: {extra_time or 'none'}")]
            )


def may_have_run_out(grades: AssignmentGrades, now: datetime) -> list[int]:
    """The `pk` of those whose draft is not handed in, and whose time is over unless they have more of their own."""
    from django.db.models import Q

    rules = grades.rules
    assert rules.time_limit
    extra = read_extra_time(extra_time_for_all(grades.id), rules.time_limit)
    drafts = tables.Draft.objects.filter(**rows.of_assignment(grades.id), is_handed_in=False)
    copies = tables.AssignmentCopy.objects.filter(
        **rows.of_assignment(grades.id), started_at__isnull=False, person__in=drafts.values("person")
    )
    if not (rules.closes and rules.closes + extra < now):
        copies = copies.filter(
            Q(started_at__lt=now - rules.time_limit - extra) | Q(finished_at__isnull=False)
        )
    return list(copies.values_list("person", flat=True))


def unfinished(grades: AssignmentGrades, among: Collection[str] | None = None) -> list[str]:
    """The students whose clock is running, or whose draft the server has yet to hand in."""
    if not grades.rules.time_limit:
        return []
    started = tables.AssignmentCopy.objects.filter(**rows.of_assignment(grades.id), started_at__isnull=False)
    if among is not None:
        started = started.filter(student__in=among)
    drafts = tables.Draft.objects.filter(**rows.of_assignment(grades.id), is_handed_in=False)
    waiting = set(started.filter(person__in=drafts.values("person")).values_list("student", flat=True))
    ids, now = sorted(started.values_list("student", flat=True)), datetime.now(UTC)
    standings = list(grades.standings(map(grades.member, ids), attempts_of(grades.id, among)))
    return [
        standing.member.id
        for standing, sitting in zip(standings, sittings_of(grades, standings), strict=True)
        if standing.member.id in waiting
        or (sitting.is_running(now) and not has_used_all_attempts(grades, standing))
    ]


def has_used_all_attempts(grades: AssignmentGrades, standing: Standing) -> bool:
    used = sum(
        not (one.withdrawn or one.origin.is_lock or one.origin.is_automatic) for one in standing.attempts
    )
    return bool(grades.rules.attempts and used >= grades.rules.attempts)


def strangers_with_extra_time(grades: AssignmentGrades, members: Iterable[Member]) -> list[str]:
    """Those in course.yaml's `extra_time` who are none of these members."""
    known = {name for member in members for name in _names(member)}
    return [id for id in grades.rules.extra_time if id.casefold() not in known]


def _names(member: Member) -> set[str]:
    """course.yaml may write a student by any of their ids, in any capitals, or by their name."""
    return {name.casefold() for name in (*member.ids, member.name)}


def _in_policy(grades: AssignmentGrades, member: Member) -> str:
    names = _names(member)
    return next(
        (extra for id, extra in reversed(grades.rules.extra_time.items()) if id.casefold() in names), ""
    )
