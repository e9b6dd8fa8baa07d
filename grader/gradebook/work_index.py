"""Finds a student's work without reading the class's.

Work stays under the id that it came with, and only the roster tells whose it is. So the class is read once, and after
that only what has arrived or changed. The index may name too many ids, and never too few: its caller reads the work
under them, and decides.
"""

import threading
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import connection

from grader.gradebook import history
from grader.gradebook.attempts import newest_attempt, origins_of, students_since
from grader.gradebook.batches import in_batches
from grader.gradebook.records import Origin

if TYPE_CHECKING:
    from grader.gradebook.grades import AssignmentGrades


class WorkIndex:
    def __init__(self, grades: "AssignmentGrades") -> None:
        self._assignment, self._grades = grades.id, grades
        self._lock = threading.Lock()
        self._other_ids: defaultdict[str, set[str]] = defaultdict(set)  # by student
        self._renumbered: set[str] = set()
        self._has_download = False
        self._read_until: tuple[int, int] | None = None  # the newest attempt and the newest change

    def ids_of(self, students: Iterable[str]) -> set[str]:
        with self._lock:
            self._catch_up()
            return {id for student in students for id in (student, *self._other_ids.get(student, ()))}

    def renumbered_ids(self) -> list[str]:
        """Of work that may have another Moodle number than the roster gives its student."""
        with self._lock:
            self._catch_up()
            return list(self._renumbered)

    def has_download(self) -> bool:
        """Whether any work came in a folder or a zip, and not from its student."""
        with self._lock:
            self._catch_up()
            return self._has_download

    def _catch_up(self) -> None:
        newest = newest_attempt(), history.newest_change()
        if newest == self._read_until:
            return
        for id, origin in self._unread():
            self._has_download |= bool(origin.source)
            if self._grades.is_renumbered(id, origin):
                self._renumbered.add(id)
            for student in self._grades.students_of(id, origin):
                if student != id:
                    self._other_ids[student].add(id)
        if not connection.in_atomic_block:  # after a rollback, other rows get the same numbers
            self._read_until = newest

    def _unread(self) -> list[tuple[str, Origin]]:
        """Whatever gives stored work another id or origin is in the history."""
        if self._read_until is None:
            return origins_of(self._assignment)
        attempt, change = self._read_until
        ids = students_since(self._assignment, attempt) | history.students_since(self._assignment, change)
        if history.EVERYBODY in ids:
            return origins_of(self._assignment)
        return [found for batch in in_batches(ids) for found in origins_of(self._assignment, batch)]
