"""What every kind of part shares when it gives its result."""

import hashlib
from typing import Any

from grader.course.key import PartKey
from grader.course.model import Mistake
from grader.judge.causes import Cause
from grader.messages import Message, say
from grader.results import PartResult, StaffDetail, Status

FOLLOWED = say("This is right, given your earlier answer. Your mistake there costs you nothing more here.")


def result(key: PartKey, status: Status, share: float | None, **details: Any) -> PartResult:
    points = key.part.points
    score = None if share is None else round(share * points, 6)
    return PartResult(
        exercise=key.exercise, part=key.part.name, status=status, score=score, max=points, **details
    )


def without_value(key: PartKey, cause: Cause) -> PartResult:
    return result(key, cause.status, 0, notes=cause.notes, place=cause.place, mistake=cause.mistake)


def fault(key: PartKey, why: str) -> PartResult:
    note = say("This part could not be graded. That is not your fault, and your instructor has been told.")
    return result(key, "fault", None, notes=[note], staff=StaffDetail(fault=why))


def conflict(key: PartKey, places: list[str]) -> PartResult:
    note = say(
        "`{name}` has different answers in {places}. Keep one of them.",
        name=key.part.name,
        places=", ".join(places),
    )
    return result(key, "unreadable", 0, notes=[note])


def sentence_of(mistake: Mistake) -> Message:
    return Message(authored=mistake.say)


def fingerprint(texts: list[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode("utf-8", "replace")).hexdigest()[:16]
