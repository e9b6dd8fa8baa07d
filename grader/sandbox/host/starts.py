"""Decides when a child is forked from a shared start, and lays that start out for the fork server."""

import contextlib
import hashlib
from pathlib import Path

import msgspec

from grader.common.large_files import digest_of
from grader.sandbox.host.program import Program
from grader.sandbox.scratch import make_scratch
from grader.sandbox.wire.protocol import START_FILE

MAX_REMEMBERED = 10_000
_proven: dict[str, Path | None] = {}  # by digest, with its folder once it has one


def note_success(program: Program, root: Path) -> None:
    """A start is shared only once it has run in a confined child, within the limits and without an error."""
    if len(_proven) < MAX_REMEMBERED:
        _proven.setdefault(_digest(program, root), None)


def folder_of_start(program: Program, root: Path) -> str:
    """Empty where the child must begin by itself."""
    if not program.start or (digest := _digest(program, root)) not in _proven:
        return ""
    if not _proven[digest]:
        made = make_scratch(root, program.files, program.read_only, may_link=True)
        (made / START_FILE).write_bytes(msgspec.msgpack.encode((program.start, list(program.files))))
        with contextlib.suppress(OSError):  # another worker was first
            made.rename(root / digest)
        _proven[digest] = root / digest
    return str(_proven[digest])


def _digest(program: Program, root: Path) -> str:
    assert program.start
    files = [(name, digest_of(content)) for name, content in program.files.items()]
    facts = (str(root), program.start.given, program.start.code, files, program.libraries, program.memory_mb)
    return "start-" + hashlib.sha256(msgspec.msgpack.encode(facts)).hexdigest()
