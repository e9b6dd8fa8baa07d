from types import SimpleNamespace

import pytest

from tests.postgres import postgres_socket, postgres_url  # noqa: F401
from tests.web.served import Server
from tests.web.small_course import write_course

_PLAIN = [
    "mixed",
    "held",
    "released",
    "lock",
    "unsafe",
    "walk",
    "marking",
    "conflict",
    "rubric",
    "names",
    "busy",
    "displace",
]
_POLICIES = {
    "at_once": "results: at_once, attempts: 2, count: best",
    "practice": "results: at_once, typed_results: at_once",
    "few": "results: at_once, attempts: 1",
    "lock_few": "attempts: 2",
    "future": "opens: 2999-01-01",
    "past": "due: 2001-01-01, closes: 2001-01-02",
    "late": "due: 2001-01-01, late_penalty: {percent: 10, per: once}, results: at_once, typed_results: at_once",
    "pair": "exercises: [pair], results: at_once",
    "best": "attempts: 1, count: best",
    "reach": "exercises: [pair], results: at_once, attempts: 3",
    "hunch": "exercises: [hunch], results: at_once",
    "own": "exercises: [own], results: at_once, typed_results: at_once",
}


@pytest.fixture(scope="session")
def school(tmp_path_factory):
    """One server, with an instructor, a grader and three students signed in."""
    course = write_course(tmp_path_factory.mktemp("web") / "course", **dict.fromkeys(_PLAIN, ""), **_POLICIES)
    with Server(course, "--jobs", "1") as server:
        instructor = server.instructor()
        names = {"ada": "Ada Lovelace", "bob": "Bob Kahn", "cyd": "Cyd Charisse"}
        students = {id: instructor.add(id, name=name) for id, name in names.items()}
        yield SimpleNamespace(
            server=server, instructor=instructor, grader=instructor.add("gus", "grader"), **students
        )
    assert "Traceback" not in server.log.read_text()
