"""What graders have decided for a whole assignment. Every student's page needs all of it, so it is one query."""

from msgspec import Struct

from grader.gradebook import rows
from grader.gradebook.rulings import Rulings


class AssignmentState(Struct, frozen=True):
    is_released: bool = False
    rulings: Rulings = {}
    extra_time: str = ""  # in a timed quiz, for everybody


def assignment_state(assignment: str) -> AssignmentState:
    found = rows.assignments().filter(name=assignment).values_list(*AssignmentState.__struct_fields__)
    return next((AssignmentState(*row) for row in found), AssignmentState())
