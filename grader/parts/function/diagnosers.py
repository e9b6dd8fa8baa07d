"""Explains why a function fails. `DIAGNOSERS`, at the end, gives the order.

A diagnoser may reason from hidden cases, but must put nothing of one in the feedback, save under `staff`.
"""

import itertools
from typing import TYPE_CHECKING

import numpy as np
from msgspec.structs import replace

from grader.comparison.compare import as_numbers
from grader.comparison.show import show
from grader.grading import diagnoses
from grader.grading.errors import explain, trouble_of
from grader.grading.explain import Diagnoser, Inquiry
from grader.grading.verdict import Feedback, fingerprint
from grader.messages import say
from grader.parts.function.hosted import FRESH_DRAWS
from grader.parts.function.passing import Run, changes_arguments, passes_each
from grader.parts.function.scoring import EDGE_CASES, ON_A_HIDDEN_CASE, Failed
from grader.results import StaffDetail, Trial
from grader.sandbox.host.outcome import Outcome
from grader.sandbox.wire.protocol import Definition

if TYPE_CHECKING:
    from grader.parts.function.key import FunctionKey

STAFF_TRIALS = 3
_FRESH_BATCHES = (0, 4, 20, 80, FRESH_DRAWS)  # most faults show on one of the first, smallest cases


def _name_the_mistake(failed: Failed, feedback: Feedback, inquiry: Inquiry) -> Feedback:
    key = failed.key
    if feedback.mistake:
        return feedback
    if all(changes_arguments(key, *run) for run in failed.failing):
        found: diagnoses.Diagnosis | None = diagnoses.CHANGED_ARGUMENTS
    elif all(case.raises and not outcome.stop for case, outcome in failed.failing):
        found = diagnoses.NOT_RAISED
    else:
        results = [
            diagnoses.Result(outcome, case.value, case.noise, case.call.data, is_passed)
            for (case, outcome), is_passed in zip(failed.runs, failed.passed, strict=True)
            if not case.raises
        ]
        # Where many results are right, the reference's is no yardstick for the numbers.
        found = diagnoses.diagnose(results, key.rule, compares=not key.part.accept)
    return replace(feedback, mistake=found.id, notes=[found.message]) if found else feedback


def _show_a_failing_case(failed: Failed, feedback: Feedback, inquiry: Inquiry) -> Feedback:
    """An example or, where only hidden cases fail, a counterexample that is drawn for the purpose."""
    notes, shown = list(feedback.notes), failed.failing[0]
    if shown[0].source != "example":
        is_slow = failed.why == "memory" or any(outcome.stop for _, outcome in failed.failing)
        # Slow code must not cost twice.
        found = None if is_slow else counterexample(failed.key, failed.version.definition, inquiry)
        if not (feedback.mistake and found):
            notes.append(ON_A_HIDDEN_CASE[failed.why])
        if not found:
            return replace(feedback, notes=notes if feedback.mistake or is_slow else [*notes, EDGE_CASES])
        shown = found
    failure, place = shown[1].failure, None
    if failure and "NameError" in failure.kinds and (cause := inquiry.top_level.first_cause(failure.name)):
        notes, place = notes + cause.notes, cause.place
    if not notes and failed.why == "wrong" and not trouble_of(shown[1]):
        notes = [say("Your code gives a wrong result on an example.")]
    notes = notes or [say("Your code fails on an example.")]
    return replace(feedback, notes=notes, place=place, trial=_trial(failed, shown, inquiry))


def counterexample(key: "FunctionKey", definition: Definition, inquiry: Inquiry) -> Run | None:
    for start, stop in itertools.pairwise(_FRESH_BATCHES):
        cases = key.fresh_cases(start, stop)
        size = max([key.expected_bytes, *(len(case.expected) for case in cases)])
        calls = [case.call for case in cases]
        outcomes = inquiry.run(definition, calls, size, report_arguments=key.part.keep_arguments)
        runs = list(zip(cases, outcomes, strict=False))
        for (case, outcome), is_passed in zip(runs, passes_each(key, runs), strict=True):
            if outcome.stop:  # the time may have gone to the cases before it
                return None
            if not is_passed and not any(
                other.is_given_away_by(case.inputs, case.value) for other in inquiry.all_keys.values()
            ):
                return case, outcome
    return None


def _tell_the_staff(failed: Failed, feedback: Feedback, inquiry: Inquiry) -> Feedback:
    if failed.key.is_public:
        return feedback
    hidden = [run for run in failed.failing if run[0].source != "example"][:STAFF_TRIALS]
    outputs = ["" if ok else _likeness(run[1]) for run, ok in zip(failed.runs, failed.passed, strict=True)]
    trials = [_trial(failed, run, inquiry) for run in hidden]
    return replace(feedback, staff=StaffDetail(trials=trials, fingerprint=fingerprint(outputs)))


def _trial(failed: Failed, run: Run, inquiry: Inquiry) -> Trial:
    key, (case, outcome) = failed.key, run
    trouble, has_value = trouble_of(outcome), not (case.raises or key.part.accept)
    error = explain(trouble) if trouble else None
    if changes_arguments(key, case, outcome):
        left = list(outcome.arguments.values()) if isinstance(outcome.arguments, dict) else []
        values = ", ".join(show(value).text for value in left[:5])
        error = say("After the call, its arguments hold `{values}`.", values=values)
    return Trial(
        source="hidden" if case.source == "generated" else case.source,
        call=case.pasteable[:3000] if len(case.drawn) < 30_000 else f"{case.text}(…)",
        expected=case.shown_value if has_value else None,
        raises=case.raises,
        got=None if trouble else show(outcome.value, case.value, key.rule if has_value else None, case.noise),
        error=error,
        place=inquiry.top_level.place_in(outcome.failure),
        printed=outcome.printed,
    )


def _likeness(outcome: Outcome) -> str:
    """Equal for outcomes that differ only in their container or in their last digits."""
    if trouble := trouble_of(outcome):
        return trouble if isinstance(trouble, str) else trouble.kind
    numbers = as_numbers(outcome.value)
    if numbers is None:
        return show(outcome.value).text
    with np.errstate(all="ignore"):
        return f"{numbers.shape}{(numbers.ravel()[:1000] + 0.0).astype(np.complex64).tobytes().hex()}"


DIAGNOSERS: list[Diagnoser[Failed]] = [
    Diagnoser(_name_the_mistake),
    Diagnoser(_show_a_failing_case, runs=FRESH_DRAWS),
    Diagnoser(_tell_the_staff),
]
