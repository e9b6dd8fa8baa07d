"""When work was handed in, from a sheet: Moodle's grading worksheet, or one with `id` and `submitted`."""

import re
from datetime import datetime, tzinfo

from grader.course.times import read_moment
from grader.errors import Refusal
from grader.lms.roster import read_roster
from grader.lms.sheets import fold

# By their first three letters, in English, Spanish and Portuguese.
_MONTHS = [
    "jan ene",
    "feb fev",
    "mar",
    "apr abr",
    "may mai",
    "jun",
    "jul",
    "aug ago",
    "sep set",
    "oct out",
    "nov",
    "dec dic dez",
]
_MONTH_NUMBERS = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
_IN_WORDS = re.compile(
    r"(?:[^\d,]+, )?(?:(?P<day>\d\d?) (?:de )?(?P<month>[^\W\d]+)\.?(?: de)?|(?P<month_first>[^\W\d]+) (?P<day_last>\d\d?),)"
    r" (?P<year>\d{4}),? (?P<hour>\d\d?):(?P<minute>\d\d)(?: ?(?P<half>[AP])M)?",
    re.IGNORECASE,
)


class SubmissionTimes:
    def __init__(self, name: str, data: bytes, zone: tzinfo | None) -> None:
        self._people = read_roster(name, data)
        self._times: dict[str, datetime] = {}
        for person in self._people.people:
            try:
                if person.submitted.strip("-"):
                    self._times[person.id] = _read_time(person.submitted, zone)
            except ValueError as error:
                raise Refusal(f"{name}, the time of {person.id}: {error}") from None
        if not self._times:
            raise Refusal(f"{name} has no times. Put them in a column `submitted`, as 2026-01-15 23:58.")

    def of(self, id: str, platform: str, name: str) -> datetime | None:
        people = self._people.owners(id, platform, name, same_numbers=True)
        times = [self._times.get(person.id) for person in people]
        return max(filter(None, times), default=None)


def _read_time(text: str, zone: tzinfo | None) -> datetime:
    found = _IN_WORDS.fullmatch(" ".join(text.split()))
    if found and (month := _MONTH_NUMBERS.get(fold(found["month"] or found["month_first"])[:3])):
        hour = int(found["hour"]) % 12 + 12 * (found["half"] in "Pp") if found["half"] else int(found["hour"])
        text = (
            f"{found['year']}-{month:02}-{found['day'] or found['day_last']:0>2} {hour:02}:{found['minute']}"
        )
    moment = read_moment(text, zone)
    if ":" not in text:
        raise ValueError(f"`{text}` has no time of day. Write it as 2026-01-15 23:58.")
    return moment
