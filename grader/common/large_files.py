"""A large data file stays where the author put it. What passes from process to process is its path and its digest."""

import contextlib
import functools
import hashlib
import io
import os
import shutil
import time
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from grader.common.files import write_atomically

MOST_HELD_BYTES = 256 * 2**10
_WORTH_REMEMBERING = 4 * 2**20
_SETTLING_SECONDS = 2  # some disks keep a file's times no finer


class LargeFile(Struct, frozen=True):
    path: str  # absolute, and through no link
    size: int
    digest: str

    def __len__(self) -> int:
        return self.size

    def is_unchanged(self) -> bool:
        return os.path.isfile(self.path) and file_digest(self.path) == self.digest


Content = bytes | LargeFile


def content_at(path: Path) -> Content:
    """A module is always read, since we look into it."""
    if (size := path.stat().st_size) <= MOST_HELD_BYTES or path.suffix == ".py":
        return path.read_bytes()
    real = os.path.realpath(path)
    return LargeFile(real, size, file_digest(real))


def digest_of(content: Content) -> str:
    return content.digest if isinstance(content, LargeFile) else hashlib.sha256(content).hexdigest()


def opened(content: Content) -> BinaryIO:
    return open(content.path, "rb") if isinstance(content, LargeFile) else io.BytesIO(content)


def bytes_of(content: Content) -> bytes:
    return Path(content.path).read_bytes() if isinstance(content, LargeFile) else content


def write_content(path: Path, content: Content) -> None:
    if isinstance(content, LargeFile):
        shutil.copyfile(content.path, path)
    else:
        path.write_bytes(content)


def file_digest(path: str) -> str:
    """Remembered, also from one command to the next, until the file is written or replaced."""
    status = os.stat(path)
    if time.time() - status.st_ctime < _SETTLING_SECONDS:
        return _hashed(path)
    state = (status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return _remembered(path, str(state), status.st_size >= _WORTH_REMEMBERING)


@functools.lru_cache(maxsize=2**14)
def _remembered(path: str, state: str, on_disk: bool) -> str:
    if not on_disk:
        return _hashed(path)
    import platformdirs

    name = hashlib.sha256(os.fsencode(path)).hexdigest()
    note = platformdirs.user_cache_path("exercise-grader") / "digests" / name
    with contextlib.suppress(OSError, ValueError):
        noted_state, digest = note.read_text().splitlines()
        if noted_state == state:
            return digest
    digest = _hashed(path)
    with contextlib.suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(note, f"{state}\n{digest}")
    return digest


def _hashed(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
