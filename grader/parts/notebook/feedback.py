"""What a student is told about a notebook's question. It all comes from the run without hidden tests."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.comparison.compare import Rule
from grader.comparison.show import show
from grader.course.notebook.model import Check
from grader.grading.diagnoses import diagnose_answer
from grader.grading.errors import Trouble, explain, status_of
from grader.grading.verdict import Feedback, Verdict, fingerprint
from grader.messages import Message, say
from grader.parts.notebook.shared import QuestionKey, Runs
from grader.results import Place, Shown, StaffDetail, Status, Trial, missing_library_flag
from grader.sandbox.host.process import Stop
from grader.sandbox.wire.pair import Done
from grader.sandbox.wire.protocol import Failure
from grader.sandbox.wire.values import unpack_result

STAFF_TRIALS = 3


class Result(Struct, frozen=True):
    check: Check
    done: Done | Stop
    place: Place | None = None  # where the student's code raised

    @property
    def trouble(self) -> Trouble | None:
        return self.done.failure if isinstance(self.done, Done) else self.done


class Seen(Struct, frozen=True):
    results: list[Result]
    is_untouched: bool  # its answer's cells are as they were handed out
    skipped: tuple[Trouble, Place] | None  # the first statement of the answer that failed
    missing_libraries: list[str]


def has_passed(result: Result) -> bool:
    return not result.trouble


def seen_in(runs: Runs, key: QuestionKey[Any]) -> Seen:
    layout, run, runner = runs.layout, runs.public, runs.runner
    results = []
    for index, check in enumerate(key.visible):
        done = run.tests[key.part.name, index]
        results.append(
            Result(
                check,
                done,
                runner.place_in(done.failure) if isinstance(done, Done) and done.failure else None,
            )
        )
    answers = layout.answers_for(key.cell)
    places = layout.places_of_answer(key.cell)
    handed_out = {"", *(layout.outline.cells[cell].text.strip() for cell in answers)}
    skipped = None
    if steps := sorted(step for step in run.troubles if step[0] in places):
        trouble, statement = run.troubles[steps[0]], runner.lines[steps[0][0]][steps[0][1]].statement
        skipped = trouble, (isinstance(trouble, Failure) and runner.place_in(trouble)) or statement.place
    lacking = [
        one for one in run.troubles.values() if isinstance(one, Failure) and one.kind == "ModuleNotFoundError"
    ]
    return Seen(
        results,
        bool(answers) and {layout.cells[at].text.strip() for at in places} <= handed_out,
        skipped,
        [one.name.partition(".")[0] for one in lacking if one.name.partition(".")[0].isidentifier()],
    )


def _is_assertion(trouble: Trouble | None) -> bool:
    return isinstance(trouble, Failure) and not {"AssertionError", "Failed"}.isdisjoint(trouble.kinds)


def status_of_failure(seen: Seen, share: float) -> Status:
    if seen.is_untouched and not share:
        return "missing"
    failing = next((result for result in seen.results if result.trouble), None)
    if share or not failing or not failing.trouble or _is_assertion(failing.trouble):
        return "wrong"
    return (
        status_of(failing.trouble)
        if failing.place or seen.skipped or not isinstance(failing.done, Done)
        else "wrong"
    )


def feedback_on(name: str, verdict: Verdict, seen: Seen, hidden: list[Result], flags: list[str]) -> Feedback:
    counts = Feedback(examples=len(seen.results), examples_passed=sum(map(has_passed, seen.results)))
    if verdict.status == "correct":
        return replace(counts, examples_passed=counts.examples)
    flags += map(missing_library_flag, seen.missing_libraries)
    trials = [_trial(result) for result in hidden if result.trouble and result.check.test.is_hidden]
    outcomes = [str(result.trouble) for result in hidden or seen.results]
    staff = StaffDetail(trials=trials[:STAFF_TRIALS], fingerprint=fingerprint(outcomes))
    feedback = replace(counts, staff=staff if hidden else None)
    if verdict.status == "missing":
        return replace(feedback, notes=[say("`{name}` has no answer yet.", name=name)])
    notes: list[Message] = []
    if seen.skipped:
        notes.append(say("This was skipped. {cause}", cause=explain(seen.skipped[0])))
        feedback = replace(feedback, place=seen.skipped[1])
    failing = next((result for result in seen.results if result.trouble), None)
    if failing is None:
        is_hidden = any(result.check.test.is_hidden for result in hidden)
        note = say("Your answer does not pass the hidden tests.") if is_hidden else _partial(seen)
        return replace(feedback, notes=[*notes, note])
    sides = _sides(failing)
    diagnosis = sides and diagnose_answer(sides[0], sides[1], Rule())
    notes.append(diagnosis.message if diagnosis else say("Your answer does not pass a visible test."))
    if message := failing.check.test.on_failure:
        notes.append(say("The test says: {message}", message=message))
    return replace(feedback, notes=notes, trial=_trial(failing), mistake=diagnosis.id if diagnosis else None)


def with_counterexample(feedback: Feedback, result: Result, expected: Any, got: Any) -> Feedback:
    trial = Trial(source="fresh", call=result.check.test.source[:3000], expected=show(expected))
    if result.trouble:
        return replace(feedback, trial=replace(trial, error=explain(result.trouble), place=result.place))
    feedback = replace(feedback, trial=replace(trial, got=show(got, expected, Rule())))
    if diagnosis := diagnose_answer(got, expected, Rule()):
        return replace(feedback, mistake=diagnosis.id, notes=[diagnosis.message, *feedback.notes])
    return feedback


def _partial(seen: Seen) -> Message:
    printed = "".join(result.done.printed for result in seen.results if isinstance(result.done, Done)).strip()
    if printed:
        return say("The test says: {message}", message=printed)
    return say("The test gives your answer only some of the points.")


def _sides(result: Result) -> tuple[Any, Any] | None:
    compared = result.done.comparison if isinstance(result.done, Done) else None
    return (unpack_result(compared.got), unpack_result(compared.expected)) if compared else None


def _trial(result: Result) -> Trial:
    test, trouble, done = result.check.test, result.trouble, result.done
    assert trouble
    trial = Trial(
        source="hidden" if test.is_hidden else "example", call=test.source[:3000], error=explain(trouble)
    )
    if not isinstance(done, Done):
        return trial
    trial = replace(trial, call=done.statement or trial.call, place=result.place, printed=done.printed)
    has_message = isinstance(trouble, Failure) and bool(trouble.message)
    if isinstance(trouble, Failure) and _is_assertion(trouble) and not result.place:  # the test's own
        trial = replace(
            trial, error=say("The test says: {message}", message=trouble.message) if has_message else None
        )
    if done.comparison and (sides := _sides(result)):
        is_authors = done.statement.startswith("assert ") and has_message
        return replace(
            trial,
            call=done.comparison.call,
            got=show(sides[0], sides[1], Rule()),
            expected=show(sides[1]),
            error=trial.error if is_authors else None,
        )
    if test.style == "doctest" and _is_assertion(trouble) and not has_message:
        if not test.expected.strip():
            return replace(trial, error=say("This test expects no output.") if done.printed else None)
        got, expected = (Shown(text=text.strip()[:2000]) for text in (done.printed, test.expected))
        return replace(trial, got=got, expected=expected, error=None, printed="")
    return trial
