"""`grader grade`: store a download, grade what is new or out of date, and write the class's reports."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct

from grader.common.errors import Refusal
from grader.common.files import make_private_folder
from grader.course.folder import course_secrets
from grader.course.key import AssignmentKey
from grader.course.model import Course
from grader.execution.local import LocalWorkers
from grader.execution.task import hint_tasks, task_for
from grader.execution.workers import Workers
from grader.gradebook import database, loose_ends, publishing
from grader.gradebook.attempts import assignments_with_work, ungraded
from grader.gradebook.grades import AssignmentGrades
from grader.gradebook.rubric import follow_course
from grader.jobs.class_run.differences import differences
from grader.jobs.class_run.intake import Incoming, read_incoming, store_incoming
from grader.jobs.class_run.outputs import ClassSummary, Outputs
from grader.jobs.class_run.regrade import Move, outdated, preview, regrade
from grader.jobs.wording import listed
from grader.lms.old_scores import OldScore, read_old_scores
from grader.sandbox.host.process import Sandbox
from grader.sandbox.host.proof import prove

_MOST_ROUNDS = 4  # another run, or the web application, may store work while we grade


class Request(Struct, frozen=True, kw_only=True):
    course: Course
    key: AssignmentKey
    submissions: Path | None = None  # None regrades what is stored
    layout: str | None = None
    times: Path | None = None
    old_scores: Path | None = None
    out: Path | None = None
    gradebook: str | None = None
    jobs: int | None = None
    scheduler: str | None = None
    unconfined: bool = False
    force: bool = False
    no_hints: bool = False
    by: str = ""


class Summary(Struct, frozen=True, kw_only=True):
    out: Path
    max: float
    incoming: int  # students in the download
    ran: int  # attempts
    attention: list[str]
    differences: list[str]
    students: ClassSummary


class _Run(Struct, frozen=True):
    grades: AssignmentGrades
    key: AssignmentKey
    workers: Workers
    incoming: Incoming
    attention: list[str]
    out: Path
    old_scores: list[OldScore]


def grade_class(request: Request, sandbox: Sandbox | None, progress: Callable[[int, int], None]) -> Summary:
    """`sandbox` is None with a scheduler, whose workers have their own."""
    with _start(request, sandbox, writes=True) as run:
        notes = store_incoming(run.grades, run.incoming, request.by)
        if run.grades.assignment.pools:
            run.grades.exercises_of([one for one in run.grades.members() if one.has_work], store=True)
        may_move = publishing.may_move_scores(run.grades, force=request.force)
        waiting = follow_course(run.grades, may_move_scores=may_move)
        held = {student for revision in waiting for student in revision.moved}
        tasks = outdated(run.grades, force=request.force)
        if not request.no_hints and not request.force:
            tasks += hint_tasks(run.grades)
        known = run.attention + loose_ends.strangers_in_policy(run.grades)
        known += loose_ends.lost_assignments(run.grades.course.settings)
        ran = 0
        for _ in range(_MOST_ROUNDS):
            outputs = Outputs(run.grades, run.out)
            for batch in regrade(
                run.grades,
                tasks,
                run.key,
                run.workers,
                may_move_scores=may_move,
                force=request.force,
                hints=not request.no_hints,
            ):
                held |= {graded.task.attempt.student for graded in batch if graded.is_held}
                outputs.write_ahead(batch)
                progress(len(batch), ran + len(tasks))
            ran += len(tasks)
            attention = known + _held_back(held, request.force)
            students = outputs.finish(attention)
            if not students.has_ungraded:
                break
            tasks = [task_for(run.grades, attempt) for attempt in ungraded(run.grades.id)]
        if may_move and publishing.record_regrade(run.grades, request.by):
            notes.append("The previewed regrade is applied. If it moved exported scores, export them again.")
        return Summary(
            out=run.out,
            max=run.grades.max,
            incoming=len(run.incoming),
            ran=ran,
            attention=attention + notes,
            differences=differences(run.grades, run.old_scores) if request.old_scores else [],
            students=students,
        )


def preview_class(request: Request, sandbox: Sandbox | None) -> tuple[list[Move], list[str]]:
    """Whose score would move, and what graders should know about the download."""
    with _start(request, sandbox, writes=False) as run:
        moves = list(preview(run.grades, run.key, run.workers, run.incoming, force=request.force))
        if any(not move.is_new for move in moves) or outdated(run.grades, force=request.force):
            publishing.record_preview(run.grades, force=request.force)
        return moves, run.attention


def _held_back(students: set[str], force: bool) -> list[str]:
    if not students:
        return []
    command = "grader grade --force" if force else "grader grade"
    return [
        f"These scores may have been released or exported, so they stay although a regrade would change them: "
        f"{listed(sorted(students))}. `{command} --dry-run` shows how; after that, `{command}` applies it."
    ]


@contextlib.contextmanager
def _start(request: Request, sandbox: Sandbox | None, writes: bool) -> Iterator[_Run]:
    """In this order: the proof, the workers, and only then a connection that they could inherit."""
    course, key = request.course, request.key
    grades = AssignmentGrades(course, course.assignment(key.id))
    incoming: Incoming = {}
    attention: list[str] = []
    if request.submissions:
        incoming, attention = read_incoming(grades, request.submissions, request.layout, request.times)
    old_scores = read_old_scores(request.old_scores, key.id) if request.old_scores else []
    gradebook = request.gradebook
    if writes and not gradebook and not _can_write(course.root / "grades"):
        if not request.out:
            raise Refusal(f"{course.root / 'grades'} cannot be written. Name another folder with --out.")
        gradebook = str(request.out / "gradebook.sqlite")
        attention.append(f"The course cannot be written, so other commands need --gradebook {gradebook}")
    url = database.locate(course.root, gradebook, create=writes)
    out = request.out or course.root / "grades" / key.id
    if writes:
        make_private_folder(out if request.out else database.grades_folder(course.root) / key.id)
    workers: Workers
    if sandbox is None:
        from grader.execution.cluster.client import ClusterWorkers

        workers = ClusterWorkers(request.scheduler or "", course, {key.id: key})
    else:
        if not request.unconfined:
            private = [*course_secrets(course.root), out]
            prove(
                sandbox,
                filter(None, [*private, request.submissions, request.old_scores, database.file_of(url)]),
            )
        workers = LocalWorkers({key.id: key}, sandbox, request.jobs)
    with contextlib.closing(workers), database.opened(course.root, url, read_only=not writes):
        if not request.submissions and key.id not in assignments_with_work():
            advice = loose_ends.lost_assignments(course.settings) or [
                "Name a folder or a zip of submissions."
            ]
            raise Refusal(" ".join([f"The gradebook holds no work for {key.id}.", *advice]))
        yield _Run(grades, key, workers, incoming, attention, out, old_scores)


def _can_write(folder: Path) -> bool:
    return os.access(folder if os.path.lexists(folder) else folder.parent, os.W_OK)
