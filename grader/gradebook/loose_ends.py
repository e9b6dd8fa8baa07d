"""What graders should know before scores leave the gradebook, as sentences."""

from collections import defaultdict

from grader.course.model import CourseSettings
from grader.course.times import show_moment
from grader.gradebook import people
from grader.gradebook.accommodations import accommodations_of
from grader.gradebook.attempts import assignments_with_work
from grader.gradebook.grades import AssignmentGrades, Member, Standing
from grader.gradebook.rubric import pending_revisions
from grader.gradebook.sittings import unfinished

OUTDATED = "Graded before the course or the grader changed; preview a regrade (`grader grade --dry-run`)"
OLD_RUBRIC = "Marked before the rubric's points changed; preview a regrade (`grader grade --dry-run`)"
SITTING = "Sitting the quiz, or its draft waits for the server to run and hand it in"


class BeforeRelease:
    """Collects the students whose results are not final."""

    def __init__(self, grades: AssignmentGrades) -> None:
        self._grades = grades
        self.students: defaultdict[str, list[str]] = defaultdict(list)  # by what is the matter
        if behind := marked_by_an_old_rubric(grades):
            self.students[OLD_RUBRIC] = behind
        if sitting := unfinished(grades):
            self.students[SITTING] = sitting
        for standing in extended_without_a_row(grades):
            self.add(standing)

    def add(self, standing: Standing) -> None:
        id, result = standing.member.id, standing.result
        if result.excused:
            return
        if waiting := [part.part for part in result.parts if part.status == "manual"]:
            self.students["Unmarked answers wait for a mark, so totals are provisional"].append(
                f"{id} ({', '.join(waiting)})"
            )
        if doubted := [part for part in standing.to_review if part not in waiting]:
            self.students["Marks need another look"].append(f"{id} ({', '.join(doubted)})")
        if result.score is None:
            self.students["Not graded yet, or in fault"].append(id)
        if is_outdated(self._grades, standing):
            self.students[OUTDATED].append(id)
        if self._grades.has_more_time(standing):
            self.students["An extension is still running, so results show when it ends"].append(
                with_deadline(self._grades, standing)
            )


def before_release(grades: AssignmentGrades) -> list[str]:
    found = BeforeRelease(grades)
    for standing in grades.standings():
        found.add(standing)
    return [f"{matter}: {', '.join(ids)}." for matter, ids in found.students.items()] + strangers_in_policy(
        grades
    )


def is_outdated(grades: AssignmentGrades, standing: Standing) -> bool:
    """With `count: best`, a regrade may make another attempt the best, so each of them matters."""
    versions = [option.attempt.graded_with for option in standing.candidates if option.attempt]
    return any(version and not version.startswith(grades.version.shared) for version in versions)


def marked_by_an_old_rubric(grades: AssignmentGrades) -> list[str]:
    """The students whose marks have yet to follow the points that the course now gives their lines."""
    moved = {student for revision in pending_revisions(grades) for student in revision.moved}
    return sorted(member.id for member in grades.among(map(grades.member, moved)))


def extended_without_a_row(grades: AssignmentGrades) -> list[Standing]:
    """Without a roster, the class has no row for one who has more time and has handed in nothing yet."""
    if grades.roster.people or not (named := {*accommodations_of(grades.id), *grades.rules.extensions}):
        return []
    listed = {known.casefold() for member in grades.members() for known in (member.id, member.name)}
    standings = grades.standings(Member(id=id) for id in sorted(named) if id.casefold() not in listed)
    return [standing for standing in standings if grades.has_more_time(standing)]


def with_deadline(grades: AssignmentGrades, standing: Standing) -> str:
    until = grades.rules.extended_until(standing.extension)
    assert until
    return f"{standing.member.id} (until {show_moment(until, grades.rules.zone)})"


def strangers_in_policy(grades: AssignmentGrades) -> list[str]:
    if not (grades.rules.extensions or grades.rules.excused):
        return []
    strangers = grades.strangers_in_policy(grades.members())
    usernames = {people.folded(account.username) for account in people.accounts()} if strangers else set()
    if not (strangers := [id for id in strangers if people.folded(id) not in usernames]):
        return []
    where = "is on the roster or has handed in work" if grades.roster.people else "has handed in work"
    return [
        f"course.yaml has an extension or an excusal for {', '.join(strangers)}, but nobody with that id or name "
        f"{where}. If it is misspelt, it has no effect: correct it."
    ]


def lost_assignments(settings: CourseSettings) -> list[str]:
    """Those that have work, and are no longer in the course."""
    known = {assignment.id for assignment in settings.assignments}
    return [
        f"The gradebook holds work for the assignment {id}, which is not in course.yaml, so it counts for "
        f"nothing. If it was renamed, run `grader rename {id} NEW-ID`."
        for id in sorted(assignments_with_work() - known)
    ]
