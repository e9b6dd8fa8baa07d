"""A child that is a fresh interpreter, for hosts where forking is missing or unsafe."""

import os
import sys
import threading
import time

from grader.sandbox import libraries
from grader.sandbox.child import stand_ins
from grader.sandbox.child.main_loop import Child, enter, prepare_interpreter, read_request
from grader.sandbox.child.resources import Memory, limit_files
from grader.sandbox.wire.protocol import Ready, Setup


def main(confinement: str) -> None:
    # The channel arrives as standard input and output, which the student's code must not share.
    reading, writing = os.dup(0), os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    os.close(nothing)
    if sys.platform == "win32":
        import msvcrt

        msvcrt.setmode(reading, os.O_BINARY)
        msvcrt.setmode(writing, os.O_BINARY)
    threading.Thread(target=_end_with_parent, args=[os.getppid()], daemon=True).start()
    libraries.preload_numpy()
    incoming = open(reading, "rb")  # noqa: SIM115
    if not isinstance(setup := read_request(incoming), Setup):
        os._exit(0)
    enter(setup.scratch)
    stand_ins.install()
    for library in setup.libraries:
        if not library.endswith(libraries.FURTHER):  # no other child would gain from them
            libraries.preload(library)
    prepare_interpreter()
    limit_files()
    memory = Memory()
    memory.allow(setup.memory_mb)
    child = Child(incoming, writing, memory)
    child.send(Ready(os.getpid(), confinement))
    child.serve()
    os._exit(0)


def _end_with_parent(parent: int) -> None:
    """An endless loop must not outlive a grader that was killed."""
    sleep, getppid, end = time.sleep, os.getppid, os._exit
    while getppid() == parent:
        sleep(1)
    end(1)
