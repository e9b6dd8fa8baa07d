"""Lays a shared start out for the fork server: a folder for each of its stages."""

import functools
import hashlib
from pathlib import Path

import msgspec

from grader.common.files import write_atomically
from grader.common.large_files import Content, digest_of
from grader.sandbox.host.program import Program
from grader.sandbox.scratch import make_scratch, remove_tree
from grader.sandbox.wire.protocol import STAGE_SUFFIX

_digest_of = functools.lru_cache(maxsize=4096)(digest_of)


def stages_of(program: Program, root: Path) -> list[str]:
    """Each is a path that names the stage. Children with equal stages get equal paths, in every worker."""
    paths: list[str] = []
    for stage in program.start.stages if program.start else []:
        files = {name: program.files[name] for name in stage.files}
        facts = (paths, stage, list(map(_digest_of, files.values())), program.libraries, program.memory_mb)
        path = root / f"start-{hashlib.sha256(msgspec.msgpack.encode(facts)).hexdigest()[:32]}"
        if not path.exists():
            write_atomically(path.with_suffix(STAGE_SUFFIX), msgspec.msgpack.encode(stage))
            _lay_out(path, files)
        paths.append(str(path))
    return paths


def _lay_out(path: Path, files: dict[str, Content]) -> None:
    made = make_scratch(path.parent, files, files, may_link=True)
    try:
        made.rename(path)
    except OSError:  # another worker was first
        remove_tree(made)
