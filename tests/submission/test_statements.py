"""Splitting code into statements, however broken it is."""

import ast
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.submission.blocks import blocks
from grader.submission.model import Statement, Submission
from grader.submission.read import read

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

VALID = [
    "a = 1",
    "b = 'é'; c = [2]",
    "d = [\n1,\n2,\n]",
    "e = dict(\nkey=1,\nother=2\n)",
    "f = 1 + \\\n2",
    'g = """\nh = 99\n%time 3\ndef fake():\n    pass\n"""',
    "i = (7\n% 4)",
    "j = (1\n!= 2)",
    'def k(x):\n    """Doc.\n\nflush left\n"""\n# a comment\n\n    return x\nkk = k(3)',
    "def m():\n    '''\n    >>> m()\n    '''\n    return '#(' \nmm = m()",
    "@staticmethod\n\n@staticmethod\ndef n():\n\treturn 1\ndel n",
    "@(lambda f: f)\ndef n(): pass",
    "@max([bool],\n       key=id)\ndef nn(): pass",
    "if False:\n    o = 1\nelif False:\n    o = 2\n# why\nelse:\n    o = 3",
    "try:\n    p = 1 / 0\nexcept ZeroDivisionError:\n    p = 0\nfinally:\n    q = 1",
    "class R:\n    x = 4\n\n    def y(self): ...\nr = R.x\ndel R",
    "match 1:\n    case 1:\n        s = 'one'",
    "t = [x\nfor x in range(3)\nif x\n]",
    "for u in range(2): pass\nelse: v = 1",
    "\fw = '\u2028 \x0c'",
    "# only a comment",
    "y = 'a\\\nb'",
    'z = """\n# the end"""',
]
BROKEN = [
    "def broken(x)\n    return x",
    "def broken(x):\n    return sum((x",
    "broken = [1, 2,",
    "broken = f(1,\n    2",
    "broken = 1)",
    "broken = 'open",
    "print('broken)",
    "print 'broken'",
    "This isn't code (it is broken prose:",
    "broken = “text”",
    "broken =\xa01",
    "def broken():\n\xa0\xa0\xa0\xa0return 1",
    "def broken():\n    x = 1\n      return x",
    "def broken():\n        x = 1\n    return x",
    "def broken():",
    "broken = 1\0",
    "broken = " + "(" * 300 + ")" * 300,
    "broken = " + "-" * 20_000 + "1",
    "@decorated\ndef broken(:\n    pass",
    "if broken = 1:\n    a = 5\nelse:\n    a = 6",
    'def broken(x)\n    """\na = 7\n"""\n    return x',
    "broken = dict(\na=8,\nb=1 2\n)",
]


def statements(text: str) -> list[Statement]:
    [file] = read(Submission(id="ada", files={"work.py": text.encode()})).code
    return file.statements


def run_one_by_one(text: str) -> dict[str, object]:
    names: dict[str, object] = {}
    for statement in statements(text):
        if statement.tree:
            exec(compile(ast.Module([statement.tree], []), statement.cell, "exec"), names)
    return values(names)


def run_whole(text: str) -> dict[str, object]:
    names: dict[str, object] = {}
    exec(text, names)
    return values(names)


def values(names: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in names.items() if name[0] != "_" and not callable(value)}


programs = st.lists(st.sampled_from(VALID), max_size=6).map("\n".join)


@seeded
@given(programs)
def test_valid_python_equals_running_the_file(text):
    assert run_one_by_one(text) == run_whole(text)
    trees = [ast.dump(statement.tree, include_attributes=True) for statement in statements(text)]
    assert trees == [ast.dump(tree, include_attributes=True) for tree in ast.parse(text).body]


@settings(seeded, max_examples=500)
@given(programs, st.sampled_from(BROKEN), programs)
def test_a_broken_block_costs_only_itself(before, broken, after):
    text = "\n".join([before, broken, after])
    assert run_one_by_one(text) == run_whole(before + "\n" + after)
    [error] = [statement for statement in statements(text) if not statement.tree]
    assert "broken" in error.source
    first = before.count("\n") + 2
    assert first <= error.place.line <= first + broken.count("\n")


SCRAPS = [
    *"()[]{}'\"\\#:%!?@=,\n\n\n \t\0\f\r\xa0x",
    '"""',
    "'''",
    "def f",
    "else:",
    "%%time",
    "%run ",
    "%time ",
]
SCRAPS += [">>> ", "In [1]: ", "get_ipython().", "%%writefile "]


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join))
def test_garbage_never_raises_and_every_place_exists(text):
    for statement in statements(text):
        assert (statement.tree is None) == bool(statement.syntax_error)
        assert 1 <= statement.place.line <= text.count("\n") + text.count("\r") + 1


@pytest.mark.parametrize("module", [ast, pytest])
def test_blocks_of_a_real_module_are_its_statements(module):
    with open(module.__file__, encoding="utf-8") as file:
        text = file.read()
    assert [block.stop for block in blocks(text.split("\n"))] == [t.end_lineno for t in ast.parse(text).body]


@pytest.mark.parametrize(
    "later",
    ['"""Doc."""', '"""\n    Doc.\n    """', "'''Doc.'''", "pass"],
)
def test_an_unclosed_docstring_does_not_swallow_later_functions(later):
    text = f'def f():\n    """Doc\n    return 1\n\ndef g():\n    {later}\n    return 2\n\nh = g()\n'
    assert run_one_by_one(text) == {"h": 2}
    assert [(s.place.line, s.source[:7]) for s in statements(text) if not s.tree] == [(2, "def f()")]


def test_a_stray_indent_costs_only_its_own_lines():
    assert run_one_by_one("a = 1\n  b = 2\nc = 3") == {"a": 1, "c": 3}
    assert run_one_by_one("def f():\n    return 1\n def g():\n    return 2\na = f()") == {"a": 1}


def test_an_error_counts_lines_from_the_top_of_the_file():
    [_, error] = statements("a = 1\n\ndef f():\n    x = 1\n    y = 'open\n")
    assert (error.place.line, error.place.code) == (5, "y = 'open")
    assert "line 5" in error.syntax_error


def test_sources_hold_decorators_and_split_a_shared_line():
    found = statements("é = 1; b = 2  # two\n@dec\ndef f(): pass\nawait g()")
    assert [(s.place.line, s.source) for s in found] == [
        (1, "é = 1"),
        (1, "b = 2"),
        (2, "@dec\ndef f(): pass"),
        (4, "await g()"),
    ]


@pytest.mark.parametrize("line", ["f(", "x = [1,", '"""a', "x = '''", "  x", "@a", "%time (", "else:"])
def test_time_grows_with_the_length_and_not_its_square(line):
    start = time.process_time()
    assert statements("\n".join([line] * 3_001 + ["h = 1"]))
    assert time.process_time() - start < 3
