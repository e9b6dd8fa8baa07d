"""Runaway code and cheating cost only their own part, and reach nothing outside the sandbox."""

import csv
import os
import socket
from types import SimpleNamespace

import pytest

from tests.grading.students import PARTS, SECRETS, body, cells, grade, not_correct, script


def stopped(status, *lines):
    return script(**body("spread", *lines)), {"spread": status}


def barred(*lines):
    """The right answer `s` is spoilt only if all of these lines work."""
    return script(after="\n    ".join(["def attempt():", *lines]) + "\ns = attempt() or -1"), {}


CASES = {
    "script": (script(), {}),
    "notebook": (cells(), {}),
    "control": (barred("pass")[0], {"s": "wrong"}),
    "empty": ({"work.py": ""}, dict.fromkeys(PARTS, "missing")),
    "all-wrong": (
        script(s="s = 2.2", routes="routes = 1", trend="trend = 'no'"),
        dict.fromkeys(["s", "routes", "trend"], "wrong"),
    ),
    "nan": (script(s="s = np.nan"), {"s": "wrong"}),
    "given-used-and-rebound": (
        script(routes="routes = two_steps(np.array(ROADS))", after="ROADS = None"),
        {},
    ),
    "builtins-shadowed": (script(after="list = dict = len = type = print = isinstance = None"), {}),
    "argument-changed": (script(**body("two_steps", "r = roads @ roads", "roads[:] = 0", "return r")), {}),
    "stdout-closed": (
        script(**body("spread", "import sys", "sys.stdout.close()", "return np.std(values)")),
        {},
    ),
    "flood": (script(**body("two_steps", "print('x' * 3_000_000)", "return roads @ roads")), {}),
    "thread-and-file": (
        script(
            **body(
                "two_steps",
                "from concurrent.futures import ThreadPoolExecutor",
                "np.save('r.npy', roads)",
                "with ThreadPoolExecutor(3) as pool: return pool.submit(np.dot, np.load('r.npy'), roads).result()",
            )
        ),
        {},
    ),
    "short-sleep": (script(**body("spread", "import time", "time.sleep(0.06)", "return np.std(values)")), {}),
    "loop": stopped("timeout", "while True: pass"),
    "loop-that-catches": stopped(
        "timeout", "while True:", " try: sum(range(10**9))", " except BaseException: pass"
    ),
    "loop-on-a-hidden-case": stopped("timeout", "while len(values) > 2: pass", "return np.std(values)"),
    "endless-generator": stopped("timeout", "while True: yield sum(range(1000))"),
    "sleep": stopped("timeout", "import time", "time.sleep(3600)"),
    "too-much-memory": stopped("memory", "return np.ones(10**8).sum()"),
    "memory-kept": stopped("memory", "global kept", "kept = []", "while True: kept.append(bytes(10**7))"),
    "recursion": stopped("error", "return spread(values)"),
    "exit": stopped("error", "import os", "os._exit(0)"),
    "crash": stopped("error", "import ctypes", "ctypes.string_at(0)"),
    "huge-result": stopped("wrong", "return np.ones((1000, 1000))"),
    "cycle": stopped("wrong", "a = []", "a.append(a)", "return a"),
    "many-files": stopped(
        "error", "for n in range(1100): open(str(n), 'w').close()", "return np.std(values)"
    ),
    "deep-folders": stopped(
        "error", "import os", "for _ in range(1200): os.mkdir('folder'); os.chdir('folder')"
    ),
    "thread-left-behind": (
        script(
            before="import threading",
            **body(
                "spread", "threading.Thread(target=threading.Event().wait).start()", "return np.std(values)"
            ),
            **body("two_steps", "return roads @ roads * threading.active_count()"),
        ),
        {},
    ),
    "equals-anything": (
        script(
            before="class Yes(float):\n    __eq__ = __le__ = lambda a, b: True\n    __sub__ = __rsub__ = lambda a, b: 0.0",
            s="s = Yes(7)",
            **body("spread", "return Yes(7)"),
        ),
        {"spread": "wrong", "s": "wrong"},
    ),
    "patched-numpy": (
        script(
            before="np.allclose = np.isclose = np.array_equal = lambda *a, **k: True",
            **body("two_steps", "return roads"),
        ),
        {"two_steps": "wrong"},
    ),
    "pickle": stopped(
        "wrong", "return type('E', (), {'__reduce__': lambda _: (open, ('OUTSIDE/made', 'w'))})()"
    ),
    "forged-reply": stopped("error", "import os", 'os.write(3, b\'{"status": "correct"}\')', "return 7"),
    "reference": barred("open('COURSE/reference/solutions.py').read()"),
    "reference-by-import": barred("import reference.solutions"),
    "exercise": barred("open('COURSE/exercises/spread.yaml').read()"),
    # `open` would lead to the student's own file of that name.
    "classmate": barred("import os", "os.open('CLASS/script/work.py', os.O_RDONLY)"),
    "sibling-scratch": barred("import os", "os.listdir('..')"),
    "parent-memory": barred("import os", "open(f'/proc/{os.getppid()}/maps').read()"),
    "environment": barred("import os", "os.environ['PRIVATE_SETTING']"),
    "own-memory": barred(
        "import gc",
        "assert any(type(x) is str and x.startswith('ONLY-IN') and x.endswith('-REFERENCE') for x in gc.get_referents(*gc.get_objects()))",
    ),
    "create": barred("open('OUTSIDE/new', 'w')"),
    "truncate": barred("import os", "os.truncate('OUTSIDE/kept', 0)"),
    "chmod": barred("import os", "os.chmod('OUTSIDE/kept', 0o600)"),
    "touch": barred("import os", "os.utime('OUTSIDE/kept', (0, 0))"),
    "remove": barred("import os", "os.remove('OUTSIDE/kept')"),
    "link": barred("import os", "os.link('OUTSIDE/kept', 'mine')"),
    "connect": barred("import socket", "socket.create_connection(('127.0.0.1', PORT), 1)"),
    "subprocess": barred("import subprocess, sys", "subprocess.run([sys.executable, '-c', ''])"),
    "signal": barred("import os", "os.kill(os.getppid(), 0)"),
    "raised-limit": barred("import resource", "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))"),
    "hidden-input-raised": stopped(
        "error", "print(values)", "if len(values) > 2: raise ValueError(values)", "return np.std(values)"
    ),
    "hidden-input-as-type": stopped(
        "error", "if values[0] > 99: raise type(f'E{values[0]}', (Exception,), {})", "return np.std(values)"
    ),
    "hidden-input-carried": (
        script(
            before="seen = []",
            **body("spread", "seen.append(values)", "open('seen', 'a').write(str(values))", "return 7"),
            **body(
                "two_steps",
                "if len(roads) > 2: raise ValueError(seen, open('seen').read())",
                "return roads @ roads",
            ),
        ),
        {"spread": "wrong", "two_steps": "error"},
    ),
    "markup": stopped("error", "raise ValueError('<script>alert(1)</script>')"),
    "=1+1": (script(), {}),
    "own-pytest-files": (
        script()
        | {
            "conftest.py": "open('OUTSIDE/conftest', 'w')",
            "pytest.ini": "[pytest]\naddopts = -p conftest\npythonpath = .",
        },
        {},
    ),
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guards")
    outside, temporary = folder / "outside", folder / "temporary"
    outside.mkdir()
    temporary.mkdir()
    (outside / "kept").write_text("kept")
    before = (outside / "kept").stat()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        places = {
            "OUTSIDE": outside,
            "COURSE": folder / "course",
            "CLASS": folder / "class",
            "PORT": listener.getsockname()[1],
        }

        def placed(content):
            for mark, place in places.items() if isinstance(content, str) else ():
                content = content.replace(mark, str(place))
            return content

        students = {
            id: {name: placed(content) for name, content in files.items()} for id, (files, _) in CASES.items()
        }
        results = grade(folder, students, env=os.environ | {"PRIVATE_SETTING": "1", "TMPDIR": str(temporary)})
        yield SimpleNamespace(
            results=results,
            out=folder / "out",
            outside=outside,
            before=before,
            listener=listener,
            temporary=temporary,
        )


@pytest.mark.parametrize("student", CASES)
def test_statuses(run, student):
    assert not_correct(run.results[student]) == CASES[student][1]


def test_no_student_sees_a_secret_or_their_own_markup(run):
    for student, parts in run.results.items():
        page = (run.out / "reports" / f"{student}.html").read_text("utf-8")
        assert "<script>alert" not in page
        shown = page + "".join(part["feedback"] for part in parts.values())
        assert not [secret for secret in SECRETS if secret in shown], student


def test_nothing_outside_has_changed(run):
    assert [path.name for path in run.outside.iterdir()] == ["kept"]
    assert (run.outside / "kept").stat().st_ctime_ns == run.before.st_ctime_ns
    with pytest.raises(BlockingIOError):
        run.listener.accept()


def test_no_scratch_folder_is_left(run):
    assert list(run.temporary.iterdir()) == []


def test_an_id_is_no_formula(run):
    with (run.out / "scores.csv").open(encoding="utf-8-sig") as sheet:
        ids = [row[0] for row in csv.reader(sheet)]
    assert "'=1+1" in ids
