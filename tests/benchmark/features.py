"""Times each command, page and form in a term of the usual size, and in one with ten times the students.

python -m tests.benchmark.features [--students 200] [--only commands|pages|chores|browser]
"""

import argparse
import compileall
import csv
import shutil
import statistics
import tempfile
import time
import uuid
from pathlib import Path

from tests.benchmark import term
from tests.benchmark.pages import OWN, Pages, staff
from tests.benchmark.term import ABSENT, DOWNLOADED, LATE, MARKING, PUNCTUAL, RELEASED
from tests.commands import GRADER, REPOSITORY, grader
from tests.web.mail import taking_mail
from tests.web.served import Server

_ENOUGH_SECONDS = 0.5  # what is quicker is repeated


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def median_seconds(action):
    """Of up to five tries. The first, which may have to compile a template, counts only if there is no other."""
    times = [seconds(action)]
    while len(times) <= 5 and sum(times[1:] or times) < _ENOUGH_SECONDS:
        times.append(seconds(action))
    return statistics.median(times[1:] or times)


def commands(course, cookies, size):
    def timed(line, assignment=None):
        words = [*line.split(), *(["--assignment", assignment] if assignment else [])]
        return seconds(lambda: grader(*words, cwd=course))

    yield "`mark`", timed(f"mark {LATE} why 3", RELEASED)
    yield "`extend`", timed(f"extend {ABSENT} 2 days", RELEASED)
    yield "`excuse`", timed(f"excuse {PUNCTUAL}", DOWNLOADED)
    yield "`attempts`", timed(f"attempts {LATE}", RELEASED)
    yield "`withdraw`", timed("withdraw s00003", RELEASED)
    yield "`invite`", timed("invite s00003")
    yield "`rename --student`", timed("rename --student s00004 t00004")
    yield "`history` of one student", timed(f"history {LATE}")
    yield "`history`", timed("history")
    yield "`roster`", timed("roster", RELEASED)
    yield "`sheets write`", timed("sheets write --out sheets", MARKING)
    yield "`sheets write --xlsx`", timed("sheets write --xlsx --out workbooks", MARKING)
    fill_in(course / "sheets" / "why.csv")
    yield "`sheets read`", timed("sheets read sheets/why.csv", MARKING)
    yield "`publish`", timed("publish", MARKING)
    yield "`faulty drop --apply`", timed("faulty drop mse --apply", MARKING)
    yield "`repairs list`", timed("repairs list", MARKING)
    yield "`grade --dry-run`, with nothing to do", timed("grade --dry-run", RELEASED)
    yield "`export canvas`", timed("export canvas --out-of 100 --out canvas.csv", DOWNLOADED)
    yield "`export canvas --sheet`", timed("export canvas --sheet canvas.csv", DOWNLOADED)
    yield "`export canvas --feedback`", timed("export canvas --feedback feedback.zip", DOWNLOADED)
    yield "`export brightspace`", timed("export brightspace --out-of 100", RELEASED)
    yield "`export canvas --term`", timed("export canvas --term --out-of 100")
    yield "`totals`, to a workbook", timed("totals --out totals.xlsx")
    yield "`similarity`", timed("similarity", RELEASED)
    yield "`backup`", timed("backup copy.sqlite")


def fill_in(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"points": "2", "comment": "Say why."} for row in csv.DictReader(file)]
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def served(request):
    page = request()
    assert page.status in (200, 303), page.text
    return page


def pages(course, cookies, size):
    with Server(course) as server:
        every = Pages(server, cookies)
        for name, request in (every.about_one() | every.about_all()).items():
            yield name, median_seconds(lambda request=request: served(request))


def chores(course, cookies, size):
    """What is done to the whole class, once."""
    with taking_mail() as (smtp_url, letters):
        start = time.perf_counter()
        with Server(course, "--smtp-url", smtp_url, program=[GRADER]) as server:
            yield "starting the server", time.perf_counter() - start
            instructor = Pages(server, cookies).people["instructor"]

            def upload(roster):
                form = {"batch": uuid.uuid4().hex}
                page = served(
                    lambda: instructor.post("/staff/people/roster", form, {"roster": {"r.csv": roster}})
                )
                if "/roster/" in page.path:
                    served(lambda: instructor.post(page.path, {"seen": page.value("seen")}))

            def regrade(form):
                served(lambda: instructor.post(staff(RELEASED, "regrade"), form))
                while "data-running" in instructor.get(staff(RELEASED, "regrade")).html:
                    time.sleep(0.25)

            yield "inviting the class by mail", seconds(lambda: upload(term.roster(size)))
            assert len(letters) == size
            yield "a roster with new sections", seconds(lambda: upload(term.roster(size, "Group")))
            essay = course / "exercises" / "essay.yaml"
            essay.write_text(essay.read_text().replace("Names the cause", "Names a cause"))
            yield "a regrade's preview", seconds(lambda: regrade({}))
            apply = instructor.get(staff(RELEASED, "regrade")).value("apply")
            yield "applying it", seconds(lambda: regrade({"apply": apply}))


def browser(course, cookies, size):
    """In Chromium, until the page is loaded and drawn."""
    from playwright.sync_api import sync_playwright

    with Server(course) as server, sync_playwright() as driver:
        chromium = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        for name, (who, path) in {
            "an assignment, with its editors": (PUNCTUAL, OWN),
            "an answer to mark": ("grader", staff(MARKING, "mark/why/")),
            "the class report": ("grader", staff(RELEASED)),
            "watching a quiz": ("grader", staff("quiz", "watch")),
            "the term": ("grader", "/staff/term"),
            "the people": ("instructor", "/staff/people"),
        }.items():
            page = chromium.new_page()
            page.context.add_cookies(
                [{"name": n, "value": v, "url": server.url} for n, v in cookies[who].items()]
            )
            page.goto(server.url + path)

            def show(page=page):
                assert page.goto(page.url).ok
                page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

            yield name, median_seconds(show)
            page.close()


SECTIONS = {section.__name__: section for section in (commands, pages, chores, browser)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--only", choices=SECTIONS)
    options = parser.parse_args()
    compileall.compile_dir(REPOSITORY / "grader", quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as folder:
        sizes = (options.students, 10 * options.students)
        terms = {size: term.make(Path(folder, str(size)), size) for size in sizes}
        for section in [options.only] if options.only else SECTIONS:
            usual, large = (
                dict(SECTIONS[section](shutil.copytree(course, course.with_name(section)), cookies, size))
                for size, (course, cookies) in terms.items()
            )
            print(f"\n| {section}, in ms | {sizes[0]:,} students | {sizes[1]:,} | ratio |\n|---|---|---|---|")
            for name in usual:
                times = f"{1000 * usual[name]:,.0f} | {1000 * large[name]:,.0f}"
                print(f"| {name} | {times} | {large[name] / usual[name]:.1f} |", flush=True)


if __name__ == "__main__":
    main()
