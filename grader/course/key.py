"""The answer key. `PartKey` says what every kind of part provides."""

import functools
import hashlib
import io
import pickle
import re
from collections.abc import Callable, Collection, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from grader.common.large_files import Content
from grader.course.host.link import Callback, Host
from grader.course.model import Part
from grader.course.notebook.model import Outline
from grader.messages import Language, Message, say
from grader.sandbox.calls import Call
from grader.sandbox.host.installed import Installed
from grader.sandbox.wire.values import Opaque
from grader.submission.typed import Unreadable

if TYPE_CHECKING:
    from grader.course.host.hosted import HostedExercise, PartBuilder
    from grader.grading.explain import Inquiry
    from grader.grading.student import StudentCode
    from grader.grading.verdict import Earlier, Feedback, Verdict

Observed = TypeVar("Observed")
Result = TypeVar("Result")

_ABOUT_FILES = re.compile(r"open|load|read|from|file|path|glob|import|os\.", re.IGNORECASE)
_BLANK_WORDS = ("", "...", "…", "?", "~", "null", "none", "todo", "your answer here")

StandIns = dict[str, object]
"""Per earlier part, what a student had in its place: a typed value, or a `DeclaredMistake`."""


class DeclaredMistake(Struct, frozen=True):
    """Names the author's code for a mistake, which only the reference host has."""

    exercise: str
    variant: int | None
    part: str
    id: str


Control = Literal["line", "words", "code", "one", "several", "grid", "rows", "upload"]


class FormField(Struct, frozen=True):
    """How the web page takes an answer."""

    control: Control
    shape: tuple[int, ...] = ()  # of a grid
    file: str = ""  # where the code is a whole script, its name


class ReferenceLink:
    """The way from a key to the reference that it was made from."""

    def __init__(self, host: Host, assignment: str, exercise: str, variant: int | None) -> None:
        self.host, self.where, self.variant = host, (assignment, exercise, variant), variant


class PartKey(Struct, Generic[Observed], frozen=True, kw_only=True, dict=True):
    """One part in one variant, ready to grade. A kind of part is a subclass, in a module of `grader/parts/`."""

    exercise: str
    part: Part
    seconds: float
    memory_mb: int
    forbid: list[str] = []
    is_public: bool = False  # it holds only its public fields, as the key of `grader check` does
    link: ReferenceLink | None = None  # None in a handout

    PUBLIC: ClassVar[tuple[str, ...]] = ("exercise", "seconds", "memory_mb", "forbid")
    """The fields that students may have. Any other gets its default in a handout, so it must have one."""

    TURN: ClassVar[int] = 0
    """Parts are observed in this order. Those that call the student's code come after those that only read."""

    IS_DRAWN: ClassVar[bool] = False
    """Whether any plot may be its answer, where none has its name."""

    # Building

    @classmethod
    def build(cls, part: Any, builder: "PartBuilder") -> Self:
        """Runs in the reference host. Raises `AuthorError` with a cause and a fix."""
        return builder.key(cls)

    def calls(self) -> list[Call]:
        """Those that it will send to the sandbox, which loads their libraries beforehand."""
        return []

    def public(self) -> Self:
        listed = {name: getattr(self, name) for name in self.PUBLIC}
        return type(self)(part=self.part.public(), is_public=True, **listed)

    def for_handout(self) -> Self:
        return self.public()

    @functools.cached_property
    def without_hidden(self) -> Self:
        """For `grader check` within a course, and for the verdict that is shown while results are held back."""
        return self if self.is_public else replace(self.public(), link=self.link)

    # Grading

    def reads(self) -> list[str] | None:
        """The student's top-level names that it reads or calls, once all statements have run.

        With None, it may look at any part, and its result is never kept for another attempt.
        """
        return None

    @property
    def may_use_any_part(self) -> bool:
        """As the author's checks may."""
        return bool(self.part.own_files()) or (self.reads() is None and not self.IS_DRAWN)

    @functools.cached_property
    def fingerprint(self) -> str:
        """It changes with the part's text, its cases and its answers."""
        written = io.BytesIO()
        pickler = pickle.Pickler(written)
        pickler.fast = True  # else equal keys differ by which of their objects are one and the same
        pickler.dump(replace(self, link=None))
        return hashlib.sha256(written.getbuffer()).hexdigest()

    @functools.cached_property
    def may_read_files(self) -> bool:
        """Whether a case itself may read a file, which the student's top level could have written."""
        return any(_ABOUT_FILES.search(call.source) for call in self.calls())

    @functools.cached_property
    def given_objects(self) -> set[str]:
        """Those that its cases get without a copy."""
        return {name for call in self.calls() for name in call.given_objects}

    def observe(self, student: "StudentCode") -> Observed:
        """What the student may be shown of their work. Raises `NoAnswer` where there is nothing to score."""
        raise NotImplementedError

    def observe_hidden(self, student: "StudentCode", observed: Observed) -> Observed:
        """Called once every part has been observed, so that nothing that is shown can depend on a hidden case."""
        return observed

    def score(self, observed: Observed, earlier: "Earlier") -> "Verdict":
        """It runs none of the student's code: the same key and observation always give the same verdict."""
        raise NotImplementedError

    def explain(self, verdict: "Verdict", inquiry: "Inquiry") -> "Feedback":
        """A kind with diagnosers of its own hands them to `inquiry.ask`."""
        return verdict.feedback

    def hint(self, verdict: "Verdict", feedback: "Feedback", inquiry: "Inquiry") -> "Feedback":
        """As `explain`, for the diagnosers that point at a line. They run once every part has been explained."""
        return feedback

    def other_parts_called(self) -> list[str]:
        return []

    def read(self, text: str) -> None:
        """Raises `Unreadable` where it could not read this text as an answer."""

    def can_read(self, text: str) -> bool:
        try:
            self.read(text)
        except Unreadable:
            return False
        return True

    def is_blank(self, value: object) -> bool:
        """Whether a value is what a handout has in place of an answer."""
        if isinstance(value, str | None):
            return str(value).strip().casefold() in _BLANK_WORDS
        if isinstance(value, list | tuple):
            return bool(value) and all(map(self.is_blank, value))
        return isinstance(value, Opaque) and value.description == "ellipsis"

    def is_given_away_by(self, inputs: tuple[str, ...], value: object) -> bool:
        """Whether a student who saw another part's case, with these inputs and this value, would have its answer."""
        return False

    def ask(self, function: Callable[..., Result], *args: Any, callback: Callback | None = None) -> Result:
        """`function(exercise, key, *args)`, run in the reference host on its own, whole copy of this key."""
        assert self.link
        result: Result = self.link.host.call(
            _ask, self.link.where, self.part.name, function, *args, callback=callback
        )
        return result

    def mistaken_code(self, exercise: "HostedExercise", id: str) -> object:
        """In the host: what a `DeclaredMistake` of this part stands for."""
        raise NotImplementedError

    # Handing out

    def instructions(self, in_form: bool) -> Iterator[Message]:
        """How to answer, in a file or in the web page's form."""
        yield from ()

    def bans(self) -> Iterator[Message]:
        if self.forbid:
            yield say("Do not use {names}.", names=", ".join(f"`{word}`" for word in self.forbid))

    def shown_examples(self) -> list[tuple[str, Message]]:
        """Each one's code, and what comes of it."""
        return []

    def outputs_in(self, observed: Observed) -> list[str]:
        """For Run, where the examples are not calls: what the work printed on each."""
        return []

    def stub(self, defined: set[str]) -> str:
        """The code that a student starts from. `defined` are the names that the handout has by then."""
        return f'{self.part.name} = "..."'

    def form_field(self) -> FormField:
        return FormField("line")

    def model_answer(self) -> str | None:
        """Code that earns the points, for `verify` to hand in. None where none is known."""
        return None

    def model_files(self) -> dict[str, str]:
        """Whole files that earn the points, by name."""
        return {}

    def model_answer_uses(self) -> list[str]:
        """The names that the model answer takes from the reference."""
        return []

    def cheap_answers(self) -> list[str]:
        """Code that solves nothing, which `verify` hands in to see that it earns little."""
        return []


def _ask(hosted: Any, *args: Any) -> Any:
    return hosted.ask(*args)


class ExerciseKey(Struct, frozen=True, kw_only=True):
    id: str
    given: str
    is_given_slow: bool = False  # enough to be worth running once for a class
    imports: list[str]  # what `given` and the cases need in the sandbox
    data: dict[str, Content]
    fill_in: list[str] = []  # the data files of which a student's own copy counts
    notebook: Outline | None = None
    parts: list[PartKey[Any]]


class AssignmentKey:
    """Makes the key of each variant when a student first needs it."""

    def __init__(
        self,
        id: str,
        language: Language,
        pool_sizes: dict[str, int],
        make: Callable[[str, int | None], ExerciseKey],
        examples_only: bool = False,
        graded_with: Installed | None = None,
    ) -> None:
        self.id, self.language = id, language
        self.pool_sizes = pool_sizes  # of every exercise, in order; 0 where it has no variants
        self.examples_only = examples_only
        self.graded_with = graded_with  # in a handout, what the machine that released it has installed
        self._make = make
        self._made: dict[tuple[str, int | None], ExerciseKey] = {}

    def only(self, exercises: Collection[str] | None) -> "AssignmentKey":
        """For a student who drew these. None stands for all."""
        if exercises is None:
            return self
        sizes = {id: size for id, size in self.pool_sizes.items() if id in exercises}
        return AssignmentKey(
            self.id, self.language, sizes, self.exercise, self.examples_only, self.graded_with
        )

    def exercise(self, id: str, variant: int | None) -> ExerciseKey:
        if (id, variant) not in self._made:
            self._made[id, variant] = self._make(id, variant)
        return self._made[id, variant]

    @property
    def first_variants(self) -> list[ExerciseKey]:
        return [self.exercise(id, 0 if size else None) for id, size in self.pool_sizes.items()]

    @functools.cached_property
    def parts(self) -> list[PartKey[Any]]:
        """Of the first variant; all variants have the same parts."""
        return [part for exercise in self.first_variants for part in exercise.parts]
