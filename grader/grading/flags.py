"""Tells the graders where points may have been lost to the grading machine, or to how the work was run.

Flags never reach a student, so they may rest on hidden cases. The class's page groups equal flags, so a flag names
no line: the student's report does.
"""

import errno
from collections.abc import Iterator

from grader.code.changed_names import as_version, names_lacking
from grader.code.library_names import LibraryNames
from grader.code.newer_syntax import python_needed
from grader.code.tidy import names_meant
from grader.course.key import AssignmentKey
from grader.grading.causes import TopLevel
from grader.results import PartResult, missing_library_flag
from grader.sandbox.host.installed import installed
from grader.sandbox.wire.protocol import Failure
from grader.submission.model import Work

MAX_FLAGS = 10
_NO_NETWORK = {"URLError", "gaierror", "ConnectionError"}
_REFUSALS = {errno.EPERM, errno.EACCES, errno.ENOTSUP, errno.EMFILE}
_LACKING = {"AttributeError", "ImportError", "TypeError"}


def answers_another_draw(work: Work, whole: AssignmentKey, parts: list[PartResult]) -> list[str]:
    """`whole` has all exercises of the pools, and `parts` are the results of those that this student drew."""
    others = {key.part.name for key in whole.parts}.difference(part.part for part in parts)
    if not (others and any(part.status == "missing" for part in parts)):
        return []
    defined = {name for file in work.code for statement in file.statements for name in names_meant(statement)}
    if others.isdisjoint([*defined, *(answer.name for answer in work.answers)]):
        return []
    return [
        "The work answers an exercise that this student did not draw. Was its handout made for another id?"
    ]


def flags_for(top_level: TopLevel, parts: list[PartResult], failures: list[Failure]) -> list[str]:
    """`failures` are those of all cases, examples or not."""
    failed = [part for part in parts if part.status not in ("correct", "manual", "fault")]
    if not failed:
        return []
    at_top_level = [top_level.troubles[step] for step in sorted(top_level.troubles)]
    failures = list(
        {(f.cell, f.line, f.kind): f for f in [*failures, *at_top_level] if isinstance(f, Failure)}.values()
    )
    flags = [
        *(flag for part in failed for flag in _about_part(top_level, part.part)),
        *(missing_library_flag(name) for name in top_level.missing_libraries(failures)),
        *_newer_syntax(top_level),
        *(flag for failure in failures[:50] for flag in _about_failure(top_level, failure)),
    ]
    return list(dict.fromkeys(flags))[:MAX_FLAGS]


def _about_part(top_level: TopLevel, name: str) -> Iterator[str]:
    definitions = top_level.definitions(name)
    if any(map(top_level.skipped_before, definitions)):
        yield f"The answer to {name} may depend on a statement that was skipped."
    if all(map(top_level.is_stub, definitions)):
        cause = top_level.first_cause(name)
        if cause and cause.status in ("timeout", "memory"):
            yield f"The part {name} has no value, because a statement passed the limits."
        if top_level.in_text_cell(name):
            yield f"The code for {name} stands in a Markdown or raw cell, which does not run."


def _newer_syntax(top_level: TopLevel) -> Iterator[str]:
    for step in [step for step, trouble in top_level.troubles.items() if trouble is None][:50]:
        needed = python_needed(top_level.code.line(step).statement.source)
        if needed and needed > as_version(ours := installed().versions["python"]):
            yield f"The code has syntax of Python {needed[0]}.{needed[1]}, but the grading machine has {ours}."


def _about_failure(top_level: TopLevel, failure: Failure) -> Iterator[str]:
    if failure.errno in _REFUSALS or not _NO_NETWORK.isdisjoint(failure.kinds):
        yield (
            "The sandbox refused a call: student code cannot use the network, start a program, change the "
            f"exercise's data, or use files outside its own folder ({failure.kind})."
        )
    elif not _LACKING.isdisjoint(failure.kinds):
        lacking = names_lacking(installed().versions)
        for name in sorted(_names_at(top_level, failure) & lacking.keys()):
            lack = lacking[name]
            verb = "has dropped" if lack.was_dropped else "does not yet have"
            yield f"The code uses {name}, which the grading machine's {lack.library} {lack.version} {verb}."


def _names_at(top_level: TopLevel, failure: Failure) -> set[str]:
    """The libraries' names that the failure may be about."""
    if "AttributeError" in failure.kinds and failure.name:
        return {f"{failure.owner}.{failure.name}", f".{failure.name}"}
    names = set()
    for file in (file for file in top_level.work.code if failure.cell in file.cells):
        library_names = LibraryNames(file)
        for statement in file.statements:
            if statement.cell == failure.cell and statement.tree:
                used = library_names.used_in(statement.tree)
                names |= {
                    name for name, node in used if node.lineno <= failure.line <= (node.end_lineno or 0)
                }
    return names
