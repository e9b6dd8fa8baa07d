import pytest
from report_records import ABSENT, CLASS, ELEMENTWISE, student

from grader.course.model import Course
from grader.report.attention import concerns
from grader.report.overview import overview
from grader.report.statistics import difficulty, discrimination, distribution
from grader.report.tally import Tally
from grader.results import StudentResult


def tally_of(course: Course, results: list[StudentResult]) -> Tally:
    tally = Tally(course, course.assignment(None))
    for result in results:
        tally.add(result, handed_in=result is not ABSENT)
    return tally


def test_bands_are_whole_points_with_full_marks_apart() -> None:
    scores = distribution([-1, 0, 2.9, 3, 24.5, 25, 25], 25)
    assert scores
    filled = [(band.low, band.high, band.count) for band in scores.bands if band.count]
    assert filled == [(0, 3, 3), (3, 6, 1), (24, 25, 1), (25, 25, 2)]
    assert (scores.mean, scores.median) == (11.34, 3)


def test_an_assignment_worth_nothing_divides_by_nothing() -> None:
    scores = distribution([0, 0], 0)
    assert scores
    assert [band.count for band in scores.bands] == [2]
    assert difficulty([0, 0], 0) is None


def test_discrimination_leaves_the_part_itself_out() -> None:
    assert discrimination([0, 0, 0, 1, 1, 1], [1, 2, 3, 3, 4, 5]) == pytest.approx(1.5 / (1.5 * 5.5) ** 0.5)
    assert discrimination([0, 0, 1, 1, 1], [1, 1, 1, 1, 1]) == pytest.approx(-1)


def test_discrimination_needs_students_who_differ() -> None:
    assert discrimination([0.1] * 6, [1, 2, 3, 4, 5, 6]) is None
    assert discrimination([0, 1], [0, 2]) is None


def test_the_absent_and_the_excused_do_not_make_a_part_look_hard(course: Course) -> None:
    h = overview(tally_of(course, [*CLASS, ABSENT])).parts[1]
    assert (h.judged, h.failed, h.difficulty, h.mistakes) == (6, 3, 0.5, [("wrong, cause unknown", 3)])
    assert [(group.sample, group.students) for group in h.groups] == [("0.83", ["ada", "bob", "cy"])]


def test_the_most_urgent_concern_comes_first(course: Course) -> None:
    tally = tally_of(course, [*CLASS, ABSENT])
    found = concerns(tally, overview(tally), ["Odd."])
    assert [(concern.level, concern.subject or concern.text, concern.students) for concern in found] == [
        ("fault", "entropy", ["dee"]),
        ("check", "Odd.", []),
        ("check", "The work is stamped with another student's id.", ["ada"]),
        ("check", "torch", ["bob", "cy"]),
        ("note", "why", ["ada"]),
        ("note", "h", ["ada", "bob", "cy"]),
        ("note", "Nothing was handed in.", ["zed"]),
    ]


def test_a_part_that_nearly_everybody_fails_is_a_concern(course: Course) -> None:
    tally = tally_of(course, [student("a"), *(student(id, ELEMENTWISE) for id in "bcde")])
    [concern] = concerns(tally, overview(tally))
    assert f"{concern.subject} {concern.text}".startswith("square fails for 4 of 5 students.")


def test_many_flags_fold_into_one_and_lose_no_student(course: Course) -> None:
    tally = tally_of(course, [student(f"s{n}", flags=[f"Flag {n}."]) for n in range(50)])
    found = concerns(tally, overview(tally))
    assert [len(concern.students) for concern in found] == [1] * 8 + [42]
