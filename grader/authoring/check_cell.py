"""What a released notebook's last cell calls. Notebooks in students' hands rely on this module's name."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.messages import Language, say
from grader.report.language import translate

_MARK = b"check_notebook(globals()"


def check_notebook(kernel: dict[str, Any], language: Language = "en") -> None:
    """Run `grader check` on the notebook whose global names are `kernel`."""
    # Colab keeps the open notebook elsewhere, so one on its disk is only a copy.
    if notebook := None if "google.colab" in sys.modules else _saved_notebook(kernel):
        saved = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(notebook.stat().st_mtime))
        print(
            translate(say("Checking {file}, as saved at {time}.", file=notebook.name, time=saved), language)
        )
        _check(notebook)
        return
    print(
        translate(
            say("The notebook's file is not here, so this checks the code that you have run."), language
        )
    )
    with tempfile.TemporaryDirectory() as folder:
        notebook = Path(folder, "history.ipynb")
        cells = [{"cell_type": "code", "source": source} for source in kernel.get("In", [])[1:]]
        notebook.write_text(json.dumps({"cells": cells}))
        _check(notebook)


def _saved_notebook(kernel: dict[str, Any]) -> Path | None:
    """A kernel is told its notebook's name only at the start, if at all. Failing that, the last one saved."""
    for told in (kernel.get("__vsc_ipynb_file__"), kernel.get("__session__")):
        for path in (Path(told), Path(Path(told).name)) if told else ():
            if _has_check_cell(path):
                return path
    notebooks = filter(_has_check_cell, Path().glob("*.ipynb"))
    return max(notebooks, key=lambda path: path.stat().st_mtime, default=None)


def _has_check_cell(path: Path) -> bool:
    with suppress(OSError):
        return _MARK in path.read_bytes()
    return False


def _check(notebook: Path) -> None:
    # -P, so that a student's `random.py` does not hide a library from the grader.
    done = subprocess.run(
        [sys.executable, "-P", "-m", "grader", "check", str(notebook.resolve())],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
    )
    print(f"\n{done.stdout}", end="")
