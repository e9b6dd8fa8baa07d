"""In the child: the limits that the kernel keeps for us, where it can."""

import os
import sys
import traceback

from grader.sandbox.wire.limits import MAX_OPEN_FILES, MAX_WRITTEN_BYTES

if sys.platform != "win32":
    import resource

_USUAL_RECURSION = 1000


def limit_writing() -> None:
    if sys.platform != "win32":
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_WRITTEN_BYTES, MAX_WRITTEN_BYTES))


def limit_files() -> None:
    limit_writing()
    if sys.platform != "win32":
        resource.setrlimit(resource.RLIMIT_NOFILE, (MAX_OPEN_FILES, MAX_OPEN_FILES))


def allow_usual_recursion() -> None:
    """Each library and each shared start leaves frames of the server below a child's, which must not count."""
    if sys.getrecursionlimit() == _USUAL_RECURSION:  # else the given code has set its own
        sys.setrecursionlimit(_USUAL_RECURSION + sum(1 for _ in traceback.walk_stack(sys._getframe())))


def resident_bytes() -> int:
    with open("/proc/self/statm") as sizes:
        return int(sizes.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")


class Memory:
    """Caps growth beyond the size at which it was made. Only Linux enforces that; elsewhere the parent watches."""

    def __init__(self) -> None:
        self.most = self.allowed = self.baseline = 0
        if sys.platform == "linux":
            with open("/proc/self/statm") as sizes:
                self.baseline = int(sizes.read().split()[0]) * resource.getpagesize()

    def allow(self, megabytes: int) -> None:
        """The first call also sets the most that any later one can allow."""
        if sys.platform == "linux" and megabytes != self.allowed:
            self.allowed, self.most = megabytes, self.most or megabytes
            soft, hard = (self.baseline + size * 2**20 for size in (megabytes, self.most))
            resource.setrlimit(resource.RLIMIT_AS, (soft, hard))
