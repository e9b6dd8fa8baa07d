"""The diagnosers that point at a line. They run last, on examples and fresh cases alone."""

import ast
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from grader.code.given import compile_given
from grader.grading.explain import Diagnoser, Inquiry
from grader.grading.verdict import Feedback
from grader.hints.bench import Bench, Example, value_of
from grader.hints.draft import Draft
from grader.hints.excerpt import Excerpt, difference
from grader.hints.finding import ALREADY_RIGHT, Finding, Inspection, find
from grader.hints.instrument import watched
from grader.hints.nudges import NUDGES
from grader.hints.standalone import standalone
from grader.hints.values import Trace
from grader.messages import Message, say
from grader.parts.function import hosted
from grader.parts.function.diagnosers import counterexample
from grader.parts.function.hint_cases import drawn_cases, recast_cases, smaller_cases, watch_reference
from grader.parts.function.model import Case
from grader.parts.function.passing import passes_each
from grader.parts.function.scoring import Failed
from grader.results import FOLLOWS, Repair, StaffDetail
from grader.sandbox.host.outcome import Outcome
from grader.sandbox.wire.protocol import Definition, Failure
from grader.sandbox.wire.trials import Trying, VersionRun, Work
from grader.sandbox.wire.values import unpack_result

if TYPE_CHECKING:
    from grader.parts.function.key import FunctionKey


def _point_at_a_line(failed: Failed, feedback: Feedback, inquiry: Inquiry) -> Feedback:
    excerpt = Excerpt(inquiry.top_level.code, failed.version.definition)
    if not excerpt.can_be_edited or not _settle_earlier_parts(excerpt, inquiry):
        return feedback
    finding, searched = _finding_for(failed, inquiry, excerpt)
    if finding == ALREADY_RIGHT:
        return _as_follow_through(feedback, excerpt, inquiry)
    if not finding or (feedback.place and not finding.repaired):  # the cause that was named is as likely
        return feedback
    nudge, summary = NUDGES[finding.kind]
    repair = Repair(
        kind=finding.kind,
        summary=summary,
        place=excerpt.place_of(finding, searched),
        difference=difference(excerpt.before, finding.repaired) if finding.repaired else "",
        written=excerpt.sources,
        repaired=dict(zip(excerpt.sources, finding.repaired, strict=False)),
    )
    return _with_repair(feedback, repair, nudge if finding.is_sure else None)


def _with_repair(feedback: Feedback, repair: Repair, nudge: Message | None) -> Feedback:
    feedback = replace(feedback, staff=replace(feedback.staff or StaffDetail(), repair=repair))
    return replace(feedback, suspect=repair.place, nudge=nudge) if nudge and repair.place else feedback


def _settle_earlier_parts(excerpt: Excerpt, inquiry: Inquiry) -> bool:
    """Earlier parts that it calls have their own hints, so they are put right first. False where one cannot be."""
    for name, source in excerpt.sources.items():
        if not (result := inquiry.earlier_results.get(name)):
            continue
        repaired = result.staff.repair.repaired if result.staff and result.staff.repair else {}
        if result.status != "correct" and not repaired:
            return False
        excerpt.settled = {name: source} | excerpt.settled | repaired
    called = set(inquiry.key.other_parts_called()).difference(excerpt.settled)
    return all(inquiry.earlier(name).status == "correct" for name in called)


def _as_follow_through(feedback: Feedback, excerpt: Excerpt, inquiry: Inquiry) -> Feedback:
    results = [inquiry.earlier_results[name] for name in excerpt.sources if name in inquiry.earlier_results]
    if not (first := next((result for result in results if result.status != "correct"), None)):
        return feedback
    summary = f"right once {first.part} is repaired"
    repair = Repair(
        kind=FOLLOWS,
        summary=summary,
        place=first.suspect,
        repaired=excerpt.settled | {inquiry.key.part.name: excerpt.sources[inquiry.key.part.name]},
    )
    nudge = say("This part fails only because of `{name}`. Mend this line there first.", name=first.part)
    return _with_repair(feedback, repair, nudge)


class _Question(Struct, frozen=True, kw_only=True):
    """All that a search knows of a student's work, besides the file that it runs in."""

    names: tuple[str, ...]  # of the function and its helpers
    sources: tuple[str, ...]
    editable: tuple[int, ...]
    has_repaired_helper: bool
    has_run_out: bool


def _finding_for(
    failed: Failed, inquiry: Inquiry, excerpt: Excerpt
) -> tuple[Finding | None, tuple[str, ...]]:
    """Also gives the sources that the finding's column counts in."""
    key, definition, (_, first) = failed.key, failed.version.definition, failed.failing[0]
    question = _Question(
        names=tuple(excerpt.sources),
        sources=tuple(excerpt.before),
        editable=excerpt.editable,
        has_repaired_helper=excerpt.has_repaired_helper,
        has_run_out=bool(first.stop or first.ran_out_of_memory),
    )
    sources = dict(zip(question.names, question.sources, strict=True))
    needs_more = key.other_parts_called() or inquiry.may_need_other_files
    code, given = inquiry.top_level.code, compile_given((inquiry.exercise.given,))
    if needs_more or not (alone := standalone(sources, code, definition.module, given)):
        # Never remembered for a classmate: the rest of this file can change what the search finds.
        return _search(key, question, definition, inquiry), question.sources
    question = replace(question, sources=alone.sources)

    def searched() -> Finding | None:
        with inquiry.about_other_code(alone.text) as apart:
            return _search(key, question, apart.definitions[0], apart) if apart.definitions else None

    if finding := key.remembered((alone.imports, question), searched):
        finding = replace(finding, repaired=list(map(alone.with_own_names, finding.repaired)))
    return finding, alone.sources


def _search(
    key: "FunctionKey", question: _Question, definition: Definition, inquiry: Inquiry
) -> Finding | None:
    code = inquiry.top_level.code
    outside = frozenset(
        code.given.names.union(*(line.binds for line in code.sources[definition.module].lines))
    )

    def inspected(cases: list[Case]) -> Finding | None:
        most_bytes = 1000 + 4 * max(len(case.expected) + len(case.arguments) for case in cases)
        template = Trying(
            definition.module, list(question.names), [], [], [], Work(), most_bytes, key.part.keep_arguments
        )
        run = functools.partial(inquiry.try_versions, definition, [case.call for case in cases])
        inspection = Inspection(
            draft=Draft(list(question.sources), question.editable, outside),
            name=key.part.name,
            bench=Bench([_example(key, case) for case in cases], run, template),
            forbidden=key.forbid,
            has_run_out=question.has_run_out,
            reference=lambda number: _reference_on(key, cases[number]),
        )
        return find(inspection)

    cases = key.examples + _from_reference(key, drawn_cases) if key.part.generate else key.examples
    finding = inspected(cases) if cases else None
    if finding == ALREADY_RIGHT and not question.has_repaired_helper and not question.has_run_out:
        rare = counterexample(key, definition, inquiry)  # the fault shows only now and then
        more = [rare[0]] if rare else _from_reference(key, recast_cases)
        return inspected(cases + more) if more else None
    return finding


def _from_reference(key: "FunctionKey", make: Callable[..., list[Case]], *cases: Case) -> list[Case]:
    return key.remembered((make, *(case.call for case in cases)), lambda: key.ask(make, *cases))


def _example(key: "FunctionKey", case: Case) -> Example:
    def smaller() -> list[Example]:
        return [_example(key, small) for small in _from_reference(key, smaller_cases, case)]

    return Example(case.call, case.value, functools.partial(_passes, key, case), smaller)


def _passes(key: "FunctionKey", case: Case, run: VersionRun) -> bool:
    if run.error:
        outcome = Outcome(failure=Failure(run.error, ""))
    else:
        arguments = unpack_result(run.arguments) if run.arguments else None
        outcome = Outcome(value=unpack_result(run.value), packed=run.value, arguments=arguments)
    return passes_each(key, [(case, outcome)])[0]


def _reference_on(key: "FunctionKey", case: Case) -> Trace | None:
    def traced() -> Trace | None:
        source, seen, _ = key.ask(watch_reference, case)
        function = ast.parse(source).body[0] if source else None
        if not isinstance(function, ast.FunctionDef):
            return None
        expressions = watched([function])[1]
        return Trace(function, {expressions[number]: value_of(packed) for number, packed in seen.items()})

    return key.remembered(("trace", case.call), traced)


DIAGNOSERS: list[Diagnoser[Failed]] = [Diagnoser(_point_at_a_line, runs=hosted.FRESH_DRAWS)]
