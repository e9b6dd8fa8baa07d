"""A part keeps its result while nothing that it depends on has changed, and that result is a fresh grading's."""

import random

import pytest
from msgspec.structs import replace

from grader.grading.pipeline import grade
from grader.sandbox.host.session import Session
from grader.submission.model import Submission
from tests.commands import grader, notebook, results_in, write_files

PARTS = """
parts:
  - {name: f, kind: function, examples: [f(2)], hidden: [f(1)], mistakes: [{id: neg, like: "lambda x: -x", say: Sign.}]}
  - {name: g, kind: function, examples: [g(3)], hidden: [%s]}
  - {name: h, kind: function, examples: [h(3)], builds_on: [f]}
  - {name: m, kind: number, answer: 2}
  - {name: n, kind: number, answer: 3 * m, builds_on: [m]}
"""
REFERENCE = "def f(x): return x\ndef g(x): return 2 * x\ndef h(x): return f(x) + 1"
WORK = "def help(x): return x\ndef f(x): return help(x)\ndef g(x):\n    return 2 * x\ndef h(x): return f(x) + 1\nm = 2\nn = 6\nprint(g(1))"


class Student:
    def __init__(self, keys, sandbox):
        self.keys, self.sandbox = keys, sandbox

    def hand_in(self, work, after=None, case="g(1)", version="1", hints=True, **options):
        """The submission and its result, in which each part that was kept has a comment."""
        files = work if isinstance(work, dict) else {"w.py": work.encode()}
        submission = Submission(id="x", files=files, course_version=version, wants_hints=hints, **options)
        marked = after and replace(after[1], parts=[replace(part, comment="kept") for part in after[1].parts])
        earlier = [(None if after[0].files == files else after[0], marked)] if after else []
        return submission, grade(
            replace(submission, earlier=earlier), self.keys[case], self.sandbox, lambda _: None
        )

    def kept(self, first, second, **options):
        """Their names, once it is seen that the result is that of a fresh grading."""
        again = self.hand_in(second, self.hand_in(first), **options)[1]
        afresh = self.hand_in(second, **options)[1]
        assert [replace(part, comment="") for part in again.parts] == afresh.parts, (first, second)
        assert (again.flags, again.missing_libraries) == (afresh.flags, afresh.missing_libraries)
        return "".join(part.part for part in again.parts if part.comment)


@pytest.fixture(scope="module")
def student(exercise, sandbox):
    return Student({case: exercise(PARTS % case, REFERENCE).key for case in ("g(1)", "g(2)")}, sandbox)


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("", "", "fghmn"),
        ("2 * x", "3 * x", "fhmn"),
        ("return x\n", "return 0\n", "gmn"),
        ("+ 1", "+ 2", "fgmn"),
        ("m = 2", "m = 3", "fgh"),
        ("n = 6", "n = 7", "fgh"),
        ("print(g(1))", "print(f(5))", "fghmn"),
        ("print(g(1))", "globals()['help'] = str", ""),
        ("print(g(1))", "def f(x): return 0", "gmn"),
    ],
)
def test_a_second_attempt_keeps_the_results_that_its_change_cannot_touch(student, old, new, kept):
    assert student.kept(WORK, WORK.replace(old, new)) == kept


@pytest.mark.parametrize(
    "body", ["2 + x", "x.size", pytest.param("sum(1 for _ in iter(int, 1))", marks=pytest.mark.slow)]
)
def test_a_wrong_answer_is_kept_with_its_lines_as_they_stand_now(student, body):
    first = WORK.replace("2 * x", body)
    second = {"new.ipynb": notebook("# moved", "\n\n" + first.replace("m = 2", "m = 4"))}
    assert student.kept(first, second) == "fgh"


def test_a_declared_mistake_runs_again_for_a_part_that_is_worked_out_with_it(student):
    first = WORK.replace("return help(x)", "return -x")
    assert student.kept(first, first.replace("+ 1", "+ 1.0")) == "gmn"


def test_hints_are_kept_only_where_they_were_looked_for_and_are_wanted(student):
    work = WORK.replace("2 * x", "2 + x")
    assert student.hand_in(work)[1].parts[1].suspect
    assert student.kept(work, work, hints=False) == "fghmn"
    hinted = student.hand_in(work, student.hand_in(work, hints=False))[1].parts[1]
    assert hinted.suspect and not hinted.comment


@pytest.mark.parametrize(
    ("start", "kept"),
    [
        ("ONE = 1\ndef count(): return ONE", "fh"),
        ("table = np.ones(3)\ndef count(): return table.sum()", "fh"),
        ("def count(seen=[]): seen.append(1); return len(seen)", ""),
        ("calls = 0\ndef count():\n global calls\n calls += 1\n return calls", ""),
        ("def count(): np.calls = 1 + vars(np).get('calls', 0); return np.calls", ""),
    ],
)
def test_a_function_runs_again_if_it_may_see_what_another_leaves_behind(student, start, kept):
    work = f"import numpy as np\n{start}\ndef f(x): return x + 0 * count()\ndef g(x): return x + 0 * count()\ndef h(x): return x + 1"
    assert student.kept(work, work.replace("g(x): return x", "g(x): return 2 * x")) == kept


@pytest.mark.parametrize(
    ("work", "old", "new"),
    [
        ("import shlex\ndegree = 1\nm = len(shlex.split('y ~I(x**degree)'))", "= 1", "= 2"),
        (
            "from shlex import *\ndegree = 1\nterm = 'I(x**degree)'\nm = len(split('y ~' + term))",
            "= 1",
            "= 2",
        ),
        (
            "def by(k): return lambda h: lambda x: k * h(x)\nif __name__ == '__main__':\n @by(1)\n def m(x): return x\n m = m(2)",
            "by(1)",
            "by(3)",
        ),
        ("a = [1, 1]\nb = a\nb.append(0)\nm = sum(a)", "b.append(0)\n", "b.append(5)\n"),
        ("a = [1]\na.append(1)\nm = sum(a)", "a.append(1)\n", ""),
        ("m = k + 1\nk = len([0])", "[0]", "[0, 0]"),
        ("k = 2\nk = 2 + 0 / 1\nm = k", "0 / 1", "0 / 0"),
    ],
)
def test_a_change_counts_however_it_reaches_an_answer(student, work, old, new):
    work += "\nn = 6"
    assert student.kept(work, work) == "mn"
    assert student.kept(work, work.replace(old, new)) == ""


def test_a_corrected_case_runs_again_and_a_changed_reference_runs_everything(student):
    assert student.kept(WORK, WORK, case="g(2)") == "fhmn"
    assert student.kept(WORK, WORK, version="2") == ""


def test_a_computation_that_only_kept_parts_need_is_not_run(student, monkeypatch):
    work = WORK.replace("m = 2", "import numpy as np\nm = 2 * np.ones(9).mean()")
    first, programs, load = student.hand_in(work), [], Session.load
    monkeypatch.setattr(Session, "load", lambda self: programs.append(self.program) or load(self))
    student.hand_in(work.replace("2 * x", "x + x"), first)
    assert (0, 5) in programs[0].unneeded


PIECES = {
    "start": [
        "K = 1",
        "K = 2",
        "K = np.ones(2).mean()",
        "K = 1 / 0",
        "K = (",
        "K = 1\nK += 1",
        "K = 1\nnp.seterr(all='raise')",
    ],
    "seen": [
        "seen = []",
        "seen = [0]",
        "seen = []\nseen.append(1)",
        "seen = []\nother = seen\nother += [2, 3]",
        "",
    ],
    "help": [
        "def help(x): return x",
        "def help(x): return K * x",
        "def help(x):\n    seen.append(x)\n    return x",
        "def help(x): return -x",
        "# none",
    ],
    "f": [
        "def f(x): return help(x)",
        "def f(x):\n    return x + len(seen)",
        "def f(x): return -x",
        "def f(x): pass",
        "def f(x): return x\ndef f(x): return x + 1",
    ],
    "g": [
        "def g(x): return 2 * x",
        "def g(x):\n    y = help(x)\n    return 2 + y",
        "def g(x): return f(x) * 2 * K",
        "def g(x):\n    global K\n    K = 2\n    return K * x",
        "def g(x): return x[0]",
        "def g(x):\n    import nowhere",
    ],
    "h": [
        "def h(x): return f(x) + 1",
        "def h(x): return f(x) + K",
        "def h(x): return x + 1 + len(seen)",
        "def hh(x): return x",
    ],
    "m": ["m = 2", "m = g(1)", "m = K + 1", "m = 2 + len(seen)", "m = np.random.randint(1, 4)"],
    "n": ["n = 6", "n = 3 * m", "n = h(5)", "n = 3 * m * np.random.randint(1, 3)"],
    "demo": ["", "print(g(2))", "np.random.seed(3)", "seen.clear()", "print(missing)", "K = 3"],
}


@pytest.mark.parametrize("count", [12, pytest.param(100, marks=pytest.mark.slow)])
def test_generated_pairs_of_attempts_get_what_a_fresh_grading_gives(student, count):
    rng, kept = random.Random(count), 0
    for _ in range(count):
        chosen = {name: rng.choice(ways[: rng.choice([2, 9])]) for name, ways in PIECES.items()}
        order = rng.sample(list(PIECES), len(PIECES)) if rng.random() < 0.2 else list(PIECES)
        changed = rng.choice(order)
        first, second = (
            "\n".join(["import numpy as np", gap, *map(pieces.get, order)])
            for gap, pieces in [("", chosen), ("\n\n", chosen | {changed: rng.choice(PIECES[changed])})]
        )
        kept += len(student.kept(first, second, hints=rng.random() < 0.3))
        results = [student.hand_in(second, hints=False, takes_shortcuts=takes)[1] for takes in (True, False)]
        assert len({tuple((p.score, p.status, p.mistake) for p in one.parts) for one in results}) == 1, second
    assert kept > count


@pytest.mark.slow
def test_the_command_runs_again_only_what_a_new_attempt_or_a_corrected_case_has_touched(tmp_path):
    def graded(work, case):
        """`f` and `m` are wrong, and tell when they last ran."""
        write_files(
            tmp_path, {"exercises/e.yaml": "title: E\nreference: r" + PARTS % case, "class/ada.py": work}
        )
        grader("grade", "class", "--out", "out", cwd=tmp_path)
        parts = results_in(tmp_path / "out")["ada"]
        return [parts["f"]["feedback"], parts["m"]["feedback"]], parts["g"]["status"]

    write_files(
        tmp_path,
        {"course.yaml": "title: T\nassignments: [{id: a, exercises: [e]}]", "reference/r.py": REFERENCE},
    )
    work = (
        "import time\ndef f(x): return time.time_ns()\nm = time.time_ns() % 999983\ndef g(x): return 2 + x\n"
    )
    first, status = graded(work, "g(1)")
    assert status == "wrong"
    assert graded(work.replace("2 + x", "2 * x"), "g(1)") == (first, "correct")
    assert graded(work.replace("2 + x", "2 * x"), "g(2)") == (first, "correct")
    assert graded(work.replace("_ns()", "_ns() + 0"), "g(2)")[0][0] != first[0]


def test_a_function_that_ran_out_of_memory_runs_again_since_any_statement_may_have_held_it(student):
    work = "import numpy as np\nbig = np.zeros(80_000_000)\nm = 2 + big[0]\ndef f(x): return x + np.zeros(80_000_000)[0]"
    assert student.hand_in(work, hints=False)[1].parts[0].status == "memory"
    assert student.kept(work, work.replace("big = np.zeros(80_000_000)", "big = [0]"), hints=False) == ""


@pytest.mark.parametrize(
    "setting",
    ["decimal.getcontext().prec = 1", "decimal.setcontext(decimal.Context(1))", "os.environ['K'] = '1'"],
)
def test_a_function_runs_again_if_another_has_changed_a_librarys_settings(student, setting):
    imports = "import decimal" if "decimal" in setting else "import os"
    seen = "int(decimal.Decimal(11) * 1) - 11" if "decimal" in setting else "int(os.getenv('K', 0))"
    work = (
        f"{imports}\ndef f(x): return x\ndef g(x): {setting}; return 2 * x\ndef h(x): return x + 1 + {seen}"
    )
    assert "h" not in student.kept(work, work.replace(setting, "pass"), hints=False)


def test_a_corrected_answer_counts_for_a_part_whose_accept_reads_it(exercise, sandbox):
    parts = "parts: [{name: m, kind: number, answer: %d}, {name: n, kind: number, accept: 'lambda x: x > m'}]"
    student = Student({"g(1)": exercise(parts % 2).key, "corrected": exercise(parts % 7).key}, sandbox)
    assert student.kept("m = 2\nn = 6", "m = 2\nn = 6", case="corrected") == ""


def test_a_function_that_changes_a_given_object_costs_another_part_nothing(exercise, sandbox):
    yaml = """
        given: |
          class Stack:
              def __init__(self): self.items = [1, 2]
          stack, rows = Stack(), [1]
        parts:
          - {name: f, kind: function, examples: [f(stack)]}
          - {name: g, kind: function, examples: ["g(stack, rows)"]}
          - {name: h, kind: function, examples: [h(rows)]}
    """
    right = "def f(s): return s.items[-1]\ndef g(s, rows): return len(s.items)\ndef h(rows): return rows"
    student, popping = Student({"g(1)": exercise(yaml, right).key}, sandbox), right.replace("[-1]", ".pop()")
    assert [part.status for part in student.hand_in(popping)[1].parts] == 3 * ["correct"]
    lucky = popping.replace("len(s.items)", "len(s.items) + 1")
    assert student.kept(lucky, lucky.replace(".pop()", "[-1]")) == "h"
