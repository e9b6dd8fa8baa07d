import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli import gradebook_options, options

if TYPE_CHECKING:
    from grader.jobs.class_run.grade import Summary
    from grader.jobs.class_run.regrade import Move

_NEEDED_TO_GRADE = ["grader.jobs.class_run.grade", "grader.grading.pytest_layer.session"]


@click.command()
@click.argument("submissions", type=options.EXISTING, required=False)
@gradebook_options.where
@click.option(
    "--out", type=options.PATH, metavar="DIR", help="Where to write; by default, grades/ASSIGNMENT/."
)
@options.jobs
@click.option("--dry-run", is_flag=True, help="List whose score would move and why, and store nothing.")
@click.option("--force", is_flag=True, help="Run even the work for which nothing has changed.")
@click.option("--no-hints", is_flag=True, help="Skip the search for the faulty line in wrong functions.")
@click.option(
    "--times",
    type=options.EXISTING_FILE,
    metavar="SHEET",
    help="When this work was handed in: Moodle's worksheet, or columns `id` and `submitted`.",
)
@click.option(
    "--old-scores",
    type=options.EXISTING_FILE,
    metavar="FILE",
    help="List whose score differs from nbgrader's gradebook.db, or from a score sheet, and why.",
)
@options.layout
@options.scheduler
@options.unconfined
@gradebook_options.by
def grade(course: Path, assignment: str | None, dry_run: bool, **given: Any) -> int:
    """Grade a class: a folder, a zip, or a learning platform's download.

    Without SUBMISSIONS, regrade the work that the gradebook holds.
    """
    if not given["submissions"] and (given["times"] or given["layout"]):
        raise click.UsageError("--times and --layout describe SUBMISSIONS. Name those too.")
    if dry_run and given["old_scores"]:
        raise click.UsageError("--old-scores compares stored scores. Leave --dry-run out.")
    sys.dont_write_bytecode |= dry_run  # not even reference/__pycache__
    options.warm_up_host()
    with options.sandbox_for(given["scheduler"], given["unconfined"]) as sandbox:
        from grader.course.load import load_assignment

        loaded, key = load_assignment(course, assignment, import_meanwhile=_NEEDED_TO_GRADE)
        from grader.jobs.class_run.grade import Request, grade_class, preview_class

        request = Request(course=loaded, key=key, **given)
        if dry_run:
            return _show_moves(*preview_class(request, sandbox))
        with click.progressbar(
            length=1, label="Grading", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as bar:

            def advance(done: int, total: int) -> None:
                bar.length = total
                bar.update(done)

            summary = grade_class(request, sandbox, advance)
    return _show_summary(summary)


def _show_summary(summary: "Summary") -> int:
    from grader.gradebook.final_scores import MAY_BE_GROUPS, UNREAD
    from grader.jobs.wording import counted, listed

    students = summary.students
    mean = sum(students.scores) / (len(students.scores) or 1)
    click.echo(f"Graded {counted(students.handed_in, 'student')}. Mean {mean:.1f} of {summary.max:g}.")
    if summary.ran != students.handed_in:
        click.echo(f"Ran {counted(summary.ran, 'attempt')}; for the rest nothing has changed.")
    if 0 < summary.incoming < students.handed_in:
        click.echo(f"The outputs include {students.handed_in - summary.incoming} more from earlier runs.")
    for line in summary.attention:
        click.echo(line)
    for heading, ids in {
        "Nothing handed in": students.absent,
        MAY_BE_GROUPS: students.may_be_groups,
        UNREAD: students.unread,
        "Late by an unknown time, so without a penalty": students.untimed_late,
        "Waiting for a mark (`grader mark`, `grader sheets write`)": students.waiting,
        "Marked before the answer, its points or its automatic score changed, so mark again": students.to_review,
        "No score, because of a fault in the course or the grader": students.faults,
    }.items():
        if ids:
            click.echo(f"{heading}: {listed(ids)}.")
    for line in summary.differences:
        click.echo(line)
    click.echo(f"Open {summary.out / 'index.html'}")
    return int(bool(students.faults))


def _show_moves(moves: "list[Move]", attention: list[str]) -> int:
    from grader.jobs.wording import counted

    def shown(score: float | None) -> str:
        return "no score" if score is None else f"{score:g}"

    for move in moves:
        who = f"{move.id} ({move.name})" if move.name else move.id
        before = "nothing" if move.is_new else shown(move.before)
        click.echo(f"{who}: {before} -> {shown(move.after)} ({'; '.join(move.causes) or 'run again'})")
        for line in move.parts:
            click.echo(f"  {line}")
    for line in attention:
        click.echo(line)
    moving = sum(not move.is_hidden for move in moves)
    if moving < len(moves):
        click.echo(
            f"Overrides keep {counted(len(moves) - moving, 'score')} from moving. `grader mark --clear` takes one back."
        )
    click.echo(f"{counted(moving, 'score')} would move. Nothing was stored.")
    return int(any(move.after is None for move in moves))
