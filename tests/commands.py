"""Drives the real commands on courses and classes that a test writes."""

import json
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
GRADER = str(Path(sys.executable).with_name("grader"))


def write_files(folder, files):
    """`files` maps relative paths to bytes, or to text that is dedented."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
    return folder


def run(*command, status=0, **options):
    done = subprocess.run(
        [str(word) for word in command],
        capture_output=True,
        text=True,
        stdin=subprocess.DEVNULL,
        timeout=280,
        **options,
    )
    assert status is None or done.returncode == status, f"{done.returncode}\n{done.stdout}\n{done.stderr}"
    return done


def grader(*arguments, status=0, **options):
    return run(GRADER, *arguments, status=status, **options)


def copy_checkout(folder):
    """The project's files as they are now, committed or not."""
    for name in run("git", "ls-files", "-co", "--exclude-standard", "-z", cwd=REPOSITORY).stdout.split("\0"):
        if (REPOSITORY / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, folder / name)
    return folder


def results_in(out):
    """results.json, as {student: {part: its record}}."""
    students = json.loads((out / "results.json").read_text("utf-8"))["students"]
    return {student["id"]: {part["part"]: part for part in student["parts"]} for student in students}


def notebook(*cells):
    """A notebook of code cells, as the bytes of its file."""
    empty = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": []}
    cells = [
        {**empty, "id": f"c{index}", "source": textwrap.dedent(cell)} for index, cell in enumerate(cells)
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells}).encode()
