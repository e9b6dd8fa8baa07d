"""What went wrong in a submission's top-level code, and which of it is the first cause of a later failure."""

import ast
import difflib
import importlib.util
import sys

from msgspec import Struct
from msgspec.structs import replace

from grader.course.variants import STAMP
from grader.judge.errors import Trouble, explain, status_of
from grader.messages import Message, say
from grader.program.prepare import Code, library_of, needed_lines
from grader.program.tidy import is_stub
from grader.results import Notice, Place, Status
from grader.sandbox.protocol import Definition, Failure, StepId
from grader.sandbox.session import Loading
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
        self.troubles |= loading.problems
        self.troubles |= dict.fromkeys(loading.not_run, "timeout")
        # A name's first failure explains the later ones: `data = data.dropna()` fails because the read did.
        in_order = sorted(self.troubles, reverse=True)
        self.failed_to_bind = {name: step for step in in_order for name in code.line(step).binds}

    def definitions(self, name: str) -> list[Definition]:
        """One per file that has its own, leaving out stubs where there is anything else."""
        found = [definition for definition in self.loading.definitions if definition.name == name]
        if self.is_in_page(name):
            found = [definition for definition in found if self.place_of(definition).file == PAGE_CODE]
        real = [definition for definition in found if not self.is_stub(definition)]
        own = [d for d in real if not library_of(self.code.line((d.module, d.step)))]
        return own or real or found[:1]

    def is_in_page(self, name: str) -> bool:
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
            return None
        cause = self.root_cause(step)
        lead = say("`{name}` was never defined, because this line failed.", name=name)
        return replace(cause, notes=[lead, *cause.notes])

    def behind(self, definition: Definition) -> Cause | None:
        """What else in the file may be why a defined answer is not right."""
        name, lines = definition.name, self.code.sources[definition.module].lines
        later = {i for i in range(definition.step, len(lines)) if name in lines[i].binds | lines[i].changes}
        needs = [used for index in later | {definition.step} for used in lines[index].uses if used != name]
        for index in sorted(later | needed_lines(lines, needs)) if self.troubles else []:
            if (definition.module, index) in self.troubles and (
                index in later or name not in lines[index].binds
            ):
                cause = self.root_cause((definition.module, index))
                lead = say("`{name}` may depend on a statement that was skipped.", name=name)
                return replace(cause, notes=[lead, *cause.notes])
        earlier = [line.statement.tree for line in lines[: definition.step] if name in line.binds]
        if any(isinstance(tree, ast.FunctionDef | ast.ClassDef) and not is_stub(tree) for tree in earlier):
            note = say("`{name}` is defined more than once. The last definition counts: this one.", name=name)
            return Cause("wrong", [note], self.place_of(definition))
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
        notices = [
            Notice(message=message) for message in _about_files(self.work.unreadable | self.work.ignored)
        ]
        causes: dict[str, Cause] = {}
        for step in sorted(self.troubles):
            if not self.waited_for(step) and len(causes) < MAX_NOTICES:
                cause = self.cause_at(step)
                causes.setdefault(repr(cause.notes), cause)
        for cause in causes.values():
            message = say("This was skipped. {cause}", cause=cause.notes[0])
            notices.append(Notice(message=message, place=cause.place))
        if others := len(self.troubles) - len(causes):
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
        names -= {"google", *sys.modules}  # google.colab cannot be installed anywhere
        return sorted(name for name in names if name.isidentifier() and not importlib.util.find_spec(name))


def _about_files(causes: dict[str, Message]) -> list[Message]:
    return [say("`{file}`: {cause}", file=file, cause=cause) for file, cause in causes.items()]


def _plain(name: str) -> str:
    return name.casefold().replace("_", "").replace(" ", "").replace("-", "")
