import base64
import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from report_records import ADA, ELEMENTWISE, FAULT, HIDDEN, part, sample_course, student

from grader.course.model import Course, Picture
from grader.messages import say
from grader.report import pictures
from grader.report.student import StudentPages
from grader.results import Notice, Place, Shown, StaffDetail, Status, StudentResult, Trial

LOSSES = Picture(draw="losses(ax, 0.1)", alt="The loss grows at each step.", after="outcome")


def render(course: Course, result: StudentResult) -> str:
    return StudentPages(course, course.assignment(None)).render(result)


def words(page: str) -> str:
    return " ".join(re.sub(r"<[^>]*>", "", page.partition("<body>")[2]).split())


def test_the_page_leads_with_the_score_and_the_first_thing_to_fix(course: Course) -> None:
    assert words(render(course, ADA)).startswith(
        "Machine learning by hand Week 1 Ada Lovelace 0.75 out of 9 "
        "Provisional: some of your work is still waiting to be marked. "
        "Late penalty: 0.25 off the 1 that you earned. "
        "Fix this first: entropy Your code divides by zero in entropy."
    )


@pytest.mark.parametrize(
    ("result", "lead"), [(student("dee", FAULT), "No score yet"), (student("gus", excused=True), "Excused")]
)
def test_there_is_no_total_after_a_fault_or_an_excuse(
    course: Course, result: StudentResult, lead: str
) -> None:
    text = words(render(course, result))
    assert lead in text
    assert "out of" not in text


def test_nothing_for_staff_is_shown(course: Course) -> None:
    page = render(course, ADA) + render(course, student("dee", FAULT))
    assert not [secret for secret in (HIDDEN, "stamped", "overshoots") if secret in page]


@settings(max_examples=40, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text())
def test_the_page_does_not_depend_on_staff_detail(course: Course, secret: str) -> None:
    trial = Trial(source="hidden", call=secret, expected=Shown(text=secret), printed=secret)
    staff = StaffDetail(trials=[trial], expected=Shown(text=secret), fingerprint=secret, fault=secret)
    marked = student("a", part("entropy", "wrong", staff=staff, trial=trial), flags=[secret])
    assert render(course, marked) == render(course, student("a", part("entropy", "wrong")))


def test_a_students_text_is_never_markup(course: Course) -> None:
    text = '"><script>alert(1)</script>'
    place, shown = Place(file=text, line=1, code=text), Shown(text=text, grid=[[text, text]], marked=[(0, 0)])
    trial = Trial(source="fresh", call=text, got=shown, error=say("{e}", e=text), printed=text)
    wrong = part(
        "h", "wrong", notes=[say("`{x}`", x=text)], place=place, trial=trial, answer=shown, comment=text
    )
    page = render(course, student(text, wrong, notices=[Notice(message=say("{x}", x=text), place=place)]))
    assert "<script" not in page
    assert page.count("&lt;script&gt;") == 18


def test_differing_entries_are_marked_for_a_screen_reader_too(course: Course) -> None:
    assert re.findall("<mark>(.*?)</mark>", render(course, ADA)) == [
        '9<span class="spoken"> (differs)</span>'
    ]


def test_each_student_reads_their_own_variant(course: Course) -> None:
    pages = StudentPages(course, course.assignment(None))
    first, second = (pages.render(student("a", variants={"follows": n})) for n in (0, 1))
    assert "<mn>55</mn>" not in first
    assert "<mn>55</mn>" in second


def test_a_stored_result_may_outlive_its_exercise(course: Course) -> None:
    old = StudentResult(
        id="a", parts=[replace(ELEMENTWISE, exercise="gone"), replace(part("h"), part="renamed")]
    )
    assert "gone square ✗ Not right yet 0 / 2" in words(render(course, old))


def test_a_fragment_suits_a_strict_content_security_policy(course: Course) -> None:
    fragment = StudentPages(course, course.assignment(None), "pt").fragment(ADA)
    assert "Corrija isto primeiro" in fragment
    assert not re.search(r"<style|<script| style=| on\w+=", fragment)


@pytest.mark.parametrize(("status", "shown"), [("wrong", True), ("missing", False), ("unreadable", False)])
def test_a_picture_waits_for_the_answer(tmp_path: Path, status: Status, shown: bool) -> None:
    page = render(sample_course(tmp_path, (LOSSES,)), student("a", part("outcome", status)))
    assert ('alt="The loss grows at each step."' in page) == shown
    assert ("data:image" in page) == shown


def test_a_picture_is_drawn_again_only_when_its_inputs_change(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    course = sample_course(tmp_path, (LOSSES,))
    page = render(course, ADA)
    assert b">loss</text>" in base64.b64decode(re.findall('base64,(.*?)"', page)[0])
    monkeypatch.setattr(pictures, "find_spec", lambda name: None)
    assert render(course, ADA) == page
    (tmp_path / "reference" / "other.py").write_text("")
    assert "Picture: The loss grows at each step." in render(course, ADA)


def test_a_picture_is_the_same_on_every_machine_without_a_cache(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    course = sample_course(tmp_path, (LOSSES,))
    page = render(course, ADA)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "reference" / "sample.py"))  # not a folder
    assert render(course, ADA) == page


def test_a_stored_result_may_outlive_its_variant(course: Course) -> None:
    assert "the matrix product of M=M with itself" in words(
        render(course, student("a", variants={"follows": 9}))
    )
