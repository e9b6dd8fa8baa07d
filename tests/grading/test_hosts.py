"""Other machines: no Landlock, no fork, macOS, an ordinary user. Each either confines or refuses."""

import os
import shutil
import site
import sys
import tempfile
from pathlib import Path

import pytest

from tests.commands import grader, results_in, run, write_files
from tests.grading.students import body, copy_course, not_correct, script, write_class

WITHOUT = """
import errno, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
for call in {calls}:
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), call)
rules.load()
"""
NO_LANDLOCK = WITHOUT.format(calls=["landlock_create_ruleset"])
ON = "import platform; platform.system = lambda: {!r}"

# Stands in for Apple's tool: it enforces the profile's paths with Landlock, and bars what the profile leaves out.
SANDBOX_EXEC = f"""#!{sys.executable}
import errno, os, re, sys, landlock, pyseccomp
_, _, profile, *command = sys.argv
assert "(deny default)" in profile and not re.search("network|process-fork|signal", profile)
files, access = landlock.Ruleset(), landlock.FSAccess
for line in profile.splitlines() + ['(subpath "/lib") (subpath "/lib64") (subpath "/proc/self") (subpath "/etc/ld.so.cache")']:
    for path in filter(os.path.exists, re.findall('[(](?:subpath|literal) "(/[^"]+)"', line)):
        rights = access.all() if "file-write" in line else access.READ_FILE | access.READ_DIR | access.EXECUTE
        files.allow(path, rules=rights if os.path.isdir(path) else rights & access.all_file())
calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
for call in ("socket", "kill"):
    calls.add_rule(pyseccomp.ERRNO(errno.EPERM), call)
calls.add_rule(pyseccomp.ERRNO(errno.EPERM), "clone", pyseccomp.Arg(0, pyseccomp.MASKED_EQ, 0x10000, 0))
files.apply()
calls.load()
os.execv(command[0], command)
"""


def grader_after(setup, *arguments, **options):
    return run(sys.executable, "-c", f"{setup}\nfrom grader.cli import main\nmain()", *arguments, **options)


def grade_arguments(folder):
    course = copy_course(folder)
    students = {
        "right": script(before="import os\nos._exit(0)"),
        "stuck": script(**body("spread", "while True: pass")),
        "reader": script(after=f"s = open({str(course / 'course.yaml')!r}) and -1"),
    }
    return ["grade", write_class(folder, students), "--course", course, "--out", folder / "out"]


def statuses(folder):
    return {id: not_correct(parts) for id, parts in results_in(folder / "out").items()}


CONFINED = {"right": {}, "stuck": {"spread": "timeout"}, "reader": {}}


def with_tool(folder, content):
    (write_files(folder / "bin", {"sandbox-exec": content}) / "sandbox-exec").chmod(0o755)
    return os.environ | {"PATH": f"{folder / 'bin'}:{os.environ['PATH']}"}


def test_doctor_says_what_is_enforced(tmp_path):
    said = grader("doctor", cwd=tmp_path).stdout
    assert "Landlock" in said and "could not use the network" in said and "Ready to grade" in said
    assert "--unconfined" in grader_after(NO_LANDLOCK, "doctor", cwd=tmp_path, status=1).stdout


@pytest.mark.parametrize(
    "setup", [NO_LANDLOCK, ON.format("Windows"), ON.format("Darwin")], ids=["linux", "windows", "macos"]
)
def test_grade_refuses_rather_than_run_unconfined(tmp_path, setup):
    said = grader_after(setup, *grade_arguments(tmp_path), status=2).stderr
    assert "cannot be confined" in said and "--unconfined" in said
    assert not (tmp_path / "out/results.json").exists()


def test_unconfined_is_a_way_out(tmp_path):
    grader_after(NO_LANDLOCK, *grade_arguments(tmp_path), "--unconfined")
    assert statuses(tmp_path) == CONFINED | {"reader": {"s": "wrong"}}


def test_a_course_among_the_libraries_is_refused(tmp_path):
    libraries = tmp_path / "site-packages"
    said = grader(
        *grade_arguments(libraries), env=os.environ | {"PYTHONPATH": str(libraries)}, status=2
    ).stderr
    assert f"it can read {libraries / 'course'}" in said


def test_macos_fails_closed_if_its_tool_does_nothing(tmp_path):
    environment = with_tool(tmp_path, '#!/bin/sh\nshift 2\nexec "$@"')
    said = grader_after(ON.format("Darwin"), *grade_arguments(tmp_path), env=environment, status=2).stderr
    assert "it can read" in said and "it can start a process" in said


def test_macos_profile_holds_what_python_needs_and_not_the_course(tmp_path):
    grader_after(ON.format("Darwin"), *grade_arguments(tmp_path), env=with_tool(tmp_path, SANDBOX_EXEC))
    assert statuses(tmp_path) == CONFINED


def test_check_needs_no_fork_landlock_or_seccomp(tmp_path):
    setup = WITHOUT.format(calls=["landlock_create_ruleset", "seccomp", "prctl"])
    setup += "import os, sys\ndel os.fork\nsys.modules.update(landlock=None, pyseccomp=None, django=None)"
    work = script(
        before="input()", **body("spread", "while True: pass"), **body("two_steps", "return roads * roads")
    )
    said = grader_after(
        setup, "check", write_files(tmp_path, work) / "work.py", "--course", copy_course(tmp_path), status=1
    ).stdout
    assert "ran out of time" in said and "entry by entry" in said and "Your answer can be read" in said


@pytest.mark.slow
@pytest.mark.skipif(os.geteuid() != 0, reason="every other test already runs as an ordinary user")
def test_an_ordinary_user():
    """The system's Python and a copy of the libraries, since root's own may lie in a folder that others cannot enter."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        arguments = grade_arguments(folder)
        unused = shutil.ignore_patterns(
            "scipy*", "pandas*", "sklearn*", "matplotlib*", "playwright*", "mypy*", "jedi", "debugpy"
        )
        shutil.copytree(site.getsitepackages()[0], folder / "site-packages", ignore=unused)
        shutil.copytree(Path(sys.modules["grader"].__file__).parent, folder / "site-packages/grader")
        run("chown", "-R", "65534", folder)
        run("chown", "-R", "0", folder / "course")  # someone else's course can be graded too
        environment = {"HOME": name, "PYTHONPATH": str(folder / "site-packages")}
        python = f"/usr/bin/python3.{sys.version_info.minor}"
        run(
            python,
            "-m",
            "grader",
            *arguments,
            user=65534,
            group=65534,
            extra_groups=[],
            env=environment,
            cwd=folder,
        )
        assert statuses(folder) == CONFINED
