"""Each grader, in its fastest way. A function sets the work up, and returns the commands to time, which run two
at a time, and a way to read each student's score afterwards."""

import contextlib
import csv
import json
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import platformdirs

from tests.benchmark import work
from tests.benchmark.timing import seconds_for
from tests.commands import GRADER, notebook, write_files

PEERS = [
    "nbgrader==0.9.6",
    "otter-grader==7.0.0",
    "ipykernel",
    "numpy",
    "pandas",
    "matplotlib",
    "scikit-learn",
]


def peers_python():
    """They get an environment of their own, made once."""
    folder = platformdirs.user_cache_path("exercise-grader") / "peers"
    stamp = folder / "installed"
    if not stamp.exists() or stamp.read_text() != repr(PEERS):
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "-q", *PEERS], check=True)
        stamp.write_text(repr(PEERS))
    return folder / "bin/python"


def ours(folder, people, task, notebooks, options=()):
    course = task.write_course(folder / "course")
    command = [
        GRADER,
        "grade",
        work.write_class(folder / "class", people, notebooks),
        "--course",
        course,
        "--jobs",
        "2",
        *options,
    ]

    def scores():
        with (course / "grades/five/scores.csv").open(encoding="utf-8-sig") as sheet:
            return {next(iter(row.values())): float(row["total"]) for row in csv.DictReader(sheet)}

    return [command], scores


def floor(folder, people, task, notebooks):
    calls = json.dumps([call for texts in task.calls().values() for call in texts])
    write_files(folder, {"calls.json": calls} | task.files())
    script = Path(__file__).with_name("floor.py")
    return [
        [sys.executable, script, work.write_class(folder / "class", people, notebooks), folder / "calls.json"]
    ], None


LOAD_STUDENT = """
import json, os, sys, numpy as np
os.chdir(os.path.dirname(__file__))
path = sys.argv[-1].partition("=")[2]
text = open(path).read()
exec("\\n".join(c["source"] for c in json.loads(text)["cells"]) if path.endswith("nb") else text)
"""


def pytest_file(assertions):
    tests = [
        f"def test_{name}():\n" + "".join(f"    {line}\n" for line in lines)
        for name, lines in assertions.items()
    ]
    return LOAD_STUDENT + "\n".join(tests)


def pytest_command(test_file, submission, *options):
    lean = ["-q", "--tb=no", "--disable-plugin-autoload", "-p", "no:cacheprovider", "-c", "/dev/null"]
    return [sys.executable, "-m", "pytest", *lean, *options, test_file, f"-opython_classes={submission}"]


def pytest_per_student(folder, people, task, notebooks):
    write_files(folder, {"test_hidden.py": pytest_file(task.assertions())} | task.files())
    files = sorted(work.write_class(folder / "class", people, notebooks).iterdir())
    commands = [
        pytest_command(folder / "test_hidden.py", f, f"--junitxml={folder / f.stem}.xml") for f in files
    ]

    def scores():
        reports = {file.stem: (folder / f"{file.stem}.xml").read_text() for file in files}
        return {
            id: text.count("<testcase") - text.count("<failure") - text.count("<error")
            for id, text in reports.items()
        }

    return commands, scores


def _nbgrader_notebook(cells, assertions):
    def cell(source, id, **marks):
        settings = {"schema_version": 3, "grade_id": id, "grade": False, "solution": False, "locked": False}
        empty = {"cell_type": "code", "execution_count": None, "outputs": []}
        return empty | {"id": id, "source": source, "metadata": {"nbgrader": settings | marks}}

    answers = [cell(source, f"answer{index}", solution=True) for index, source in enumerate(cells)]
    tests = [
        cell("\n".join(lines), name, grade=True, locked=True, points=1) for name, lines in assertions.items()
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    return json.dumps(
        {"nbformat": 4, "nbformat_minor": 5, "metadata": kernel, "cells": answers + tests}
    ).encode()


def nbgrader(folder, people, task, notebooks):
    """One `autograde` per worker, each on its own copy of the course, so that they share no database."""
    python, assertions = peers_python(), task.assertions()
    courses = [folder / "even", folder / "odd"]
    write_files(courses[0], {"source/five/work.ipynb": _nbgrader_notebook(people[0].cells, assertions)})
    write_files(courses[0] / "source/five", task.files())
    seconds_for(
        [[python, "-m", "nbgrader", "generate_assignment", "five", f"--CourseDirectory.root={courses[0]}"]]
    )
    shutil.copytree(*courses)
    for index, student in enumerate(people):
        write_files(
            courses[index % 2],
            {f"submitted/{student.id}/five/work.ipynb": _nbgrader_notebook(student.cells, assertions)},
        )
    query = """select student_id, sum(auto_score) from grade join submitted_notebook n on grade.notebook_id = n.id
               join submitted_assignment a on n.assignment_id = a.id group by student_id"""

    def scores():
        found = {}
        for course in courses:
            with contextlib.closing(sqlite3.connect(course / "gradebook.db")) as book:
                found.update(book.execute(query))
        return found

    return [
        [python, "-m", "nbgrader", "autograde", "five", f"--CourseDirectory.root={course}"]
        for course in courses
    ], scores


OTTER_WORKER = """
import json, sys, pathlib, otter.api
archive, out, *files = sys.argv[1:]
def total(file, tries=3):
    try:
        return otter.api.grade_submission(file, archive, quiet=True).total
    except RuntimeError:  # now and then, two kernels that start together pick the same port
        if tries == 1:
            raise
        return total(file, tries - 1)
totals = {pathlib.Path(f).stem: total(f) for f in files}
pathlib.Path(out).write_text(json.dumps(totals))
"""


def otter(folder, people, task, notebooks):
    """Two long-lived workers that call its API."""
    python = peers_python()
    for name, lines in task.assertions().items():
        cases = [{"code": f">>> {line}", "hidden": True, "locked": False} for line in lines]
        suite = {"cases": cases, "type": "doctest", "scored": True, "setup": "", "teardown": ""}
        test = {"name": name, "points": 1, "all_or_nothing": True, "suites": [suite]}
        write_files(folder, {f"tests/{name}.py": f"OK_FORMAT = True\ntest = {test!r}"})
    write_files(folder, task.files())
    subprocess.run(
        [python.with_name("otter"), "generate", *task.files()], cwd=folder, check=True, capture_output=True
    )
    kernel = b'"metadata": {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}, "cells"'
    files = []
    for student in people:
        files.append(folder / f"{student.id}.ipynb")
        files[-1].write_bytes(notebook(*student.cells).replace(b'"metadata": {}, "cells"', kernel))
    outs = [folder / "even.json", folder / "odd.json"]
    commands = [
        [python, "-c", OTTER_WORKER, folder / "autograder.zip", out, *files[n::2]]
        for n, out in enumerate(outs)
    ]
    return commands, lambda: {
        id: round(score, 6) for out in outs for id, score in json.loads(out.read_text()).items()
    }
