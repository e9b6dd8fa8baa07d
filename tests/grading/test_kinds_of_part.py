"""Each kind of part and each of its options, from the YAML to the score."""

import json

import pytest

from grader.course.variants import variant_of
from grader.report.text import part_feedback
from tests.commands import notebook


def outcome(part):
    return part.status, part.score


def test_share_counts_groups_and_weights(exercise):
    grade = exercise(
        """
        parts:
          - name: f
            kind: function
            points: 6
            credit: share
            examples: [f(1), f(2)]
            hidden: [f(10), {call: f(20), weight: 2}, {call: f(-1), raises: ValueError}]
            generate: {with: large, count: 3}
        """,
        """
        def f(x):
            if x < 0: raise ValueError
            return x
        def large(rng): return (int(rng.integers(100, 200)),)
        """,
    )
    assert outcome(grade("f = lambda x: x")["f"]) == ("wrong", 5)
    assert grade("f = lambda x: x")["f"].mistake == "not_raised"
    assert outcome(grade("f = lambda x: x if 1 < x < 100 else 0")["f"]) == ("wrong", 3)
    assert outcome(grade("def f(x):\n while x == 20: pass\n return x")["f"]) == ("timeout", 2)
    assert outcome(grade("def f(x): return x if x > 0 else {}[x]")["f"]) == ("error", 5)
    assert outcome(grade("def f(x): return x if x > 0 else int('x')")["f"]) == ("correct", 6)


def test_cases_with_classes_functions_and_generators(exercise):
    grade = exercise(
        """
        given: |
          def double(x): return 2 * x
          def twice(x): return apply(double, apply(double, x))
          class Point:
              def __init__(self, x): self.x = x
        parts:
          - name: Stack
            kind: function
            hidden:
              - |
                stack = Stack()
                for item in secret_items():
                    stack.push(item)
                stack.pop(), len(stack)
            generate: {with: items, call: "Stack().push(a).push(b).pop()", count: 2}
          - name: apply
            kind: function
            hidden:
              - apply(double, 4)
              - "apply(lambda v: v + OFFSET, 1)"
              - twice(3)
              - |
                point = Point(5)
                apply(lambda p: p.x, point)
              - |
                values = [3, 1]
                apply(list.sort, values)
                values
              - "apply(lambda rng: rng.random(), np.random.default_rng(4))"
              - "[apply(double, n) for n in range(len(secret_items()))]"
              - apply(math.sqrt, 4)
        """,
        """
        import math
        OFFSET = 7
        class Stack(list):
            def push(self, item):
                self.append(item)
                return self
        def secret_items(): return [1, 2, 3]
        def items(rng): return {"a": 1, "b": rng.random()}
        def apply(f, x): return f(x)
        """,
    )
    stack = "class Stack(list):\n def push(s, x):\n  s.{}\n  return s\n"
    right = grade(stack.format("append(x)") + "def apply(f, x): return f(x)\ndouble = Point = None")
    assert [part.status for part in right.values()] == ["correct", "correct"]
    wrong = grade(stack.format("insert(0, x)") + "import copy\ndef apply(f, x): return f(copy.copy(x))")
    assert [part.status for part in wrong.values()] == ["wrong", "wrong"]
    assert wrong["Stack"].trial.call.startswith("a = 1\nb = 0.")
    assert not any("secret_items" in case.call.source for part in grade.key.parts for case in part.cases)


def test_random_code_is_seeded(exercise):
    grade = exercise(
        "parts: [{name: f, kind: function, hidden: [f(), f()]}]",
        "import random\ndef f(): return np.random.rand(), random.random()",
    )
    assert (
        grade("import random\nrandom.random()\ndef f(): return np.random.rand(), random.random()")["f"].status
        == "correct"
    )
    unseeded = "def f(): return np.random.default_rng().random(), 0"
    assert grade(unseeded)["f"] == grade(unseeded)["f"]


def test_tables_go_in_and_come_out(exercise):
    grade = exercise(
        "data: [t.csv]\nparts: [{name: f, kind: function, examples: ['f(pd.read_csv(\"t.csv\"))']}]",
        "import pandas as pd\ndef f(t): return t.groupby('k').v.sum()",
        {"exercises/t.csv": "k,v\na,1\nb,2\na,3\n"},
    )
    assert grade("def f(t): return t.groupby('k')['v'].sum()")["f"].status == "correct"
    assert grade("def f(t): return [4, 2]")["f"].status == "wrong"


def test_accept(exercise):
    grade = exercise(
        """
        parts:
          - {name: pick, kind: function, examples: ["pick([1, 2, 3], k=2)"], accept: is_subset}
          - {name: rate, kind: number, answer: 0.5, accept: "lambda r: 0.4 < r < 0.6"}
          - {name: odd, kind: number, answer: 1, accept: breaks}
        """,
        """
        def pick(items, k): return items[:k]
        def is_subset(result, items, k): return len(set(result)) == k and set(result) <= set(items)
        def breaks(value): return value == 1 or undefined
        """,
    )
    parts = grade("def pick(items, k): return items[-k:]\nrate = 0.41\nodd = 2")
    assert [outcome(part) for part in parts.values()] == [("correct", 1), ("correct", 1), ("fault", None)]
    assert grade.student.score is None and "NameError" in parts["odd"].staff.fault
    parts = grade("def pick(items, k): return 5\nrate = 0.61\nodd = 1")
    assert [part.status for part in parts.values()] == ["wrong", "wrong", "correct"]


def test_exact_comparison_and_kept_arguments(exercise):
    grade = exercise(
        "parts: [{name: f, kind: function, compare: exact, keep_arguments: yes, examples: ['f([2, 1])']}]",
        "def f(x): return sorted(x)",
    )
    assert grade("f = sorted")["f"].status == "correct"
    assert grade("def f(x): return tuple(sorted(x))")["f"].status == "wrong"
    assert grade("def f(x): return x.sort() or x")["f"].mistake == "changed_arguments"


def test_swapped_results(exercise):
    grade = exercise(
        "parts: [{name: f, kind: function, hidden: [f(1), f(5)]}]", "def f(x): return x / 2, np.arange(x + 1)"
    )
    assert grade("def f(x): return np.arange(x + 1), x / 2")["f"].mistake == "swapped"


def test_choices_formulas_and_attempts(exercise):
    grade = exercise(
        """
        parts:
          - {name: ask, kind: choice, options: [yes, no], answer: 1 > 2}
          - {name: some, kind: choice, several: true, options: [a, b, {id: c, label: The third}], answer: [a, c]}
          - name: slope
            kind: formula
            variables: {s: [0, 1]}
            answer: s * (1 - s)
            mistakes: [{id: square, answer: s * s, say: Not that., credit: 0.25}]
          - {name: guess, kind: number, answer: 3, credit: attempt}
          - {name: grid, kind: array, answer: [[1, 2], [3, 4e-1]], tolerance: {rel: 1e-2}}
        """
    )
    right = grade(
        "ask = False\nsome = {'the third', 'A'}\nslope = s - s**2\nguess = 9\ngrid = [[1, 2.01], [3, .4]]"
    )
    assert [outcome(part) for part in right.values()] == [("correct", 1)] * 5
    wrong = grade("", **{"a.yaml": "ask: yes\nsome: a\nslope: s^2\nguess: many\ngrid: 1 2; 3 4"})
    assert [outcome(part) for part in wrong.values()] == [
        ("wrong", 0),
        ("wrong", 0),
        ("wrong", 0.25),
        ("unreadable", 0),
        ("wrong", 0),
    ]


def test_parts_that_a_person_marks(exercise):
    grade = exercise(
        """
        parts:
          - {name: why, kind: text, points: 2}
          - {name: plot, kind: figure}
          - {name: f, kind: function, examples: [f(1)], rubric: [{points: 2, say: Clear names}]}
        """,
        "def f(x): return x",
    )
    parts = grade(
        "import matplotlib.pyplot as plt\nwhy = 'Because.'\ndef plot(): plt.plot([1, 2]); plt.show()\n"
        "def g(x): return x\ndef f(x): return g(x)"
    )
    assert [outcome(part) for part in parts.values()] == [
        ("manual", None),
        ("manual", None),
        ("correct", 1),
        ("manual", None),
    ]
    assert (grade.student.score, grade.student.max, grade.student.provisional) == (1, 6, True)
    assert parts["why"].answer.text == "Because." and parts["plot"].figure.startswith(b"\x89PNG")
    assert parts["f.code"].answer.text == "def g(x): return x\n\ndef f(x): return g(x)"
    assert grade("import matplotlib.pyplot as plt\nplot, ax = plt.subplots()\nplt.close()")["plot"].figure
    assert {part.status for part in grade("why = ''\nplot = ...").values()} == {"missing"}


def test_follow_through(exercise):
    grade = exercise(
        """
        parts:
          - name: size
            kind: function
            examples: [size(8), size(5)]
            mistakes: [{id: nats, like: size_in_nats, say: Base 2.}]
          - {name: gain, kind: function, builds_on: [size], examples: ["gain(8, 2)"], hidden: ["gain(9, 4)"]}
          - {name: w, kind: number, answer: size(16), builds_on: [size], decimals: 2}
          - {name: b, kind: number, answer: 10 - np.ones(int(w)).sum() - w, builds_on: [w], decimals: 2}
        """,
        """
        def size(n): return np.log2(n)
        def size_in_nats(n): return size(n) * np.log(2)
        def gain(a, b): return size(a) - size(b)
        """,
    )
    gain = "\ndef gain(a, b): return size(a) - size(b)\n"
    parts = grade(f"size = np.log{gain}w = 2.77\nb = 5.23")
    assert [(part.score, part.mistake) for part in parts.values()] == [(0, "nats")] + [(1, "followed")] * 3
    parts = grade(f"size = np.sqrt{gain}w = 3\nb = 2")
    assert [(part.score, part.mistake) for part in parts.values()] == [
        (0, None),
        (0, None),
        (0, None),
        (1, None),
    ]
    assert grade("w = 1e12\nb = 10 - 2e12")["b"].status == "wrong"
    assert [part.mistake for part in grade(f"size = np.log2{gain}w = 4\nb = 2").values()] == [None] * 4


CHECKS = '''
import pytest

@pytest.mark.parametrize("start", [0, 41414])
def test_counts(student, start):
    """A counter goes up by one."""
    counter = student.Counter(start)
    counter.tick()
    assert counter.value == pytest.approx(start + 1)

def test_refuses(student):
    with pytest.raises(ValueError):
        student.Counter(-1)
'''
COUNTER = (
    "class Counter:\n def __init__(s, v):\n  if v < {}: raise ValueError(v)\n  s.value = v\n def tick(s): {}"
)


def test_authors_checks(exercise):
    yaml, reference = (
        "parts: [{name: Counter, kind: function, checks: c.py}]",
        COUNTER.format(0, "s.value += 1"),
    )
    grade = exercise(yaml, reference, {"exercises/c.py": CHECKS})
    assert grade(reference)["Counter"].status == "correct"
    assert (
        part_feedback(grade(COUNTER.format(0, "s.value = 1"))["Counter"], "en") == "A counter goes up by one."
    )
    assert grade(COUNTER.format(-5, "s.value += 1"))["Counter"].status == "wrong"
    assert grade(COUNTER.format(0, "all(iter(lambda: 1, 0))"))["Counter"].status == "timeout"
    failed = grade(COUNTER.format("0 or v > 9", "s.value += 1"))["Counter"]
    assert failed.status == "error" and "41414" not in part_feedback(failed, "en")
    broken = exercise(yaml, reference, {"exercises/c.py": "def test_typo(student): undefined"})
    assert broken(reference)["Counter"].status == "fault"


@pytest.fixture
def with_variants(exercise):
    return exercise(
        """
        variants: {with: draw, count: 5}
        given: TWICE = 2 * N
        parts:
          - {name: n, kind: number, answer: TWICE + 1, mistakes: [{id: m, answer: N, say: "Not {{ N }}."}]}
        """,
        "def draw(rng): return {'N': rng.integers(1000)}",
    )


def test_a_student_is_graded_on_the_variant_of_their_stamp(with_variants):
    grade = with_variants
    pool = [int(values["N"]) for values in json.loads((grade.root / "exercises/e.variants.json").read_text())]
    ada, bob = (pool[variant_of(id, "e", 5)] for id in ("ada", "bob"))
    assert ada != bob
    assert (
        grade(f"student_id = ' Ada'\nn = {2 * ada + 1}")["n"].status == "correct" and not grade.student.flags
    )
    assert (
        grade(f"student_id = 'bob'\nn = {2 * bob + 1}")["n"].status == "correct"
        and "'bob'" in grade.student.flags[0]
    )
    assert grade("", **{"a.yaml": f"student_id: ada\nn: {2 * bob + 1}"})["n"].status == "wrong"
    assert grade("n = TWICE + 1")["n"].status == "correct" and "no student_id" in grade.student.flags[0]
    assert part_feedback(grade("n = N")["n"], "en") == f"Not {ada}."


def test_the_choice_of_variant_never_changes():
    assert [variant_of(id, "e", 1000) for id in ("ada", "JOÃO", "007")] == [97, 926, 777]


NODE = """@dataclass
class Node:
    below: "Node"
    def size(self): return depth(self)
END = object()
"""


@pytest.mark.parametrize("repeated", ["", f"from dataclasses import dataclass\n{NODE}"])
def test_given_classes_are_the_same_for_cases_and_for_the_student(exercise, repeated):
    given = json.dumps(f"from dataclasses import dataclass\n{NODE}")
    parts = "[{name: depth, kind: function, hidden: [depth(Node(Node(END)))]}, {name: n, kind: number, answer: 1}]"
    grade = exercise(
        f"given: {given}\nparts: {parts}",
        "def depth(t): return 1 + depth(t.below) if hasattr(t, 'below') else 0",
    )
    code = (
        "def depth(t): return 0 if t is END else isinstance(t, Node) + depth(t.below)\nn = Node(END).size()"
    )
    assert [part.status for part in grade(repeated + code).values()] == ["correct", "correct"]


def test_the_page_goes_before_uploads_and_held_results_say_nothing_hidden(exercise):
    grade = exercise(
        "parts: [{name: f, kind: function, examples: [f(1)], hidden: [f(2)]}, {name: n, kind: number, answer: 1}]",
        "def f(x): return x",
    )
    page = {".page/answers.yaml": "n: 1", ".page/code.ipynb": notebook("def f(x): return x").decode()}
    assert [part.status for part in grade("f = lambda x: 0\nn = 2", **page).values()] == [
        "correct",
        "correct",
    ]
    assert [(part.status, part.on_examples) for part in grade("f = lambda x: 1\nn = 2").values()] == [
        ("wrong", None)
    ] * 2
    assert [part.on_examples.status for part in grade("f = lambda x: 2\nn = 'x'").values()] == [
        "wrong",
        "unreadable",
    ]


@pytest.mark.parametrize("case", ["a = np.ones(3); v = a[:2]; zero(v); a", "d = {'k': [3]}; zero(d['k']); d"])
def test_a_change_through_a_view_is_seen(exercise, case):
    grade = exercise(
        f"parts: [{{name: zero, kind: function, hidden: [{json.dumps(case)}]}}]", "def zero(x): x[0] = 0"
    )
    assert grade("def zero(x): x[0] = 0")["zero"].status == "correct"
    assert grade("def zero(x): return 1")["zero"].status == "wrong"


def test_no_false_diagnosis(exercise):
    grade = exercise(
        """
        parts:
          - {name: fit, kind: function, compare: exact, hidden: [fit(1), fit(2), fit(5)]}
          - {name: use, kind: function, hidden: ["use(fit(1))", "use(fit(3))", "use(fit(4))"]}
          - {name: large, kind: function, hidden: ["large([1, 2, 3])", "large([2, 5])"]}
        """,
        "def fit(x): return x, x * x\nuse = sum\ndef large(xs): return [x for x in xs if x > 2]",
    )
    parts = grade("def fit(x): return -x, -x * x\nuse = sum\ndef large(xs): return [x for x in xs if x >= 2]")
    assert [part.mistake for part in parts.values()] == ["sign", None, None]
    assert "also call `fit`" in part_feedback(parts["use"], "en")
    assert grade("def fit(x): return [x, x * x]")["fit"].mistake == "container"


def test_an_unseeded_reference_is_repeatable(exercise):
    yaml, reference = (
        "parts: [{name: f, kind: function, hidden: [f()]}]",
        "def f(): return np.random.default_rng().random()",
    )
    assert exercise(yaml, reference)(reference)["f"].status == "correct"


def test_many_short_cases_share_one_time_limit(exercise):
    cases = ", ".join(f"f({n})" for n in range(200))
    grade = exercise(
        f"parts: [{{name: f, kind: function, credit: share, hidden: [{cases}]}}]", "def f(x): return x"
    )
    part = grade(
        "from time import process_time as t\ndef f(x):\n end = t() + 0.01\n while t() < end: pass\n return x"
    )["f"]
    assert part.status == "timeout" and 0 < part.score < 0.5


def test_large_and_many_results_arrive(exercise):
    reference = "def f(n): return np.ones((n, n))\ndef some(rng): return (int(rng.integers(40)),)"
    grade = exercise(
        "parts: [{name: f, kind: function, hidden: [f(700)], generate: {with: some, count: 600}}]", reference
    )
    assert grade(reference)["f"].status == "correct"


def test_a_notebook_cannot_write_over_the_page(exercise):
    grade = exercise("parts: [{name: n, kind: number, answer: 1}]")
    files = {
        ".page/answers.yaml": "n: 2",
        "w.ipynb": notebook("%%writefile .page/answers.yaml\nn: 1").decode(),
    }
    assert grade("", **files)["n"].status == "wrong"


@pytest.mark.parametrize(
    "mischief", ["X.sort()", "np.seterr(all='raise')", "f.kept = [open('a', 'w') for _ in range(59)]"]
)
def test_one_part_cannot_spoil_another(exercise, mischief):
    right = "def g(i): open('b', 'w'); return X[i] + 1 / np.exp(1000.0)"
    grade = exercise(
        "given: X = [3, 1]\nparts: [{name: f, kind: function, examples: [f()]}, {name: g, kind: function, hidden: [g(0)]}]",
        "def f(): return 1\ndef g(i): return [3, 1][i]",
    )
    assert grade(f"def f():\n {mischief}\n return 1\n{right}")["g"].status == "correct"


def test_the_case_that_crosses_the_limit_always_fails(exercise):
    grade = exercise(
        "parts: [{name: f, kind: function, points: 5, credit: share, hidden: [f(1), f(2), f(3), f(4), f(5)]}]",
        "f = abs",
    )
    code = (
        "from time import process_time as t\ndef f(x):\n end = t() + 0.13\n while t() < end: pass\n return x"
    )
    assert [grade(code)["f"].score for _ in range(4)] == [3] * 4
