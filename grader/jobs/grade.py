"""`grader grade`: read a class, grade it, and write the reports."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from grader.course.load import load_assignment
from grader.files import make_private_folder
from grader.jobs.workers import LocalWorkers, grade_all
from grader.report.folder import ReportFolder
from grader.sandbox.process import Sandbox
from grader.sandbox.proof import prove
from grader.submission.collect import collect


class Summary(Struct, kw_only=True):
    out: Path
    students: int = 0
    total: float = 0
    max: float = 0
    faults: int = 0
    waiting: int = 0
    attention: list[str] = []


def grade_class(
    root: Path,
    assignment: str | None,
    submissions: Path,
    *,
    out: Path | None,
    jobs: int | None,
    sandbox: Sandbox,
    confined: bool,
    progress: Callable[[int, int], None],
) -> Summary:
    course, key = load_assignment(root, assignment)
    collection = collect(submissions)
    if out is None:
        make_private_folder(course.root / "grades")
    summary = Summary(out=out or course.root / "grades" / key.id, attention=collection.unplaced)
    make_private_folder(summary.out)
    if confined:
        prove(
            sandbox,
            [course.root, course.root / "course.yaml", course.root / "reference", submissions, summary.out],
        )
    with contextlib.closing(LocalWorkers(course.root, {key.id: key}, sandbox, jobs)) as workers:
        reports = ReportFolder(summary.out, course, course.assignment(key.id))
        loaded = (entry.load() for entry in collection.entries)
        for batch in grade_all(workers, key, loaded, len(collection.entries)):
            for submission, result in batch:
                reports.add(result, submission)
                summary.students += 1
                summary.total, summary.max = summary.total + (result.score or 0), result.max
                summary.faults += result.score is None
                summary.waiting += result.provisional
            progress(len(batch), len(collection.entries))
    reports.finish(summary.attention)
    return summary
