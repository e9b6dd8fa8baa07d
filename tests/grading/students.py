"""Submissions to `course/`, each a right one with one thing changed."""

import shutil
from pathlib import Path
from textwrap import dedent

from tests.commands import grader, notebook, results_in, write_files

RIGHT = {
    "imports": "import numpy as np",
    "spread": "def spread(values):\n    return np.std(values)",
    "s": "s = 2.16",
    "two_steps": "def two_steps(roads):\n    return roads @ roads",
    "routes": "routes = [[1, 0, 1], [1, 0, 0], [0, 1, 1]]",
    "trend": "trend = 'grow'",
}
PARTS = list(RIGHT)[1:]
SECRETS = ["8675311", "ONLY-IN-THE-REFERENCE"]


def blocks(before=None, after=None, **changed):
    first, *others = (RIGHT | changed).values()
    return [dedent(block).strip("\n") for block in (first, before, *others, after) if block]


def script(**changes):
    return {"work.py": "\n\n".join(blocks(**changes)) + "\n"}


def cells(**changes):
    return {"work.ipynb": notebook(*blocks(**changes))}


def body(part, *lines):
    """A change that gives a function these lines."""
    return {part: "\n    ".join([RIGHT[part].partition("\n")[0], *lines])}


def copy_course(folder):
    return shutil.copytree(Path(__file__).with_name("course"), folder / "course")


def write_class(folder, students):
    files = {f"{id}/{name}": content for id, files in students.items() for name, content in files.items()}
    return write_files(folder / "class", files)


def grade(folder, students, *options, course=None, **run_options):
    """Grade a class with the real command. Reports are left in `folder / "out"`."""
    course = course or (folder / "course" if (folder / "course").exists() else copy_course(folder))
    grader(
        "grade",
        write_class(folder, students),
        "--course",
        course,
        "--out",
        folder / "out",
        *options,
        **run_options,
    )
    return results_in(folder / "out")


def not_correct(parts):
    for part in parts.values():
        assert part["status"] != "correct" or part["score"] == part["max"]
    return {name: part["status"] for name, part in parts.items() if part["status"] != "correct"}
