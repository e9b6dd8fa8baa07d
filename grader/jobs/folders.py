"""Listing and writing the folders that several jobs share."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.course.folder import SETTINGS
from grader.course.modules import PACKAGE


def course_secrets(root: Path) -> list[Path]:
    """What the proof must find closed to student code, wherever a course is graded."""
    return [root, root / SETTINGS, root / PACKAGE]


def authored_files(top: Path) -> Iterator[Path]:
    """At any depth and through links, without hidden files, caches and virtual environments."""
    for folder, folders, names in os.walk(top, followlinks=True):
        here = Path(folder)
        folders[:] = [
            name
            for name in folders
            if not name.startswith((".", "__pycache__"))
            and not (here / name / "pyvenv.cfg").exists()
            and not here.resolve().is_relative_to((here / name).resolve())  # a link back up
        ]
        yield from (here / name for name in names if not name.startswith(".") and (here / name).is_file())


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
