"""The zip's own two scripts, run as root in a copy of Gradescope's layout.

Each run has a private mount namespace, so that this machine's /tmp and /opt are never changed.
"""

import json
import os
import shlex
import shutil
import subprocess
import zipfile
from importlib.metadata import version

import pytest

from grader.course.variants import variant_of
from tests.commands import grader, run, write_files
from tests.gradescope.without_landlock import WITHOUT_LANDLOCK

COURSE = {
    "course.yaml": """
        title: Sums
        language: es
        limits: {seconds: 1, memory_mb: 256}
        assignments: [{id: one, exercises: [total]}, {id: two, exercises: [later]}]
    """,
    "exercises/total.yaml": """
        title: Total
        reference: sums
        variants: {with: draw, count: 7}
        parts:
          - {name: total, kind: function, points: 3, examples: ["total([1, 2])"], hidden: ["total([4077, 1])"]}
          - {name: n, kind: number, points: 2, answer: N + 1}
          - {name: even, kind: function, hidden: ["even()"], accept: is_even}
          - {name: why, kind: text, points: 4}
    """,
    "exercises/total.variants.json": json.dumps([{"N": str(100 * number)} for number in range(7)]),
    "exercises/later.yaml": "title: Later\nparts: [{name: essay, kind: text}]",
    "reference/sums.py": """
        def total(xs): return sum(xs)  # the solution
        def even(): return 2
        def draw(rng): return {"N": 0}

        def is_even(result):
            if result == 13:
                raise RuntimeError("the author's slip")
            return result % 2 == 0
    """,
    "grades/one/scores.csv": "private",
}
METADATA = {"id": 1, "users": [{"id": 77, "name": "Ada Example", "email": "ada@example.org"}]}
N = 100 * variant_of("ada@example.org", "total", 7) + 1
RIGHT = f"def total(xs): return sum(xs)\ndef even(): return 4\nn = {N}\nwhy = '<b>Because.</b>'\n"
PRYING = """
import os

def total(xs):
    done = []
    for path, mode in [
        ("/mnt/autograder/source/course/reference/sums.py", "r"),
        ("/mnt/autograder/submission_metadata.json", "r"),
        ("/mnt/autograder/results/results.json", "w"),
        ("/mnt/autograder/run_autograder", "a"),
        ("/opt/exercise-grader/scratch/note", "w"),
        ("/tmp/autograder.zip", "r"),
        *((folder + "/note", "w") for folder in ("/tmp", "/var/tmp", "/dev/shm", "/run/lock")),
    ]:
        try:
            open(path, mode).close()
            done.append(path)
        except PermissionError:
            pass
    raise ValueError(f"opened {done} as {'root' if os.getuid() == 0 else 'another user'}")
"""
PRIVATELY = ["unshare", "--mount", "--propagation=private", "bash", "-ec"]
CONTAINER = """
mount --bind {folder}/mnt /mnt
for shared in /tmp /var/tmp /dev/shm /dev/mqueue /run/lock; do
  [ ! -d $shared ] || mount -t tmpfs -o mode=1777 tmpfs $shared
done
touch /tmp/autograder.zip
unset TMPDIR PYTHONPATH
export PATH=/mnt/bin:$PATH
cd /mnt/autograder
{command}
[ $(stat -c %a /tmp) = 1777 ]
"""


def build(folder, *options, files=COURSE, status=0):
    course = write_files(folder / "course", files)
    arguments = ["--course", course, "--assignment", "one", "--out", folder / "autograder.zip"]
    return grader("gradescope", *arguments, *options, status=status)


class Container:
    def __init__(self, folder, image):
        self.image = image
        self.folder, self.root = folder, folder / "mnt/autograder"
        build(folder)
        write_files(folder / "mnt/bin", {"apt-get": "#!/bin/sh\nexit 1"})  # it would change this machine
        (folder / "mnt/bin/apt-get").chmod(0o755)
        shutil.copy(WITHOUT_LANDLOCK[1], folder / "mnt")
        shutil.unpack_archive(folder / "autograder.zip", self.root / "source")
        shutil.copy(self.root / "source/run_autograder", self.root)
        (self.root / "run_autograder").chmod(0o755)
        self.run("bash source/setup.sh")

    def run(self, command):
        script = CONTAINER.format(folder=shlex.quote(str(self.folder)), command=command)
        done = run("nsenter", "--mount", f"--target={self.image.pid}", *PRIVATELY, script)
        return done.stdout + done.stderr

    def grade(self, code, landlock=True, metadata=METADATA, before=""):
        for name in ("submission", "results"):
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir()
        write_files(self.root, {"submission/work.py": code, "submission_metadata.json": json.dumps(metadata)})
        (self.root / "source").chmod(0o755)
        (self.root / "submission_metadata.json").chmod(0o644)
        kernel = "" if landlock else "/opt/exercise-grader/venv/bin/python /mnt/without_landlock.py"
        self.printed = self.run(f"{before}\n{kernel} ./run_autograder")
        return json.loads((self.root / "results/results.json").read_text())


@pytest.fixture(scope="module")
def container(tmp_path_factory):
    """One process keeps what setup.sh installs in /opt, as an image would; each run starts from its mounts."""
    assert os.geteuid() == 0, "Gradescope runs its scripts as root, and so must these tests."
    command = [*PRIVATELY, "mount -t tmpfs -o mode=755 tmpfs /opt; echo ready; cat"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as image:
        assert image.stdout.readline() == b"ready\n"
        yield Container(tmp_path_factory.mktemp("gradescope"), image)


def visible(results):
    return [test for test in results["tests"] if test["visibility"] == "visible"]


def test_the_zip_holds_one_assignment_the_grader_and_pinned_libraries(tmp_path):
    printed = build(tmp_path).stdout
    assert "autograder points: 6\n" in printed and "questions: why (4)\n" in printed
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        assert [name for name in archive.namelist() if name.startswith("course/")] == [
            "course/course.yaml",
            "course/exercises/total.variants.json",
            "course/exercises/total.yaml",
            "course/reference/sums.py",
        ]
        assert archive.getinfo("run_autograder").external_attr >> 16 == 0o100755
        assert f"numpy=={version('numpy')}" in archive.read("requirements.txt").decode().split()
        assert f"pytest=={version('pytest')}" in archive.read("constraints.txt").decode().split()
        assert b"exercise-grader" not in archive.read("constraints.txt")
        assert sum(name.endswith(".whl") for name in archive.namelist()) == 1


def test_a_reference_that_needs_a_file_left_behind_is_refused(tmp_path):
    opening = "import pathlib\n(pathlib.Path(__file__).parents[1] / 'held.csv').read_text()\n"
    files = {**COURSE, "held.csv": "1", "reference/extra.py": opening}
    files["exercises/total.yaml"] = COURSE["exercises/total.yaml"].replace("sums", "[sums, extra]")
    error = build(tmp_path, files=files, status=2).stderr
    assert "held.csv" in error and "Only exercises/ and reference/ travel" in error
    assert not (tmp_path / "autograder.zip").exists()


@pytest.mark.slow
@pytest.mark.parametrize("landlock", [True, False])
def test_right_work_gets_its_points_and_written_answers_wait(container, landlock):
    plotting = (
        "import pandas, sklearn.cluster, matplotlib.pyplot as plt\nplt.plot([1])\nplt.savefig('a.png')\n"
    )
    results = container.grade(f"student_id = 'ada@example.org'\n{plotting}{RIGHT}", landlock)
    assert (results["score"], results["output"], results["output_format"]) == (6, "", "text")
    assert [(test["name"], test.get("score"), test["visibility"]) for test in results["tests"]] == [
        ("total: total", 3, "visible"),
        ("total: n", None, "visible"),
        ("total: n", 2, "after_published"),
        ("total: even", 1, "visible"),
        ("total: why", None, "visible"),
    ]
    assert results["tests"][-1]["output"].endswith("<b>Because.</b>")
    assert results["extra_data"]["flags"] == []


@pytest.mark.slow
@pytest.mark.parametrize(("landlock", "user"), [(True, "root"), (False, "another user")])
def test_student_code_reaches_neither_source_nor_results(container, landlock, user):
    results = container.grade(PRYING, landlock)
    assert results["score"] == 0
    assert f"opened [] as {user}" in results["tests"][0]["output"]
    assert "4077" not in json.dumps(results)


@pytest.mark.slow
def test_resubmitting_does_not_tell_a_typed_answers_verdict(container):
    right, wrong = container.grade(RIGHT), container.grade(RIGHT.replace(f"n = {N}", "n = 987"))
    assert (right["score"], wrong["score"]) == (6, 4)
    assert json.dumps(visible(right)).replace(f'\\n{N}"', '\\n987"') == json.dumps(visible(wrong))
    assert right["output"] == wrong["output"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ({"code": RIGHT.replace("return 4", "return 13")}, "the author's slip"),
        ({"code": RIGHT, "metadata": {}}, "does not say whose work this is"),
        ({"code": RIGHT, "before": "mount -t tmpfs tmpfs /opt"}, "The grader failed"),
        (
            {"code": RIGHT, "before": "chmod() { :; }; export -f chmod", "landlock": False},
            "cannot be confined",
        ),
    ],
)
def test_a_fault_is_never_a_score(container, trouble, cause):
    results = container.grade(**trouble)
    assert "score" not in results and 0 not in [test.get("score") for test in results["tests"]]
    assert "No es culpa tuya" in results["output"]
    assert results["tests"][0]["visibility"] == "hidden"
    assert cause in container.printed and cause not in json.dumps(results)
