"""The pages and forms of a served `term`, each as a function that can be called again and again."""

import itertools
import uuid

from tests.benchmark.term import ABSENT, DOWNLOADED, LATE, MARKING, OPEN, PUNCTUAL, RELEASED
from tests.web.served import Person

OWN = f"/assignments/{OPEN}/"


def staff(assignment, rest=""):
    return f"/staff/assignments/{assignment}/{rest}"


class Pages:
    def __init__(self, server, cookies):
        self.people = {id: Person(server, own) for id, own in cookies.items()}
        self.numbers = itertools.count()

    def code(self):
        return {
            "answer-mse": f"def mse(y, guess):\n    return np.mean((y - guess) ** 2) + 0 * {next(self.numbers)}"
        }

    def about_one(self):
        """None of these may get slower with the class."""
        punctual, late, absent, grader, tutor, instructor = (
            self.people[id] for id in (PUNCTUAL, LATE, ABSENT, "grader", "tutor", "instructor")
        )
        answer = [grader.get(staff(MARKING, "mark/why/"))]

        def mark():
            form = {"seen": answer[0].value("seen"), "line": "Is clear."}
            answer[0] = grader.post(answer[0].path, form)
            return answer[0]

        def own(assignment, id):
            return staff(assignment, f"student?id={id}")

        def extend():
            form = {"extension": f"{next(self.numbers) + 1} minutes", "replace": "on"}
            return grader.post(own(OPEN, ABSENT), form)

        return {
            "a student's assignments": lambda: punctual.get("/"),
            "the same, always late": lambda: late.get("/"),
            "the same, with no work": lambda: absent.get("/"),
            "their grade so far": lambda: late.get("/grade"),
            "an assignment": lambda: punctual.get(OWN),
            "a released assignment": lambda: late.get(f"/assignments/{RELEASED}/"),
            "work that came from Canvas": lambda: punctual.get(f"/assignments/{DOWNLOADED}/"),
            "an earlier attempt": lambda: punctual.get(f"{OWN}attempts/1"),
            "a draft saves itself": lambda: punctual.post(f"{OWN}draft", self.code()),
            "the same, in a quiz": lambda: punctual.post("/assignments/quiz/draft", self.code()),
            "the quiz's clock": lambda: punctual.get("/assignments/quiz/clock"),
            "Run": lambda: punctual.post(f"{OWN}run", self.code() | {"run": "mse"}),
            "from handing in to feedback": lambda: late.hand_in(OPEN, also=self.code()),
            "the handout": lambda: punctual.get(f"{OWN}handout"),
            "a student's regrade requests": lambda: punctual.get(f"/assignments/{RELEASED}/requests"),
            "one student, for graders": lambda: grader.get(own(RELEASED, LATE)),
            "the same, from Canvas": lambda: grader.get(own(DOWNLOADED, PUNCTUAL)),
            "the same, for a section's grader": lambda: tutor.get(own(RELEASED, ABSENT)),
            "an extension": extend,
            "one student's term": lambda: grader.get(f"/staff/term/student?id={LATE}"),
            "a regrade request": lambda: grader.get("/staff/requests/1"),
            "an answer to mark": lambda: grader.get(answer[0].path),
            "a mark, and the next answer": mark,
            "the rubric": lambda: grader.get(staff(RELEASED, "mark/why/rubric")),
            "extra time for one": lambda: grader.post(
                staff("quiz", "watch"),
                {"student": LATE, "extra_time": f"{next(self.numbers)} minutes"},
                follow=False,
            ),
            "one account": lambda: instructor.get(f"/staff/people/person?id={LATE}"),
            "a new link for one": lambda: instructor.post(
                "/staff/people/reset", {"id": "s00003", "batch": uuid.uuid4().hex}
            ),
        }

    def about_all(self):
        grader, tutor, instructor = (self.people[id] for id in ("grader", "tutor", "instructor"))
        return {
            "the graders' overview": lambda: grader.get("/staff/"),
            "the overview of a section": lambda: tutor.get("/staff/"),
            "the class report": lambda: grader.get(staff(RELEASED)),
            "the report of a section": lambda: tutor.get(staff(RELEASED)),
            "its live update": lambda: grader.get(staff(RELEASED, "pulse")),
            "finding a student": lambda: grader.get(staff(RELEASED, "student?id=family11+given11")),
            "the questions to mark": lambda: grader.get(staff(MARKING, "mark/")),
            "the first answer to mark": lambda: instructor.get(staff(MARKING, "mark/why/")),
            "work by its repair": lambda: grader.get(staff(RELEASED, "repairs")),
            "dropping a question, previewed": lambda: grader.get(
                staff(RELEASED, "faulty?question=mse&action=drop")
            ),
            "watching a quiz": lambda: grader.get(staff("quiz", "watch")),
            "the term": lambda: grader.get("/staff/term"),
            "the queue of requests": lambda: grader.get("/staff/requests"),
            "the people": lambda: instructor.get("/staff/people"),
            "a grade sheet": lambda: grader.post(
                staff(RELEASED, "export"), {"platform": "canvas", "out_of": 100, "what": "grades"}
            ),
        }
