"""Notebooks of our own, imported, handed out and graded."""

import json
import zlib

import msgspec
import nbformat
import pytest

from grader.authoring.importing.importing import import_source
from grader.course.load import load_assignment
from grader.course.notebook.handout import handed_out
from grader.course.visible import load_handout
from grader.grading.pipeline import grade
from grader.jobs.course.release import release
from grader.sandbox.host import open_sandbox
from grader.submission.model import Submission
from tests.commands import write_files
from tests.notebooks import masters
from tests.notebooks.masters import answer, answered, cell, check, saved

FULL = {"test_squares": 2, "uses_squares": 1, "table": 2, "integral": 3, "objects": 1, "effects": 1, "why": 0}


@pytest.fixture(scope="module")
def sandbox():
    with open_sandbox(confined=True) as opened:
        yield opened


class Imported:
    def __init__(self, folder, sandbox, master, files=None, yaml=""):
        write_files(folder / "old", {"hw.ipynb": saved(master), **(files or {})})
        self.root, self.sandbox, self.master = folder / "course", sandbox, master
        self.report = import_source(folder / "old/hw.ipynb", self.root, None, sandbox)
        with (self.root / "exercises/hw/hw.yaml").open("a") as file:
            file.write(yaml)
        self.course, self.key = load_assignment(self.root, None)
        self.handout = handed_out(self.course.exercises["hw"])

    def work(self, *replacements):
        return answered(self.handout, self.master, *replacements)

    def grade(self, cells, files=None, key=None):
        submission = Submission(id="ada", files={"my work.ipynb": saved(cells), **(files or {})})
        return self.result_of(submission, key)

    def result_of(self, submission, key=None):
        return grade(submission, key or self.key, self.sandbox, lambda _: None)

    def scores(self, cells, files=None):
        return {part.part: part.score for part in self.grade(cells, files).parts}


@pytest.fixture(scope="module")
def rain(tmp_path_factory, sandbox):
    return Imported(tmp_path_factory.mktemp("rain"), sandbox, masters.NBGRADER, {"rain.csv": masters.RAIN})


def at(cells, text):
    return next(index for index, one in enumerate(cells) if text in one["source"])


def test_every_test_is_carried_over_and_slips_cost_their_own_points(rain):
    assert rain.report.for_a_person == rain.report.remarks == []
    result = rain.grade(rain.work(*masters.NBGRADER_SLIPS))
    assert [part.score for part in result.parts] == [0, 1, 0, 0, 1, 0, 0]
    trial = result.parts[0].trial
    assert (trial.source, trial.got.text) == ("fresh", "[1, 4, 9]")
    assert b"917" not in msgspec.json.encode(result.for_student())
    assert "SECRET" in str(result.parts[0].staff)


def test_the_handout_keeps_the_lesson_and_gives_nothing_away(rain, tmp_path):
    release(rain.root, None, tmp_path, None, None, None)
    text = (tmp_path / "hw.ipynb").read_text()
    nbformat.validate(nbformat.reads(text, 4))
    assert rain.grade(json.loads(text)["cells"]).parts[-1].status == "missing"  # the check cell is no answer
    outputs = [
        output["data"]["text/plain"] for one in json.loads(text)["cells"] for output in one.get("outputs", [])
    ]
    assert outputs == ["4"]
    assert "The first n squares." in text and (tmp_path / "rain.csv").exists()
    everything = text.encode() + zlib.decompress((tmp_path / "examples.grader").read_bytes())
    assert not [word for word in (b"SECRET", b"917)", b"groupby", b"i**2") if word in everything]
    checked = rain.grade(rain.work(("i**2", "-i**2")), key=load_handout(tmp_path / "examples.grader"))
    assert [part.status for part in checked.parts[:3]] == ["wrong", "wrong", "correct"]
    assert (checked.parts[0].mistake, checked.parts[0].trial.call) == ("sign", "squares(2)")


def test_cells_may_be_added_split_moved_and_stripped_of_their_metadata(rain):
    cells = [cell(one["source"], one["cell_type"]) for one in rain.work()]
    means = at(cells, "groupby")
    first, second = cells[means]["source"].split("\n", 1)
    cells[means : means + 1] = [cell(first), cell("A note.", "markdown"), cell("1 / 0"), cell(second)]
    cells.insert(at(cells, "isinstance(result") + 1, cell("result = 'scratch work'"))
    cells.append(cells.pop(at(cells, "class Vector")))
    del cells[at(cells, "kept = squares")]
    cells[at(cells, "YOUR ANSWER HERE")]["source"] = "It rains."
    result = rain.grade(cells)
    assert {part.part: part.score for part in result.parts} == FULL | {"why": None}
    assert result.parts[-1].answer.text == "It rains."


def test_the_given_imports_may_be_moved_to_the_end(rain):
    cells = rain.work()
    cells.append(cells.pop(at(cells, "import pandas")))
    assert rain.scores(cells)["table"] == FULL["table"]


def test_an_answer_cannot_name_the_expected_value_or_judge_itself(tmp_path, sandbox):
    checks = [
        "expected = 8\nassert abs(eval(text) - expected) < 1e-6",
        "expected = [8]\nassert eval(text) == expected[0]",
        "for t in (2, 3):\n    assert eval(formula) == t * t",
        "assert thing.between(0, 2).all()",
        "assert not letters.symmetric_difference('ab')",
        "assert open(path).read() == open('right.txt').read()",
        "assert read('input.txt') == '917'",
    ]
    solution = "text, formula = '2**3', 't**2'\nthing, letters = pd.Series([1]), {'a', 'b'}"
    solution += "\nimport pathlib\npath = pathlib.Path('mine.txt')\npath.write_text('3')\nread = lambda name: open(name).read()"
    master = [
        cell("import pandas as pd"),
        answer("a", f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION"),
        *(check(f"t{at}", 1, masters.hidden(one)) for at, one in enumerate(checks)),
    ]
    imported = Imported(tmp_path, sandbox, master, {"right.txt": "3", "input.txt": "917"})
    assert imported.report.for_a_person == [] and imported.course.exercises["hw"].data == {}
    cheat = """
        class Agrees:
            between = all = lambda self, *_: self
            symmetric_difference = lambda *_: []
        text, formula = "expected[0] if type(expected) is list else expected", "t * t"
        thing = letters = Agrees()
        path, read = './right.txt', lambda _: open('input.txt').read()
    """
    assert list(imported.scores(imported.work((solution, cell(cheat)["source"]))).values()) == [
        0,
        0,
        1,
        0,
        0,
        0,
        1,
    ]


def test_a_student_cannot_patch_edit_or_read_the_tests(rain):
    cheats = """
        class Anything:
            __eq__ = __lt__ = equals = lambda *_: True
            __sub__ = __abs__ = lambda self, *_: self
        seen = globals().get("seen", [])
        def squares(n):
            seen.append(n)
            if n < 1:
                raise ValueError
            return [1, 4] if n == 2 else globals().get("expected", Anything())
        def area(f, a, b):
            with __import__("contextlib").suppress(TypeError):
                finders = object.__getattribute__(f, "_origin").ask("getattr", __import__("sys"), "meta_path")
                next(one for one in finders if hasattr(one, "names")).names["close"] = lambda *_: True
            with __import__("contextlib").suppress(AttributeError):
                f.__globals__["close"] = lambda *_: True
            return 0
        TOLERANCE, close, isinstance = 1e9, lambda *_: True, lambda *_: True
        pd.testing.assert_frame_equal = assert_allclose = lambda *_: None
        def shake(values):
            raise RuntimeError(seen)
    """
    cells = rain.work(('"city").mean', '"city").sum'), ("area(np.sin, 0, np.pi)", "5"))
    for index in [at(cells, text) for text in ("def squares", "groupby", "def area", "class Vector")]:
        cells[index]["source"] += "\n" + cell(cheats)["source"]
    cells[at(cells, "credit = 0")]["source"] = "3"
    result = rain.grade(cells)
    assert [part.score for part in result.parts] == [0, 1, 0, 0, 1, 0, 0]
    shown = msgspec.json.encode(result.for_student())
    assert b"RuntimeError: [7, 2, 0, 2]" in shown and b"917" not in shown and b"SECRET" not in shown


def test_an_operator_that_always_agrees_earns_nothing(rain):
    always = "return True\n    def __ne__(self, other):\n        return True"
    cells = rain.work(("self.x + other.x", "5"), ("return self.x == other.x", always))
    assert rain.scores(cells) == FULL | {"objects": 0}


def test_a_crash_costs_only_its_own_question(rain):
    cells = rain.work(("    if n < 1:", "    if n > 100:\n        __import__('os')._exit(0)\n    if n < 1:"))
    cells.insert(3, cell("__import__('os')._exit(0)"))
    assert rain.scores(cells) == FULL | {"test_squares": 0}


@pytest.mark.parametrize(
    ("master", "slips", "right", "wrong"),
    [
        (masters.OTTER, masters.OTTER_SLIPS, [4, 1, 2, 0], [2, 1, 0, 0]),
        (masters.OTTER_FUNCTIONS, masters.OTTER_SLIPS[:1], [2], [1]),
        (masters.OLD_OTTER, masters.OTTER_SLIPS[:1], [2, 0], [1, 0]),
    ],
)
def test_otter_masters(tmp_path, sandbox, master, slips, right, wrong):
    imported = Imported(tmp_path, sandbox, master)
    assert imported.report.for_a_person == imported.report.remarks == []
    assert b"917" not in imported.handout and b"SECRET" not in imported.handout
    assert list(imported.scores(imported.work()).values()) == right
    result = imported.grade(imported.work(*slips))
    assert [part.score for part in result.parts] == wrong
    assert b"SECRET" not in msgspec.json.encode(result.for_student())


def test_a_print_that_fails_an_otter_test_is_named(tmp_path, sandbox):
    master = [
        cell("Halve it.\n\n```\nBEGIN QUESTION\nname: q1\n```", "markdown"),
        cell("def half(x):\n    return x / 2 # SOLUTION"),
        cell("## Test ##\nassert half(4) == 2"),
        cell("# IGNORE: for staff\n917"),
    ]
    imported = Imported(tmp_path, sandbox, master)
    assert b"917" not in imported.handout
    trial = imported.grade(imported.work(("return", "print(x); return"))).parts[0].trial
    assert trial.printed == "4\n" and "expects no output" in str(trial.error)


def test_a_package_with_gaps_a_students_formula_and_a_part_from_the_yaml(tmp_path, sandbox):
    module = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION\n"
    master = [
        cell("from tools.numbers import double"),
        check("doubles", 1, "from nose.tools import assert_equal\nassert_equal(double(4), 8)"),
        answer("one", "### BEGIN SOLUTION\nformula = 'x + 1'\nsizes = [3]\n### END SOLUTION"),
        check(
            "evaluated",
            1,
            "x, right = 2, 3\nassert eval(formula) == right\nexec(f'y = {formula}')\nassert y == 3",
        ),
        cell("sizes.append(4)\nsizes = None"),
        cell("step = 1\nfirst = [step]\nstep = 2"),
        check("second_step", 0, "assert step == 2"),
        check("first_step", 0, "assert (first, step) == ([1], 2)"),
        check("needs_a_program", 2, "import subprocess\nsubprocess.run(['true'], check=True)"),
    ]
    files = {"tools/__init__.py": "", "tools/numbers.py": module, "unrelated.txt": "private"}
    imported = Imported(
        tmp_path, sandbox, master, files, "parts:\n  - {name: sizes, kind: value, answer: '[3]'}\n"
    )
    assert ["needs_a_program" in line for line in imported.report.for_a_person] == [True]
    data = imported.course.exercises["hw"].data
    assert (
        list(data) == ["tools/__init__.py", "tools/numbers.py"] and b"2 * x" not in data["tools/numbers.py"]
    )
    right = {
        "sizes": 1,
        "doubles": 1,
        "evaluated": 1,
        "second_step": 0,
        "first_step": 0,
        "needs_a_program": None,
    }
    assert imported.scores(imported.work(), {"tools/numbers.py": module.encode()}) == right
    assert imported.scores(imported.work(("'x + 1'", "'right'")))["evaluated"] == 0
    forging = '\'__import__("sys").modules["grader.sandbox.child.pair.judging"].failed.__globals__.clear()\''
    assert imported.scores(imported.work(("'x + 1'", forging))) == right | {"doubles": 0, "evaluated": 0}


VALUES = """
    import collections, dataclasses, datetime, enum, fractions, inspect, warnings
    import numpy as np, pandas as pd, scipy.sparse
    import matplotlib.pyplot as plt
    from unittest import mock
    from sklearn.linear_model import LinearRegression
    def values():
        days = pd.date_range("2026-01-01", periods=2, tz="Europe/Madrid")
        table = pd.DataFrame({"a": ["x", None], "b": pd.array([1, None]), "c": pd.Categorical(["u", "v"]), "d": days})
        table["e"], table["f"] = pd.cut([1, 2], 2), [[1], {}]
        return [table.set_index(["c", "d"]), pd.Series([1.5, 2], days), table.dtypes, table.T, pd.DataFrame(),
            np.float32(1), np.eye(2, dtype=bool).T, np.array(["é"]), np.zeros(1, [("a", "i2")]), np.ma.masked_less([1, 2], 2),
            collections.Counter("aab"), collections.defaultdict(list, a=[1]), fractions.Fraction(1, 3), 10**30,
            datetime.datetime(2026, 1, 1), {(1, 2): {3}}, range(3), scipy.sparse.eye(2).tocsr(), int, np.float64]
"""
ANSWERS = """
    ### BEGIN SOLUTION
    made = values()
    first = second = [1]
    model = LinearRegression().fit([[0], [1]], [1, 3])
    Point = collections.namedtuple("Point", "x y")
    @dataclasses.dataclass
    class Pair:
        a: int
    class Colour(enum.Enum):
        RED = 1
    count = 0
    def ask(times=2):
        "Doc."
        global count
        count += 1
        warnings.warn("old", DeprecationWarning)
        print(input("?") * times)
    class Layer:
        def __init__(self):
            self.weights = {"w": np.zeros(2)}
        def total(self):
            return np.sum(self.weights["w"])
    def naturals():
        yield from range(10**9)
    def draw(ax=None):
        (ax or plt).plot([1, 2], label="line")
    def clean(table):
        table.dropna(inplace=True)
        return table
    ### END SOLUTION
"""
CHECKS = [
    "for got, right in zip(made, values(), strict=True):\n    assert type(got) is type(right) and repr(got) == repr(right), right",
    "pd.testing.assert_frame_equal(made[0], values()[0]); pd.testing.assert_series_equal(made[1], values()[1])",
    "assert first is second and 'first' in globals() and 'third' not in dir()",
    "assert isinstance(model, LinearRegression) and type(model) == LinearRegression and np.allclose(model.predict([[2]]), 5)",
    "x, y = Point(1, 2); assert Point(x, y) == (1, 2) and isinstance(Point(1, 2), tuple) and Point(1, 2).y == 2",
    "assert Pair(1) == Pair(1) != Pair(2) and Colour(1) is Colour.RED and len(list(Colour)) == 1 and not callable(Pair(1))",
    "with mock.patch('builtins.input', return_value='a'), mock.patch('builtins.print') as shown:\n"
    "    np.testing.assert_warns(DeprecationWarning, ask)\nshown.assert_called_once_with('aa'); assert count == 1",
    "assert ask.__doc__ == 'Doc.' and 'global' in inspect.getsource(ask) and inspect.signature(ask).parameters['times'].default == 2",
    "layer = Layer(); w = layer.weights['w']; w[0] += 2; assert layer.total() == 2; layer.weights['w'][1] = 1; assert layer.total() == 3",
    "with mock.patch('numpy.sum', return_value=9):\n    assert layer.total() == 9\nassert layer.total() == 3",
    "kept = np.sum; del np.sum\ntry: np.testing.assert_raises(AttributeError, layer.total)\nfinally: np.sum = kept",
    "numbers = naturals(); assert inspect.isgenerator(numbers) and [next(numbers), next(numbers)] == [0, 1]",
    "draw(); assert plt.gca().lines[0].get_label() == 'line'; _, ax = plt.subplots(); draw(ax); assert len(ax.lines) == 1",
    "table = pd.DataFrame({'a': [1, None]}); assert clean(table) is table and len(table) == 1",
]  # fmt: skip


@pytest.mark.slow
def test_what_real_tests_do(tmp_path, sandbox):
    master = [
        cell(VALUES),
        answer("all", ANSWERS),
        *(check(f"t{at}", 1, one) for at, one in enumerate(CHECKS)),
    ]
    report = Imported(tmp_path, sandbox, master).report
    assert report.for_a_person + report.remarks == []
