from pathlib import Path
from typing import Literal

import click

from grader.cli import options

_student = click.option("--student", metavar="ID", help="Fill in this student's own numbers.")
_language = click.option(
    "--language", type=click.Choice(["en", "es", "pt"]), help="By default, the course's language."
)


@click.command()
@click.option("--out", type=options.PATH, required=True, metavar="DIR", help="The handout's folder.")
@options.course
@options.assignment
@_student
@_language
def release(
    out: Path,
    course: Path,
    assignment: str | None,
    student: str | None,
    language: Literal["en", "es", "pt"] | None,
) -> int:
    """Write the students' handout."""
    from grader.jobs.release import release

    names, undrawn = release(course, assignment, out, student, language)
    click.echo("\n  ".join([f"Wrote {out}. Give students the whole folder:", *names]))
    return _report_pictures(undrawn)


def _report_pictures(undrawn: dict[str, str]) -> int:
    for picture, cause in undrawn.items():
        click.echo(
            f"A picture could not be drawn, so its description stands in. {picture}: {cause}.", err=True
        )
    return int(bool(undrawn))
