"""A stored attempt, on its way to a worker."""

from msgspec import Struct
from msgspec.structs import replace

from grader.gradebook.attempts import attempts_of, awaiting_hints
from grader.gradebook.grades import AssignmentGrades
from grader.gradebook.records import Attempt
from grader.gradebook.work import stored_work
from grader.submission.model import Submission


class Task(Struct, frozen=True):
    """An attempt to grade."""

    attempt: Attempt
    aliases: tuple[str, ...]
    graded_with: str
    exercises: tuple[str, ...] | None  # None without pools
    course_version: str

    def as_graded(self, submission: Submission) -> Submission:
        """Under the id that chooses its variants, which a student keeps when their id is corrected."""
        return replace(
            submission,
            id=self.attempt.origin.variant_id or self.attempt.variant_id or submission.id,
            aliases=self.aliases,
            exercises=self.exercises,
            course_version=self.course_version,
        )


def task_for(grades: AssignmentGrades, attempt: Attempt) -> Task:
    member = grades.member(attempt.student, [attempt])
    aliases = member.aliases
    drawn = grades.exercises_of([member])[member.id] if grades.assignment.pools else None
    return Task(attempt, aliases, grades.version.of(aliases, drawn), drawn, grades.version.without_parts)


def hint_tasks(grades: AssignmentGrades) -> list[Task]:
    """For the results that lack only their hints."""
    tasks = (task_for(grades, attempt) for attempt in awaiting_hints(grades.id))
    return [task for task in tasks if task.graded_with == task.attempt.graded_with]


def with_earlier_results(assignment: str, attempt: Attempt, submission: Submission) -> Submission:
    """With the attempt's own last result and that of the attempt before it, from which parts may keep theirs."""
    if attempt.number == 1 and not attempt.graded_with:
        return submission
    stored = attempts_of(assignment, [attempt.student], results=True).get(attempt.student, [])
    usable = [
        one for one in stored if one.number <= attempt.number and one.result and one.result.fingerprints
    ]
    earlier = [
        (None if one.work == attempt.work else stored_work(one.student, one.work), one.result)
        for one in reversed(usable[-2:] if usable and usable[-1].number == attempt.number else usable[-1:])
        if one.result
    ]
    return replace(submission, earlier=earlier)
