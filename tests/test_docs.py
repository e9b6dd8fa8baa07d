"""Follows each page of the manual from top to bottom, in a scratch folder that holds what the page assumes."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import zipfile
from fnmatch import fnmatchcase
from pathlib import Path

import click
import pytest

from grader.cli import grader as command_line
from grader.course.load import load_course
from tests.commands import GRADER, REPOSITORY, copy_checkout, grader, run, write_files
from tests.manual import PAGES, anchors_of, code_spans_of, links_of, steps_of
from tests.notebooks import masters
from tests.postgres import postgres_socket, postgres_url, program  # noqa: F401
from tests.web.served import Server, until

NOT_RUN = {
    "make test": "it is the suite itself; .ci/run calls it",
    ".ci/run": "it calls this test, and installs with apt",
    "pytest -m slow tests/bundled": "these are tests themselves; .ci/run runs them",
    "pytest --both-ways": "it is the suite itself; .ci/run calls it on the newest Python",
    "*benchmark*": "`make benchmark` and `python -m tests.benchmark` take minutes, and need a quiet machine",
    "grader learn": "it serves until it is stopped; tests/web/test_web_quizzes_browser.py runs it",
    "pip install grader": "students are told not to run it",
    "pip install x": "an example of a line in a student's notebook",
}
PLACEHOLDERS = {
    "FILE": "samples/ada.py",
    "FOLDER": "late.zip",
    "ID": "4101",
    "DIR": "saved",
    "HOST": "127.0.0.1",
}
IN_A_CLONE = ("README.md", "architecture.md", "course.md", "speed.md")
READY = {"dask scheduler": "Scheduler at", "dask worker": "Registered to"}  # what a daemon logs once it is up

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def commands_of(page):
    return [step.text for step in steps_of(page) if step.kind == "command"]


def is_run(command):
    return not any(fnmatchcase(command, pattern) for pattern in NOT_RUN)


def subcommand(words):
    """The click command that these words start with, and the words after its name."""
    command = command_line
    while isinstance(command, click.Group) and words and words[0] in command.commands:
        command, words = command.commands[words[0]], words[1:]
    return command, words


@each_page
def test_links_lead_somewhere(page):
    for link in links_of(page):
        if not link.startswith("https://"):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.is_file(), link
            assert not anchor or anchor in anchors_of(target), link


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in PAGES[1:]} <= set(links_of(PAGES[0]))


def test_the_manual_and_the_help_have_every_command():
    spans = [span for page in PAGES for span in code_spans_of(page) + commands_of(page)]
    named = {span.removeprefix("grader ").partition(" ")[0] for span in spans}
    assert set(command_line.commands) <= named
    usage = grader("--help").stdout
    assert "Students:\n  check " in usage and "Other commands" not in usage


@each_page
def test_a_commands_options_in_a_table_exist(page):
    """Rows such as `excuse STUDENT` ... `--undo`, which are patterns and cannot be typed."""
    for usage, about in re.findall(r"^\| `([^`]+)` \|(.*)", page.read_text("utf-8"), re.MULTILINE):
        command, _ = subcommand(usage.split())
        if command is not command_line:
            known = {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
            named = set(re.findall(r"--[a-z-]+", usage + about))
            assert named - {"--by"} <= known, usage  # `history` explains the others' --by


def test_the_table_of_the_bundled_course_is_true():
    course, _ = load_course(REPOSITORY)
    page = (REPOSITORY / "docs/course.md").read_text("utf-8")
    for assignment in course.settings.assignments:
        exercises = [course.exercises[id].exercise for id in assignment.exercises]
        points = [part.points for exercise in exercises for part in exercise.scored_parts]
        counts = [len(exercises), sum(bool(each.variants) for each in exercises), len(points), sum(points)]
        row = next(line for line in page.splitlines() if line.startswith(f"| `{assignment.id}` |"))
        assert [float(cell) for cell in row.split("|")[3:-1]] == counts, assignment.id


def test_what_is_not_run_is_still_in_the_manual():
    commands = [command for page in PAGES for command in commands_of(page)]
    assert [pattern for pattern in NOT_RUN if not any(fnmatchcase(c, pattern) for c in commands)] == []


@pytest.fixture(scope="module")
def graded_course(tmp_path_factory):
    """The starter course, with Canvas's downloads, and the first of them graded."""
    course = tmp_path_factory.mktemp("docs") / "course"
    grader("init", course)
    ada, bob = ((course / f"samples/{name}.py").read_text() for name in ("ada", "bob"))
    downloads = {
        "submissions.zip": {
            "exampleada_4101_901_work.py": ada,
            "examplebob_4102_902_work.py": bob,
            "exampledi_4104_904_work.py": ada,
        },
        "late.zip": {"examplecy_LATE_4103_903_work.py": ada},
    }
    for name, files in downloads.items():
        with zipfile.ZipFile(course / name, "w") as archive:
            for inner, content in files.items():
                archive.writestr(inner, content)
    write_files(course, {"times.csv": "id,submitted\n4101,2026-01-15 23:58 UTC\n4102,2026-01-16 09:00 UTC\n"})
    grader("grade", "submissions.zip", cwd=course)
    return course


@pytest.fixture
def folder(page, tmp_path, request):
    """Where the page's reader stands."""
    if page.name in IN_A_CLONE:
        return copy_checkout(tmp_path / "clone")
    if page.name == "moving.md":
        return masters.nbgrader_course(tmp_path / "old-course").parent
    course = shutil.copytree(request.getfixturevalue("graded_course"), tmp_path / "course")
    if page.name == "students.md":
        grader("release", "--out", "handout", cwd=course)
        return write_files(course / "handout", {"week-1.py": (course / "samples/ada.py").read_text()})
    if page.name == "cluster.md":
        shutil.rmtree(course / "grades")  # or the workers would have nothing to grade
    return course


class Terminal:
    """Each command starts with the folder and the variables that the last one left."""

    def __init__(self, folder, scratch, daemons):
        self.scratch, self.daemons = scratch, daemons
        self.variables = {"PWD": str(folder)}
        self.forget_variables()

    def forget_variables(self):
        self.variables = os.environ | {
            "PWD": self.variables["PWD"],
            "PATH": f"{Path(GRADER).parent}{os.pathsep}{os.environ['PATH']}",
            "PIP_CONSTRAINT": str(REPOSITORY / ".ci/constraints.txt"),
            "PIP_COMPILE": "0",  # compiling takes longer than installing
        }

    def type(self, command):
        folder = Path(self.variables["PWD"])
        if command.startswith("pip install"):  # never into the environment of the tests
            assert self.variables["VIRTUAL_ENV"].startswith(str(self.scratch))
        if command.startswith("grader serve"):
            gradebook = self.variables.get("GRADER_GRADEBOOK")
            Server(
                folder, *shlex.split(command)[2:], *(["--gradebook", gradebook] if gradebook else [])
            ).stop()
        elif ready := READY.get(" ".join(command.split()[:2])):
            self._start(command, folder, ready)
        else:
            state = self.scratch / "variables"
            run("bash", "-ec", f"{command}\nenv -0 > {state}", cwd=folder, env=self.variables)
            self.variables = dict(pair.split("=", 1) for pair in state.read_text().split("\0") if pair)

    def _start(self, command, folder, ready):
        log = self.scratch / f"{ready}.log"
        with log.open("w") as file:
            process = subprocess.Popen(
                shlex.split(command), cwd=folder, env=self.variables, stderr=file, start_new_session=True
            )
        self.daemons.callback(process.wait)
        self.daemons.callback(os.killpg, process.pid, signal.SIGKILL)
        until(lambda: ready in log.read_text() or process.poll() is not None)
        assert process.poll() is None, log.read_text()


def as_typed(command, request, port):
    """With this machine's places and ports in place of the page's."""
    words = command.split()
    named, arguments = subcommand(words[1:])
    if words[0] == "grader" and not arguments and any(each.required for each in named.params):
        return f"{command} --help"  # a sentence only names it
    if words[0] in ("pg_dump", "pg_restore"):
        command = command.replace(words[0], program(words[0]), 1)
    database = re.compile(r"postgresql://\S+|\$GRADER_GRADEBOOK")
    command = database.sub(lambda _: request.getfixturevalue("postgres_url"), command)
    command = re.sub(rf"\b({'|'.join(PLACEHOLDERS)})\b", lambda found: PLACEHOLDERS[found[0]], command)
    command = command.replace("~/", f"{request.getfixturevalue('tmp_path')}/").replace(":8786", f":{port}")
    return f"{command} --port {port}" if command.startswith("dask scheduler") else command


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(map(is_run, commands_of(page)))], ids=lambda page: page.name
)
def test_the_commands_work(page, folder, tmp_path, request):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with contextlib.ExitStack() as daemons:
        terminal = Terminal(folder, tmp_path, daemons)
        for step in steps_of(page):
            if step.kind == "heading":  # sections are alternatives, such as SQLite and PostgreSQL
                terminal.forget_variables()
            elif step.kind == "file":
                write_files(
                    Path(terminal.variables["PWD"]), {step.path.replace("~/", f"{tmp_path}/"): step.text}
                )
            elif is_run(step.text):
                terminal.type(as_typed(step.text, request, port))
    if page.name == "README.md":
        (report,) = re.findall(r"grades/demo/reports/\S+\.html", (folder / "Makefile").read_text())
        assert "Fix this first" in (folder / report).read_text("utf-8")
