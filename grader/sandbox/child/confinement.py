"""How a child on Linux shuts itself in. Any step that fails ends the child before student code runs."""

import ctypes
import os

import landlock
from landlock import FSAccess

from grader.sandbox.child.syscalls import SyscallFilter
from grader.sandbox.scratch import files_in, landlock_version

_SYSTEM_FILES = [
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/self/maps",  # the child's own; scikit-learn finds the loaded BLAS there
    "/sys/fs/cgroup/cpu.max",  # joblib, under scikit-learn, counts processors there
]
_SYSTEM_FOLDERS = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/share/fonts",
    "/usr/share/zoneinfo",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup/cpu",
]
_FIRST_THROWAWAY_USER = 60_000
_capset = ctypes.CDLL(None, use_errno=True).capset


class Confinement:
    """Prepared once, in the server; applied in each child."""

    def __init__(self, libraries: list[str]) -> None:
        self.filter = SyscallFilter()
        self.files = [path for path in _SYSTEM_FILES if os.path.exists(path)]
        folders = sorted({os.path.realpath(p) for p in (*libraries, *_SYSTEM_FOLDERS) if os.path.isdir(p)})
        self.folders = [f for f in folders if not any(f.startswith(f"{outer}/") for outer in folders)]
        self.version = landlock_version()
        if self.version:
            self.name = f"Landlock (version {self.version}) and seccomp"
            self.every_right = FSAccess.all()
            self.reading = FSAccess.READ_FILE | FSAccess.READ_DIR
            self.discarding = FSAccess.all_file()
            os.close(self.rules_for(os.getcwd())._fd)  # the binding sets itself up at first use
            landlock.plumbing.get_prctl()
            landlock.plumbing.get_restrict_self()
        elif os.geteuid() == 0:
            self.name = "a throwaway user id and seccomp"
        else:
            raise OSError(
                "this kernel has no Landlock (Linux 5.13 or newer, with `landlock` in its LSM list)"
            )

    def apply(self, scratch: str, has_links: bool, starts: list[str]) -> None:
        """`starts` are the folders of a shared start, whose modules may still import from there."""
        if self.version:
            rules = self.rules_for(scratch)
            if has_links:
                _allow_linked_files(rules, scratch)
            if starts:
                rules.allow(*starts, rules=self.reading)
            rules.apply()
        else:
            _become_nobody(scratch)
        _drop_capabilities()
        self.filter.install()

    def apply_to_start(self, folder: str) -> None:
        """A shared start can do what a child can, and what it takes to fork children that confine themselves."""
        forking, rules = SyscallFilter(may_fork=True), self.rules_for(os.path.dirname(folder))
        _allow_linked_files(rules, folder)
        rules.allow("/proc", rules=self.reading)
        rules.apply()
        _drop_capabilities()
        forking.install()

    def rules_for(self, scratch: str) -> landlock.Ruleset:
        ctypes.set_errno(0)  # the binding takes any errno, even an old one, for a failure
        rules = landlock.Ruleset(self.every_right)
        rules.allow(*self.folders, rules=self.reading)
        rules.allow(*self.files, rules=FSAccess.READ_FILE)
        rules.allow(os.devnull, rules=self.discarding)
        rules.allow(scratch)
        return rules


def _allow_linked_files(rules: landlock.Ruleset, folder: str) -> None:
    """Only the grader makes links, to the data files that are read in place."""
    paths = [os.path.join(folder, name) for name in files_in(folder)]
    targets = [os.readlink(path) for path in paths if os.path.islink(path)]
    ctypes.set_errno(0)
    rules.allow(*targets, rules=FSAccess.READ_FILE)


def _become_nobody(scratch: str) -> None:
    """Without Landlock, file modes keep a child out; an id of its own keeps it from its siblings' files."""
    user = _FIRST_THROWAWAY_USER + os.getpid() % 5000
    for folder, _, files in os.walk(scratch):
        for path in (folder, *(os.path.join(folder, name) for name in files)):
            os.chown(path, user, user)
    os.setgroups([])
    os.setresgid(user, user, user)
    os.setresuid(user, user, user)


_CAPABILITY_HEADER = (ctypes.c_uint32 * 2)(0x20080522, 0)  # version 3, this process
_NO_CAPABILITIES = (ctypes.c_uint32 * 6)()


def _drop_capabilities() -> None:
    if _capset(_CAPABILITY_HEADER, _NO_CAPABILITIES):
        raise OSError(ctypes.get_errno(), "capabilities could not be dropped")
