"""A handout in a browser, and the wheels: ours, and the one in a handout."""

import json
import os
import shutil
import sys

import pytest

from grader.course.variants import variant_of
from tests.authoring.handouts import EVERY_KIND
from tests.commands import REPOSITORY, grader, run, write_files

pytestmark = pytest.mark.slow

IDS = [
    "ada",
    " ADA\u00a0",
    "007",
    "Zoe\u0308",
    "STRAẞE",
    "ΟΔΥΣΣΕΥΣ",
    "İpek",
    "ﬁn",
    "ꭰ",
    "李雷",
    "📚",
    "<i>&",
    "\x85a",
]


def test_the_page_picks_the_variant_that_python_picks(tmp_path):
    from playwright.sync_api import sync_playwright

    files = {name: text.replace("count: 7", "count: 61") for name, text in EVERY_KIND.items()}
    grader("release", "--out", "handout", cwd=write_files(tmp_path, files))
    pool = json.loads((tmp_path / "exercises/line.variants.json").read_text())
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(offline=True)
        problems = []
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error.message))
        page.goto((tmp_path / "handout/index.html").as_uri())
        shown = page.locator("[data-exercise=line]")
        assert "Type your id" in shown.inner_text()
        for id in [
            *IDS,
            *("x" * length for length in (49, 50, 51, 58, 59, 60, 115, 200)),
        ]:  # around a block's end
            page.get_by_label("Your id").fill(id)
            assert f"Y = {pool[variant_of(id, 'line', 61)]['Y']}" in shown.inner_text(), id
        page.get_by_label("Your id").fill(" ")
        assert "Type your id" in shown.inner_text() and "[0, 7]" not in shown.inner_text()
    assert problems == []


def installed(wheel, folder):
    """Runs the grader of this wheel, with the libraries of the tests."""
    run(sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target", folder, wheel)
    environment = os.environ | {"PYTHONPATH": str(folder)}
    where = run(sys.executable, "-P", "-c", "import grader; print(grader.__file__)", env=environment)
    assert where.stdout.startswith(str(folder))
    return lambda *words, **options: run(folder / "bin/grader", *words, env=environment, **options)


def test_from_a_wheel_to_a_course_to_a_students_check(tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, REPOSITORY)
    instructors = installed(next(tmp_path.glob("*.whl")), tmp_path / "instructor")
    course = tmp_path / "course"
    instructors("init", course)
    assert "grades/" in (course / ".gitignore").read_text()
    instructors("new", "distance", cwd=course)
    instructors("release", "--out", tmp_path / "handout", cwd=course)
    shutil.copy(course / "samples/ada.py", tmp_path / "handout")
    shutil.rmtree(course)
    students = installed(next(tmp_path.glob("handout/*.whl")), tmp_path / "student")
    printed = students("check", "ada.py", cwd=tmp_path / "handout", status=1).stdout
    assert "[ok] sample_variance" in printed and "Parts that need work: 2 of 6." in printed
    assert "no starter course" in students("init", course, status=2).stderr
