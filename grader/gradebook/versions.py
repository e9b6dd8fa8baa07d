"""The grading version: what a result was worked out from. While that and the work stay the same, the work is not run again."""

import hashlib
import os
import sys
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader import __version__
from grader.common.files import authored_files
from grader.common.large_files import Content, digest_of, file_digest
from grader.course.model import Assignment, Course, ExerciseFile

_CAUSES = (
    "an exercise changed",
    "reference/ changed",
    "the grader or a library changed",
    "the roster changed the student's ids",
    "the pools changed",
)


class GradingVersion:
    """Make it right after the course is loaded, so that both see the same files."""

    def __init__(self, course: Course, assignment: Assignment) -> None:
        files = [course.exercises[id] for id in assignment.exercises]
        exercises = [
            (file.id, file.exercise, _digests(file.data), file.pool, _checks(file), _notebook(file))
            for file in files
        ]
        reference = course.root / "reference"
        self._has_variants = any(file.pool for file in files)
        self.shared = "-".join(
            [
                digest([course.settings.limits, course.settings.language, exercises]),
                digest(_contents(reference, authored_files(reference))),
                digest([__version__, sys.version, _libraries()]),
            ]
        )
        around_parts = [(id, replace(exercise, parts=[]), *rest) for id, exercise, *rest in exercises]
        self.without_parts = digest(
            [course.settings.limits, course.settings.language, around_parts, self.shared.split("-")[1:]]
        )

    def of(self, aliases: tuple[str, ...], drawn: tuple[str, ...] | None) -> str:
        """For a student with these other ids, which can choose a variant, and with pools these exercises."""
        own = f"{self.shared}-{digest(aliases) if self._has_variants else ''}"
        return f"{own}-{digest(drawn)}" if drawn else own


def causes(old: str, new: str) -> list[str]:
    if not old:
        return ["it had no score"]
    return [cause for cause, a, b in zip(_CAUSES, old.split("-"), new.split("-"), strict=False) if a != b]


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value)).hexdigest()[:16]


def _digests(files: dict[str, Content]) -> dict[str, str]:
    return {name: digest_of(content) for name, content in files.items()}


def _checks(file: ExerciseFile) -> list[tuple[bytes, str]]:
    """The author's checks, and the modules beside them that they may import."""
    folders = {(file.path.parent / name).parent for part in file.exercise.parts for name in part.own_files()}
    return _contents(file.path.parent, (path for folder in folders for path in folder.glob("*.py")))


def _notebook(file: ExerciseFile) -> object:
    """Without its saved outputs and metadata, which change whenever it is opened."""
    master = file.notebook
    cells = [replace(cell, saved={}) for cell in master.cells] if master else []
    return master and (cells, master.questions, master.seeding, file.solved, _digests(file.test_data))


def _contents(base: Path, paths: Iterable[Path]) -> list[tuple[bytes, str]]:
    files = filter(Path.is_file, sorted(paths))
    return [(os.fsencode(os.path.relpath(path, base)), file_digest(str(path))) for path in files]


def _libraries() -> list[str]:
    """Installed packages, by folder names that hold their versions: reading their metadata is 100 times slower."""
    folders = [folder for folder in sys.path if folder.endswith("-packages") and os.path.isdir(folder)]
    names = {name for folder in folders for name in os.listdir(folder)}
    return sorted(name for name in names if name.endswith((".dist-info", ".egg-info")))
