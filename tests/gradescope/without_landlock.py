"""Runs a command as on a kernel that has no Landlock, such as gVisor's."""

import errno
import os
import sys

WITHOUT_LANDLOCK = (sys.executable, __file__)

if __name__ == "__main__":
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    for number in (444, 445, 446):
        rules.add_rule(seccomp.ERRNO(errno.ENOSYS), number)
    rules.load()
    os.execvp(sys.argv[1], sys.argv[1:])
