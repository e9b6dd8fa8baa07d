import contextlib
import shutil
from types import SimpleNamespace

import pytest

from tests.postgres import postgres_socket, postgres_url  # noqa: F401
from tests.web.browser import new_page  # noqa: F401
from tests.web.served import WITH_QUICK_PASSWORDS, Person, Server
from tests.web.small_course import write_course

STUDENTS = {"ada": "Ada Lovelace", "bob": "Bob Kahn", "cyd": "Cyd Charisse"}


@pytest.fixture(scope="session")
def signed_in(tmp_path_factory):
    """A `grades/` folder that holds only accounts, and their cookies. Each test gets a copy."""
    course = write_course(tmp_path_factory.mktemp("web") / "course", week="exercises: [pair]")
    with Server(course, "--jobs", "1") as server:
        instructor = server.instructor()
        people = {id: instructor.add(id, name=name) for id, name in STUDENTS.items()}
        people |= {"instructor": instructor, "grader": instructor.add("gus", "grader")}
    return course / "grades", {who: person.cookies for who, person in people.items()}


@pytest.fixture
def open_school(signed_in, tmp_path):
    """Starts the test's own server, with an instructor, a grader and three students signed in.

    Each keyword is an assignment, with its policy.
    """
    grades, cookies = signed_in
    with contextlib.ExitStack() as servers:

        def start(*options, program=WITH_QUICK_PASSWORDS, **assignments):
            course = write_course(tmp_path / "course", **assignments)
            shutil.copytree(grades, course / "grades")
            server = servers.enter_context(Server(course, "--jobs", "1", *options, program=program))
            return SimpleNamespace(
                server=server, **{who: Person(server, own) for who, own in cookies.items()}
            )

        yield start
    assert "Traceback" not in (tmp_path / "course.log").read_text()
