"""Work that one fork of a host does for all of them."""

import hashlib
import os
import pickle
import struct
import sys
import tempfile
from collections.abc import Callable
from typing import TypeVar

if sys.platform != "win32":
    import fcntl

Result = TypeVar("Result")
_HEADER = struct.Struct("<QQ")  # a record's number and its length


class AmongForks:
    """Make it before the forks. They append their results to a file that has no name."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
        if sys.platform != "win32":
            fcntl.fcntl(self._file, fcntl.F_SETFL, os.O_APPEND)

    def once(self, name: str, make: Callable[[], Result]) -> Result:
        """A fork that asks while another is at it waits."""
        if sys.platform == "win32":
            return make()
        number = int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])
        fcntl.lockf(self._file, fcntl.LOCK_EX, 1, number)
        try:
            if record := self._find(number):
                found: Result = pickle.loads(record)
                return found
            record = pickle.dumps(made := make())
            self._file.write(_HEADER.pack(number, len(record)) + record)
            return made
        finally:
            fcntl.lockf(self._file, fcntl.LOCK_UN, 1, number)

    def _find(self, wanted: int) -> bytes | None:
        at = 0
        while len(header := os.pread(self._file.fileno(), _HEADER.size, at)) == _HEADER.size:
            number, length = _HEADER.unpack(header)
            if number == wanted:
                record = os.pread(self._file.fileno(), length, at + _HEADER.size)
                return record if len(record) == length else None  # else the disk was full
            at += _HEADER.size + length
        return None
