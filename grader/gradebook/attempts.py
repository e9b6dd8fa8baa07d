"""Attempts and their automatic results."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.common.errors import Refusal
from grader.gradebook import history, rows, tables
from grader.gradebook.database import writing
from grader.gradebook.records import Attempt, Origin
from grader.gradebook.work import pack, store_work
from grader.results import Record, StudentResult
from grader.submission.model import Submission

if TYPE_CHECKING:
    from django.db.models import QuerySet

_origins = msgspec.json.Decoder(Origin)
_results = msgspec.json.Decoder(StudentResult)


class NoAttemptsLeft(Refusal):
    pass


class HandIn(Struct, frozen=True):
    submission: Submission
    submitted_at: datetime | None = None
    origin: Origin = Origin()
    is_dated: bool = False  # the names in `origin.files` hold its time, and so tell it from other attempts


def attempts_of(
    assignment: str, students: Collection[str] | None = None, *, results: bool = False
) -> dict[str, list[Attempt]]:
    """By student, the oldest first, withdrawn ones included. `students` is at most a batch."""
    stored = _stored(assignment, students).order_by("copy__student", "number")
    fields = [
        "id",
        "copy__student",
        "copy__variant_id",
        "number",
        "work_id",
        "size",
        "origin",
        "submitted_at",
    ]
    fields += ["withdrawn", "result__graded_with"]
    if results:
        fields.append("result__content")
    found = defaultdict(list)
    for row in stored.values_list(*fields):
        id, student, variant_id, number, work, size, origin, submitted_at, withdrawn, graded_with = row[:10]
        found[student].append(
            Attempt(
                id=id,
                student=student,
                number=number,
                work=work,
                size=size,
                origin=_origins.decode(origin),
                submitted_at=submitted_at,
                withdrawn=withdrawn,
                variant_id=variant_id,
                graded_with=graded_with,
                result=_results.decode(row[10]) if results and row[10] else None,
            )
        )
    return dict(found)


def ungraded(assignment: str) -> list[Attempt]:
    """The attempts that have no result yet, in the order of their arrival."""
    waiting = _stored(assignment).filter(result=None, withdrawn=False)
    if not waiting.exists():
        return []
    attempts = [attempt for own in attempts_of(assignment).values() for attempt in own]
    return sorted((a for a in attempts if a.graded_with is None and not a.withdrawn), key=lambda a: a.id)


def awaiting_hints(assignment: str) -> list[Attempt]:
    """The attempts whose result was stored without the search for hints. They come without their results."""
    marked = _stored(assignment).filter(result__content__contains='"awaits_hints":true', withdrawn=False)
    if not (ids := set(marked.values_list("id", flat=True))):
        return []
    return [attempt for own in attempts_of(assignment).values() for attempt in own if attempt.id in ids]


def origins_of(assignment: str, students: Collection[str] | None = None) -> list[tuple[str, Origin]]:
    """Each student with each origin that an attempt of theirs has, withdrawn or not."""
    found = _stored(assignment, students).values_list("copy__student", "origin").distinct()
    return [(student, _origins.decode(origin)) for student, origin in found]


def newest_attempt() -> int:
    """Its id, which grows with each attempt in any course."""
    return tables.Attempt.objects.order_by("-id").values_list("id", flat=True).first() or 0


def students_since(assignment: str, attempt: int) -> set[str]:
    """Those with an attempt that was stored after the one with this id."""
    # Asked for the assignment too, SQLite would go through all of its attempts.
    newer = tables.Attempt.objects.filter(id__gt=attempt)
    found = newer.values_list("copy__assignment__course_id", "copy__assignment__name", "copy__student")
    return {student for *where, student in found if where == [rows.course_id(), assignment]}


def handed_in_after(assignment: str, moment: datetime, students: Collection[str]) -> list[str]:
    """Those of the students who did."""
    later = _stored(assignment, students).filter(submitted_at__gt=moment, withdrawn=False)
    return list(later.values_list("copy__student", flat=True).distinct())


def assignments_with_work() -> set[str]:
    """With work that counts."""
    from django.db.models import Exists, OuterRef

    counting = tables.Attempt.objects.filter(copy__assignment=OuterRef("pk"), withdrawn=False)
    return set(rows.assignments().filter(Exists(counting)).values_list("name", flat=True))


def students_with_work() -> dict[str, int]:
    """By assignment, how many have work that counts."""
    from django.db.models import Count

    counting = tables.Attempt.objects.filter(copy__assignment__course_id=rows.course_id(), withdrawn=False)
    return dict(counting.values_list("copy__assignment__name").annotate(Count("copy", distinct=True)))


def grading_progress(assignment: str) -> list[tuple[str | None, int]]:
    """How many attempts there are of each grading version. It changes whenever work arrives or is graded."""
    from django.db.models import Count

    versions = _stored(assignment).values_list("result__graded_with")
    return list(versions.annotate(Count("id")).order_by("result__graded_with"))


def as_attempt(hand_in: HandIn, earlier: Sequence[Attempt]) -> Attempt:
    """A new attempt or, where the same bytes are the latest already, that one with what is now said of it."""
    submission = hand_in.submission
    digest, _ = pack(submission)
    for known in earlier if hand_in.is_dated else []:
        if known.work == digest and is_same_download(known, hand_in.origin):
            return replace(known, submitted_at=hand_in.submitted_at or known.submitted_at)
    counting = [attempt for attempt in earlier if not attempt.withdrawn]
    for latest in [*counting[-1:], *earlier[-1:]]:
        if latest.work == digest:
            if (
                hand_in.is_dated or not hand_in.origin.source
            ):  # sent twice by its student: the first time stands
                if latest.withdrawn:
                    break
                return latest
            origin = hand_in.origin if hand_in.origin.platform else latest.origin
            return replace(
                latest,
                origin=replace(origin, source=latest.origin.source),
                submitted_at=hand_in.submitted_at or latest.submitted_at,
            )
    return Attempt(
        id=0,
        student=submission.id,
        number=len(earlier) + 1,
        work=digest,
        size=submission.size,
        origin=hand_in.origin,
        submitted_at=hand_in.submitted_at,
        variant_id=earlier[-1].variant_id if earlier else "",
    )


def is_same_download(attempt: Attempt, origin: Origin) -> bool:
    """Whether the attempt came under these files' names."""
    return not set(attempt.origin.files).isdisjoint(origin.files)


def store_attempt(assignment: str, hand_in: HandIn, *, most: int | None = None) -> Attempt:
    """On disk when this returns. Raises `NoAttemptsLeft` rather than store more than `most` that count."""
    student = hand_in.submission.id
    with writing():
        ((attempt, earlier),) = store_attempts(assignment, [hand_in], by=student)
        if most and attempt.number > len(earlier) and sum(not old.withdrawn for old in earlier) >= most:
            raise NoAttemptsLeft(f"{student} has used all {most} attempts.")
    return attempt


def store_attempts(assignment: str, hand_ins: list[HandIn], by: str) -> list[tuple[Attempt, list[Attempt]]]:
    """A batch of different students, all or none. Gives each one's attempt, and those that they had before."""
    with writing():
        stored = attempts_of(assignment, [hand_in.submission.id for hand_in in hand_ins])
        earlier = [stored.get(hand_in.submission.id, []) for hand_in in hand_ins]
        attempts = list(map(as_attempt, hand_ins, earlier))
        store_work(dict(pack(h.submission) for h, a in zip(hand_ins, attempts, strict=True) if not a.id))
        ids = iter(_insert(assignment, [attempt for attempt in attempts if not attempt.id]))
        _amend(assignment, [a for a, old in zip(attempts, earlier, strict=True) if a.id and a not in old], by)
    return [(a if a.id else replace(a, id=next(ids)), old) for a, old in zip(attempts, earlier, strict=True)]


def store_results(results: Iterable[tuple[Attempt, StudentResult, str]]) -> None:
    """Each with its grading version. A result in `fault` gets none, so it is never reused."""
    stored = [
        tables.Result(
            attempt_id=attempt.id,
            content=_json(result),
            graded_with="" if result.score is None else graded_with,
        )
        for attempt, result, graded_with in results
    ]
    with writing():
        tables.Result.objects.bulk_create(
            stored, update_conflicts=True, unique_fields=["attempt"], update_fields=["content", "graded_with"]
        )


def withdraw(assignment: str, attempts: Iterable[Attempt], by: str, *, undo: bool = False) -> None:
    """Take attempts out of the count, or put them back. Their bytes and results stay."""
    verb = "restored" if undo else "withdrawn"
    with writing():
        for attempt in attempts:
            tables.Attempt.objects.filter(id=attempt.id).update(withdrawn=not undo)
            history.record(assignment, by, [(attempt.student, f"attempt {attempt.number} {verb}")])


def _stored(assignment: str, students: Collection[str] | None = None) -> "QuerySet[tables.Attempt]":
    stored = tables.Attempt.objects.filter(**rows.of_assignment(assignment, "copy__"))
    return stored if students is None else stored.filter(copy__student__in=students)


def _insert(assignment: str, attempts: list[Attempt]) -> list[int]:
    now = datetime.now(UTC)
    copies = rows.copy_ids(assignment, [attempt.student for attempt in attempts])
    stored = tables.Attempt.objects.bulk_create(
        tables.Attempt(
            copy_id=copies[attempt.student],
            number=attempt.number,
            work_id=attempt.work,
            size=attempt.size,
            origin=_json(attempt.origin),
            submitted_at=attempt.submitted_at,
            stored_at=now,
        )
        for attempt in attempts
    )
    return [row.pk for row in stored]


def _amend(assignment: str, attempts: list[Attempt], by: str) -> None:
    amended = [tables.Attempt(id=a.id, origin=_json(a.origin), submitted_at=a.submitted_at) for a in attempts]
    tables.Attempt.objects.bulk_update(amended, ["origin", "submitted_at"])
    changes = [
        (
            attempt.student,
            f"attempt {attempt.number} seen again: handed in at {attempt.submitted_at or 'an unknown time'}"
            + (", late" if attempt.origin.late else ""),
        )
        for attempt in attempts
    ]
    history.record(assignment, by, changes)


def _json(record: Record) -> str:
    try:
        return msgspec.json.encode(record).decode()
    except UnicodeEncodeError:  # a student can type a lone surrogate
        return history.storable(
            json.dumps(msgspec.to_builtins(record), ensure_ascii=False, separators=(",", ":"))
        )
