from pathlib import Path
from typing import Literal

import click

from grader.cli import options


@click.command()
@click.option("--out", type=options.PATH, required=True, metavar="FILE.zip", help="Where to write the zip.")
@options.course
@options.assignment
@click.option(
    "--typed-answers",
    type=click.Choice(["after_published", "after_due_date", "visible"]),
    default="after_published",
    show_default=True,
    help="When students see whether a typed answer is right. With `visible`, they can guess and resubmit.",
)
def gradescope(
    out: Path,
    course: Path,
    assignment: str | None,
    typed_answers: Literal["after_published", "after_due_date", "visible"],
) -> int:
    """Build Gradescope's autograder zip for an assignment."""
    from grader.jobs.gradescope.build import Settings, build_autograder

    needs = build_autograder(course, assignment, out, Settings(typed_answers))
    click.echo(f"Wrote {out}. It holds the solutions: keep it from students, and out of a public repository.")
    click.echo("Upload it to a programming assignment on Gradescope, and set there:")
    click.echo(f"  autograder points: {needs.automatic_points:g}")
    if needs.manual_points:
        questions = ", ".join(f"{name} ({points:g})" for name, points in needs.manual_points.items())
        click.echo(f"  manual grading, with the questions: {questions}")
    click.echo(f"  a container with at least {needs.memory_mb} MB of memory")
    return 0
