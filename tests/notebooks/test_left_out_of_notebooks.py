"""A notebook's own tests give the same verdicts when the statements that they do not depend on are left out."""

import pytest
from msgspec.structs import replace

from grader.parts.notebook.shared import Runs
from grader.submission.model import Submission
from grader.submission.read import read
from tests.notebooks.masters import answer, cell, check, hidden, saved
from tests.notebooks.test_notebook_exercises import Imported, at, sandbox  # noqa: F401

MASTER = [
    cell("import numpy as np\nnp.random.seed(1)"),
    answer("rows", "### BEGIN SOLUTION\nrows = [1]\nextra = [5]\n### END SOLUTION"),
    check("first", 1, "same = rows\nassert rows == [1]\n" + hidden("assert extra == [5]")),
    answer(
        "draw", "def draw():\n    ### BEGIN SOLUTION\n    return np.random.randint(99)\n    ### END SOLUTION"
    ),
    check("second", 1, "assert draw() == 37"),
    check("third", 1, "assert same == rows == [1] and 'draw' in globals()"),
]


@pytest.fixture(scope="module")
def lab(tmp_path_factory, sandbox):  # noqa: F811
    return Imported(tmp_path_factory.mktemp("lab"), sandbox, MASTER)


def outcomes(lab, cells):
    found = []
    for takes_shortcuts in (True, False):
        submission = Submission(id="x", files={"w.ipynb": saved(cells)}, takes_shortcuts=takes_shortcuts)
        found.append([(part.score, part.status) for part in lab.result_of(submission).parts])
    assert found[0] == found[1]
    return [status for _, status in found[0]]


@pytest.mark.parametrize(
    ("after", "added", "statuses"),
    [
        ("rows = [1]", "extra.pop()", ["wrong", "correct", "correct"]),
        ("rows = [1]", "print(np.random.rand())", ["correct", "wrong", "correct"]),
        ("def draw", "def grow(): rows.append(2)\ngrow()", ["correct", "correct", "wrong"]),
        ("def draw", "other = rows\nother = [1 / 0]\nother.append(2)", ["correct", "correct", "wrong"]),
        ("rows = [1]", "rows = None\ndel rows\nprint(1 / 0)", ["error", "correct", "wrong"]),
    ],
)
def test_what_a_test_could_see_runs(lab, after, added, statuses):
    cells = lab.work()
    cells.insert(at(cells, after) + 1, cell(added))
    assert outcomes(lab, cells) == statuses


def test_a_demo_and_its_import_are_left_out(lab):
    cells, demo = lab.work(), "import sklearn.cluster\nsklearn.cluster.DBSCAN().fit([rows])"
    cells.insert(at(cells, "rows = [1]") + 1, cell(demo))
    exercise = lab.key.exercise("hw", None)
    work = read(Submission(id="x", files={"w.ipynb": saved(cells)}))
    runs = Runs(work, exercise, [exercise], lab.sandbox, takes_shortcuts=True)
    for run in (runs.public, runs.hidden):
        assert {(2, 0), (2, 1)} <= run.left_out and not run.troubles
        assert not any(done.failure for done in run.tests.values())


def test_a_cell_that_is_moved_into_its_question_counts_in_the_next_attempt(tmp_path, sandbox):  # noqa: F811
    lab = Imported(tmp_path, sandbox, MASTER, None, "parts:\n  - {name: extra, kind: value, answer: '[5]'}\n")
    cells, late = lab.work(("[5]", "[]")), cell("extra.append(5)")
    cells.insert(place := at(cells, "rows = [1]") + 1, cell("print(rows)"))
    first, second = (
        Submission(id="x", files={"w.ipynb": saved(one)}, course_version="1")
        for one in ([*cells, late], [*cells[:place], late, *cells[place:]])
    )
    earlier = lab.result_of(first)
    results = earlier, lab.result_of(replace(second, earlier=[(first, earlier)]))
    assert [p.status for one in results for p in one.parts if p.part == "extra"] == ["wrong", "correct"]
