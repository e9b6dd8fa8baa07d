"""A page about one student, or one mark, does no more work in a larger class. Work is counted, never timed."""

import json
from collections import Counter

import pytest

from tests.benchmark import counting, term
from tests.benchmark.pages import Pages
from tests.web.served import Person, Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """For a small class and one of ten times its size: by page, the work of its second visit."""
    done, request = Counter(), Person.request

    def counted(person, method, path, body, headers, follow):
        page = request(person, method, path, body, headers, follow=False)
        assert page.status in (200, 303), page.text
        if "/progress" not in path:  # how often a browser has to ask is a matter of time
            done.update(json.loads(page.headers[counting.HEADER]))
        return (
            person.get(page.headers["Location"].partition("#")[0]) if follow and page.status == 303 else page
        )

    def of(visit):
        visit()
        done.clear()
        visit()
        return dict(done)

    def in_class_of(size):
        course, cookies = term.make(tmp_path_factory.mktemp("term"), size)
        with Server(course, "--jobs", "1", program=counting.PROGRAM) as server:
            pages = Pages(server, cookies)
            one, all = pages.about_one(), pages.about_all()
            del one["from handing in to feedback"]  # it takes another page where grading is slow
            return {name: of(visit) for name, visit in one.items()}, {
                name: of(visit) for name, visit in all.items()
            }

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Person, "request", counted)
        return list(zip(in_class_of(20), in_class_of(200), strict=True))


def test_a_page_about_one_student_does_the_same_work_in_any_class(work):
    small, large = work[0]
    for name in small:
        assert large[name]["queries"] == small[name]["queries"], name
        assert large[name]["calls"] < 1.15 * small[name]["calls"], name
        assert large[name]["steps"] < small[name]["steps"] + 2000, name  # reading one class's ids takes more


def test_a_page_about_the_class_makes_no_query_for_each_student(work):
    small, large = work[1]
    for name in small:
        assert large[name]["queries"] < small[name]["queries"] + 100, name
        assert large[name]["calls"] < 10 * small[name]["calls"], name


def test_slip_days_read_each_earlier_assignment_once(work):
    small, _ = work[0]
    assert small["the same, always late"]["queries"] < 1.5 * small["a student's assignments"]["queries"]
