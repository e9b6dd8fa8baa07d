"""Work comes under all sorts of ids, and is then moved about. Each student alone must stand as in the whole class.

`test_model.py` runs this, in a process of its own.
"""

import contextlib
import random
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock

from django.db import transaction

from grader.common.errors import Refusal
from grader.course.load import load_without_key
from grader.gradebook import accommodations, answer_groups, database, marking, renaming, rows
from grader.gradebook.attempts import HandIn, attempts_of, store_attempt, store_results, withdraw
from grader.gradebook.grades import side_by_side
from grader.gradebook.records import Origin
from grader.gradebook.slip_days import SlipDays
from grader.gradebook.totals import class_term, term_of
from grader.results import PartResult, StudentResult
from grader.submission.model import Submission
from tests.commands import write_files

DAYS = {"a": 1, "b": 8, "c": 15}  # of January
COURSE = {
    "course.yaml": "title: T\ntimezone: UTC\nslip_days: 3\nlate_penalty: {percent: 10}\nassignments:\n"
    + "".join(f"  - {{id: {id}, exercises: [e], due: 2020-01-{day:02} 12:00}}\n" for id, day in DAYS.items()),
    "exercises/e.yaml": "title: E\nparts: [{name: n, kind: number, answer: '1'}]",
    "roster.csv": """\
        id,name,email,group,github,moodle
        ada,Ada Byron,ada@x.org,,countess,503
        bob,Bob Kahn,bob@x.org,Owls,,
        cyd,Cyd Li,cyd@x.org,Owls,,504
        007,Dee Bond,,,,
        """,
}
LABELS = [  # an id, a platform and a name
    *(
        (id, "", "")
        for id in ("ada", "ADA", "bob", "cyd@x.org", "7", "007", "owls", "b-countess", "stranger")
    ),
    ("501", "canvas", "byronada"),
    ("501", "canvas", "kahnbob"),
    ("7", "canvas", "nobodyknown"),
    ("7", "moodle", "Cyd Li"),
    ("502", "moodle", "Owls"),
    ("504", "moodle", "Ada Byron"),  # the roster has another week's numbers
]


def hand_in(rng, assignment):
    id, platform, name = rng.choice(LABELS)
    moment = datetime(2020, 1, DAYS.get(assignment, 1), tzinfo=UTC) + timedelta(days=rng.randrange(3))
    submission = Submission(id=id, files={"work": rng.choice([b"one", b"two"])})  # the same bytes amend
    origin = Origin(source="download", platform=platform, name=name)
    attempt = store_attempt(assignment, HandIn(submission, moment, origin))
    part = PartResult(exercise="e", part="n", status="correct", score=1, max=1)
    store_results([(attempt, StudentResult(id=id, parts=[part]), "version")])


def something_happens(rng, term):
    assignment, id, event = rng.choice(list(DAYS)), rng.choice(LABELS)[0], rng.randrange(10)
    if event == 0:
        withdraw(assignment, attempts_of(assignment, [id]).get(id, [])[-1:], "gus", undo=rng.random() < 0.3)
    elif event == 1:
        renaming.rename_student(id, rng.choice(LABELS)[0], "gus")
    elif event == 2:
        accommodations.excuse(assignment, rng.choice(["bob", "cyd", "503"]), rng.random() < 0.7, "gus")
    elif event == 3:
        hand_in(rng, "old")
        term[assignment].index.ids_of([])
        renaming.rename_assignment("old", assignment, "gus")
    elif event == 4:
        with transaction.atomic():
            hand_in(rng, assignment)
            term[assignment].index.ids_of([])
            transaction.set_rollback(True)
        hand_in(rng, assignment)
    else:
        hand_in(rng, assignment)


def check(term):
    assignments = list(term.values())
    in_class = {person.id: grade for person, grade in class_term(assignments).students}
    for person in assignments[0].roster.people:
        assert term_of(assignments, person.id)[1] == in_class[person.id], person.id
    spent = Counter()
    for grades in assignments:  # they are in the order of their deadlines
        members, before = grades.members(), spent.copy()
        for id, attempts in attempts_of(grades.id).items():
            member = grades.member(id, attempts)
            (standing,) = grades.standings([member])
            left = max(0, 3 - max(before[student] for student in member.students))
            assert SlipDays().left(grades, [member]) == {id: left}
            spent.update(dict.fromkeys(member.students, standing.result.slip_days))
        for person in grades.roster.people:
            own = [one for one in grades.members_with(person) if one.people]
            assert own == [one for one in members if one.people and person.id in one.students], person.id


def check_marking(rng, grades):
    """The groups of answers follow each mark by reading only its student again."""

    def listed(groups):
        return [(one.key, [member.id for member in one.members], one.is_done) for one in groups]

    groups = answer_groups.AnswerGroups(grades, "n")
    members = [member for group in groups.all() for member in group.members]
    for member in rng.sample(members, 2):
        marking.mark(grades, member.id, "n", 0.5, by="gus", comment="")
        with mock.patch.object(grades, "members", side_effect=AssertionError("The class was read.")):
            followed = listed(groups.all())
        assert followed == listed(groups.all(afresh=True))


def main(folder, terms):
    database.setup(database.IN_MEMORY)
    answer_groups._FRESH_SECONDS = -1
    course, _ = load_without_key(write_files(folder, COURSE), "a")
    for seed in range(terms):
        rng = random.Random(seed)
        rows.set_only_course(str(seed))
        term = {one.id: one for one in side_by_side((course, course.assignment(id)) for id in DAYS)}
        for _ in range(8):
            for _ in range(4):
                with contextlib.suppress(Refusal):  # there was nothing to rename
                    something_happens(rng, term)
            check(term)
        check_marking(rng, term["c"])


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
