"""Gradebooks of the first release, and scores that have been published.

The dumps in first_version/ were written by that release, and are never written again.
"""

import contextlib
import shutil
import sqlite3
import sys
from pathlib import Path

import pytest

from tests.commands import grader, run
from tests.gradebook.week import RIGHT, WHY, WRONG, rows_of
from tests.postgres import program
from tests.web.served import Person, Server

FIRST = Path(__file__).with_name("first_version")
UNUSED_LINKS = {
    "sqlite": "MoVswUoyOXQV4Fia9txlFt-DmRdd8C8l",
    "postgresql": "0CAe6XMfx7J0YKaiBxK_A46xN98SNorg",
}
TOTALS = [
    ["ada", "5.5", "2.5"],
    ["bob", "1.5", "0"],
    ["cyd", "0", "0"],
    ["dee", "excused", "0"],
]  # as it gave them


def restore(course, script):
    (course / "grades").mkdir()
    with contextlib.closing(sqlite3.connect(course / "grades" / "gradebook.sqlite")) as database:
        database.executescript(script)


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def test_a_served_gradebook_of_the_first_version_opens_whole(database, tmp_path, request):
    course, where = shutil.copytree(FIRST / "course", tmp_path / "course"), []
    # Links expire, so the unused one is made young again.
    script = (FIRST / f"{database}.sql").read_text("utf-8")
    young = "UPDATE {}web_account SET invited_at = '2998-01-01 00:00:00' WHERE invitation IS NOT NULL;"
    if database == "sqlite":
        restore(course, script + young.format(""))
    else:
        where = ["--gradebook", request.getfixturevalue("postgres_url")]
        (tmp_path / "dump.sql").write_text(script + young.format("public."), "utf-8")
        run(program("psql"), "--set=ON_ERROR_STOP=1", "--file", tmp_path / "dump.sql", where[1])

    def command(*words):
        return grader(*words, *where, cwd=course).stdout

    def totals():
        return [[row[0], *row[4:6]] for row in rows_of(command("totals"))[1:]]

    assert totals() == TOTALS
    exercise = course / "exercises/sums.yaml"  # reworded before this version ever saw the line
    exercise.write_text(exercise.read_text().replace("Names the cause.", "Names a cause."))
    history = command("history")
    assert (
        "gus  ada  week: why: 2.5 of 3, rubric Names the cause.; Has an example, comment 'Bien dicho'"
        in history
    )
    assert "instructor  dee  (accounts): account disabled" in history
    assert "extended to 2998-01-17 23:59 UTC" in command("roster", "--assignment", "week")
    for assignment in ("week", "best"):
        command("grade", "--assignment", assignment)
    assert totals() == TOTALS

    with Server(course, "--jobs", "1", *where) as server:
        assert "/join/" not in server.printed
        ada, bob, gus, stranger = (Person(server) for _ in range(4))
        assert "Your assignments" in ada.sign_in("ADA@example.org").text
        page = ada.get("/assignments/week/")
        assert "5.5 out of 10" in page.text and "Locked" in page.text
        assert all(
            words in page.verdict("why") for words in ("Bien dicho", "Names a cause.", "Has an example")
        )
        assert "return 2 * x</textarea>" in ada.get("/assignments/week/attempts/1").html + page.html
        assert "Tus tareas" in bob.sign_in("bob").text
        assert "Not yet\nhanded in.</textarea>" in bob.get("/assignments/best/").html
        assert "Choose a password" in stranger.get(f"/join/{UNUSED_LINKS[database]}").text
        gus.sign_in("gus")
        assert "dee Dee Out disabled" in gus.get("/staff/people").text
        # The mark of Ada's first essay was overwritten by that version, so the essay is offered again.
        page = gus.get("/staff/assignments/best/mark/why/")
        assert "A fine essay." in page.text
        gus.post(page.path, {"seen": page.value("seen"), "points": "3"})
        assert "Intento 1" in bob.hand_in("best").text
    assert totals()[0] == ["ada", "5.5", "3"]


def test_a_gradebook_of_the_first_version_that_was_never_served_opens_whole_and_keeps_its_scores(week):
    restore(week.course, (FIRST / "never_served.sql").read_text("utf-8"))
    week.policy("due: 2026-01-15 23:59", "late_penalty: {percent: 10}")
    assert week.table("roster")[1:] == [
        ["4101", "exampleada", "", "2", "8.5", "late; extended to 2026-01-16 23:59 CET"],
        ["4102", "muñozbo", "", "1", "0", "excused; waits for a mark"],
    ]
    assert "tutor  4101  why: 3.5 of 4, comment 'Bien dicho'" in week.run("history").stdout
    # That version kept no record of exports, so any of its scores may be on a platform.
    week.edit("reference/sums.py", "2 * x", "x + 1")
    assert "they stay although a regrade would change them: 4101, 4102." in week.run("grade").stdout
    assert week.scores() == {"4101": 8.5, "4102": 0}
    assert "4101 (exampleada): 8.5 -> 2.5" in week.run("grade", "--dry-run").stdout
    week.run("grade")
    assert week.scores() == {"4101": 2.5, "4102": 6}


@pytest.mark.parametrize(
    "publish", [["publish"], pytest.param(["export", "canvas", "--out-of", "10"], marks=pytest.mark.slow)]
)
def test_published_scores_move_only_after_a_preview_of_that_very_regrade(week, publish):
    week.run("grade", week.zip("a.zip", {"ada.py": RIGHT, "bob.py": WRONG}))
    week.run(*publish)
    week.edit("reference/sums.py", "2 * x", "3 * x")
    week.run("grade", "--dry-run")
    week.edit("reference/sums.py", "3 * x", "x + 1")
    week.edit(
        "exercises/doubling.yaml", "{name: why, kind: text, points: 4}", "{name: how, kind: text, points: 4}"
    )
    done = week.run("grade", week.zip("b.zip", {"cyd.py": WRONG}), "--force")
    assert "would change them: ada, bob." in done.stdout
    assert week.scores() == {"ada": 6, "bob": 0, "cyd": 6}
    week.run("grade", "--dry-run")
    week.run("grade")
    assert week.scores() == {"ada": 0, "bob": 6, "cyd": 6}
    assert "previewed regrade applied" in week.run("history").stdout


def test_scores_that_wait_for_a_regrade_are_named_wherever_they_leave(week):
    week.policy("count: best")
    week.edit("exercises/doubling.yaml", "points: 4}", "points: 4, rubric: [{points: 4, say: Clear.}]}")
    week.run("grade", week.zip("a.zip", {"ada.py": WRONG + WHY}))
    script = """
import sys, pathlib
from grader.gradebook.grades import open_grades
with open_grades(pathlib.Path(sys.argv[1]), None, None, create=True) as grades:
    from grader.gradebook import marking, marks, publishing
    mark = marking.new_mark(grades, grades.standing("ada"), "why", 4, by="gus", rubric=["Clear."])
    marks.store_marks("lab", [mark])
    publishing.release("lab", True, "gus")
"""
    run(sys.executable, "-c", script, week.course)
    week.edit("exercises/doubling.yaml", "4, say: Clear.}", "3, say: Clear.}, {points: 1, say: Short.}")
    week.edit("reference/sums.py", "2 * x", "x + 1")
    # The attempt that counts is up to date, but the held one would become the best.
    week.run("grade", week.zip("b.zip", {"ada.py": RIGHT + WHY}))
    for said in (week.run("publish").stdout, week.run("export", "canvas", "--out-of", "10").stderr):
        for matter in ("the course or the grader changed", "the rubric's points changed"):
            assert f"{matter}; preview a regrade (`grader grade --dry-run`): ada." in said
    week.run("grade", "--dry-run")
    assert "export them again" in week.run("grade").stdout
    assert week.scores() == {"ada": 9}


def test_a_regrade_that_would_part_a_published_score_from_its_override_waits_too(week):
    week.run("grade", week.zip("a.zip", {"ada.py": WRONG}))
    week.run("mark", "ada", "double", "3")
    week.run("grade", week.zip("b.zip", {"ada.py": WRONG + "# Tidied."}))
    week.run("publish")
    # The automatic score stays 0, but the function no longer fails just as in the overridden attempt.
    week.edit(
        "exercises/doubling.yaml", "[double(1)], hidden: [double(4)]", "[double(7)], hidden: [double(9)]"
    )
    said = week.run("grade").stdout
    assert week.scores() == {"ada": 3} and "would change them: ada." in said
    assert "ada: 3 -> 0" in week.run("grade", "--dry-run").stdout


def test_an_override_that_hides_a_corrected_key_shows_in_the_preview(week):
    week.edit("reference/sums.py", "2 * x", "x + 1")
    week.run("grade", week.zip("a.zip", {"ada.py": RIGHT + WHY}))
    week.run("mark", "ada", "double", "3", "--by", "gus")
    week.edit("reference/sums.py", "x + 1", "2 * x")
    preview = week.run("grade", "--dry-run").stdout
    assert "double: wrong 0/6 -> correct 6/6, but the override of 3 by gus stays" in preview
    assert "0 scores would move" in preview
    assert "mark again: ada (double)." in week.run("grade").stdout


def test_the_migrations_make_the_tables_that_the_models_describe():
    script = """
from grader.gradebook import database
database.setup(":memory:", SECRET_KEY="unused")
from django.core.management import call_command
call_command("makemigrations", "--check", "--dry-run")
"""
    assert "No changes" in run(sys.executable, "-c", script).stdout


SCHEMA = """
import sys
from django.core.management import call_command
from grader.gradebook import database
database.setup(sys.argv[1], SECRET_KEY="unused")
look, cursor = database.connection.introspection, database.connection.cursor()

def schema():
    for table in sorted(look.table_names()):
        for column in sorted(look.get_table_description(cursor, table)):
            yield table, column
        for rule in sorted(map(str, look.get_constraints(cursor, table).values())):
            yield table, rule

new = list(schema())
with database.connection.constraint_checks_disabled():
    for table in look.table_names():
        cursor.execute(f"DROP TABLE {table}" + (" CASCADE" if "postgresql" in sys.argv[1] else ""))
call_command("migrate", verbosity=0)
print(len(new), *sorted(set(new) ^ set(schema()), key=str), sep="\\n")
"""


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def test_a_new_gradebook_has_the_tables_that_the_migrations_lead_to(database, tmp_path, request):
    url = tmp_path / "new.db" if database == "sqlite" else request.getfixturevalue("postgres_url")
    count, *differences = run(sys.executable, "-c", SCHEMA, url).stdout.splitlines()
    assert int(count) > 100 and differences == []


def test_a_network_disk_gets_no_write_ahead_log_and_is_named(tmp_path):
    script = """
import sys, types, psutil
psutil.disk_partitions = lambda all: [
    types.SimpleNamespace(mountpoint="/", fstype="ext4"), types.SimpleNamespace(mountpoint=sys.argv[1], fstype="nfs4")
]
from grader.gradebook import database
database.setup(sys.argv[2])
print(database.connection.cursor().execute("PRAGMA journal_mode").fetchone()[0])
"""
    (tmp_path / "share").mkdir()
    local, remote = (
        run(sys.executable, "-c", script, tmp_path / "share", tmp_path / name)
        for name in ("a.db", "share/a.db")
    )
    assert (local.stdout, local.stderr) == ("wal\n", "")
    assert remote.stdout == "delete\n" and "on a local disk, with --gradebook" in remote.stderr
