"""Each folder of solved/ answers an assignment twice, with plain loops and vectorised. Neither may lose a point."""

from pathlib import Path

import pytest

from tests.bundled.course import graded

SOLVED = Path(__file__).with_name("solved")


@pytest.mark.parametrize("assignment", sorted(folder.name for folder in SOLVED.iterdir()))
def test_no_right_solution_loses_a_point(assignment, tmp_path):
    results = graded(SOLVED / assignment, assignment, tmp_path)
    assert set(results) == {"loops", "vectorised"}
    lost = {
        (student, name): part["feedback"]
        for student, parts in results.items()
        for name, part in parts.items()
        if part["status"] not in ("correct", "manual") or part["mistake"]
    }
    assert lost == {}
