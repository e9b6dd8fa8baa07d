"""What a class begins with runs once, and nothing of one student reaches another through it."""

# ruff: noqa: E501

import msgspec
import pytest

from grader.authoring.handout.handout import Handout
from grader.authoring.handout.plain_files import script
from grader.code.prepare import Needs, prepare
from grader.code.shared_start import Authors
from grader.course.load import load_assignment
from grader.course.notebook.handout import handed_out
from grader.grading.pipeline import grade
from grader.sandbox.calls import Call
from grader.sandbox.host.budget import Budget
from grader.sandbox.host.session import Session
from grader.submission.model import Submission
from grader.submission.read import read
from tests.notebooks import masters

# The clock tells whether two students had it from the same run.
START = "import numpy as np, os, random, time\nmade_at = time.time_ns()\n"
DATA = {
    "t.csv": b"1\n2\n3\n",
    "tools.py": b"import os\ndef first(): return open(os.path.dirname(__file__) + '/t.csv').read(1)",
}


def in_class(sandbox, given, sources, shares=True, others=None, reads=None):
    """Each student's `made_at`, and their `answer`."""
    authors = Authors(given=(START + given,), is_given_slow=True) if shares else None
    needs = Needs(names=["answer"], given=[START + given], data=DATA, authors=authors, reads=reads)
    found = []
    for source in sources:
        work = read(
            Submission(
                id="x", files={"work.py": f"{source}\nanswer = made_at, answer".encode(), **(others or {})}
            )
        )
        with Session(sandbox, prepare(work, needs).program) as session:
            found.append(session.run([Call("answer")], {"answer": 0}, Budget(5, 1024))[0].value)
    return [one[0] for one in found], [one[1] for one in found]


@pytest.mark.parametrize(
    ("given", "work", "is_shared"),
    [
        (
            "seen, table = [], np.loadtxt('t.csv') + random.random()",
            "seen.append(N); table += N; answer = [seen, table.tolist(), random.random(), np.random.rand(), np.random.default_rng().random()]",
            True,
        ),
        ("def slow(): time.sleep(0.01); return 2\nn = slow()", "answer = n + N", True),
        ("file = open('t.csv', 'rb', buffering=0); file.read(2)", "answer = file.read(N)", True),
        (
            "os.makedirs('a/b', exist_ok=True); open('a/o', 'w').write('x')",
            "open('a/o', 'a').write('N'); answer = open('a/o').read(), sorted(os.listdir('a')), sorted(os.listdir())",
            True,
        ),
        (
            "log = open('log', 'w'); log.write('x')",
            "log.write('N'); log.flush(); answer = open('log').read()",
            True,
        ),
        (
            "os.makedirs('in', exist_ok=True); os.chdir('in')",
            "open('o', 'a').write('N'); answer = open('o').read(), open('t.csv').read()",
            True,
        ),
        ("np.savez('z', a=[1, 2]); z = np.load('z.npz')", "answer = z['a'].tolist() + [N]", True),
        ("mapped = np.memmap('t.csv', mode='r')", "answer = int(mapped[N])", True),
        ("import tools", "answer = tools.first() + 'N'", True),
        ("try: secret = open('/etc/passwd').read()\nexcept OSError: secret = ''", "answer = secret", True),
        (
            "",
            "try: open('t.csv', 'w').write('N')\nexcept OSError: pass\nanswer = open('C:/t.csv').read(); os.remove('t.csv')",
            True,
        ),
        (
            "",
            "def works(f):\n try: f()\n except OSError: return False\n return True\nanswer = [works(f) for f in (lambda: os.listdir('..'), lambda: os.fork() or os._exit(0), lambda: os.listdir('/proc'), lambda: os.link('t.csv', 'u'))]",
            True,
        ),
        (
            "def deepest(n):\n try: return deepest(n + 1)\n except RecursionError: return n",
            "answer = deepest(0)",
            True,
        ),
        (
            "path = os.path.abspath('t.csv')",
            "open(path + '.bak', 'a').write('N'); answer = open('t.csv.bak').read()",
            False,
        ),
        (
            "paths = {os.getcwd(): 1}",
            "open(min(paths) + '/o', 'a').write('N'); answer = open('o').read()",
            False,
        ),
        ("import mmap; block = mmap.mmap(-1, 8)", "block[0] += N; answer = block[0]", False),
        ("block = np.memmap('m', mode='w+', shape=2)", "block += N; answer = block.tolist()", False),
        ("reading, writing = os.pipe()", "os.write(writing, b'NN'); answer = os.read(reading, 1)", False),
        (
            "import sqlite3; db = sqlite3.connect('db'); db.execute('create table if not exists t(x)')",
            "db.execute('insert into t values (N)'); db.commit(); answer = db.execute('select * from t').fetchall()",
            False,
        ),
        (
            "import concurrent.futures as c; pool = c.ThreadPoolExecutor(1); pool.submit(int).result()",
            "answer = pool.submit(int, N).result()",
            False,
        ),
        (
            "import pathlib; here = pathlib.Path.cwd()",
            "(here / 'o').open('a').write('N'); answer = open('o').read()",
            False,
        ),
    ],
)
@pytest.mark.parametrize("has_copy", [False, True])
def test_each_student_goes_on_as_if_alone(sandbox, given, work, is_shared, has_copy):
    copy = f"name = 'sN'\n{START}{given}\n" if has_copy else ""
    sources = [(copy + work).replace("N", str(n)) for n in (1, 2)]
    times, answers = in_class(sandbox, given, sources)
    assert answers == in_class(sandbox, given, sources, shares=False)[1]
    assert (times[0] == times[1]) == is_shared


def test_given_code_that_may_meet_a_students_own_file_is_not_shared(sandbox):
    for given, is_shared in [
        ("n = 0", True),
        ("n = len(open('mine.dat').read())", False),
        ("n = len(os.listdir())", False),
        (
            "import contextlib; n = 0\nwith contextlib.suppress(OSError): n = len(open('mine' + '.dat').read())",
            False,
        ),
    ]:
        times, answers = in_class(sandbox, given, 2 * ["answer = n"], others={"mine.dat": b"123"})
        assert answers == 2 * [0 if is_shared else 3] and (times[0] == times[1]) == is_shared


def test_the_steps_before_one_that_fails_are_still_shared(sandbox):
    source = f"{START}bad = np.loadtxt('t.csv', usecols=5)\nanswer = 1"
    times, answers = in_class(sandbox, "", 2 * [source])
    assert answers == [1, 1] and times[0] == times[1]


@pytest.mark.parametrize(
    ("between", "is_shared"),
    [
        ("own = np.ones(3).sum()", True),
        ("own = np.random.rand()", False),
        ("own = len(later)", False),
        ("np.random.seed(1); own = 0", False),
        ("own = 1; np.seterr(all='ignore')", False),
    ],
)
def test_given_code_below_a_students_own_is_shared_if_neither_touches_the_other(sandbox, between, is_shared):
    given = "later = [np.random.rand(), time.time_ns(), np.geterr()['divide']]"
    sources = 2 * [f"{START}{between}\n{given}\nanswer = own, later[::2], later[1]"]
    answers, alone = (in_class(sandbox, given, sources, shares)[1] for shares in (True, False))
    assert [one[:2] for one in answers] == [one[:2] for one in alone]
    assert (answers[0] == answers[1]) == is_shared


def test_nothing_that_a_student_wrote_is_in_a_start():
    given = "import numpy as np\ndef f(): return eval(code)\ncode = '1'\nx = f()"
    needs = Needs(
        names=["answer"], given=[given], data=DATA, authors=Authors(given=(given,), is_given_slow=True)
    )
    for own in [
        "code = 'mine'",
        "def f(): mine",
        "import mine",
        "np = mine",
        "x = np.loadtxt('t.csv', converters=mine)",
        "eval = mine",
    ]:
        start = prepare(
            read(Submission(id="x", files={"w.py": f"{own}\n{given}".encode()})), needs
        ).program.start
        assert b"mine" not in msgspec.msgpack.encode(start), own


SLOW = """
variants: {count: 2, with: draw}
given: |
  import time
  import matplotlib.pyplot as plt
  time.sleep(0.01)
  made_at = time.time_ns()
  plt.plot([0, k])
  def check(x):
      raise ValueError(f"{x} {made_at}")
parts:
  - {name: f, kind: function, examples: [f(1)]}
  - {name: picture, kind: figure}
"""


@pytest.mark.slow
def test_a_handout_with_variants_runs_its_given_code_once_for_each(exercise, sandbox):
    course, key = load_assignment(
        exercise(SLOW, "def f(x): return x\ndef draw(rng): return {'k': int(rng.integers(999))}").root, None
    )
    text = script(Handout(course, key, None, None), "") + "def f(x): check(x)\npicture = plt.gcf()"
    errors = set()
    for id in "abcdef":
        files = {f"{id}.py": text.replace('student_id = ""', f"student_id = '{id}'").encode()}
        (f, picture), (alone, own_picture) = (
            grade(Submission(id=id, files=files, takes_shortcuts=takes), key, sandbox, lambda _: None).parts
            for takes in (True, False)
        )
        assert f.trial.place == alone.trial.place and "raise" in f.trial.place.code
        assert picture.figure and picture.figure == own_picture.figure
        errors.add(repr(f.trial.error))
    assert len(errors) == 2


MASTER = [
    masters.cell('NAME = ""'),
    masters.cell(
        "import time, random\nimport numpy as np\nmade_at = time.time_ns()\nnp.random.seed(4)\nticks = time.monotonic_ns()"
    ),
    masters.cell(
        "seen = [np.random.rand()]\nopen('note', 'w').write('x')\ndef tell(): raise ValueError(made_at)"
    ),
    masters.answer("a", "def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION"),
    masters.check("sees", 1, "assert len(seen) == 2 and open('note').read() == 'xy' and ticks"),
    masters.check("own", 1, "assert f.__doc__ is None, ticks"),
    masters.check("tells", 1, "assert f() == 1"),
]


def test_the_leading_cells_of_an_instructors_notebook_run_once(exercise, sandbox):
    files = {"exercises/e.yaml": "title: E\nnotebook: hw.ipynb", "exercises/hw.ipynb": masters.saved(MASTER)}
    course, key = load_assignment(exercise("", files=files).root, None)
    own = "seen.append(1); open('note', 'a').write('y')\ndef f(): 'doc'; tell()"
    trials, testers = [], []
    for name, takes in [("ada", True), ("bob", True), ("bob", False)]:
        cells = masters.answered(handed_out(course.exercises["e"]), MASTER)
        cells[0]["source"], cells[3]["source"] = f"NAME = '{name}'", own
        work = Submission(id=name, files={"hw.ipynb": masters.saved(cells)}, takes_shortcuts=takes)
        sees, own_check, tells = grade(work, key, sandbox, lambda _: None).parts
        assert (sees.status, tells.status) == ("correct", "error")
        trials.append(tells.trial)
        testers.append(own_check)
    assert testers[0] == testers[1] != testers[2]
    assert trials[0] == trials[1] != trials[2] and trials[1].place == trials[2].place


@pytest.mark.slow
@pytest.mark.parametrize(
    "module", ["sklearn.ensemble", "scipy.signal", "torch.nn.functional", "torch.utils.data"]
)
def test_a_submodule_is_loaded_before_the_student_who_imports_it(sandbox, module):
    pytest.importorskip(module.partition(".")[0])
    work = f"import sys\nanswer = {module!r} in sys.modules\nimport {module}"
    assert in_class(sandbox, "", [work], shares=False)[1] == [True]
