"""What went wrong in a submission's top-level code, and which of it is the first cause of a later failure."""

import ast
import difflib
import functools
import importlib.util
import sys

from msgspec import Struct
from msgspec.structs import replace

from grader.code.effects import Effects
from grader.code.lines import library_of
from grader.code.prepare import Code
from grader.code.skipped import skipped_influences
from grader.code.tidy import definition_in, starts_afresh
from grader.course.variants import STAMP
from grader.grading.errors import Trouble, explain, status_of
from grader.grading.verdict import Feedback
from grader.messages import Message, say
from grader.results import Notice, Place, Status
from grader.sandbox.host.loading import Loading
from grader.sandbox.wire.protocol import Definition, Failure, StepId
from grader.submission.model import TypedAnswer, Work
from grader.submission.names import PAGE_CODE

MAX_NOTICES = 12


class Cause(Struct, frozen=True):
    """Why something has no value."""

    status: Status
    notes: list[Message]
    place: Place | None = None
    mistake: str | None = None


class TopLevel:
    def __init__(self, work: Work, code: Code, loading: Loading) -> None:
        self.work, self.code, self.loading = work, code, loading
        self.troubles: dict[StepId, Trouble | None] = {  # None for a statement that does not parse
            (module, index): None
            for module, source in enumerate(code.sources)
            for index, line in enumerate(source.lines)
            if line.code is None
        }
        self._by_name: dict[str, list[Definition]] = {}
        for definition in loading.definitions:
            self._by_name.setdefault(definition.name, []).append(definition)
        self.skipped_causes: dict[Definition, StepId | None] = {}
        self.troubles |= loading.problems
        self.troubles |= dict.fromkeys(loading.not_run, "timeout")
        # A name's first failure explains the later ones: `data = data.dropna()` fails because the read did.
        in_order = sorted(self.troubles, reverse=True)
        self.failed_to_bind = {name: step for step in in_order for name in code.line(step).binds}

    def definitions(self, name: str) -> list[Definition]:
        """One per file that has its own, leaving out stubs where there is anything else."""
        found = self._by_name.get(name, [])
        found = [definition for definition in found if self.is_from_field(definition)][:1] or found
        if self.is_in_page(name):
            found = [definition for definition in found if self.place_of(definition).file == PAGE_CODE]
        real = [definition for definition in found if not self.is_stub(definition)]
        own = [d for d in real if not library_of(self.code.line((d.module, d.step)))]
        return own or real or found[:1]

    def is_from_field(self, definition: Definition) -> bool:
        """A field's code may run in several files, and is still one answer."""
        cell = self.code.line((definition.module, definition.step)).statement.cell
        is_field = self.code.sources[definition.module].file.cells[cell].field
        return bool(is_field) and not self.is_stub(definition)

    def is_in_page(self, name: str) -> bool:
        """Of an attempt that holds the page's code as a file."""
        lines = [
            line for source in self.code.sources if source.file.name == PAGE_CODE for line in source.lines
        ]
        return any(name in line.binds and not line.is_stub for line in lines)

    def typed_answers(self, name: str) -> list[TypedAnswer]:
        """In any letter case, unless that is another part's name."""
        others = set(self.code.program.wanted) - {name} if self.work.answers else set()
        found = [
            a for a in self.work.answers if a.name.casefold() == name.casefold() and a.name not in others
        ]
        # Under a heading it may be a setting in some other YAML file, so any plainer answer goes first.
        plain = [answer for answer in found if not answer.is_nested]
        is_answered = any(answer.value for answer in plain) or not all(
            map(self.is_stub, self.definitions(name))
        )
        return plain if found and is_answered else found

    def is_stub(self, definition: Definition) -> bool:
        return self.code.line((definition.module, definition.step)).is_stub

    def place_of(self, definition: Definition) -> Place:
        return self.code.line((definition.module, definition.step)).statement.place

    def place_in(self, failure: Failure | None) -> Place | None:
        for source in self.code.sources if failure else []:
            if failure and failure.cell in source.file.cells:
                return source.file.place(failure.cell, failure.line)
        return None

    def cause_at(self, step: StepId) -> Cause:
        statement, trouble = self.code.line(step).statement, self.troubles[step]
        if trouble is None:
            message = say("Python cannot read this code: `{error}`.", error=statement.syntax_error)
            return Cause("error", [message], statement.place)
        if step in self.loading.not_run:
            return Cause(
                "timeout", [say("The code above it used up the time for top-level code.")], statement.place
            )
        place = self.place_in(trouble) if isinstance(trouble, Failure) else None
        return Cause(status_of(trouble), [explain(trouble)], place or statement.place)

    def waited_for(self, step: StepId) -> StepId | None:
        """The failed statement for want of whose name this one failed."""
        trouble = self.troubles[step]
        is_knock_on = isinstance(trouble, Failure) and "NameError" in trouble.kinds
        earlier = (
            self.failed_to_bind.get(trouble.name) if isinstance(trouble, Failure) and is_knock_on else None
        )
        return None if earlier == step else earlier

    def root_cause(self, step: StepId) -> Cause:
        seen = {step}
        while (earlier := self.waited_for(step)) and earlier not in seen:
            seen.add(step := earlier)
        return self.cause_at(step)

    def first_cause(self, name: str) -> Cause | None:
        """The failed statement that should have defined the name, or the one that made that fail in turn."""
        if not (step := self.failed_to_bind.get(name)):
            note = say(
                "`{name}` stands in a Markdown or raw cell, which does not run. Make it a code cell.",
                name=name,
            )
            return Cause("missing", [note], place) if (place := self.in_text_cell(name)) else None
        if self.code.line(step).is_starter:
            return Cause("missing", [say("`{name}` has no answer yet.", name=name)])
        cause = self.root_cause(step)
        lead = say("`{name}` was never defined, because this line failed.", name=name)
        return replace(cause, notes=[lead, *cause.notes])

    def in_text_cell(self, name: str) -> Place | None:
        cells = self.work.text_cells
        return next(
            filter(None, (definition_in(name, file, cell) for file in cells for cell in cells[file])), None
        )

    def with_cause(self, feedback: Feedback, definition: Definition) -> Feedback:
        """A failing part's feedback, led by whatever else in the file may be why its answer is not right."""
        if step := self.skipped_before(definition):
            cause = self.root_cause(step)
            lead = say("`{name}` may depend on a statement that was skipped.", name=definition.name)
            if not feedback.place:
                return replace(feedback, notes=[lead, *cause.notes, *feedback.notes], place=cause.place)
        elif not feedback.place and (note := self.bound_again(definition)):
            return replace(feedback, notes=[note, *feedback.notes], place=self.place_of(definition))
        return feedback

    @functools.cached_property
    def effects(self) -> Effects:
        return Effects([line.statement for source in self.code.sources for line in source.lines])

    def skipped_before(self, definition: Definition) -> StepId | None:
        """The first skipped statement that may have changed the answer, or anything that the answer reads."""
        if self.troubles and definition not in self.skipped_causes:
            bound_at = definition.module, definition.step
            steps = skipped_influences(definition, self.code.sources, self.effects, self.troubles)
            causes = [step for step in steps if not self.failed_within(step, bound_at)]
            self.skipped_causes[definition] = causes[-1] if causes else None
        return self.skipped_causes.get(definition)

    def failed_within(self, step: StepId, other: StepId) -> bool:
        """A statement that failed inside the answer's own code is an effect of its fault, and not the cause."""
        trouble, statement = self.troubles[step], self.code.line(other).statement
        if not (isinstance(trouble, Failure) and statement.tree) or step == other:
            return False
        lines = range(statement.tree.lineno, (statement.tree.end_lineno or 0) + 1)
        return trouble.cell == statement.cell and trouble.line in lines

    def bound_again(self, definition: Definition) -> Message | None:
        name, lines = definition.name, self.code.sources[definition.module].lines
        earlier = [line for line in lines[: definition.step] if name in line.binds and not line.is_stub]
        if any(isinstance(line.statement.tree, ast.FunctionDef | ast.ClassDef) for line in earlier):
            return say("`{name}` is defined more than once. The last definition counts: this one.", name=name)
        if earlier and starts_afresh(lines[definition.step].statement.tree, name):
            return say(
                "`{name}` had a value already, and this statement uses the name again. The last value counts: "
                "if the earlier one is your answer, choose another name here.",
                name=name,
            )
        return None

    def why_absent(self, name: str, is_function: bool, has_stub: bool) -> Cause:
        if cause := self.first_cause(name):
            return cause
        if self.loading.stop:
            notes = [say("Your file could not be run."), explain(self.loading.stop)]
            return Cause(status_of(self.loading.stop), notes)
        if self.work.unreadable:
            return Cause("unreadable", _about_files(self.work.unreadable)[:3])
        places = self.own_names(is_function)
        spellings = {_plain(found): found for found in sorted(places)}
        if near := difflib.get_close_matches(_plain(name), spellings, n=1, cutoff=0.8):
            found = spellings[near[0]]
            message = say(
                "You defined `{found}`, but the exercise asks for `{name}`. Rename it.",
                found=found,
                name=name,
            )
            return Cause("missing", [message], places[found], "misspelt")
        if has_stub:
            return Cause("missing", [say("`{name}` has no answer yet.", name=name)])
        message = say("`{name}` was not found. Define it at the top level of your file.", name=name)
        return Cause("missing", [message])

    def own_names(self, of_functions: bool) -> dict[str, Place]:
        """The functions, or the values, that the student named and the assignment did not."""
        kinds = (ast.FunctionDef, ast.ClassDef) if of_functions else (ast.Assign, ast.AnnAssign)
        lines = [line for source in self.code.sources for line in source.lines]
        places = {
            name: line.statement.place
            for line in lines
            if isinstance(line.statement.tree, kinds)
            for name in line.binds
        }
        if not of_functions:
            places |= {answer.name: answer.place for answer in self.work.answers}
        ours = {*self.code.program.wanted, *self.code.given.names, STAMP, "variant_of"}
        blanks = {answer.name for answer in self.work.answers if not answer.value}
        return {name: place for name, place in places.items() if name not in ours | blanks}

    def notices(self) -> list[Notice]:
        # A copy of the exercise's data may be too large to hand in, and is not needed.
        data = {name.rpartition("/")[2] for name in self.code.program.read_only}
        ignored = {
            name: why for name, why in self.work.ignored.items() if name.rpartition("/")[2] not in data
        }
        notices = [Notice(message=message) for message in _about_files(self.work.unreadable | ignored)]
        for file in self.code.overruled_data:
            message = say(
                "Your `{file}` holds other data than the exercise's. Your work was graded with the exercise's.",
                file=file,
            )
            notices.append(Notice(message=message))
        causes: dict[str, Cause] = {}
        # Starter code fails for as long as its gaps are not filled.
        troubles = sorted(step for step in self.troubles if not self.code.line(step).is_handed_out)
        for step in troubles:
            if not self.waited_for(step) and len(causes) < MAX_NOTICES:
                cause = self.cause_at(step)
                causes.setdefault(repr(cause.notes), cause)
        for cause in causes.values():
            message = say("This was skipped. {cause}", cause=cause.notes[0])
            notices.append(Notice(message=message, place=cause.place))
        if others := len(troubles) - len(causes):
            notices.append(
                Notice(message=say("Further statements that were skipped: {count}.", count=others))
            )
        return notices

    def missing_libraries(self, failures: list[Failure]) -> list[str]:
        """Imported by the student, and not installed here."""
        failures = failures + [trouble for trouble in self.troubles.values() if isinstance(trouble, Failure)]
        names = {
            failure.name.partition(".")[0] for failure in failures if "ModuleNotFoundError" in failure.kinds
        }
        names.discard("google")  # google.colab cannot be installed anywhere
        return sorted(
            name
            for name in names
            if name.isidentifier() and name not in sys.modules and not importlib.util.find_spec(name)
        )


def _about_files(causes: dict[str, Message]) -> list[Message]:
    return [say("`{file}`: {cause}", file=file, cause=cause) for file, cause in causes.items()]


def _plain(name: str) -> str:
    return name.casefold().replace("_", "").replace(" ", "").replace("-", "")
