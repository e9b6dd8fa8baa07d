"""Options that several commands share."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path)
EXISTING = click.Path(exists=True, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

course = click.option(
    "--course", type=FOLDER, default=".", metavar="DIR", help="The course folder; by default, this one."
)
assignment = click.option("--assignment", metavar="ID", help="Needed where the course has several.")
unconfined = click.option(
    "--unconfined", is_flag=True, help="Run student code with all your own rights. Unsafe."
)
jobs = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Worker processes; by default, one per core."
)
