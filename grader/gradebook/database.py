"""Opens the gradebook: SQLite in the course, or whatever a URL names."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import dj_database_url
import django
from django.apps import apps
from django.conf import settings
from django.db import Error, connection, transaction

from grader.errors import Refusal
from grader.extras import require_extra
from grader.files import make_private_folder

APP = "grader.gradebook"
IN_MEMORY = ":memory:"
_SQLITE, _POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
_WAIT_SECONDS = 120  # for another writer
_WRITERS_LOCK = 0x67726164  # any number, as long as all our processes use it


def grades_folder(root: Path) -> Path:
    """The course's `grades/`, made so that git ignores it, even if a person made it first."""
    folder = root / "grades"
    make_private_folder(folder)
    if not (ignore := folder / ".gitignore").is_file() or not ignore.stat().st_size:
        ignore.write_text("*\n")
    return folder


def locate(root: Path, url: str | None, *, create: bool = True) -> str:
    """The URL for `setup`. With `create`, an SQLite file exists afterwards, and only its owner can read it."""
    if not url:
        url = str((grades_folder(root) if create else root / "grades") / "gradebook.sqlite")
    if create and (file := file_of(url)) and not file.exists():
        make_private_folder(file.parent)
        file.touch(mode=0o600)
    return url


def file_of(url: str) -> Path | None:
    database = _database(url)
    return Path(database["NAME"]) if database["ENGINE"] == _SQLITE and database["NAME"] != IN_MEMORY else None


def setup(
    url: str, *, extra_apps: Sequence[str] = (), read_only: bool = False, **extra_settings: Any
) -> None:
    """Configure Django, once in a process, and bring the tables up to date.

    With `read_only` nothing is migrated, and a gradebook that does not exist yet reads as an empty one.
    """
    file = file_of(url)
    if read_only and file and not (file.exists() and file.stat().st_size):
        url = IN_MEMORY
    defaults = {"USE_TZ": True, "TIME_ZONE": "UTC", "DEFAULT_AUTO_FIELD": "django.db.models.BigAutoField"}
    settings.configure(
        DATABASES={"default": _database(url)}, INSTALLED_APPS=[APP, *extra_apps], **defaults | extra_settings
    )
    with refusing(url):
        if extra_apps or extra_settings:
            django.setup()
        else:
            apps.populate(settings.INSTALLED_APPS)  # the rest of `setup` imports Django's web half
        applied = _applied_migrations()
        if not _known_migrations() - applied:
            return
        if read_only and url != IN_MEMORY:
            if applied:
                raise Refusal(
                    "The gradebook is from an older version. `grader history` brings it up to date."
                )
            connection.close()
            del django.db.connections["default"]
            django.db.connections.settings["default"].update(_database(IN_MEMORY))
        _migrate()


@contextlib.contextmanager
def opened(url: str, *, read_only: bool = False) -> Iterator[None]:
    """The gradebook, for the length of one command."""
    setup(url, read_only=read_only)
    with refusing(url), contextlib.closing(connection):
        yield


@contextlib.contextmanager
def refusing(url: str) -> Iterator[None]:
    """Turns the database's errors into a message."""
    try:
        yield
    except (Error, sqlite3.Error) as error:
        name = file_of(url) or _database(url)["NAME"]  # not the URL, which may hold a password
        raise Refusal(
            f"The gradebook {name} cannot be used: {' '.join(str(error).split())}. What it held is unchanged. "
            "Check the path or the server, and that the disk has room; then run the command again."
        ) from None


@contextlib.contextmanager
def writing() -> Iterator[None]:
    """A transaction that has the gradebook to itself, so what it reads stays true until it commits."""
    with transaction.atomic():  # SQLite's is IMMEDIATE
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_WRITERS_LOCK])
        yield


def _database(url: str) -> dict[str, Any]:
    try:
        database = dict(dj_database_url.parse(url)) if "://" in url else {"ENGINE": _SQLITE, "NAME": url}
    except ValueError:
        database = {}
    if database.get("ENGINE") == _POSTGRESQL:
        require_extra("postgres", "psycopg", "A PostgreSQL gradebook")
        return database
    if database.get("ENGINE") != _SQLITE:
        raise Refusal(
            "The gradebook's URL cannot be read. Write postgresql://USER:PASSWORD@HOST/NAME, "
            "with any special character percent-encoded, or sqlite:///PATH."
        )
    name = str(database["NAME"])
    return {
        "ENGINE": _SQLITE,
        "NAME": name if name == IN_MEMORY else os.path.abspath(name),
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": _WAIT_SECONDS,
            "init_command": "PRAGMA synchronous=FULL",
        },
    }


def _known_migrations() -> set[tuple[str, str]]:
    """By the files' names, since importing Django's own loader would slow every command."""
    return {
        (app.label, file.stem)
        for app in apps.get_app_configs()
        for file in Path(app.path, "migrations").glob("[0-9]*.py")
    }


def _applied_migrations() -> set[tuple[str, str]]:
    if "django_migrations" not in connection.introspection.table_names():
        return set()
    with connection.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        applied = set(cursor.fetchall())
    if any(app == "gradebook" for app, _ in applied - _known_migrations()):
        raise Refusal("The gradebook was written by a newer version of the grader. Upgrade this one.")
    return applied


def _migrate() -> None:
    """In one transaction: a run that is killed leaves no half of a schema, and a second run waits."""
    from django.db.migrations.executor import MigrationExecutor

    if connection.vendor == "sqlite":
        _use_write_ahead_log()
    # SQLite's schema can change only while foreign keys are off, and they cannot go off in a transaction.
    with connection.constraint_checks_disabled(), writing():
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())


def _use_write_ahead_log() -> None:
    """Readers then never wait. The switch is the one statement for which SQLite does not wait for a lock."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA journal_mode=WAL")
            return
        except Error as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
