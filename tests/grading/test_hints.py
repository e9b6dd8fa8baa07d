"""The line that a hint points at. In each piece of work, `#!` marks the lines that may be named."""

import marshal
from textwrap import dedent

import pytest

from grader.hints.draft import Draft
from grader.sandbox.calls import Call, compile_call
from grader.sandbox.child import trying
from grader.sandbox.host.session import Session
from grader.sandbox.wire.trials import Trying, Work
from tests.commands import grader, notebook, results_in, write_files

REFERENCE = """
    def spread(x):
        centred = x - x.mean(axis=0)
        squares = centred**2
        return np.sqrt(squares.mean(axis=0))

    def scaled(x):
        return x / spread(x)

    def evens(numbers):
        return [n for n in numbers if n % 2 == 0]

    def steps(n):
        return [k * k for k in range(n + 1)]

    def halve(n):
        return n // 2

    def table(rng):
        return (rng.normal(size=(rng.integers(3, 6), rng.integers(2, 4))).round(2),)

    def numbers(rng):
        return (rng.integers(0, 20, rng.integers(1, 8)).tolist(),)

    def count(rng):
        return (int(rng.integers(1, 60)),)
"""
EXERCISE = """
    parts:
      - name: spread
        kind: function
        points: 2
        examples: ["spread(np.array([[1., 2], [3, 7], [4, 1]]))"]
        hidden: ["spread(np.array([[1, 2], [4, 9], [2, 2]]))"]
        generate: {with: table, count: 5}
      - {name: scaled, kind: function, generate: {with: table, count: 5}}
      - {name: evens, kind: function, examples: ["evens([1, 3, 4])"], generate: {with: numbers}, limits: {seconds: 0.1}}
      - {name: steps, kind: function, generate: {with: count, count: 5}}
      - {name: halve, kind: function, examples: [halve(8)], hidden: [halve(9), halve(31)]}
"""
WRONG_AXIS = (
    "def spread(x):\n    m = x.mean(axis=1, keepdims=True)\n    return ((x - m) ** 2).mean(axis=0) ** 0.5\n"
)
SCALED = "def scaled(x):\n    return x / spread(x)\n"


@pytest.fixture(scope="module")
def grade(exercise):
    return exercise(EXERCISE, REFERENCE)


WORK = {
    "axis": """
        def spread(x):
            d = x - np.mean(x)  #!
            return np.sqrt(np.mean(d * d, axis=0))""",
    "step": """
        def spread(x):
            d = x - x.mean(0)
            v = (d * d).sum(0) / len(x)
            return v  #!""",
    "brackets": """
        def spread(x):
            '''A docstring,
            on two lines.'''
            m = x.mean(axis=0)
            return np.sqrt(
                np.mean(
                    x - m**2,  #!
                    axis=0,
                )
            )""",
    "type": """
        def spread(x):
            out = np.zeros_like(x[0])  #!
            for j in range(x.shape[1]):
                out[j] = x[:, j].std()
            return out""",
    "function": """
        def centre(x):
            return x - np.median(x, axis=0)  #!
        def spread(x):
            return np.linalg.norm(centre(x), axis=0) / len(x) ** 0.5""",
    "value": """
        def spread(x):
            d = x - x.mean(axis=0)
            s = np.exp(d) + np.cos(d)  #!
            v = s.mean(axis=0)
            return np.sqrt(v)""",
    "indentation": """
        def evens(numbers):
            out = []
            for n in numbers:
                if n % 2 == 0:
                    out.append(n)
                return out  #!""",
    "copy": """
        def evens(numbers):
            for n in numbers:  #!
                if n % 2:
                    numbers.remove(n)
            return numbers""",
    "result": """
        def evens(numbers):
            out = []
            for n in numbers:
                if n % 2 == 1:
                    out = out.append(n)  #!
            return out""",
    "endless": """
        def evens(numbers):
            i = 0
            while i < len(numbers):  #!
                seen = numbers[i]
            return 7""",
    "constant": """
        def steps(n):
            if n < 30:
                return [k**3 for k in range(n + 1)]  #!
            return [k * k for k in range(n + 1)]""",
    "bounds": """
        def steps(n):
            return [k**2 for k in range(n)]  #!""",
}


@pytest.mark.parametrize("kind", WORK)
def test_the_faulty_line_is_named(grade, kind):
    (part,) = [part for part in grade(WORK[kind], hints=True).values() if part.status != "missing"]
    assert part.suspect.code.endswith("#!") and part.staff.repair.kind == kind
    assert not part.fix and not (part.on_examples and part.on_examples.suspect)
    assert not grade.student.flags


@pytest.mark.parametrize(
    "code",
    [
        # Another method, with its fault where no small edit reaches: its first line is not the reference's.
        "def spread(x):\n    a = (x * x).mean(axis=0)\n    b = np.cos(x).prod(axis=0)\n    return np.sqrt(abs(a - b))",
        "def halve(n):\n    h = n // 2\n    return h + 1",  # one example is too little evidence
        "def halve(n):\n    return n / 2",  # only hidden cases fail
    ],
)
def test_with_too_little_evidence_nothing_is_said(grade, code):
    (part,) = [part for part in grade(code, hints=True).values() if part.status != "missing"]
    assert (part.status, part.suspect, part.staff.repair) == ("wrong", None, None)


def test_hints_change_nothing_else_and_repeat(grade):
    code = "calls = []\n" + WRONG_AXIS + SCALED + dedent(WORK["result"])
    plain, hinted = grade(code), grade(code, hints=True)
    assert [(p.score, p.notes, p.trial) for p in plain.values()] == [
        (p.score, p.notes, p.trial) for p in hinted.values()
    ]
    assert not any(part.suspect for part in plain.values())
    moved = grade(code.replace("def spread(x):\n", "def spread(x):\n    # the mean\n\n"), hints=True)
    assert moved["spread"].suspect.line == hinted["spread"].suspect.line + 2
    assert moved["spread"].staff.repair.difference == hinted["spread"].staff.repair.difference


def test_two_like_slips_are_repaired_though_their_values_look_right(exercise):
    code = """
        def area(n):
            s = np.exp(0.5)  #!
            for k in range(1, n):
                s = s + np.exp(0.5 + k / n)
            s = s + np.exp(1.5)
            return s / n"""
    grade = exercise(
        "parts: [{name: area, kind: function, examples: [area(2)], generate: {with: draw, count: 5}}]",
        "def area(n):\n    y = np.exp(np.linspace(0.5, 1.5, n + 1))\n    return (y.sum() - (y[0] + y[-1]) / 2) / n\n"
        "def draw(rng): return (int(rng.integers(2, 30)),)",
    )
    assert grade(code, hints=True)["area"].suspect.code.endswith("#!")


@pytest.fixture
def tried(monkeypatch):
    """Each request to try edited code, with what came of it."""
    requests, real = [], Session.try_versions

    def noting(session, request, *rest):
        requests.append((request, real(session, request, *rest)))
        return requests[-1][1]

    monkeypatch.setattr(Session, "try_versions", noting)
    return requests


@pytest.mark.parametrize("less", ["1", "ONE"])
def test_a_classmate_with_the_same_function_cannot_spoil_a_hint(grade, less):
    code = f"ONE = 1\ndef steps(n):\n    return [k * k for k in range(n - {less})]  #!\n"
    ends_on_an_edit = "import os, signal\nsignal.setitimer = lambda *_: os._exit(1)\n"
    spoilt = grade(code + ends_on_an_edit, hints=True)["steps"]
    needs_its_file = less == "ONE"
    assert (spoilt.status, spoilt.suspect is None) == ("wrong", needs_its_file)
    assert grade(code, id="bob", hints=True)["steps"].suspect.code.endswith("#!")


def test_one_search_serves_classmates_each_in_their_own_names_and_lines(grade, tried):
    code = "def steps(n):\n    {0} = []\n    for {1} in range(n + 1):\n        {0} += [{1} + {1}]\n    return {0}\n"
    first = grade(code.format("adas", "i"), hints=True)["steps"]
    assert first.staff.repair.difference == "- adas += [i + i]\n+ adas += [i * i]" and tried
    tried.clear()
    second = grade("import math\n\n" + code.format("größe", "number"), id="bob", hints=True)["steps"]
    assert second.staff.repair.difference == "- größe += [number + number]\n+ größe += [number * number]"
    assert second.suspect.line == first.suspect.line + 2 and not tried


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("from math import floor as pow", "from math import exp as pow"),
        ("pow = int", "pow = round"),
        ("def pow(k): return k", "def pow(k): return k\npow.__code__ = (lambda k: k % 5).__code__"),
        ("", "from math import *"),
    ],
)
def test_no_search_is_shared_where_a_name_may_mean_something_else(grade, tried, one, other):
    code = "\ndef steps(n):\n    return [pow(k) ** 2 for k in range(1, n + 1)]\n"
    grade(one + code, hints=True)
    tried.clear()
    grade(other + code, id="bob", hints=True)
    assert tried


@pytest.mark.parametrize(
    ("other", "code"),
    [
        ("given: 'def twice(k): return 2 * k'", ""),
        ("data: [tools.py]", "from tools import twice\n"),
    ],
)
def test_a_function_may_use_what_another_exercise_gives(exercise, other, code):
    grade = exercise(
        "parts: [{name: odd, kind: function, generate: {with: draw, count: 2}}]",
        "def odd(n): return 2 * n + 1\ndef one(): return 1\ndef draw(rng): return (int(rng.integers(99)),)",
        {
            "course.yaml": "title: T\nassignments: [{id: a, exercises: [e, f]}]",
            "exercises/f.yaml": f"title: F\nreference: r\n{other}\n"
            "parts: [{name: one, kind: function, examples: [one()]}]",
            "exercises/tools.py": "def twice(k): return 2 * k",
        },
    )
    part = grade(code + "def odd(n):\n    return twice(n) - 1", hints=True)["odd"]
    assert part.staff.repair.difference.endswith("+ return twice(n) + 1")


@pytest.mark.parametrize(
    "square",
    ['eval("k * k")', 'int("{k}".format(**locals())) ** 2', 'int(pd.eval("k * k"))'],
)
def test_a_variable_that_is_read_by_its_name_keeps_it(grade, square):
    code = f"import pandas as pd\ndef steps(n):\n    out = []\n    for k in range(n):\n        out += [{square}]\n    return out"
    assert "+ for k in range(n + 1)" in grade(code, hints=True)["steps"].staff.repair.difference


def test_a_repair_holds_in_a_file_that_sets_what_a_given_function_reads(exercise):
    grade = exercise(
        """
        given: "RATE = 2\\ndef rate(): return RATE\\ndef grown(k): return rate() * k"
        parts: [{name: odd, kind: function, generate: {with: draw, count: 2}}]""",
        "def odd(n): return 2 * n + 1\ndef draw(rng): return (int(rng.integers(99)),)",
    )
    part = grade("RATE = 1\ndef odd(n):\n    return grown(n) + n - 1", hints=True)["odd"]
    assert part.staff.repair.difference.endswith("+ return grown(n) + n + 1")


def test_edits_of_a_slow_function_are_sifted_on_a_small_case(exercise, tried):
    code = """
        def settle(x, steps):
            w = 0.0
            for _ in range(steps):
                w -= 0.001 * np.{}(w - x)  #!
            return w"""
    examples = [f"settle(np.linspace(0.3, {top}, 50), 600)" for top in (1.7, 2.9)]
    grade = exercise(f"parts: [{{name: settle, kind: function, examples: {examples}}}]", code.format("mean"))
    assert "np.mean" in grade(code.format("sum"), hints=True)["settle"].staff.repair.difference
    rounds = [run.work.rounds for _, versions in tried for runs in versions for run in runs]
    assert rounds.count(600) < 10 < rounds.count(4)


def test_a_slow_method_that_meets_the_reference_only_in_the_end_is_repaired(exercise):
    code = """
        def settle(x, steps):
            w = {}
            for _ in range(steps):
                w = (w {} np.mean(x)) / 2  #!
            return w"""
    examples = [f"settle(np.linspace(0.3, {top}, 5), 300)" for top in (1.9, 2.9)]
    grade = exercise(
        f"parts: [{{name: settle, kind: function, examples: {examples}}}]", code.format(0.0, "+")
    )
    repair = grade(code.format(7.0, "-"), hints=True)["settle"].staff.repair
    assert repair.difference.endswith("+ w = (w + np.mean(x)) / 2")


def test_the_clock_stops_one_huge_step_and_leaves_a_slow_loop_to_the_count(monkeypatch):
    monkeypatch.setattr(trying, "BACKSTOP_SECONDS", 0.02)
    loop = "def f():\n    while True:\n        sum(range(3000))"
    step = "def f():\n    return 9 ** 9 ** 9"
    versions = [Draft([source], [0], frozenset()).base() for source in (loop, step)]
    calls = [(marshal.dumps(compile_call("f()")), Call("f()").data)]
    names = {"f": None}
    request = Trying(0, ["f"], [], versions, calls, Work(0, 3000), 100, False)
    (slow,), (huge,) = trying.try_versions(request, names, names, False)
    assert (slow.is_stopped, slow.hit_backstop, slow.work.repeats) == (True, False, 3001)
    assert huge.hit_backstop


def test_a_later_part_is_told_of_the_earlier_fault_only_if_it_has_none_of_its_own(grade):
    parts = grade(WRONG_AXIS + SCALED, hints=True)
    assert parts["scaled"].score == 0 and parts["scaled"].staff.repair.kind == "follows"
    assert parts["scaled"].suspect == parts["spread"].suspect
    parts = grade(WRONG_AXIS + SCALED.replace("/", "*"), hints=True)
    assert parts["scaled"].suspect.code == "return x * spread(x)"


def test_code_that_ends_the_child_under_an_edit_keeps_its_score(grade):
    code = "import os\ndef steps(n):\n    if n < 0:\n        os._exit(1)\n    return [abs(n - 7) % 3] * 2\n"
    parts = grade(code + WRONG_AXIS, hints=True)
    assert parts["steps"].status == "wrong" and parts["spread"].suspect and not grade.student.flags


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        ("def spread(x): return x.var(axis=0)", "squared"),
        ("def spread(x): return x.std(axis=0) ** 0.5", "rooted"),
        ("def steps(n): return [k * k for k in range(1, n + 1)]", "first_missing"),
        ("def steps(n): return [k * k for k in range(n)]", "last_missing"),
        ("def steps(n): return [7] + [k * k for k in range(n + 1)]", "first_extra"),
        ("def steps(n): return np.arange(n + 2) ** 2", "last_extra"),
        ("def steps(n): return [k for k in range(n)]", None),
    ],
)
def test_diagnoses_from_outputs(grade, code, mistake):
    (part,) = [part for part in grade(code).values() if part.status != "missing"]
    assert (part.status, part.mistake) == ("wrong", mistake)


@pytest.mark.slow
def test_a_class_from_the_hint_to_a_declared_mistake(tmp_path):
    settings = "title: T\nlanguage: es\nhints: {}\nassignments: [{{id: a, exercises: [e]}}]\n"
    work = "import numpy as np\n" + WRONG_AXIS + SCALED
    write_files(
        tmp_path,
        {
            "course.yaml": settings.format("fix"),
            "exercises/e.yaml": "title: E\nreference: r\n" + dedent(EXERCISE),
            "reference/r.py": "import numpy as np\n" + dedent(REFERENCE),
            "in/ada.py": work,
            "in/bob.ipynb": notebook(
                "import numpy as np", WRONG_AXIS.replace("m ", "mu ").replace("m)", "mu)")
            ),
        },
    )

    def graded(*options):
        grader("grade", "in", "--out", "out", *options, cwd=tmp_path)
        return results_in(tmp_path / "out")

    assert graded("--no-hints")["ada"]["spread"]["suspect"] is None
    results = graded()
    assert results["bob"]["spread"]["suspect"] == {"file": "bob.ipynb", "cell": 2, "line": 2}
    assert "Mira a lo largo de qué eje" in results["ada"]["spread"]["feedback"]
    assert "+ m =" not in (tmp_path / "out/reports/ada.html").read_text()
    assert "the wrong axis" in (tmp_path / "out/index.html").read_text()
    grader("publish", cwd=tmp_path)
    assert "+ m = x.mean(" in graded()["ada"]["spread"]["feedback"]

    (tmp_path / "course.yaml").write_text(settings.format("off"))
    assert "spread axis: 2 ×" in grader("repairs", "list", cwd=tmp_path).stdout
    grader("mark", "bob", "spread", "0.25", cwd=tmp_path)
    grader("repairs", "credit", "spread", "axis", "1.5", "--comment", "Columns.", cwd=tmp_path)
    grader("repairs", "credit", "scaled", "follows", cwd=tmp_path)
    results = graded()
    assert [results[id]["spread"]["score"] for id in ("ada", "bob")] == [1.5, 0.25]
    assert results["ada"]["scaled"]["score"] == 1 and results["ada"]["spread"]["suspect"] is None

    before = (tmp_path / "reference/r.py").read_text()
    grader("repairs", "declare", "spread", "axis", cwd=tmp_path, status=None)  # nobody says yes
    assert (tmp_path / "reference/r.py").read_text() == before
    grader("repairs", "declare", "spread", "axis", "--yes", cwd=tmp_path)
    assert graded()["bob"]["spread"]["mistake"] == "wrong-axis"
