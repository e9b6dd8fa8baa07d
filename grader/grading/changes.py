"""Compares a submission with an earlier one of the same student, part by part."""

import ast
import functools
import operator
import re
from itertools import accumulate
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.code.dependencies import needed_lines
from grader.code.influences import Influences, Reader, find_influences, is_plain
from grader.code.lines import Line
from grader.course.key import PartKey
from grader.grading.student import Prepared
from grader.results import PartResult, Place, Record, Trial
from grader.sandbox.wire.protocol import StepId
from grader.submission.model import TypedAnswer
from grader.submission.names import PAGE_ANSWERS, PAGE_CODE

_TRACEBACK = re.compile(r'", line \d')


class _Piece(Struct, frozen=True):
    """A statement or a typed answer that a part depends on."""

    facts: object  # equal where the piece means the same, wherever it stands
    place: Place
    length: int  # in lines
    binds: set[str] = set()


class _Version:
    def __init__(self, prepared: Prepared, readers: dict[str, Reader], looks_closely: bool) -> None:
        self.work, self.code = prepared.work, prepared.code
        self._readers, self._looks_closely = readers, looks_closely
        self._facts_of = functools.cache(self._facts)

    @functools.cached_property
    def influences(self) -> dict[str, Influences]:
        return find_influences(self.code, self._readers, self._looks_closely)

    @functools.cached_property
    def files(self) -> dict[str, object]:
        program = self.code.program
        return {name: content for name, content in program.files.items() if name not in program.read_only}

    def pieces(self, key: PartKey[Any], is_right: bool, after_errors: bool) -> list[_Piece]:
        name = key.part.name
        if key.part.own_script:
            texts = [(file.name, [cell.lines for cell in file.cells.values()]) for file in self.work.code]
            return [_Piece(texts, Place(file="", line=0), 0)]
        steps = set(self.influences[name].after_errors if after_errors else self.influences[name].steps)
        for module, source in enumerate(self.code.sources):
            if key.forbid or key.part.starter or not is_right:  # these go by what the code's text mentions
                steps.update(
                    (module, at) for at in needed_lines(source.lines, list(self._readers[name].names))
                )
            if key.forbid:
                steps.update((module, at) for at, line in enumerate(source.lines) if "*" in line.binds)
        in_order = sorted(steps)
        typed = [] if key.part.is_callable else self.work.answers
        return [
            *map(self._statement, in_order, [None, *in_order]),
            *(_typed(one) for one in typed if one.name.casefold() == name.casefold()),
        ]

    def _statement(self, step: StepId, before: StepId | None) -> _Piece:
        line = self.code.line(step)
        begins_a_cell = not before or self.code.line(before).statement.cell != line.statement.cell
        length = line.statement.source.count("\n") + 1
        return _Piece((self._facts_of(step), begins_a_cell), line.statement.place, length, line.binds)

    def _facts(self, step: StepId) -> object:
        source, line = self.code.sources[step[0]], self.code.line(step)
        file = source.file.name if len(self.code.sources) > 1 or source.file.name == PAGE_CODE else ""
        where = (file, source.import_names, source.file.cells[line.statement.cell].field)
        settled = self._settled_above[step[0]][step[1]]  # for these it comes too late
        return where, line.statement.source, _meaning(line), line.is_starter, settled

    @functools.cached_property
    def _settled_above(self) -> list[list[frozenset[str]]]:
        none = frozenset[str]()
        return [
            list(accumulate((frozenset(step.settles) for step in module.steps), operator.or_, initial=none))
            for module in self.code.program.modules
        ]


def _meaning(line: Line) -> object:
    """Tidying may read one text in two ways, and `from __future__` may compile it in two."""
    tree = line.statement.tree
    return ast.dump(tree) if isinstance(tree, ast.Assign) else type(tree), line.code and line.code.co_flags


def _typed(answer: TypedAnswer) -> _Piece:
    is_in_page = answer.is_in_page or answer.place.file == PAGE_ANSWERS
    facts = (answer.name, answer.text, answer.value, answer.is_nested, is_in_page, answer.place.code)
    return _Piece(facts, answer.place, 1)


class Changes:
    def __init__(self, old: Prepared, new: Prepared, keys: list[PartKey[Any]]) -> None:
        readers = {key.part.name: _reader(key, new) for key in keys if not key.part.own_script}
        looks_closely = not (is_plain(old.code) and is_plain(new.code))
        self._new = _Version(new, readers, looks_closely)
        self._old = self._new if old is new else _Version(old, readers, looks_closely)
        self._given_objects = {key.part.name: key.given_objects for key in keys if key.given_objects}

    def carried_over(self, key: PartKey[Any], result: PartResult, after_errors: bool) -> PartResult | None:
        """With the lines that it names as they stand now. None where the student's code for it has changed."""
        if self._old is self._new:
            return result
        old, new = (
            one.pieces(key, result.status == "correct", after_errors) for one in (self._old, self._new)
        )
        if self._old.files != self._new.files or [one.facts for one in old] != [one.facts for one in new]:
            return None
        try:
            moved: PartResult = _with_places_moved(result, list(zip(old, new, strict=True)))
        except LookupError:
            return None
        return moved

    def disturbers(self, name: str) -> set[str]:
        found = (version.influences.get(name) for version in (self._old, self._new))
        own = self._given_objects.get(name, set())  # a function may change the one that it is passed
        sharing = {other for other, objects in self._given_objects.items() if own & objects} - {name}
        return sharing | {other for one in found if one for other in one.disturbers}

    def names_behind(self, key: PartKey[Any]) -> set[str]:
        pieces = self._new.pieces(key, is_right=False, after_errors=False)
        return {name for piece in pieces for name in piece.binds}


def _reader(key: PartKey[Any], prepared: Prepared) -> Reader:
    if key.may_use_any_part:
        return Reader(prepared.code.program.wanted, key.part.is_written, reads_files=True)
    return Reader(key.reads() or [key.part.name], key.TURN > 0, key.may_read_files)


def _with_places_moved(value: Any, pieces: list[tuple[_Piece, _Piece]]) -> Any:
    """Raises `LookupError` for a place in none of the pieces, or in what the code has printed."""
    if isinstance(value, Place):
        for old, new in pieces:
            within = value.line - old.place.line
            if (value.file, value.cell) == (old.place.file, old.place.cell) and 0 <= within < old.length:
                return replace(value, file=new.place.file, cell=new.place.cell, line=new.place.line + within)
        raise LookupError
    if isinstance(value, Trial) and _TRACEBACK.search(value.printed):
        raise LookupError
    if isinstance(value, Record):
        inner = {name: getattr(value, name) for name in value.__struct_fields__}
        return replace(value, **{name: _with_places_moved(one, pieces) for name, one in inner.items()})
    return [_with_places_moved(one, pieces) for one in value] if isinstance(value, list) else value
