"""Finds what a shared start has left outside its own memory, which its forks would have in common."""

import fcntl
import gc
import os
import stat
import sys
from collections.abc import Collection
from types import ModuleType

from msgspec import Struct

from grader.sandbox.wire.limits import MAX_OPEN_FILES


class OpenFile(Struct, frozen=True):
    descriptor: int
    path: str
    flags: int
    position: int
    inode: int

    def is_still_open(self) -> bool:
        """matplotlib closes its fonts in a fork."""
        try:
            return os.fstat(self.descriptor).st_ino == self.inode
        except OSError:
            return False

    def open_again(self, path: str) -> None:
        own = os.open(path, self.flags)
        os.lseek(own, self.position, os.SEEK_SET)
        os.dup2(own, self.descriptor, inheritable=False)
        os.close(own)


class Leftovers:
    """Make it before the work begins, with the files that an earlier stage has left open."""

    def __init__(self, inherited: list[OpenFile]) -> None:
        self._descriptors = _descriptors() - {file.descriptor for file in inherited}
        self._threads, self._mappings = len(os.listdir("/proc/self/task")), _shared_mappings()

    def open_files(self) -> list[OpenFile]:
        """Raises where anything else is left: a thread, a pipe, a database, or memory that forks would share."""
        if len(os.listdir("/proc/self/task")) > self._threads:
            raise OSError("a thread is still running")
        if not all(map(_cannot_be_written, _shared_mappings() - self._mappings)):
            raise OSError("memory is shared")
        return list(map(_open_file, _descriptors() - self._descriptors))


def _descriptors() -> set[int]:
    names = os.listdir("/proc/self/fd")  # with that of the listing itself, which is closed by now
    return {int(name) for name in names if os.path.lexists(f"/proc/self/fd/{name}")}


def _open_file(descriptor: int) -> OpenFile:
    status, path = os.fstat(descriptor), os.readlink(f"/proc/self/fd/{descriptor}")
    flags = fcntl.fcntl(descriptor, fcntl.F_GETFL) & (os.O_ACCMODE | os.O_APPEND)
    is_plain = (stat.S_ISREG(status.st_mode) or path == os.devnull) and os.path.exists(path)
    is_allowed = not flags & os.O_RDWR and not path.startswith("/proc/") and descriptor < MAX_OPEN_FILES
    if not (is_plain and is_allowed):
        raise OSError(f"{path} is left open")
    return OpenFile(descriptor, path, flags, os.lseek(descriptor, 0, os.SEEK_CUR), status.st_ino)


def _shared_mappings() -> set[str]:
    with open("/proc/self/maps", errors="replace") as maps:
        lines = [line for line in maps if line.split(maxsplit=2)[1].endswith("s")]
    return set(lines)


def _cannot_be_written(mapping: str) -> bool:
    """As with `np.load(..., mmap_mode="r")`. The mode that it shows could be changed, so the file's is tried."""
    try:
        os.close(os.open(mapping.split(maxsplit=5)[-1].rstrip("\n"), os.O_WRONLY))
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def holds_path(modules: list[ModuleType], folders: list[str], data: Collection[str]) -> bool:
    """Whether these, or the modules in the folders, lead to a folder's path.

    An object may hold that of a data file, as a memory map does. From a variable, other paths could be made.
    """
    names = [os.path.basename(folder) for folder in folders]
    harmless = {f"{folder}/{name}" for folder in folders for name in data}
    loaded = [module for module in sys.modules.values() if type(module) is ModuleType]
    modules = modules + [one for one in loaded if str(vars(one).get("__file__")).startswith(tuple(folders))]
    seen = {id(one) for module in loaded for one in (module, vars(module))} | {id(sys.path), id(os.environ)}
    waiting = [value for one in modules for name, value in vars(one).items() if not name.startswith("__")]
    harmless -= {value for value in waiting if type(value) is str}
    while waiting:
        value = waiting.pop()
        if type(value) is str:
            if any(name in value for name in names) and value not in harmless:
                return True
        elif id(value) not in seen and (inner := gc.get_referents(value)):
            seen.add(id(value))
            waiting += inner
            if type(value) is dict:  # the collector passes over keys that are all texts
                waiting += value
    return False
