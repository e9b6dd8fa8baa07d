"""The author's code runs in a process of its own for each course."""

import multiprocessing
import os
import sys

import pytest

from grader.course.problems import InvalidCourse
from grader.grading.explain import FOR_ANY_KIND, Diagnoser


def test_two_courses_with_a_module_of_the_same_name_are_graded_side_by_side(exercise):
    yaml = "parts: [{name: f, kind: function, examples: [f()], accept: is_right}]"
    reference = "def f():\n    import helpers\n    return helpers.N\ndef is_right(n): return n == f()"
    before = os.getcwd(), list(sys.path)
    one, two = (exercise(yaml, reference, {"reference/helpers.py": f"N = {n}"}) for n in (1, 2))
    for _ in range(2):
        assert [grade("def f(): return 1")["f"].status for grade in (one, two)] == ["correct", "wrong"]
        assert [grade("def f(): return 2")["f"].status for grade in (one, two)] == ["wrong", "correct"]
    assert "helpers" not in sys.modules and "reference.r" not in sys.modules
    assert (os.getcwd(), sys.path) == before


def test_the_reference_walks_a_set_as_the_students_code_does(exercise):
    code = "def words(text): return list(set(text.split()))"
    grade = exercise(
        "parts: [{name: words, kind: function, examples: ['words(\"a b c d e f g h i j\")']}]", code
    )
    assert grade(code)["words"].status == "correct"


@pytest.mark.parametrize("end", ["os._exit(0)", "os.kill(os.getpid(), 11)"])
def test_a_reference_that_ends_its_process_is_a_problem_of_its_exercise(exercise, end):
    with pytest.raises(InvalidCourse, match=r"e\.yaml:2: The course's own code ended its process"):
        exercise("parts: [{name: a, kind: number, answer: end()}]", f"import os\ndef end(): {end}")


def test_a_course_that_is_edited_keeps_the_version_that_was_loaded(exercise):
    grade = exercise(
        "parts: [{name: f, kind: function, examples: [f(1)], accept: is_right}]",
        "def f(x): return x\ndef is_right(n): return n == 1",
    )
    (grade.root / "reference/r.py").write_text("def f(in mid-edit")
    assert grade("def f(x): return 1")["f"].status == "correct"
    assert grade.key.parts[0].stub(set()).startswith("def f(x):")


def test_a_diagnoser_that_breaks_changes_no_score(exercise):
    grade = exercise("parts: [{name: a, kind: number, answer: '1', credit: all}]")
    FOR_ANY_KIND.append(Diagnoser(lambda *_: 1 / 0))
    try:
        part = grade("a = 2")["a"]
    finally:
        FOR_ANY_KIND.pop()
    assert (part.status, part.score) == ("wrong", 0)
    assert "ZeroDivisionError" in grade.student.flags[0]


def test_a_slow_variant_is_worked_out_once_for_all_workers(exercise, tmp_path):
    yaml = f"""
        variants: {{with: draw, count: 2}}
        given: import time; time.sleep(0.01); open({str(tmp_path / "runs")!r}, "a").write(f"{{k}} ")
        parts: [{{name: a, kind: number, answer: k}}]
    """
    key = exercise(yaml, "def draw(rng): return {'k': int(rng.integers(10**6))}").key
    worker = multiprocessing.get_context("fork").Process(target=key.exercise, args=("e", 1))
    worker.start()
    second = key.exercise("e", 1)
    worker.join()
    assert worker.exitcode == 0
    assert (tmp_path / "runs").read_text().split().count(second.given.split()[2]) == 1
