"""What an administrator meets: a crash, an edited course, a backup, a proxy, PostgreSQL and a cluster."""

import contextlib
import shutil
import socket

import psutil
import pytest

from tests.commands import GRADER, grader, run, write_files
from tests.postgres import program
from tests.web.served import Person, Server, links_in, until
from tests.web.small_course import RIGHT, write_course

PRACTICE = "results: at_once, typed_results: at_once"


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path / "course", week=PRACTICE)


def test_work_that_was_acknowledged_is_graded_after_a_crash(course):
    with Server(course, "--jobs", "1", program=[GRADER]) as server:
        ada = server.instructor().add("ada")
        slow = "import time\nTWO = time.sleep(2.5) or 2\ndef double(x):\n    return TWO * x"
        assert "is being graded" in ada.post("/assignments/week/", {"answer-double": slow}).text
        server.kill()
        assert "no score, handed in" in grader("attempts", "ada", cwd=course).stdout
        server.start()
        assert not links_in(server.printed)
        # Looking at the page does not ask for the grading, as `graded` would.
        page = until(lambda: "data-waiting" not in (page := ada.get("/assignments/week/")).html and page)
        assert "Correct" in page.verdict("double")
        assert "2 of 10" in grader("attempts", "ada", cwd=course).stdout


@pytest.mark.slow
def test_a_worker_that_dies_costs_no_score(course):
    with Server(course, "--jobs", "1") as server:
        ada = server.instructor().add("ada")
        ada.post("/assignments/week/", {"answer-double": f"import time\ntime.sleep(2.5)\n{RIGHT}"})
        own = psutil.Process(server.process.pid)
        next(child for child in own.children() if child.cmdline() == own.cmdline()).kill()
        assert "Correct" in ada.graded("week").verdict("double")


@pytest.mark.slow
def test_a_student_sees_their_groups_work_from_a_platform_and_not_a_namesakes(course, tmp_path):
    (course / "roster.csv").write_text("id,canvas id,group\nada,7,Owls\n7,8,\n")
    work = write_files(tmp_path / "class", {"Owls.py": RIGHT, "7.py": "why = 'Private.'"})
    grader("grade", work, cwd=course)
    with Server(course, "--jobs", "1") as server:
        instructor = server.instructor()
        ada = instructor.add("ada")
        assert "Private." not in ada.get("/assignments/week/").text
        instructor.post("/staff/assignments/week/release", {"released": "yes"})
        assert "Correct" in ada.get("/assignments/week/").verdict("double")


@pytest.mark.slow
def test_an_edited_course_is_previewed_and_an_invalid_one_changes_nothing(course):
    exercise, regrade = course / "exercises/sums.yaml", "/staff/assignments/week/regrade"
    reference = course / "reference/sums.py"
    with Server(course, "--jobs", "1") as server:
        instructor = server.instructor()
        ada = instructor.add("ada", name="Ada Lovelace")
        (course / "roster.csv").write_text("id\nbob\n")  # so only her account has her name

        def finished(**fields):
            instructor.post(regrade, fields)
            return until(lambda: "data-running" not in (page := instructor.get(regrade)).html and page)

        valid = reference.read_text()
        reference.write_text(valid + "\ndef broken(:\n")
        until(lambda: "cannot be used" in instructor.get("/staff/").text)
        assert "Not right yet" in ada.hand_in("week", half="3", double=RIGHT).verdict("half")
        assert instructor.post(regrade).status == 409

        reference.write_text(valid + "\nTOTAL = 6\n")
        exercise.write_text(exercise.read_text().replace("5 / 2", "TOTAL / 2"))
        preview = finished()
        assert "ada Ada Lovelace 2 3 half: wrong 0/1 → correct 1/1" in preview.text
        assert "Not right yet" in ada.get("/assignments/week/").verdict("half")
        assert instructor.post(regrade, {"apply": "1"}).status == 409
        assert "The regrade is applied" in finished(apply=preview.value("apply")).text
        assert "Correct" in ada.get("/assignments/week/").verdict("half")
        assert "Correct" in ada.hand_in("week", quarter="1.5").verdict("quarter")


@pytest.mark.slow
def test_a_wrong_start_is_refused_with_its_cause(course, tmp_path):
    assert "course.yaml" in grader("serve", cwd=tmp_path, status=2).stderr
    assert not (tmp_path / "grades").exists()
    assert "with no path" in grader("serve", "--url", "https://a.invalid/b", cwd=course, status=2).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = grader("serve", "--port", taken.getsockname()[1], cwd=course, status=2)
    assert "Choose another --port" in refused.stderr


@pytest.mark.slow
def test_behind_a_proxy_with_a_roster_and_a_limit_on_sign_ins(course):
    url = "https://grader.invalid"
    with Server(course, "--url", url) as server:
        assert links_in(server.printed)[0].startswith(url)
        instructor = server.instructor()
        instructor.headers = {"Host": "grader.invalid", "Origin": url}
        roster = "id;Nombre\r\n007;Ñu Pérez\r\n".encode("cp1252")
        page = instructor.post("/staff/people/roster", files={"roster": {"class.csv": roster}})
        assert f"007,Ñu Pérez,,{url}/join/" in page.offered_file().decode()
        assert "Ñu Pérez" in instructor.get("/staff/assignments/week/").text
        assert links_in(instructor.post("/staff/people/roster").html) == links_in(page.html)
        (again,) = links_in(instructor.post("/staff/people/roster", {"again": "on"}).html)
        old, new = (Person(server).get(link.removeprefix(url)) for link in (*links_in(page.html), again))
        assert (old.status, new.status) == (404, 200)
        assert "Secure" in page.headers["Set-Cookie"]
        assert "max-age" in page.headers["Strict-Transport-Security"]
        instructor.headers["Origin"] = "https://other.invalid"
        assert instructor.post("/staff/people/roster").status == 403
        assert Person(server, headers={"Host": "other.invalid"}).get("/sign-in").status == 400

        guesser, owner = (
            Person(server, headers={"Origin": url, "X-Forwarded-For": f"::ffff:192.0.2.{n}"}) for n in (1, 2)
        )
        statuses = [guesser.sign_in("instructor", "a guess").status for _ in range(13)]
        assert (statuses[0], statuses[-1]) == (422, 429)
        assert owner.sign_in("instructor").path == "/staff/"


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_of_a_running_server_restores_everything(course, tmp_path, request, database):
    url = request.getfixturevalue("postgres_url") if database == "postgresql" else None
    copy = tmp_path / "backup"
    with Server(course, *(["--gradebook", url] if url else [])) as server:
        instructor = server.instructor()
        ada = instructor.add("ada")
        ada.hand_in("week", double=RIGHT, guess="rises", why="Because.", also={"lock": "guess"})
        page = instructor.get("/staff/assignments/week/mark/why/")
        instructor.post(page.path, {"seen": page.value("seen"), "new-text": "Fine", "new-points": "2"})
        assert "Scored 1 of 1" in instructor.get("/staff/assignments/week/").text
        if url:
            run(program("pg_dump"), "--format=custom", "--file", copy, url)
        else:
            grader("backup", copy, cwd=course)
        ada.hand_in("week", half="2.5")
        server.stop()

        shutil.rmtree(course / "grades")
        if url:
            run(
                program("pg_restore"), "--clean", "--if-exists", "--single-transaction", "--dbname", url, copy
            )
        else:
            run("install", "-D", "-m", "600", copy, course / "grades/gradebook.sqlite")
        server.start()
        assert ada.get("/").path.startswith("/sign-in")
        ada.sign_in("ada")
        page = ada.get("/assignments/week/")
        assert "5 out of 10" in page.text
        assert "Locked" in page.text
        assert "Fine" in page.verdict("why")


@pytest.mark.slow
def test_a_cluster_grades(course):
    from distributed import LocalCluster

    cluster = LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None)
    with cluster, Server(course, "--scheduler", cluster.scheduler_address) as server:
        assert "Correct" in server.instructor().add("ada").hand_in("week", double=RIGHT).verdict("double")


@pytest.mark.slow
def test_an_edit_of_the_course_leaves_no_process_behind(course):
    with Server(course, "--jobs", "1") as server:
        instructor, own = server.instructor(), psutil.Process(server.process.pid)
        before = {child.pid for child in own.children(recursive=True)}
        for _ in range(3):
            with (course / "course.yaml").open("a") as settings:
                settings.write("# edited\n")
            instructor.get("/staff/assignments/week/regrade")  # it loads the course at once

        def new_and_alive():
            with contextlib.suppress(psutil.NoSuchProcess):
                children = own.children(recursive=True)
                return [
                    one for one in children if one.pid not in before and one.status() != psutil.STATUS_ZOMBIE
                ]

        until(lambda: len(new_and_alive() or []) == 1)  # the last edition's reference host
