"""Writes a handout, replacing only what an earlier release wrote and nobody has changed since."""

import functools
from pathlib import Path

import msgspec

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from grader.common.large_files import Content, digest_of, file_digest, opened

RECORD = ".released.json"  # the digest of each released file


def refuse_bad_place(out: Path, root: Path) -> None:
    place = out.resolve()
    for secret in ("exercises", "reference"):
        folder = (root / secret).resolve()
        if place.is_relative_to(folder) or folder.is_relative_to(place):
            raise Refusal(
                f"{out} would mix the handout with the course's {secret}/, which students must not get. "
                "Choose a folder of its own, such as --out handout."
            )
    if place.exists() and not place.is_dir():
        raise Refusal(f"{out} is a file. Give --out a folder.")


def write_handout(out: Path, files: dict[str, Content]) -> None:
    earlier = _record_in(out)
    digests = {name: digest_of(content) for name, content in files.items()}
    if changed := [name for name in files if not _may_replace(out, name, {earlier.get(name), digests[name]})]:
        raise Refusal(
            f"{out} holds files that may be somebody's work, so nothing was written: {', '.join(changed)}. "
            "Move them away, or choose another --out."
        )
    for name in earlier.keys() - files.keys():
        if _may_replace(out, name, {earlier[name]}):
            (out / name).unlink(missing_ok=True)
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        with opened(content) as source:
            write_atomically(out / name, iter(functools.partial(source.read, 2**20), b""))
    write_atomically(out / RECORD, msgspec.json.encode(digests))


def _record_in(out: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode((out / RECORD).read_bytes(), type=dict[str, str])
    except (OSError, msgspec.DecodeError):
        return {}


def _may_replace(out: Path, name: str, digests: set[str | None]) -> bool:
    path = out / name
    if path.is_symlink() or not path.resolve().is_relative_to(out.resolve()):
        return False
    return not path.exists() or (path.is_file() and file_digest(str(path)) in digests)
