"""The deadline rush on loopback.

    python -m tests.benchmark.rush [--students 500] [--seconds 60] [--only rush|kill]

The students are threads of this process, on the same cores as the server. They are signed in beforehand.
"""

import argparse
import csv
import http.client
import math
import multiprocessing
import random
import statistics
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from tests.benchmark import work
from tests.commands import grader, notebook
from tests.web.served import Person, Server

PAGE = "/assignments/five/"
STUCK_EVERY = 50  # of the students, who hand in an endless loop


def make_course(folder, students):
    course = work.write_course(folder / "course", steps=50)
    with (course / "course.yaml").open("a") as settings:
        settings.write("results: at_once\n")
    (course / "roster.csv").write_text(
        "id,name\n" + "".join(f"{one.id},Student {one.id}\n" for one in students)
    )
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:  # Django is set up only once
        return course, fresh.submit(sessions, course, [one.id for one in students]).result()


def sessions(course, ids):
    """Each one's cookie. Setting 2,000 real passwords would take longer than all the rest."""
    from grader.gradebook.database import locate
    from grader.web.serving.settings import set_up

    set_up(course, locate(course, None))
    from django.contrib.sessions.backends.signed_cookies import SessionStore

    from grader.gradebook import people
    from grader.web.serving.sessions import start

    cookies = {}
    for id in ids:
        session = SessionStore()
        account = people.add(id, "student", by="benchmark")
        people.join(account)
        start(session, account)
        session.save()
        cookies[id] = {"grader_session": session.session_key}
    return cookies


def patiently(request):
    """As a student does while the server is down: try again."""
    for _ in range(600):
        try:
            return request()
        except (OSError, http.client.HTTPException):
            time.sleep(0.25)
    raise SystemExit("The server did not come back.")


def hand_in(person, student, moment):
    """Seconds from pressing the button to having the feedback. Work that was acknowledged is not sent again."""
    time.sleep(max(0, moment - 2 - time.monotonic()))
    patiently(lambda: person.get(PAGE))
    time.sleep(max(0, moment - time.monotonic()))
    start, files = time.monotonic(), {"files": {"work.ipynb": notebook(*student.cells)}}
    assert patiently(lambda: person.post(PAGE, files=files, follow=False)).status == 303
    page = patiently(lambda: person.get(PAGE))
    if "data-waiting" in page.html:
        page = awaited(person, "progress")
    assert f"{student.score} out of 5" in page.text, student.id
    seconds = time.monotonic() - start
    if "data-hinting" in page.html:
        awaited(person, "progress?hint")
    return seconds


def awaited(person, address):
    """The page, after asking as often as its script does."""
    pause = 0.15
    while b"true" not in patiently(lambda: person.get(PAGE + address)).content:
        time.sleep(pause)
        pause = min(1.4 * pause, 3)
    return patiently(lambda: person.get(PAGE))


def work_in_the_page(person, student, moment):
    """A student writes a function, which saves itself, and runs it. Gives Run's seconds."""
    time.sleep(max(0, moment - time.monotonic()))
    form = {"answer-square": f"def square(m):\n    print({student.id!r})\n    return m @ m", "run": "square"}
    patiently(lambda: person.post(f"{PAGE}draft", form))
    start = time.monotonic()
    for tries in range(1, 13):  # as the page's script does
        if (page := patiently(lambda: person.post(f"{PAGE}run", form))).status != 503:
            assert "No example fails" in page.text and student.id in page.text, page.text
            return time.monotonic() - start
        time.sleep(0.15 * tries)
    return math.inf


def rush(folder, count, seconds, kill):
    students = list(work.students(count, stuck_every=STUCK_EVERY))
    everybody = list(work.students(count + count // 2))
    others = everybody[count:]  # who are still at work
    course, cookies = make_course(folder, everybody)
    with Server(course) as server, ThreadPoolExecutor(len(everybody)) as pool:
        start, rng = time.monotonic() + 3, random.Random(0)
        moments = [start + rng.uniform(0, seconds) for _ in students]
        people = [Person(server, cookies[one.id]) for one in students]
        if kill:
            threading.Timer(3 + seconds / 2, lambda: (server.kill(), server.start())).start()
        runs = pool.map(
            work_in_the_page,
            [Person(server, cookies[one.id]) for one in others],
            others,
            [start + rng.uniform(0, seconds) for _ in others],
        )
        waits, runs = sorted(pool.map(hand_in, people, students, moments)), sorted(runs)
        lost_drafts = sum(
            f"print(&#39;{one.id}&#39;)" not in Person(server, cookies[one.id]).get(PAGE).html
            for one in others
        )
    stored = {row["id"]: row for row in csv.DictReader(grader("roster", cwd=course).stdout.splitlines())}
    lost = lost_drafts + sum(
        (stored[one.id]["attempts"], stored[one.id]["score"]) != ("1", str(one.score)) for one in students
    )
    in_time = sum(wait <= 2 for wait in waits) / count
    print(
        f"{count} students in {seconds} s{', the server killed midway' * kill}: {lost} lost or scored wrongly; "
        f"feedback within 2 s for {in_time:.1%}; median {statistics.median(waits):.2f} s, "
        f"95th percentile {waits[int(0.95 * count) - 1]:.2f} s, slowest {waits[-1]:.1f} s; "
        f"{len(runs)} runs beside it: median {statistics.median(runs):.2f} s, {runs.count(math.inf)} turned away"
    )
    return not lost and in_time >= 0.95


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--only", choices=["rush", "kill"])
    options, met = parser.parse_args(), True
    with tempfile.TemporaryDirectory() as folder:
        for name in ("rush", "kill"):
            if options.only in (None, name):
                met &= rush(Path(folder, name), options.students, options.seconds, kill=name == "kill")
    return int(not met)


if __name__ == "__main__":
    raise SystemExit(main())
