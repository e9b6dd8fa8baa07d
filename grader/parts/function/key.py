"""A function part's key."""

import functools
from collections.abc import Callable, Iterator
from typing import Any, Self, TypeVar

from msgspec.structs import replace

from grader.comparison.compare import AT_ZERO, Rule
from grader.course.host.hosted import HostedExercise, PartBuilder
from grader.course.key import DeclaredMistake, FormField, PartKey, StandIns
from grader.course.kinds import kind
from grader.grading.explain import Inquiry
from grader.grading.student import StudentCode
from grader.grading.verdict import Earlier, Feedback, Verdict
from grader.messages import Message, say
from grader.parts.accept import Judgement
from grader.parts.function import diagnosers, hosted, observing, scoring
from grader.parts.function.model import Case, FunctionPart, KnownMistake
from grader.parts.function.stub import stub_of
from grader.sandbox.calls import Call

Answer = TypeVar("Answer")
_MOST_REMEMBERED = 20_000
_SMALL_BYTES = 2048


@kind
class FunctionKey(PartKey[list[observing.Version]], frozen=True, kw_only=True):
    part: FunctionPart
    examples: list[Case] = []
    hidden: list[Case] = []
    at_zero: float = AT_ZERO
    uses: list[str] = []  # the function parts that its cases call
    mistakes: list[KnownMistake] = []
    revealed_mistakes: list[KnownMistake] = []  # in a handout, those that its examples can show
    accept_takes_expected: bool = False

    PUBLIC = (*PartKey.PUBLIC, "examples", "at_zero", "uses", "revealed_mistakes")
    TURN = 2

    @classmethod
    def build(cls, part: FunctionPart, builder: PartBuilder) -> Any:
        return hosted.with_cases(builder.key(cls, part.limits, part.forbid), builder)

    @functools.cached_property
    def cases(self) -> list[Case]:
        return self.examples + self.hidden

    @functools.cached_property
    def gives_objects(self) -> bool:
        return bool(self.part.accept) and any(case.gives_an_object for case in self.cases)

    @functools.cached_property
    def rule(self) -> Rule:
        tolerance = self.part.tolerance
        return Rule(
            (tolerance.abs, tolerance.rel) if tolerance else None, self.part.compare == "exact", self.at_zero
        )

    @functools.cached_property
    def expected_bytes(self) -> int:
        return max((len(case.expected) + len(case.arguments) for case in self.cases), default=0)

    def calls(self) -> list[Call]:
        return [case.call for case in self.cases]

    def other_parts_called(self) -> list[str]:
        return [name for name in self.uses if name != self.part.name]

    @functools.cached_property
    def without_hidden(self) -> Self:
        if self.is_public:
            return self
        return replace(
            self.public(),
            link=self.link,
            mistakes=self.mistakes,
            accept_takes_expected=self.accept_takes_expected,
        )

    def for_handout(self) -> Self:
        """A mistake's sentence may tell much, so it goes along only if `grader check` could ever say it."""
        revealed: list[KnownMistake] = []
        for known in self.mistakes if self.examples else []:
            cases = [self.case_under(case, self.as_mistaken(known)) for case in self.examples]
            stored = replace(
                known, outputs={i: case.expected if case else b"" for i, case in enumerate(cases)}
            )
            if scoring.is_revealed(replace(self.public(), revealed_mistakes=[*revealed, stored]), stored):
                revealed.append(stored)
        return replace(self.public(), revealed_mistakes=revealed)

    # Grading

    def reads(self) -> list[str]:
        return [self.part.name, *self.uses]

    def observe(self, student: StudentCode) -> list[observing.Version]:
        return observing.run_examples(self, student)

    def observe_hidden(
        self, student: StudentCode, observed: list[observing.Version]
    ) -> list[observing.Version]:
        return [observing.run_hidden(self, student, version) for version in observed]

    def score(self, observed: list[observing.Version], earlier: Earlier) -> Verdict:
        return scoring.score(self, observed, earlier)

    def explain(self, verdict: Verdict, inquiry: Inquiry) -> Feedback:
        if isinstance(verdict, scoring.Failed):
            feedback = inquiry.ask(diagnosers.DIAGNOSERS, verdict, verdict.feedback)
            return replace(feedback, notes=[*verdict.from_accept, *feedback.notes])
        return verdict.feedback

    def hint(self, verdict: Verdict, feedback: Feedback, inquiry: Inquiry) -> Feedback:
        if not isinstance(verdict, scoring.Failed) or self.gives_objects:  # the search compares only data
            return feedback
        from grader.parts.function import hinting  # `check` gives no hints, and starts sooner without

        return inquiry.ask(hinting.DIAGNOSERS, verdict, feedback)

    # What only the reference can tell. Most of a class asks the same, so the answers are remembered.

    @functools.cached_property
    def _remembered(self) -> dict[object, Any]:
        return {}

    def remembered(self, question: object, answer: Callable[[], Answer]) -> Answer:
        if question not in self._remembered:
            if len(self._remembered) > _MOST_REMEMBERED:
                self._remembered.clear()
            self._remembered[question] = answer()
        known: Answer = self._remembered[question]
        return known

    def as_mistaken(self, known: KnownMistake) -> StandIns:
        variant = self.link.variant if self.link else None
        return {self.part.name: DeclaredMistake(self.exercise, variant, self.part.name, known.mistake.id)}

    def mistaken_code(self, exercise: HostedExercise, id: str) -> object:
        return exercise.function(next(mistake.like for mistake in self.part.mistakes if mistake.id == id))

    def case_under(self, case: Case, stand_ins: StandIns) -> Case | None:
        if not all(isinstance(one, DeclaredMistake) for one in stand_ins.values()):  # one student's own value
            return self.ask(hosted.case_under, case, stand_ins)
        question = (case.call, *stand_ins.items())
        return self.remembered(question, lambda: self.ask(hosted.case_under, case, stand_ins))

    def accepts_each(self, results: list[tuple[Case, bytes]], stand_ins: StandIns) -> list[Judgement]:
        is_small = all(len(packed) < _SMALL_BYTES for _, packed in results)
        if stand_ins or not is_small:
            return self.ask(hosted.accepts_each, results, stand_ins)
        question = tuple((case.call, case.expected, packed) for case, packed in results)
        return self.remembered(question, lambda: self.ask(hosted.accepts_each, results, stand_ins))

    def fresh_cases(self, start: int, stop: int) -> list[Case]:
        if not self.part.generate:
            return []
        return self.remembered((start, stop), lambda: self.ask(hosted.fresh_cases, start, stop))

    # Handing out

    def instructions(self, in_form: bool) -> Iterator[Message]:
        if self.part.credit == "attempt":
            yield say("Any code that runs on the examples earns the points.")
        if self.part.keep_arguments:
            yield say("Leave the arguments unchanged.")
        yield from self.bans()

    def shown_examples(self) -> list[tuple[str, Message]]:
        def outcome(case: Case) -> Message:
            if case.raises:
                return say("raises {name}", name=case.raises)
            if self.part.accept and case.value is not None:  # None says that there is no answer at all
                return say("may give {value}", value=case.shown_value.text)
            return say("gives {value}", value=case.shown_value.text)

        return [(case.pasteable, outcome(case)) for case in self.examples]

    def stub(self, defined: set[str]) -> str:
        return self.ask(stub_of, defined)

    def form_field(self) -> FormField:
        return FormField("code")
