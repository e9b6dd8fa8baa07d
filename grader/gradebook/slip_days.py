"""How many slip days a student has left for an assignment. Those that are due earlier take theirs first."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from grader.course.model import Assignment, CourseSettings
from grader.course.policy import rules_of
from grader.gradebook.attempts import attempts_of, handed_in_after
from grader.gradebook.batches import in_batches

if TYPE_CHECKING:
    from grader.gradebook.grades import AssignmentGrades, Member


def due_before(settings: CourseSettings, id: str) -> list[Assignment]:
    """Those that can take slip days, in the order in which they do. Of two with one deadline, the first listed."""
    rules = {one.id: rules_of(settings, one) for one in settings.assignments}
    deadlines = {id: one.due for id, one in rules.items() if one.due and one.takes_slip_days}
    in_order = sorted(
        (one for one in settings.assignments if one.id in deadlines), key=lambda one: deadlines[one.id]
    )
    return in_order[: [one.id for one in in_order].index(id)] if id in deadlines else []


class SlipDays:
    """Remembers what it has read, so make a new one for each request or command."""

    def __init__(self) -> None:
        self._spent: defaultdict[str, dict[str, int]] = defaultdict(dict)  # by assignment and student

    def left(self, grades: "AssignmentGrades", members: Sequence["Member"]) -> dict[str, int]:
        """By member. A group has as many as the one of its students who has the fewest, and each of them pays."""
        most = grades.course.settings.slip_days
        spent = {student: 0 for member in members for student in member.students}
        for earlier in grades.due_earlier:
            with_days = [student for student in spent if spent[student] < most]
            self._read(earlier, with_days)
            for student in with_days:
                spent[student] += self._spent[earlier.id][student]
        return {one.id: max(0, most - max(spent[student] for student in one.students)) for one in members}

    def _read(self, grades: "AssignmentGrades", students: list[str]) -> None:
        known = self._spent[grades.id]
        students = [student for student in students if student not in known]
        if not students:
            return
        assert grades.rules.due
        spent = Counter[str]()
        for batch in in_batches(grades.index.ids_of(students)):
            if late := handed_in_after(grades.id, grades.rules.due, batch):
                attempts = attempts_of(grades.id, late, results=True)
                members = [grades.member(id, own) for id, own in attempts.items()]
                for standing in grades.standings(members, attempts, slip_days=self):
                    spent.update(dict.fromkeys(standing.member.students, standing.result.slip_days))
        known |= {student: spent[student] for student in students}
