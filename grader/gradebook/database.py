"""Opens the gradebook: SQLite in the course, or whatever a URL names."""

import contextlib
import logging
import os
import pkgutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import dj_database_url
import django
from django.apps import apps
from django.conf import settings
from django.db import Error, connection, transaction

from grader.common.errors import Refusal
from grader.common.extras import require_extra
from grader.common.files import make_private_folder
from grader.gradebook import department, migrations, rows

APP = "grader.gradebook"
_LABEL = "gradebook"  # Django's name for it
FILE = "gradebook.sqlite"
IN_MEMORY = ":memory:"
_SQLITE, _POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
_WAIT_SECONDS = 120  # for another writer
_WRITERS_LOCK = 0x67726164  # any number, as long as all our processes use it
_NETWORK_DISKS = {
    "nfs",
    "nfs4",
    "cifs",
    "smb3",
    "smbfs",
    "afpfs",
    "afs",
    "9p",
    "ceph",
    "lustre",
    "gpfs",
    "fuse.sshfs",
}
_NO_SHARED_MEMORY = {
    "SQLITE_IOERR_SHMOPEN",
    "SQLITE_IOERR_SHMMAP",
    "SQLITE_IOERR_SHMLOCK",
    "SQLITE_IOERR_LOCK",
    "SQLITE_PROTOCOL",
}
_USE_A_LOCAL_DISK = "Keep the gradebook on a local disk, with --gradebook sqlite:////FOLDER/gradebook.sqlite, or in PostgreSQL."
# SQLite's writers do not queue: each sleeps and tries again, and in a rush one may lose for seconds on end.
_turn_to_write = threading.RLock()
_log = logging.getLogger(__name__)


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
        home = department.home_of(root)
        if home != root and (own := root / "grades" / FILE).exists():
            raise Refusal(
                f"{root} has a gradebook of its own, but the courses of {home} share one. If they have none yet, "
                f"move {own}* to {home / 'grades'}, and write `first_course: {root.resolve().name}` in {department.FILE}. "
                "Otherwise serve this course by itself, outside the department."
            )
        url = str((grades_folder(home) if create else home / "grades") / FILE)
    if create and (file := file_of(url)) and not file.exists():
        make_private_folder(file.parent)
        file.touch(mode=0o600)
    return url


def file_of(url: str) -> Path | None:
    database = _database(url)
    return Path(database["NAME"]) if database["ENGINE"] == _SQLITE and database["NAME"] != IN_MEMORY else None


def setup(url: str, *, course: str | None = "", read_only: bool = False, **web_settings: Any) -> None:
    """Configure Django, once in a process, and bring the tables up to date.

    `course` names the one that the process works in; a department's server has none.
    With `read_only`, a gradebook that does not exist yet is not made, and reads as an empty one.
    """
    file = file_of(url)
    if read_only and file and not (file.exists() and file.stat().st_size):
        url = IN_MEMORY
    defaults = {"USE_TZ": True, "TIME_ZONE": "UTC", "DEFAULT_AUTO_FIELD": "django.db.models.BigAutoField"}
    settings.configure(DATABASES={"default": _database(url)}, INSTALLED_APPS=[APP], **defaults | web_settings)
    with refusing(url):
        if web_settings:
            django.setup()
        else:
            apps.populate(settings.INSTALLED_APPS)  # the rest of `setup` imports Django's web half
        if not _is_up_to_date():
            _migrate(file_of(url))
        if course is not None:
            rows.set_only_course(course)


@contextlib.contextmanager
def opened(root: Path, url: str, *, read_only: bool = False) -> Iterator[None]:
    """The gradebook of the course in `root`, for the length of one command."""
    setup(url, course=department.course_name(root), read_only=read_only)
    with refusing(url), contextlib.closing(connection):
        yield


@contextlib.contextmanager
def refusing(url: str) -> Iterator[None]:
    """Turns the database's errors into a message."""
    try:
        yield
    except (Error, sqlite3.Error) as error:
        name = file_of(url) or _database(url)["NAME"]  # not the URL, which may hold a password
        advice = "Check the path or the server, and that the disk has room; then run the command again."
        if _sqlite_error(error) in _NO_SHARED_MEMORY:
            advice = f"SQLite's write-ahead log does not work on this disk. {_USE_A_LOCAL_DISK}"
        raise Refusal(
            f"The gradebook {name} cannot be used: {' '.join(str(error).split())}. What it held is unchanged. {advice}"
        ) from None


@contextlib.contextmanager
def writing() -> Iterator[None]:
    """A transaction that has the gradebook to itself, so what it reads stays true until it commits."""
    with _turn_to_write, transaction.atomic():  # SQLite's is IMMEDIATE
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_WRITERS_LOCK])
        yield


def let_go() -> None:
    """Before this thread waits for long. PostgreSQL takes only so many connections, for all courses together."""
    if connection.vendor == "postgresql":
        connection.close()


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


def _known_migrations() -> set[str]:
    return {module.name for module in pkgutil.iter_modules(migrations.__path__)}


def _applied_migrations() -> set[str]:
    from django.db.migrations.recorder import MigrationRecorder

    return {name for app, name in MigrationRecorder(connection).applied_migrations() if app == _LABEL}


def _is_up_to_date() -> bool:
    applied, known = _applied_migrations(), _known_migrations()
    if applied - known:
        raise Refusal("The gradebook was written by a newer version of the grader. Upgrade this one.")
    return applied == known


def _migrate(file: Path | None) -> None:
    """In one transaction: a run that is killed leaves no half of a schema, and a second run waits."""
    from django.db.migrations.executor import MigrationExecutor

    if file:
        _choose_journal(file)
    # SQLite's schema can change only while foreign keys are off, and they cannot go off in a transaction.
    with connection.constraint_checks_disabled(), writing():
        if _applied_migrations():
            executor = MigrationExecutor(connection)
            executor.migrate(executor.loader.graph.leaf_nodes())
        else:
            _create_tables()


def _create_tables() -> None:
    """Straight from the models, which is many times quicker than going through every migration."""
    from django.db.migrations.recorder import MigrationRecorder

    with connection.schema_editor() as editor:
        for model in apps.get_app_config(_LABEL).get_models():
            editor.create_model(model)
    recorder = MigrationRecorder(connection)
    for name in sorted(_known_migrations()):
        recorder.record_applied(_LABEL, name)


def _choose_journal(file: Path) -> None:
    """With a write-ahead log readers never wait. It needs shared memory, which two machines do not have."""
    if _set_journal("delete" if is_on_network_disk(file) else "wal") != "wal":
        _log.warning(
            "SQLite's write-ahead log cannot work on the disk of %s, as on any network disk. The gradebook "
            "works without it, but more slowly, and is safe only while one machine at a time uses it. %s",
            file,
            _USE_A_LOCAL_DISK,
        )


def is_on_network_disk(file: Path) -> bool:
    import psutil

    above = [
        disk for disk in psutil.disk_partitions(all=True) if file.resolve().is_relative_to(disk.mountpoint)
    ]
    return bool(above) and max(above, key=lambda disk: len(disk.mountpoint)).fstype in _NETWORK_DISKS


def _set_journal(mode: str) -> str:
    """Gives the mode that is then in use. This is the one statement for which SQLite does not wait for a lock."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            with connection.cursor() as cursor:
                cursor.execute(f"PRAGMA journal_mode={mode}")
                return str(cursor.fetchone()[0])
        except Error as error:
            if not _sqlite_error(error).startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _sqlite_error(error: Exception) -> str:
    """SQLite's own name for it, which Django's exceptions keep in their cause."""
    return getattr(error.__cause__ or error, "sqlite_errorname", "")
