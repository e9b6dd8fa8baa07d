"""A student's code in the sandbox, as the kinds of part observe it."""

import contextlib
from collections.abc import Callable, Collection, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.code.forbidden import find_forbidden
from grader.code.prepare import Code, Needs, prepare
from grader.code.scripts import without_programs
from grader.code.shared_start import Authors
from grader.course.key import ExerciseKey, PartKey
from grader.course.variants import variant_of
from grader.grading.causes import TopLevel
from grader.grading.errors import explain, status_of, trouble_of
from grader.grading.notebook.layout import settled_places
from grader.grading.verdict import NoAnswer
from grader.messages import say
from grader.results import Place
from grader.sandbox.calls import Call
from grader.sandbox.host.budget import Budget
from grader.sandbox.host.loading import Loading
from grader.sandbox.host.outcome import Outcome
from grader.sandbox.host.process import Sandbox
from grader.sandbox.host.session import Session
from grader.sandbox.wire.protocol import Definition, Failure
from grader.sandbox.wire.trials import Trying, VersionRun
from grader.submission.model import Work
from grader.submission.names import PAGE_ANSWERS

MIN_STATEMENT_SECONDS = 2


class Found(Struct, frozen=True):
    """An answer as it was found, in a variable or in an answers file."""

    value: Any
    place: Place
    text: str = ""  # as typed, where it was typed in a file

    @property
    def where(self) -> str:
        return f"{self.place.file}:{self.place.line}"


class Prepared(Struct, frozen=True):
    """Work that is ready for the sandbox."""

    work: Work
    exercises: list[ExerciseKey]
    to_run: Work  # without the scripts that are run as programs
    code: Code
    takes_shortcuts: bool


def prepare_work(
    work: Work, exercises: list[ExerciseKey], takes_shortcuts: bool = False, without: Collection[str] = ()
) -> Prepared:
    """The statements that only the parts in `without` need are left out."""
    parts = [key.part for exercise in exercises for key in exercise.parts]
    programs = [part.own_script for part in parts if part.own_script]
    files = without_programs(work.code, programs, {part.name for part in parts if not part.own_script})
    if not any(part.is_written for part in parts):  # a notebook's own questions run it in their own way
        files = []
    to_run = replace(work, code=files)
    needs = replace(_needs(exercises), settled=settled_places(exercises, work))
    code = prepare(
        to_run,
        _with_reads(replace(needs, authors=_authors(exercises)), exercises, without)
        if takes_shortcuts
        else needs,
    )
    return Prepared(work, exercises, to_run, code, takes_shortcuts)


@contextlib.contextmanager
def run_top_level(prepared: Prepared, sandbox: Sandbox) -> Iterator["StudentCode"]:
    to_run, code = prepared.to_run, prepared.code
    with Session(sandbox, code.program) as session:
        top_level = TopLevel(to_run, code, session.load() if to_run.code else Loading([], {}, []))
        yield StudentCode(top_level, session, prepared)


def _needs(exercises: list[ExerciseKey]) -> Needs:
    keys = [key for exercise in exercises for key in exercise.parts if key.part.is_written]
    return Needs(
        names=[key.part.name for key in keys],
        typed={key.part.name: key.can_read for key in keys if key.part.is_typed},
        numbers={key.part.name for key in keys if key.part.is_one_number},
        starters={key.part.name: key.part.starter for key in keys if key.part.starter},
        given=[exercise.given for exercise in exercises],
        imports={name for exercise in exercises for name in exercise.imports}
        | {name for key in keys for name in key.part.libraries},
        data={name: content for exercise in exercises for name, content in exercise.data.items()},
        fill_in=[name for exercise in exercises for name in exercise.fill_in],
        statement_seconds=max([MIN_STATEMENT_SECONDS, *(key.seconds for key in keys)]),
        memory_mb=max((key.memory_mb for key in keys), default=1024),
    )


def _authors(exercises: list[ExerciseKey]) -> Authors:
    return Authors(
        given=tuple(exercise.given for exercise in exercises),
        is_given_slow=any(exercise.is_given_slow for exercise in exercises),
        cells=tuple(cell for one in exercises if one.notebook for cell in one.notebook.handed_out_code()),
        variant_of=variant_of,
    )


def _with_reads(needs: Needs, exercises: list[ExerciseKey], without: Collection[str]) -> Needs:
    keys = [key for exercise in exercises for key in exercise.parts if not key.part.own_script]
    keys = [key for key in keys if key.part.name not in without]
    reads_any = any(key.may_use_any_part and key.part.is_written for key in keys)
    names = [name for name in needs.names if reads_any or name not in without]
    return replace(
        needs,
        reads=[*names, *(name for key in keys for name in key.reads() or ())],
        figures=[key.part.name for key in keys if key.IS_DRAWN],
        cases_read_files=any(key.may_read_files for key in keys),
    )


def refuse_forbidden_in(code: Code, key: PartKey[Any], definition: Definition) -> None:
    if found := key.forbid and find_forbidden(code, definition, key.forbid):
        note = say("This exercise must be done without `{name}`.", name=found[0].lstrip("."))
        raise NoAnswer("wrong", [note], found[1], "forbidden")


class StudentCode:
    def __init__(self, top_level: TopLevel, session: Session, prepared: Prepared) -> None:
        self.top_level, self._session = top_level, session
        self.work, self.exercises, self.sandbox = prepared.work, prepared.exercises, session.sandbox
        self.takes_shortcuts = prepared.takes_shortcuts
        self.definitions = {name: top_level.definitions(name) for name in top_level.code.program.wanted}
        self.shared: dict[str, object] = {}  # per exercise, what its parts observe together
        self.failures: list[Failure] = []  # of all calls so far
        self._budgets: dict[Definition, Budget] = {}
        self._first_modules = {
            name: found[0].module
            for name, found in self.definitions.items()
            if found and found[0].is_callable
        }
        self._is_in_one_file = len({one.module for found in self.definitions.values() for one in found}) < 2

    def budget(self, key: PartKey[Any], definition: Definition, anew: bool = False) -> Budget:
        """All calls of one definition share the part's time."""
        if anew or definition not in self._budgets:
            self._budgets[definition] = Budget(key.seconds, key.memory_mb)
        return self._budgets[definition]

    def run(
        self, definition: Definition, calls: list[Call], budget: Budget, expected_bytes: int, **options: bool
    ) -> list[Outcome]:
        """An outcome per call, up to and including one that stopped the child."""
        modules = self._defining_modules(definition)
        outcomes = self._session.run(calls, modules, budget, expected_bytes, **options)
        self.failures += [outcome.failure for outcome in outcomes if outcome.failure]
        return outcomes

    def try_versions(
        self, definition: Definition, calls: list[Call], trying: Trying, budget: Budget
    ) -> list[list[VersionRun]] | None:
        return self._session.try_versions(trying, calls, self._defining_modules(definition), budget)

    def _defining_modules(self, definition: Definition) -> dict[str, int]:
        """A case that calls several parts takes each from this definition's file, if it is there."""
        if not definition.is_callable:  # its checks may read the other parts
            firsts = {name: found[0].module for name, found in self.definitions.items() if found}
            return firsts | {definition.name: definition.module}
        if self._is_in_one_file:
            is_first = self._first_modules.get(definition.name) == definition.module
            return (
                self._first_modules
                if is_first
                else self._first_modules | {definition.name: definition.module}
            )
        beside = {
            name: definition.module
            for name in self._first_modules
            if any(one.module == definition.module for one in self.definitions[name])
        }
        return self._first_modules | beside | {definition.name: definition.module}

    def asker(
        self, key: PartKey[Any], definition: Definition, expected_bytes: int
    ) -> Callable[[Call], Outcome]:
        """For stand-ins: it runs one call after another, and the child keeps the objects that it cannot send."""
        budget = self.budget(key, definition)
        return lambda call: self.run(definition, [call], budget, expected_bytes, keep_objects=True)[0]

    def start_afresh(self) -> None:
        """The next call gets a new child, which knows nothing of earlier ones."""
        self._session.discard_child()

    def draw_every_plot(self) -> bool:
        """Gives whether any may have been left out so far."""
        return self._session.run_whole()

    def absent(self, key: PartKey[Any], has_stub: bool) -> NoAnswer:
        cause = self.top_level.why_absent(key.part.name, key.part.is_callable, has_stub)
        return NoAnswer(cause.status, cause.notes, cause.place, cause.mistake)

    def refuse_forbidden(self, key: PartKey[Any], definition: Definition) -> None:
        refuse_forbidden_in(self.top_level.code, key, definition)

    def value_of(self, key: PartKey[Any], definition: Definition, source: str, expected_bytes: int) -> Found:
        """Evaluates an expression over one definition, such as its name alone."""
        place, budget = self.top_level.place_of(definition), Budget(key.seconds, key.memory_mb)
        modules = {definition.name: definition.module}
        (outcome,) = self._session.run([Call(source)], modules, budget, expected_bytes)
        if trouble := trouble_of(outcome):
            place = self.top_level.place_in(outcome.failure) or place
            raise NoAnswer(status_of(trouble), [explain(trouble)], place)
        return Found(outcome.value, place)

    def find_answers(
        self,
        key: PartKey[Any],
        read: Callable[[Definition], Found] | None = None,
    ) -> list[Found]:
        """Every answer of the part's name, typed or in a variable; at least one. `read` reads a variable."""
        name = key.part.name
        typed = self.top_level.typed_answers(name)
        found = [Found(one.value, one.place, one.text) for one in typed]
        if in_page := [
            one
            for one, answer in zip(found, typed, strict=True)
            if (answer.is_in_page or answer.place.file == PAGE_ANSWERS) and not key.is_blank(one.value)
        ]:
            return in_page
        for definition in self.definitions[name]:
            if self.top_level.code.line((definition.module, definition.step)).is_starter:
                found.append(Found(None, self.top_level.place_of(definition)))
            else:
                found.append(read(definition) if read else self.value_of(key, definition, name, 0))
        if answers := [one for one in found if not key.is_blank(one.value)]:
            return answers
        raise self.absent(key, has_stub=bool(found))
