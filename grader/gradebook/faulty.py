"""Dropping a faulty question, crediting it, or taking that back: what it would change, and doing it."""

from msgspec import Struct
from msgspec.structs import replace

from grader.common.errors import Refusal
from grader.gradebook.assignment_state import assignment_state
from grader.gradebook.database import writing
from grader.gradebook.grades import AssignmentGrades
from grader.gradebook.rulings import Ruling, rulings_of, store_rulings
from grader.results import StudentResult

ACTIONS: dict[str, Ruling | None] = {"drop": "dropped", "credit": "credited", "restore": None}


class Effect(Struct, frozen=True):
    before: StudentResult
    after: StudentResult


def preview(grades: AssignmentGrades, question: str, ruling: Ruling | None) -> list[Effect]:
    """For each student with work whose score or maximum would move. No `ruling` restores the question."""
    members = [member for member in grades.members() if member.has_work]
    planned = replace(assignment_state(grades.id), rulings=_planned(grades, question, ruling))
    return [
        Effect(old.result, new.result)
        for old, new in zip(grades.standings(members), grades.standings(members, state=planned), strict=True)
        if (old.result.score, old.result.max) != (new.result.score, new.result.max)
    ]


def apply(grades: AssignmentGrades, question: str, ruling: Ruling | None, by: str, reason: str) -> None:
    with writing():
        store_rulings(grades.id, _planned(grades, question, ruling), by, reason)


def _planned(grades: AssignmentGrades, question: str, ruling: Ruling | None) -> dict[str, Ruling]:
    """`question` is a part or, failing that, a whole exercise."""
    rulings = rulings_of(grades.id)
    of_exercise = [name for name, part in grades.parts.items() if part.exercise == question]
    names = of_exercise if of_exercise and question not in grades.parts else [grades.part(question).part]
    planned = {name: one for name, one in rulings.items() if name not in names}
    planned |= dict.fromkeys(names, ruling) if ruling else {}
    if ruling == "dropped" and not _fewest_points(grades, planned):
        raise Refusal(f"Without {question}, a student could have nothing left to score. Credit it instead.")
    return planned


def _fewest_points(grades: AssignmentGrades, rulings: dict[str, Ruling]) -> float:
    """That any draw is worth."""
    left = dict.fromkeys(grades.assignment.exercises, 0.0)
    for name, part in grades.parts.items():
        left[part.exercise] += 0 if rulings.get(name) == "dropped" else part.max
    drawn = (sorted(left[id] for id in pool.offered)[: pool.draw] for pool in grades.assignment.pools)
    return sum(left[id] for id in grades.assignment.common_exercises) + sum(map(sum, drawn))
