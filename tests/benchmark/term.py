"""A course in its ninth week, with a gradebook of any size. A few students are graded, and the rest get their results.

    python -m tests.benchmark.term FOLDER STUDENTS

The first week came as Canvas's download, and the others through the site, with up to three attempts each. Seven weeks
are marked and released, the eighth is being marked, the ninth is open, and the class is sitting a quiz.
"""

import json
import random
import sqlite3
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec
import yaml
from msgspec.structs import replace

from grader.results import StudentResult
from tests.benchmark import work
from tests.commands import REPOSITORY, grader, run, write_files

WEEKS = [f"week{number}" for number in range(1, 10)]
DOWNLOADED, RELEASED, MARKING, OPEN = WEEKS[0], WEEKS[6], WEEKS[7], WEEKS[8]
# In every class, the first hands in on time, the second is always late, and the third hands in nothing.
PUNCTUAL, LATE, ABSENT = "s00000", "s00001", "s00002"
ESSAY = """
    title: An essay
    parts:
      - name: why
        kind: text
        points: 3
        rubric: [{points: 2, say: Names the cause.}, {points: 1, say: Is clear.}]
"""
_GRADED = 6  # students


def make(folder, size):
    """Gives the course, and by id the cookies of those who are signed in. Django is set up only once in a process."""
    made = run(sys.executable, "-m", "tests.benchmark.term", folder, size, cwd=REPOSITORY)
    return folder / "course", json.loads(made.stdout)


def roster(size, section="Lab"):
    rows = (
        f"s{n:05},Given{n} Family{n},s{n}@example.org,{70000 + n},{section} {n // 25}\n" for n in range(size)
    )
    return "id,name,email,canvas id,section\n" + "".join(rows)


def due(week):
    today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    return today + timedelta(weeks=WEEKS.index(week) - 8, days=3)


def write_course(folder, size):
    work.write_course(folder, steps=5)
    assignments = [
        {"id": id, "category": "labs", "exercises": ["five", "essay"], "due": f"{due(id):%Y-%m-%d %H:%M}"}
        for id in WEEKS
    ]
    assignments[-2]["count"], assignments[-1]["results"] = "best", "at_once"
    settings = {
        "title": "A term",
        "timezone": "UTC",
        "slip_days": 3,
        "late_penalty": {"percent": 10},
        "regrade_requests": "7 days",
        "letters": {"A": 90, "B": 75, "F": 0},
        "categories": [{"id": "labs", "weight": 70, "drop_lowest": 1}, {"id": "tests", "weight": 30}],
        "assignments": [
            *assignments,
            {"id": "quiz", "category": "tests", "exercises": ["five"], "time_limit": "5 hours"},
        ],
    }
    files = {"course.yaml": yaml.dump(settings), "exercises/essay.yaml": ESSAY, "roster.csv": roster(size)}
    return write_files(folder, files)


def graded_samples(folder, course):
    """Each is a script, with its real result."""

    scripts = {one.id: "\n".join(one.cells) + "\nwhy = 'ESSAY'\n" for one in work.students(_GRADED)}
    write_files(folder / "samples", {f"{id}.py": script for id, script in scripts.items()})
    places = ["--out", folder / "graded", "--gradebook", f"sqlite:///{folder}/samples.sqlite"]
    grader("grade", folder / "samples", "--assignment", OPEN, *places, cwd=course)

    with sqlite3.connect(folder / "samples.sqlite") as gradebook:
        stored = gradebook.execute("SELECT content FROM gradebook_result").fetchall()
    results = [msgspec.json.decode(content, type=StudentResult) for (content,) in stored]
    return [(scripts[result.id], result) for result in results]


def fill_week(grades, samples, rng):
    from grader.gradebook import marking, publishing
    from grader.gradebook.attempts import HandIn, store_attempts, store_results
    from grader.gradebook.batches import in_batches
    from grader.gradebook.marks import store_marks
    from grader.gradebook.records import Origin
    from grader.results import Shown
    from grader.submission.model import Submission

    def attempt(person, number):
        script, result = rng.choice(samples)
        essay = f"The steps shrink, as {person.id} says in attempt {number}."
        id, origin = person.id, Origin()
        if grades.id == DOWNLOADED:
            name = "".join(reversed(person.name.lower().split()))
            id, files = person.canvas, (f"{name}_{person.canvas}_{number}_work.py",)
            origin = Origin(source="submissions.zip", platform="canvas", name=name, files=files)
        is_late = grades.id != OPEN and (person.id == LATE or (person.id != PUNCTUAL and rng.random() < 0.1))
        moment = due(grades.id) + timedelta(days=0.5 if is_late else -4, minutes=number)
        submission = Submission(id=id, files={"work.py": script.replace("ESSAY", essay).encode()})
        parts = [replace(one, answer=Shown(text=essay)) if one.part == "why" else one for one in result.parts]
        return HandIn(submission, moment, origin), replace(result, id=id, parts=parts)

    present = [one for one in grades.roster.people if int(one.id[1:]) % 20 != 2]
    for number in range(3):
        for batch in in_batches(one for one in present if int(one.id[1:]) % 3 <= number):
            hand_ins, results = zip(*(attempt(person, number) for person in batch), strict=True)
            stored = store_attempts(grades.id, list(hand_ins), "benchmark")
            version = grades.version.of((), None)
            store_results((one, result, version) for (one, _), result in zip(stored, results, strict=True))
    if grades.id not in (MARKING, OPEN):
        marks = [
            marking.new_mark(grades, one, "why", 2, by="grader", rubric=["Names the cause."])
            for one in grades.standings()
            if one.attempt
        ]
        store_marks(grades.id, marks)
        publishing.release(grades.id, True, "grader")


def fill(course, samples):
    from grader.gradebook.database import locate, writing
    from grader.web.serving.settings import set_up

    set_up(course, locate(course, None))
    from django.contrib.sessions.backends.signed_cookies import SessionStore

    from grader.course.load import load_without_key
    from grader.gradebook import people, rows, tables
    from grader.gradebook.grades import AssignmentGrades
    from grader.gradebook.rubric import follow_course
    from grader.web.serving.sessions import start

    rng, cookies = random.Random(0), {}
    with writing():
        for week in WEEKS:
            grades = AssignmentGrades(*load_without_key(course, week))
            follow_course(grades, may_move_scores=True)
            fill_week(grades, samples, rng)
        students = people.enrol(grades.roster.people, "student", "benchmark")
        people.learn_ids(grades.roster)
        staff = {"instructor": "instructor", "grader": "grader", "tutor": "grader"}
        staff = [people.add(id, role, by="benchmark") for id, role in staff.items()]
        people.limit_to_sections(staff[-1], ["Lab 0"], "benchmark")
        tables.Enrolment.objects.update(has_joined=True)
        tables.Person.objects.filter(username="instructor").update(password="set")
        quiz = rows.assignment_row("quiz")
        tables.AssignmentCopy.objects.bulk_create(
            tables.AssignmentCopy(
                assignment=quiz, student=one.username, person_id=one.pk, started_at=datetime.now(UTC)
            )
            for one in students
        )
        tables.Draft.objects.bulk_create(
            tables.Draft(assignment=quiz, person_id=one.pk, answers={"mse": "pass"}, is_handed_in=False)
            for one in students
        )
        for copy in tables.AssignmentCopy.objects.filter(assignment__name=RELEASED).order_by("student")[::10]:
            tables.RegradeRequest.objects.create(copy=copy, part="why", text="Why?", asked_at=due(OPEN))
    for id in ("instructor", "grader", "tutor", PUNCTUAL, LATE, ABSENT):
        session = SessionStore()
        start(session, people.find(id))
        session.save()
        cookies[id] = {"grader_session": session.session_key}
    return cookies


def main(folder, size):
    course = write_course(folder / "course", size)
    print(json.dumps(fill(course, graded_samples(folder, course))))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]))
