"""A real PostgreSQL server for slow tests. A conftest imports both fixtures; a test asks for `postgres_url`."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

import pytest

_names = (f"gradebook{number}" for number in itertools.count())


def program(name):
    """Debian keeps the server's programs off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}")) or [shutil.which(name)]
    assert found[-1], f"PostgreSQL's {name} is missing: apt-get install postgresql"
    return str(found[-1])


@pytest.fixture(scope="session")
def postgres_socket():
    """The folder of the server's socket. It listens on no port."""
    user = "nobody" if os.geteuid() == 0 else None  # the server refuses to run as root
    # Not pytest's own folder: that user cannot enter it, and a socket's path must be short.
    with tempfile.TemporaryDirectory(prefix="pg") as folder:
        if user:
            shutil.chown(folder, user)

        def run(name, *arguments):
            command = [program(name), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL, timeout=120)

        run("initdb", "--username=grader", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "start", "--wait", "-l", f"{folder}/log", "-o", f"-k {folder} -c listen_addresses=''")
        try:
            yield folder
        finally:
            run("pg_ctl", "stop", "--wait", "--mode=immediate")


@pytest.fixture
def postgres_url(postgres_socket):
    """Of a new, empty database."""
    name = next(_names)
    subprocess.run([program("createdb"), "-h", postgres_socket, "-U", "grader", name], check=True, timeout=60)
    return f"postgresql://grader@{quote(postgres_socket, safe='')}/{name}"
