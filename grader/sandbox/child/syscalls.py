"""The seccomp filter: the system calls that numerical code needs. Any other fails with an error."""

import contextlib
import ctypes
import errno
import fcntl
import os
import socket
import tempfile
import termios

_ALLOWED = """
    read write readv writev pread64 pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2 sendfile
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir umask creat mkdir mkdirat rmdir unlink unlinkat
    rename renameat renameat2 ftruncate fsync fdatasync fadvise64
    brk mmap munmap mremap mprotect madvise msync mincore mbind get_mempolicy membarrier
    futex set_robust_list set_tid_address rseq exit exit_group restart_syscall sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
    alarm setitimer getitimer pause nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd2
    getsockname sendto recvfrom
    getpid getppid gettid getuid geteuid getgid getegid getgroups getrusage getrlimit getcpu
    uname sysinfo getrandom
""".split()  # noqa: SIM905
# Libraries do without these where a disk lacks them, but not where they are refused.
_UNSUPPORTED = ("listxattr", "llistxattr", "flistxattr", "getxattr", "lgetxattr", "fgetxattr", "fallocate")
_TO_FORK = ("clone", "wait4", "socketpair", "sendmsg", "recvmsg", "linkat", "prctl", "capset")
_LANDLOCK_CALLS = (444, 445, 446)  # on every processor; an older libseccomp does not know their names
_CLONE_THREAD = 0x10000
_PR_SET_NO_NEW_PRIVS, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 38, 22, 2

_prctl = ctypes.CDLL(None, use_errno=True).prctl
_prctl.argtypes = (ctypes.c_int, ctypes.c_ulong, ctypes.c_void_p, ctypes.c_ulong, ctypes.c_ulong)


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class SyscallFilter:
    """Compiled once, in the server; installed in each child."""

    def __init__(self, may_fork: bool = False) -> None:
        instructions = _compile(may_fork)
        self.program = _Program(len(instructions) // 8, instructions)

    def install(self) -> None:
        if _prctl(_PR_SET_NO_NEW_PRIVS, 1, None, 0, 0) or _prctl(
            _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(self.program), 0, 0
        ):
            raise OSError(ctypes.get_errno(), "the kernel refused the seccomp filter")


def _compile(may_fork: bool) -> bytes:
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    with contextlib.suppress(OSError):  # before libseccomp 2.5
        rules.set_attr(seccomp.Attr.CTL_OPTIMIZE, 2)  # a search tree, which the kernel installs sooner

    def allow(name: str, *conditions: object, action: int = seccomp.ALLOW) -> None:
        if seccomp.resolve_syscall(seccomp.system_arch(), name) >= 0:  # processors differ in what they have
            rules.add_rule(action, name, *conditions)

    def masked(argument: int, mask: int, value: int) -> object:
        return seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value)

    for name in _ALLOWED:
        allow(name)
    # Threads, but no processes. A filter cannot read clone3's flags; on ENOSYS libc falls back on clone.
    allow("clone", masked(0, _CLONE_THREAD, _CLONE_THREAD))
    allow("clone3", action=seccomp.ERRNO(errno.ENOSYS))
    # Before Linux 6.2, Landlock lets a file that is opened only for reading be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        allow(name, masked(flags, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(name, masked(flags, os.O_ACCMODE, mode))
    # The other commands can lock files, or have signals sent to another process.
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL, fcntl.F_DUPFD_CLOEXEC):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    # SQLite and HDF5 lock their files. A real lock on a library's file would be a signal to other children,
    # and no other process uses a child's own files, so locking reports success and does nothing.
    for command in (fcntl.F_SETLK, fcntl.F_SETLKW):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command), action=seccomp.ERRNO(0))
    allow("flock", action=seccomp.ERRNO(0))
    allow("fcntl", seccomp.Arg(1, seccomp.EQ, fcntl.F_GETLK))
    for name in _UNSUPPORTED:
        allow(name, action=seccomp.ERRNO(errno.ENOTSUP))
    for command in (termios.TCGETS, termios.TIOCGWINSZ, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        allow("ioctl", seccomp.Arg(1, seccomp.EQ, command))
    allow("prlimit64", seccomp.Arg(0, seccomp.EQ, 0))  # its own limits, which it cannot raise
    # asyncio talks to itself over a connected pair, which cannot be pointed anywhere else.
    allow("socketpair", seccomp.Arg(0, seccomp.EQ, socket.AF_UNIX), masked(1, 0xF, socket.SOCK_STREAM))
    for call in (*_TO_FORK, *_LANDLOCK_CALLS) if may_fork else ():
        rules.add_rule(seccomp.ALLOW, call)
    with tempfile.TemporaryFile() as compiled:
        rules.export_bpf(compiled)
        compiled.seek(0)
        return compiled.read()
