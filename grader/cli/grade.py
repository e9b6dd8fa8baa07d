import sys
from pathlib import Path

import click

from grader.cli import options
from grader.sandbox.host import open_sandbox


@click.command()
@click.argument("submissions", type=options.EXISTING)
@options.course
@options.assignment
@click.option(
    "--out", type=options.PATH, metavar="DIR", help="Where to write; by default, grades/ASSIGNMENT/."
)
@options.jobs
@options.unconfined
def grade(
    submissions: Path,
    course: Path,
    assignment: str | None,
    out: Path | None,
    jobs: int | None,
    unconfined: bool,
) -> int:
    """Grade a class: a folder or a zip of submissions."""
    with open_sandbox(confined=not unconfined) as sandbox:  # first, so that it starts while we import
        from grader.jobs.grade import grade_class

        with click.progressbar(
            length=1, label="Grading", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as bar:

            def advance(done: int, total: int) -> None:
                bar.length = total
                bar.update(done)

            summary = grade_class(
                course,
                assignment,
                submissions,
                out=out,
                jobs=jobs,
                sandbox=sandbox,
                confined=not unconfined,
                progress=advance,
            )
    scored = summary.students - summary.faults
    click.echo(
        f"Graded {summary.students} students. Mean {summary.total / (scored or 1):.1f} of {summary.max:g}."
    )
    for line in summary.attention:
        click.echo(line)
    if summary.faults:
        click.echo(f"{summary.faults} have no score because of a fault in the course or the grader.")
    click.echo(f"Open {summary.out / 'index.html'}")
    return int(bool(summary.faults))
