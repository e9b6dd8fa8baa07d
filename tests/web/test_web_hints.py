"""Hints on the server: after the verdict, held back with it, and credit for a group."""

import json
import re
import time

import pytest

from tests.benchmark import counting
from tests.commands import grader, write_files
from tests.web.served import until

WRONG = "def area(r):\n    pi = 3.14159\n    return pi * r ^ 2"
EXERCISE = {
    "reference/circles.py": "def area(r):\n    return 3.14159 * r**2\n\ndef draw(rng):\n    return (rng.uniform(1, 9),)",
    "exercises/circle.yaml": """
        title: Circles
        reference: circles
        parts: [{name: area, kind: function, points: 2, examples: [area(3)], generate: {with: draw}}]
    """,
}


@pytest.mark.slow
def test_hints_follow_the_verdict_and_groups_get_credit(open_school, tmp_path):
    write_files(tmp_path / "course", EXERCISE)
    school = open_school(now="exercises: [circle], results: at_once, hints: fix", later="exercises: [circle]")
    for assignment in ("now", "later"):
        school.ada.hand_in(assignment, area=WRONG)
        assert "data-hinting" not in school.ada.get("/assignments/later/").html
        until(lambda: "1 ×" in school.grader.get(f"/staff/assignments/{assignment}/repairs").text)  # noqa: B023
    shown = school.ada.get("/assignments/now/").text
    assert "Look at the operators" in shown and "mends it" not in shown
    assert "Look at the operators" not in school.ada.get("/assignments/later/").html

    address = "/staff/assignments/now/repairs"
    form = {"part": "area", "kind": "operator", "points": "1,5", "comment": "Squared."}
    old = school.grader.get(address).value("state")
    school.bob.hand_in("now", area=WRONG)
    until(lambda: "2 ×" in school.grader.get(address).text)
    assert "Look at it again" in school.grader.post(address, form | {"state": old}).text
    form["state"] = school.grader.get(address).value("state")
    assert "cannot get 3" in school.grader.post(address, form | {"points": "3"}).text
    for _ in range(2):
        assert "All of them have a mark" in school.grader.post(address, form).text
    school.grader.post("/staff/assignments/now/release", {"released": "yes"})
    verdict = school.bob.get("/assignments/now/").verdict("area")
    assert all(words in verdict for words in ("1.5 / 2", "Squared.", "A change that mends it"))


@pytest.mark.slow
def test_a_server_finds_the_hints_that_were_left_unsought(open_school, tmp_path):
    write_files(tmp_path / "course", EXERCISE)
    school = open_school(now="exercises: [circle], results: at_once")
    school.server.stop()
    write_files(tmp_path, {"in/ada.py": WRONG})
    grader("grade", tmp_path / "in", "--out", tmp_path / "out", "--no-hints", cwd=tmp_path / "course")
    assert "Look at the operators" not in (tmp_path / "out/reports/ada.html").read_text()
    school.server.start()
    until(lambda: "Look at the operators" in school.ada.get("/assignments/now/").text)


@pytest.mark.slow
def test_a_second_attempt_keeps_a_wrong_function_with_its_hint(open_school, tmp_path):
    files = {
        name: text.replace("}}]", "}}, {name: n, kind: number, answer: 2}]")
        for name, text in EXERCISE.items()
    }
    write_files(tmp_path / "course", files)
    school = open_school(now="exercises: [circle], results: at_once")
    telling = WRONG.replace("    pi =", "    print('at', time.time_ns())\n    pi =")
    verdicts = []
    for gap, n in (("", 1), ("\n\n", 2)):
        school.ada.hand_in("now", upload={"w.py": f"import time\n{gap}{telling}\nn = {n}"})
        until(lambda: "Look at the operators" in school.ada.get("/assignments/now/").text)
        verdicts.append(school.ada.get("/assignments/now/").verdict("area"))
    assert re.search(r"at \d{18}", verdicts[0]) and "line 5" in verdicts[0]
    assert verdicts[1] == verdicts[0].replace("line 5", "line 7")


@pytest.mark.slow
def test_a_hint_waits_for_a_free_core_and_its_browser_costs_one_query(open_school, tmp_path):
    write_files(tmp_path / "course", EXERCISE)
    school = open_school(now="exercises: [circle], results: at_once", program=counting.PROGRAM)
    # Asleep, it holds the only core for 8 s.
    school.bob.post("/assignments/now/", {"answer-area": "import time\ndef area(r):\n    time.sleep(999)"})
    assert "fails on an example" in school.ada.hand_in("now", area=WRONG).verdict("area")
    asked = [school.ada.get("/assignments/now/progress?hint") for _ in range(2)]
    time.sleep(0.5)
    shown = school.ada.get("/assignments/now/")
    if "data-waiting" in school.bob.get("/assignments/now/").html:  # unless this machine took that long
        assert "data-hinting" in shown.html
        assert json.loads(asked[1].headers[counting.HEADER])["queries"] == 1
    # Another assignment is added, which ends the workers that the hint was waiting for.
    with (tmp_path / "course/course.yaml").open("a") as settings:
        settings.write("\n  - {id: added, exercises: [circle]}\n")
    until(lambda: b"true" in school.ada.get("/assignments/now/progress?hint").content)
    assert "Look at the operators" in school.ada.get("/assignments/now/").text

    # The hint of a second attempt does not wait for that of the slow one.
    until(lambda: "data-hinting" in school.bob.get("/assignments/now/").html)
    assert b"false" in school.bob.get("/assignments/now/progress?hint").content
    school.bob.hand_in("now", area=WRONG)
    until(lambda: "Look at the operators" in school.bob.get("/assignments/now/").text)
    until(lambda: "data-hinting" not in school.bob.get("/assignments/now/").html)
    assert b"true" in school.bob.get("/assignments/now/progress?hint").content
