"""The part of a key that students may have: what `grader check` runs on, and what a handout stores."""

import zlib
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import fields, replace

from grader.common.errors import Refusal
from grader.common.large_files import Content, bytes_of, content_at, digest_of
from grader.comparison.compare import AT_ZERO
from grader.course.key import AssignmentKey, ExerciseKey, PartKey
from grader.course.kinds import all_kinds
from grader.course.notebook.model import Outline
from grader.messages import Language
from grader.sandbox.host.installed import Installed, installed
from grader.sandbox.wire.values import pack_result

HANDOUT_FILE = "examples.grader"
FORMAT = 3
MOST_PACKED_BYTES = 10 * 2**20  # a larger data file is only named, and read from beside the handout


class _Stored(msgspec.Struct):
    format: int
    assignment: str
    language: Language
    pool_sizes: dict[str, int]
    exercises: dict[str, list[dict[str, Any]]]  # an `ExerciseKey` per variant
    data: dict[str, dict[str, bytes]]  # apart, so that it is not stored once per variant
    graded_with: Installed | None = None
    beside: dict[str, dict[str, str]] = {}  # as `data`, the digests of the files that are too large for it


def examples_only(key: AssignmentKey) -> AssignmentKey:
    """For `grader check` within a course, where the reference can still judge `accept`."""

    def make(id: str, variant: int | None) -> ExerciseKey:
        exercise = key.exercise(id, variant)
        return replace(exercise, parts=[part.without_hidden for part in exercise.parts])

    return AssignmentKey(key.id, key.language, key.pool_sizes, make, examples_only=True)


def pack_handout(key: AssignmentKey, language: Language) -> bytes:
    """The contents of `HANDOUT_FILE`."""

    def stored(exercise: ExerciseKey) -> dict[str, Any]:
        parts = [part.for_handout() for part in exercise.parts]
        listed = [{name: getattr(part, name) for name in ("part", *part.PUBLIC)} for part in parts]
        return msgspec.structs.asdict(exercise) | {"data": {}, "is_given_slow": False, "parts": listed}

    exercises = {
        id: [stored(key.exercise(id, variant)) for variant in (range(size) or [None])]
        for id, size in key.pool_sizes.items()
    }
    files = {exercise.id: exercise.data.items() for exercise in key.first_variants}
    data = {id: {n: bytes_of(c) for n, c in files[id] if len(c) <= MOST_PACKED_BYTES} for id in files}
    beside = {id: {n: digest_of(c) for n, c in files[id] if n not in data[id]} for id in files}
    handout = _Stored(FORMAT, key.id, language, key.pool_sizes, exercises, data, installed(), beside)
    return zlib.compress(msgspec.msgpack.encode(handout))


def load_handout(path: Path) -> AssignmentKey:
    try:
        stored = msgspec.msgpack.decode(zlib.decompress(path.read_bytes()), type=_Stored)
        if stored.format > FORMAT:
            raise ValueError("it needs a newer grader")
        data = {id: _data(path.parent, stored, id) for id in stored.exercises}
        exercises = {
            id: [_exercise(variant, stored, data[id]) for variant in variants]
            for id, variants in stored.exercises.items()
        }
    except (OSError, ValueError, KeyError, zlib.error, msgspec.DecodeError) as error:
        raise Refusal(
            f"{path} cannot be read ({error}). Download the handout again, or update the grader."
        ) from None
    return AssignmentKey(
        stored.assignment,
        stored.language,
        stored.pool_sizes,
        lambda id, variant: exercises[id][variant or 0],
        examples_only=True,
        graded_with=stored.graded_with,
    )


def _data(folder: Path, stored: _Stored, exercise: str) -> dict[str, Content]:
    data: dict[str, Content] = dict(stored.data[exercise])
    for name, digest in stored.beside.get(exercise, {}).items():
        path = folder / name
        if not path.is_file() or digest_of(data.setdefault(name, content_at(path))) != digest:
            raise Refusal(f"{path} is missing or has been changed. Take it from the handout again.")
    return data


def _exercise(written: dict[str, Any], stored: _Stored, data: dict[str, Content]) -> ExerciseKey:
    parts = written["parts"] if stored.format > 1 else [_from_format_1(p, stored) for p in written["parts"]]
    written = written | {"notebook": msgspec.convert(written.get("notebook"), Outline | None)}
    return replace(ExerciseKey(**written), data=data, parts=list(map(_part, parts)))


def _part(written: dict[str, Any]) -> PartKey[Any]:
    kind = all_kinds()[written["part"]["kind"]]
    types = {field.name: field.type for field in fields(kind) if field.name in ("part", *kind.PUBLIC)}
    values = {name: msgspec.convert(written[name], types[name]) for name in types if name in written}
    return kind(is_public=True, **values)


def _from_format_1(part: dict[str, Any], stored: _Stored) -> dict[str, Any]:
    """It does not say which entries are noise, so each keeps the absolute tolerance that it had then."""
    examples = [case | {"noise": {"packed_margins": pack_result(AT_ZERO)}} for case in part["examples"]]
    return part | {"examples": examples, "revealed_mistakes": part["mistakes"], "language": stored.language}
