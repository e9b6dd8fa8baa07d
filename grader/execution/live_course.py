"""A course that is edited while it is served: the last valid edition of it, and the workers that grade by it."""

import contextlib
import copy
import logging
import os
import threading
import time
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from msgspec.structs import replace

from grader.common.errors import Refusal
from grader.common.files import authored_files
from grader.course.host.modules import PACKAGE
from grader.course.key import AssignmentKey
from grader.course.load import load_course
from grader.course.model import Course
from grader.course.practice import as_practice
from grader.execution.workers import ServingWorkers
from grader.gradebook.grades import ROSTERS, AssignmentGrades, side_by_side
from grader.gradebook.sections import SectionGrades
from grader.lms.roster import Roster

StartWorkers = Callable[[Course, dict[str, AssignmentKey]], ServingWorkers]

LOOK_SECONDS = 1
_log = logging.getLogger(__name__)


class Edition:
    """The course as its files were at one moment."""

    def __init__(
        self, root: Path, start_workers: StartWorkers, last: "Edition | None", is_practice: bool
    ) -> None:
        self.number: int = last.number + 1 if last else 1
        self.course, self.keys = load_course(root)
        if is_practice:
            self.course = replace(self.course, settings=as_practice(self.course.settings))
        grades = side_by_side((self.course, one) for one in self.course.settings.assignments)
        self.assignments: dict[str, AssignmentGrades] = {one.id: one for one in grades}
        rosters = (
            one.roster for one in self.assignments.values() if one.rules.roster == self.course.settings.roster
        )
        self.roster = next(rosters, Roster())  # the course's, which an assignment may replace by its own
        self.versions = {id: grades.version.shared for id, grades in self.assignments.items()}
        # A new date or roster changes no result, and must not interrupt the grading.
        self.workers: ServingWorkers = (
            last.workers if last and last.versions == self.versions else start_workers(self.course, self.keys)
        )

    def for_sections(self, sections: Collection[str]) -> "Edition":
        """As a grader sees it who is limited to these."""
        limited = copy.copy(self)
        limited.assignments = {id: SectionGrades(grades, sections) for id, grades in self.assignments.items()}
        return limited


class LiveCourse:
    def __init__(self, root: Path, start_workers: StartWorkers, *, is_practice: bool = False) -> None:
        """With `is_practice`, every assignment is."""
        self._is_practice = is_practice
        self.root, self._start_workers = root.resolve(), start_workers
        self._reloading = threading.Lock()
        self.edition = Edition(self.root, start_workers, None, is_practice)
        self._loaded = self._files()
        self.problem = ""  # why the files on disk are not the edition in use

    def newest(self) -> Edition:
        """Without waiting for the next look at the files."""
        with self._reloading:
            self._reload_if_changed()
        return self.edition

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        """Loads the course again whenever its files have changed."""
        seen = self._loaded
        while not until():
            time.sleep(LOOK_SECONDS)
            before, seen = seen, self._files()
            if seen == before != self._loaded:  # not in the middle of a save or a `git pull`
                self.newest()

    def close(self) -> None:
        self.edition.workers.close()

    def _reload_if_changed(self) -> None:
        if (files := self._files()) == self._loaded:
            return
        self._loaded, last = files, self.edition
        try:
            self.edition, self.problem = Edition(self.root, self._start_workers, last, self._is_practice), ""
        except Exception as error:
            self.problem = str(error) if isinstance(error, Refusal) else repr(error)
            _log.warning(
                "The course %s has changed, but its last valid state stays in use. %s",
                self.root.name,
                self.problem,
            )
            return
        _log.info("The course %s has changed, and was loaded again.", self.root.name)
        if self.edition.workers is not last.workers:
            last.workers.close()

    def _files(self) -> dict[str, tuple[int, ...]]:
        rosters = {grades.rules.roster for grades in self.edition.assignments.values() if grades.rules.roster}
        return file_states(self.root, rosters)


def file_states(root: Path, rosters: Iterable[str] = ()) -> dict[str, tuple[int, ...]]:
    """It changes when a file of the course does, also by a copy that keeps the time of writing."""
    paths = [os.path.join(root, name) for name in ("course.yaml", *ROSTERS, *rosters)]
    paths += [str(path) for top in ("exercises", PACKAGE) for path in authored_files(root / top)]
    files: dict[str, tuple[int, ...]] = {}
    for path in paths:
        with contextlib.suppress(OSError):
            status = os.stat(path)
            files[path] = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
    return files
