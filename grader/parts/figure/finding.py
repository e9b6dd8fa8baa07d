"""Finds a part's figures in the student's process: under its name, or else among those that have none."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from grader.code.starters import is_as_handed_out
from grader.course.key import PartKey
from grader.grading.errors import explain, status_of, trouble_of
from grader.grading.student import StudentCode
from grader.grading.verdict import NoAnswer, conflict
from grader.messages import say
from grader.parts.figure.unnamed import figures_for
from grader.results import Place
from grader.sandbox.calls import Call
from grader.sandbox.host.outcome import Outcome
from grader.sandbox.wire.protocol import Definition

FIGURE_BYTES = 2**18  # as an expected size: a picture may be 16 times this
_PNG = b"\x89PNG\r\n\x1a\n"


class Drawn(Struct, frozen=True):
    picture: bytes
    source: str  # gives the list of its figures, in the student's process
    definition: Definition | None


def find_figures(key: PartKey[Any], student: StudentCode) -> Drawn:
    name, own = key.part.name, _definitions(key.part.name, student)
    found = [drawn for one in own if (drawn := _draw(key, student, f"__figures__.named({name})", one))]
    if len({drawn.picture for drawn in found}) > 1:
        files = [student.top_level.place_of(one).file for one in own]
        raise NoAnswer("unreadable", conflict(name, files).feedback.notes, None)
    if found:
        return found[0]
    if student.draw_every_plot():
        return find_figures(key, student)
    if (numbers := _unnamed(key, student)) and (
        drawn := _draw(key, student, f"__figures__.numbered({numbers})", None)
    ):
        return drawn
    if not own:
        raise student.absent(key, has_stub=bool(student.definitions[name] or key.part.starter))
    note = say("`{name}` must be a matplotlib figure, or a function that draws one.", name=name)
    raise NoAnswer("unreadable", [note], student.top_level.place_of(own[0]))


def asker(
    key: PartKey[Any], student: StudentCode, definition: Definition | None
) -> Callable[[Call], Outcome]:
    """The definition of a figure without a name is one that no step has made."""
    return student.asker(key, definition or Definition(key.part.name, -1, -1, False), FIGURE_BYTES)


def _definitions(name: str, student: StudentCode) -> list[Definition]:
    return [one for one in student.definitions[name] if not student.top_level.is_stub(one)]


def _draw(
    key: PartKey[Any], student: StudentCode, source: str, definition: Definition | None
) -> Drawn | None:
    outcome = asker(key, student, definition)(Call(f"__figures__.as_png({source})"))
    if trouble := trouble_of(outcome):
        place = student.top_level.place_in(outcome.failure)
        place = place or (student.top_level.place_of(definition) if definition else None)
        raise NoAnswer(status_of(trouble), [explain(trouble)], place)
    is_picture = isinstance(outcome.value, bytes) and outcome.value.startswith(_PNG)
    return Drawn(outcome.value, source, definition) if is_picture else None


def _unnamed(key: PartKey[Any], student: StudentCode) -> list[int]:
    code = student.top_level.code
    if not code.sources:
        return []
    parts = [other.part for exercise in student.exercises for other in exercise.parts]
    figures = [part.name for part in parts if part.libraries == key.part.libraries]
    named = {name: one for name in figures if name != key.part.name for one in _definitions(name, student)}
    places: dict[int, Place] = {}
    untouched = set()
    given = [exercise.given for exercise in student.exercises]
    for number, module, step in _listed(key, student, None):
        # A call of another part's function draws that part's figure.
        if code.program.has_step((module, step)) and not any(
            one.is_callable and name in code.line((module, step)).uses for name, one in named.items()
        ):
            places[number] = code.line((module, step)).statement.place
            if is_as_handed_out(code.sources[module].lines, step, key.part.starter, given):
                untouched.add(number)
    for definition in (one for one in named.values() if not one.is_callable):
        not_held = {number for number, _, _ in _listed(key, student, definition)}
        places = {number: place for number, place in places.items() if number in not_held}
    own = figures_for(key.part.name, [name for name in figures if name not in named], places, student)
    return [number for number in own if number not in untouched]


def _listed(key: PartKey[Any], student: StudentCode, but: Definition | None) -> list[tuple[int, int, int]]:
    found = asker(key, student, but)(Call(f"__figures__.unnamed({but.name if but else ''})")).value
    entries = found if isinstance(found, list) else []
    return [one for one in entries if isinstance(one, tuple) and list(map(type, one)) == [int] * 3]
