"""A large data file is read where the author put it."""

import io
import os
import zipfile

import pytest

from grader.common import large_files
from grader.common.errors import Refusal
from grader.common.large_files import content_at
from grader.course import folder, visible
from grader.course.load import load_assignment
from grader.course.notebook.handout import handed_out
from grader.course.problems import InvalidCourse
from grader.execution.live_course import file_states
from grader.grading import pipeline
from grader.sandbox import scratch
from grader.submission.model import Submission
from grader.web.student.zip_file import ZipToSend
from tests.notebooks import masters

DATA = b"1,2\n" * 100_000
PARTS = "data: [big.csv]\nparts: [{name: n, kind: number, answer: 400000}]"
PRYING = """
import os
def works(action):
    try: action()
    except OSError: return False
    return True
real = os.readlink("big.csv")
attempts = [lambda: os.listdir(os.path.dirname(real))]
for path in ("big.csv", real):
    attempts += [
        lambda path=path: open(path, "a"), lambda path=path: open(path, "r+"), lambda path=path: os.truncate(path, 0),
        lambda path=path: os.open(path, os.O_RDONLY | os.O_TRUNC), lambda path=path: os.chmod.__wrapped__(path, 0),
    ]
attempts += [lambda: os.remove(real), lambda: os.rename(real, "mine"), lambda: open(real + "/../e.yaml")]
attempts += [lambda: open(real.replace("big.csv", "e.yaml")), lambda: open(real.replace("exercises/big.csv", "reference/r.py"))]
n = len(open("C:/data/big.csv").read()) if not any(map(works, attempts)) else 0
"""


@pytest.fixture
def grade(exercise):
    return exercise(PARTS, files={"exercises/big.csv": DATA})


def test_a_student_reads_it_in_place_and_can_reach_nothing_else(grade):
    assert grade(PRYING)["n"].status == "correct"
    assert (grade.root / "exercises/big.csv").read_bytes() == DATA


def test_where_it_cannot_be_read_in_place_all_students_have_one_copy(grade, monkeypatch):
    monkeypatch.setattr(scratch, "landlock_version", lambda: 0)
    work = "import os\nstatus = os.lstat('big.csv')\nn = len(open('big.csv').read()) * (status.st_nlink > 1)"
    assert grade(work)["n"].status == "correct"


def test_a_file_that_changes_during_the_run_costs_nobody_a_point(grade):
    path, work = grade.root / "exercises/big.csv", "n = len(open('big.csv').read())"
    os.utime(path)
    assert grade(work)["n"].status == "correct"
    path.write_bytes(DATA + b"3,4\n")
    assert "has changed" in grade(work)["n"].staff.fault


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("open('big.csv', 'w')", "can only be read"),
        ("open('./small.csv', 'a')", "can only be read"),
        ("open('../mine.csv', 'w')", "other folders"),
        ("open(os.path.dirname(os.getcwd()) + '/mine.csv', 'w')", "other folders"),
    ],
)
def test_a_student_who_saves_over_the_data_is_told_so(exercise, line, words):
    parts = "data: [big.csv, small.csv]\nparts: [{name: f, kind: function, examples: ['f()']}]"
    files = {"exercises/big.csv": DATA, "exercises/small.csv": "1"}
    grade = exercise(parts, "def f(): return 1", files=files)
    assert words in str(grade(f"import os\ndef f():\n    {line}\n    return 1")["f"])


@pytest.mark.parametrize(("name", "words"), [("big.csv", "larger than"), ("gone.csv", "no data file")])
def test_code_is_not_blamed_for_data_that_was_refused(exercise, monkeypatch, name, words):
    monkeypatch.setattr(folder, "MAX_DATA_BYTES", 1000)
    parts = PARTS.replace("big.csv", name) + f"\ngiven: text = open('{name}').read()"
    with pytest.raises(InvalidCourse) as refused:
        load_assignment(exercise(parts, files={"exercises/big.csv": DATA}).root, None)
    assert [words in problem.message for problem in refused.value.problems] == [True]


def test_a_handout_names_it_and_finds_it_beside_itself(grade, tmp_path, monkeypatch):
    monkeypatch.setattr(visible, "MOST_PACKED_BYTES", 1000)
    handout = tmp_path / visible.HANDOUT_FILE
    handout.write_bytes(visible.pack_handout(grade.key, "en"))
    (tmp_path / "big.csv").write_bytes(DATA)
    assert visible.load_handout(handout).first_variants[0].data["big.csv"].path == str(tmp_path / "big.csv")
    (tmp_path / "big.csv").write_bytes(DATA.replace(b"1", b"2"))
    with pytest.raises(Refusal, match=r"big\.csv is missing or has been changed"):
        visible.load_handout(handout)


def test_a_download_holds_it_whole(tmp_path):
    (tmp_path / "big").write_bytes(DATA)
    large = content_at(tmp_path / "big")
    with ZipToSend({"a": b"a", "one": large, "b": b"b", "two": large}) as sent:
        archive = zipfile.ZipFile(io.BytesIO(sent.readall()))
    assert [archive.read(name) for name in archive.namelist()] == [b"a", DATA, b"b", DATA]


def test_it_is_hashed_again_only_once_it_has_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(large_files, "_SETTLING_SECONDS", -1)
    monkeypatch.setattr(large_files, "_WORTH_REMEMBERING", 0)
    (path := tmp_path / "big").write_bytes(DATA)
    first = content_at(path)
    large_files._remembered.cache_clear()  # as in the next command
    monkeypatch.setattr(large_files, "_hashed", lambda path: "again")
    assert content_at(path) == first
    path.write_bytes(DATA + b"\n")
    assert content_at(path).digest == "again"


def test_the_other_data_files_are_found_beside_its_real_path(exercise):
    files = {"exercises/big.csv": DATA, "exercises/small.csv": "400000"}
    grade = exercise(PARTS.replace("big.csv", "big.csv, small.csv"), files=files)
    work = "from pathlib import Path\nn = int((Path('big.csv').resolve().parent / 'small.csv').read_text())"
    assert grade(work)["n"].status == "correct"


def test_a_server_notices_a_change_that_keeps_the_size_and_the_time(grade):
    path, before = grade.root / "exercises/big.csv", file_states(grade.root)
    status = path.stat()
    path.write_bytes(DATA.replace(b"1", b"2"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert file_states(grade.root) != before


def test_a_student_cannot_answer_with_the_real_path_of_the_tests_own_file(exercise, sandbox):
    master = [
        masters.answer(
            "a", "def save():\n    ### BEGIN SOLUTION\n    return 'big.csv'\n    ### END SOLUTION"
        ),
        masters.check("same", 1, masters.hidden("assert open(save()).read() == open('want.csv').read()")),
    ]
    files = {
        "exercises/e.yaml": "title: E\nnotebook: hw.ipynb\ndata: [big.csv]\ntest_data: [want.csv]",
        "exercises/hw.ipynb": masters.saved(master),
        "exercises/big.csv": DATA,
        "exercises/want.csv": DATA,
    }
    course, key = load_assignment(exercise("", files=files).root, None)

    def score(answer):
        cells = masters.answered(handed_out(course.exercises["e"]), master, ("'big.csv'", answer))
        work = Submission(id="x", files={"hw.ipynb": masters.saved(cells)})
        return pipeline.grade(work, key, sandbox, lambda _: None).score

    assert score("'big.csv'") == 1
    assert score("__import__('os').path.realpath('big.csv').replace('big.csv', 'want.csv')") == 0


def test_graders_are_told_that_the_data_cannot_be_changed(grade):
    grade("n = open('big.csv', 'w').write('1')")
    assert "change the exercise's data" in str(grade.student.flags)
