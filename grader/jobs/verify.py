"""`grader verify`: audit the exercises of a course, one worker process per core."""

import multiprocessing
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import msgspec

from grader.authoring.verify.exercise import audit_exercise
from grader.authoring.verify.findings import Findings, Indistinguishable, Problem, relative
from grader.authoring.verify.translations import audit_translations
from grader.course.folder import SETTINGS
from grader.course.key import AssignmentKey
from grader.course.load import load_assignment, load_course, load_exercise
from grader.course.model import Course
from grader.course.problems import InvalidCourse, suggestion
from grader.errors import Refusal
from grader.sandbox.process import Sandbox

FATES = ("killed", "indistinguishable", "waived", "surviving")

Task = tuple[Course, AssignmentKey, str]


class Verdict(msgspec.Struct):
    """As `--json` prints it."""

    problems: list[Problem]
    exercises: int = 0
    mutants: dict[str, int] = msgspec.field(default_factory=lambda: dict.fromkeys(("made", *FATES), 0))
    indistinguishable: list[Indistinguishable] = []


def verify_course(
    root: Path, assignment: str | None, exercises: Sequence[str], jobs: int | None, sandbox: Sandbox
) -> Verdict:
    """`exercises` are ids or paths; without any, all are audited."""
    wanted = [Path(name).stem if name.endswith((".yaml", ".yml")) else name for name in exercises]
    tasks = [task for task in _tasks(root, assignment, wanted) if not wanted or task[2] in wanted]
    tasks = list({task[2]: task for task in tasks}.values())  # one may stand in several assignments
    findings = Findings()
    for found in _audit_all(tasks, jobs, sandbox):
        findings.add(found)
    files = {id: file for course, _, _ in tasks for id, file in course.exercises.items()}
    whole = msgspec.structs.replace(tasks[0][0], exercises=files)
    findings.problems += audit_translations(
        whole, [files[id] for _, _, id in tasks], with_settings=not wanted
    )
    order = {id: index for index, (_, _, id) in enumerate(tasks)}
    findings.problems.sort(key=lambda problem: order.get(problem.exercise or "", -1))
    counts = {"made": findings.mutants.total()} | {fate: findings.mutants[fate] for fate in FATES}
    return Verdict(findings.problems, len(tasks), counts, findings.indistinguishable)


def verdict_on_invalid(root: Path, refusal: Refusal) -> Verdict:
    if not isinstance(refusal, InvalidCourse):
        return Verdict(
            [Problem(exercise=None, part=None, kind="invalid", message=str(refusal), file=SETTINGS, line=1)]
        )
    return Verdict(
        [
            Problem(
                exercise=None if problem.path == root.resolve() / SETTINGS else problem.path.stem,
                part=problem.part or None,
                kind="invalid",
                message=problem.message,
                file=relative(problem.path, root.resolve()),
                line=problem.line,
            )
            for problem in refusal.problems
        ]
    )


def _tasks(root: Path, assignment: str | None, wanted: list[str]) -> list[Task]:
    """Only the assignments that are needed are loaded, so that unfinished others stop nothing."""
    if assignment is None and not wanted:
        course, keys = load_course(root)
        return [(course, key, id) for key in keys.values() for id in key.pool_sizes]
    if assignment is not None:
        course, key = load_assignment(root, assignment)
        for id in wanted:
            if id not in key.pool_sizes:
                raise Refusal(
                    f"The assignment {assignment} has no exercise `{id}`. {suggestion(id, key.pool_sizes)}"
                )
        return [(course, key, id) for id in key.pool_sizes]
    tasks: dict[str, Task] = {}
    for id in wanted:
        if id not in tasks:
            course, key = load_exercise(root, id)
            tasks |= {other: (course, key, other) for other in key.pool_sizes}
    return list(tasks.values())


def _audit_all(tasks: list[Task], jobs: int | None, sandbox: Sandbox) -> list[Findings]:
    if len(tasks) == 1 or jobs == 1:
        return [audit_exercise(*task, sandbox) for task in tasks]
    from grader.jobs.workers import usable_cores  # late, since it brings pytest along

    count = min(len(tasks), jobs or usable_cores())
    # Forked workers have the keys already. They are given an index, because a key cannot be pickled.
    pool = ProcessPoolExecutor(
        count, multiprocessing.get_context("fork"), _work.extend, ([(*t, sandbox) for t in tasks],)
    )
    try:
        return list(pool.map(_audit_in_worker, range(len(tasks))))
    finally:
        pool.shutdown(cancel_futures=True)


_work: list[tuple[Course, AssignmentKey, str, Sandbox]] = []


def _audit_in_worker(index: int) -> Findings:
    return audit_exercise(*_work[index])
