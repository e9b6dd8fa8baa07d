"""The keys of a figure that a person marks, and of one that the author's checks score."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.course.key import FormField, PartKey
from grader.course.kinds import kind
from grader.course.model import ExerciseFile, JudgedPart, MarkedPart, Part
from grader.grading.student import StudentCode
from grader.grading.verdict import Earlier, Feedback, Verdict, waiting_for_a_person
from grader.messages import Message, say
from grader.parts.checks import CheckOutcome, checks_file, missing_checks, run_in_host
from grader.parts.figure.finding import Drawn, asker, find_figures
from grader.parts.figure.unnamed import MAX_SHOWN
from grader.results import StaffDetail, Trial
from grader.sandbox.calls import Call
from grader.sandbox.host.outcome import Outcome


class FigurePart(MarkedPart, frozen=True, kw_only=True, tag="figure"):
    """A matplotlib figure, marked by a person unless it has `checks`."""

    checks: str | None = None

    libraries = ("matplotlib",)

    def own_files(self) -> list[str]:
        return [checks_file(self.checks)] if self.checks else []

    def starter_problems(self) -> Iterator[tuple[str, str]]:
        yield from ()  # a figure needs no name

    def problems(self, file: ExerciseFile, address: str) -> Iterator[tuple[str, str]]:
        yield from super().problems(file, address)
        yield from missing_checks(file, "checks", self.checks)
        if self.checks and self.rubric:
            yield "rubric", "The `checks` score this figure, so nobody marks it. Keep one of the two."

    def scored_parts(self) -> list[Part]:
        if not self.checks:
            return [self]
        return [CheckedFigurePart(**{name: getattr(self, name) for name in (*self.PUBLIC, "checks")})]


class CheckedFigurePart(JudgedPart, frozen=True, kw_only=True, tag="checked-figure"):
    """What a figure with `checks` becomes."""

    checks: str = ""

    libraries = FigurePart.libraries
    is_derived = True


class Observed(Struct, frozen=True):
    drawn: Drawn
    checks: CheckOutcome | None = None


class _AnyFigureKey(PartKey[Observed], frozen=True, kw_only=True):
    TURN = 1
    IS_DRAWN = True

    def observe(self, student: StudentCode) -> Observed:
        return Observed(find_figures(self, student))

    def instructions(self, in_form: bool) -> Iterator[Message]:
        yield say("Draw it with matplotlib, in this function or below it; you need not return it.")

    def stub(self, defined: set[str]) -> str:
        return f"def {self.part.name}():\n    raise NotImplementedError"

    def form_field(self) -> FormField:
        return FormField("code")

    def any_plot(self) -> str:
        return f"def {self.part.name}():\n    import matplotlib.pyplot as plt\n\n    plt.plot([0, 1], [0, 1])"


@kind
class FigureKey(_AnyFigureKey, frozen=True, kw_only=True):
    part: FigurePart

    def score(self, observed: Observed, earlier: Earlier) -> Verdict:
        return waiting_for_a_person(figure=observed.drawn.picture)

    def instructions(self, in_form: bool) -> Iterator[Message]:
        yield from super().instructions(in_form)
        yield say("A person marks it.")

    def model_answer(self) -> str:
        return self.any_plot()


@kind
class CheckedFigureKey(_AnyFigureKey, frozen=True, kw_only=True):
    part: CheckedFigurePart

    def observe_hidden(self, student: StudentCode, observed: Observed) -> Observed:
        """Of several figures, one that passes is enough. The last is the likeliest to be meant."""
        if self.is_public:
            return observed
        drawn, outcomes = observed.drawn, []
        ask = asker(self, student, drawn.definition)
        count: Any = ask(Call(f"len({drawn.source})")).value
        for back in range(1, min(MAX_SHOWN, max(1, count) if type(count) is int else 1) + 1):

            def with_figure(call: Call, figure: str = f"{drawn.source}[-{back}]") -> Outcome:
                return ask(replace(call, source=figure) if call.source == self.part.name else call)

            outcomes.append(self.ask(run_in_host, self.part.checks, callback=with_figure))
            if outcomes[-1].status == "correct":
                return Observed(drawn, outcomes[-1])
        return Observed(drawn, outcomes[0])

    def score(self, observed: Observed, earlier: Earlier) -> Verdict:
        feedback, checks = Feedback(figure=observed.drawn.picture), observed.checks
        if self.is_public or not checks:
            note = say("Your figure was found. Whether it is right is checked when your work is graded.")
            return Verdict("correct", 1, replace(feedback, notes=[note]))
        if checks.status == "correct":
            return Verdict("correct", 1, feedback)
        # A check that asks a figure for a line which it lacks gets an error, though the student's code raised none.
        note = checks.note or say("The figure is not as the exercise asks.")
        staff = StaffDetail(trials=[Trial(source="hidden", call=checks.detail)])
        return Verdict(
            "wrong" if checks.status == "error" else checks.status,
            0,
            replace(feedback, notes=[note], staff=staff),
        )

    def cheap_answers(self) -> list[str]:
        return [self.any_plot()]
