"""Whose file is whose, in each platform's download."""

import zipfile
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.common.errors import Refusal
from grader.lms.download import read_download
from grader.lms.exchange import Grade, SheetRequest, Source
from grader.lms.platforms import blackboard, brightspace, canvas
from grader.lms.roster import Person

MADRID = ZoneInfo("Europe/Madrid")


def download_of(tmp_path, names, layout=None, zone=MADRID):
    """`names` may be a dict, with the files' contents."""
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        for name in names:
            archive.writestr(name, names[name] if isinstance(names, dict) else "x = 1")
    return read_download(tmp_path / "download.zip", layout, zone=zone)


@pytest.mark.parametrize("wrapper", ["", "submissions/", "week 1/submissions (2)/"])
def test_canvas(tmp_path, wrapper):
    expected = {
        "exampleada_4101_900123_hw1-1.py": ("4101", "hw1.py", False),
        "muñozbo_LATE_4102_900124_hw_1_2_final.ipynb": ("4102", "hw_1_2_final.ipynb", True),
        "team_2_4103_900125_a.py": ("4103", "a.py", False),
        "cy_4104_900126_2026_01_a.py": ("4104", "2026_01_a.py", False),
        "di_LATE_4105_text.html": ("4105", "text.html", True),
        "LATE_anon_x7Kp2_900127_a.py": ("anon_x7Kp2", "a.py", True),
        "20260001_4106_900128_data-1.csv": ("4106", "data-1.csv", False),
        "李明_4107_900129_作业.py": ("4107", "作业.py", False),
    }
    download = download_of(tmp_path, [wrapper + name for name in [*expected, "notes.txt"]])
    assert download.platform == "canvas"
    found = {(each.entry.id, each.entry.files[0][0], each.late) for each in download.latest}
    assert found == set(expected.values())
    assert len(download.notes) == 1 and "notes.txt" in download.notes[0]


@pytest.mark.parametrize("wrapper", ["", "ML-Lab 1-77/"])
def test_moodle(tmp_path, wrapper):
    expected = {
        "Ada Example_5501_assignsubmission_file/src/hw1.py": ("5501", "src/hw1.py", "Ada Example"),
        "Bo Old_5502_assignsubmission_file_/hw1.py": ("5502", "hw1.py", "Bo Old"),
        "Cy Flat_5503_assignsubmission_file_hw_1_2_a.py": ("5503", "hw_1_2_a.py", "Cy Flat"),
        "Participante_5504_assignsubmission_file/a.py": ("5504", "a.py", ""),
        "Default group_assignsubmission_file/a.py": ("Default group", "a.py", "Default group"),
    }
    download = download_of(tmp_path, [wrapper + name for name in expected])
    assert download.platform == "moodle"
    found = {(each.entry.id, each.entry.files[0][0], each.name) for each in download.latest}
    assert found == set(expected.values())


@pytest.mark.parametrize(
    ("names", "layout", "ids"),
    [
        (["ada.py", "bob_1_2_x.py", "cy/a.py"], None, ["ada", "bob_1_2_x", "cy"]),
        (["ada/lab_1_2_draft.py"], None, ["ada"]),
        (["s_2024_001_a.py", "s_2024_002_b.py"], "plain", ["s_2024_001_a", "s_2024_002_b"]),
    ],
)
def test_a_plain_class_is_no_platforms(tmp_path, names, layout, ids):
    download = download_of(tmp_path, names, layout)
    assert (download.platform, list(download.attempts)) == ("", ids)


def test_a_student_called_anon_is_not_anonymous(tmp_path):
    download = download_of(
        tmp_path, ["anon_4101_900123_a.py", "anon_LATE_4102_900124_a.py", "bo_4103_900125_a.py"]
    )
    assert list(download.attempts) == ["4101", "4102", "4103"]


def test_blind_marking_in_another_language_gives_no_names(tmp_path):
    download = download_of(tmp_path, [f"Teilnehmerin_{id}_assignsubmission_file/a.py" for id in (1, 2)])
    assert [owner.name for owner in download.latest] == ["", ""]


def canvas_feedback_names(downloaded):
    grade = Grade(person=Person(id="4101"), score=1, max=1, source=Source("canvas", "4101", downloaded))
    return [file.name for file in canvas.feedback_files([grade], SheetRequest(titles=()), None)]


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        (["a.pdf"], None),
        (["a.pdf", "b.zip"], "b.zip"),
        (["a.docx", "b.txt", "c.py"], "c.py"),
        (["linked.py"], "my-linked.py"),
    ],
)
def test_canvas_feedback_never_poses_as_a_document(files, chosen):
    names = tuple(f"ada_4101_900123_{file}" for file in files)
    assert canvas_feedback_names(names) == ([f"ada_4101_900123_{chosen}"] if chosen else [])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    name=st.from_regex(r"[a-zñ0-9][a-zñ0-9_]{0,8}", fullmatch=True),
    late=st.booleans(),
    file=st.from_regex(r"[A-Za-z0-9_ ]{1,3}_?[A-Za-z0-9_ ]{0,3}\.ipynb", fullmatch=True),
)
def test_canvas_finds_the_ids_again_in_the_download_and_in_our_feedback(name, late, file):
    downloaded = f"{name}{'_LATE' * late}_4101_900123000_{file}"
    found = canvas.read_names(["other_4102_900124000_a.py", downloaded])[downloaded]
    assert (found.owner, found.path, found.late) == ("4101", file, late)
    (upload,) = canvas_feedback_names((downloaded,))
    assert [piece for piece in upload.split("_") if piece.isdigit()][:2] == ["4101", "900123000"]


def receipt(name, username, *, zone="CET", text=None, comment=None, files=None):
    """The text file that Blackboard adds to each attempt."""
    listed = "".join(
        f"\tOriginal filename: {own}\n\tFilename: {stored}\n\n" for own, stored in (files or {}).items()
    )
    return (
        f"Name: {name} ({username})\nAssignment: Lab 1\n"
        f"Date Submitted: Thursday, January 15, 2026 11:58:07 PM {zone}\nCurrent Grade: Needs Grading\n\n"
        f"Submission Field:\n{text or 'There is no student submission text data for this assignment.'}\n\n"
        f"Comments:\n{comment or 'There are no student comments for this assignment.'}\n\nFiles:\n{listed}"
    ).replace("\n", "\r\n")


def attempts_in(download):
    return {
        id: [(each.name, f"{each.time:%d %H:%M}", sorted(each.entry.load().files)) for each in attempts]
        for id, attempts in download.attempts.items()
    }


@pytest.mark.parametrize("wrapper", ["", "gradebook_ML_Lab201/"])
def test_blackboard(tmp_path, wrapper):
    first, second = "lab_1_s_1_attempt_2026-01-15-23-58-07", "lab_1_s_1_attempt_2026-01-16-10-00-00"
    files = {
        f"{second}_tools.py": "x = 2",
        f"{second}_my20work.py": "y = 2",
        f"{second}.txt": receipt("Ada (Addie) Li", "s_1", files={"my work.py": f"{second}_my20work.py"}),
        f"{first}_old.py": "x = 1",
        f"{first}.txt": receipt("Ada (Addie) Li", "s_1"),
        "lab_1_s_1_attempt_2026-01-17-10-00-00.txt": receipt("Ada (Addie) Li", "s_1", comment="Sorry!"),
        "lab_1_s_2_attempt_2026-01-15-12-00-00.txt": receipt("Bo", "s_2", zone="EST", text="<p>why: so</p>"),
        "lab_1_s_3_intento_2026-01-15-12-00-00_notes.txt": "no receipt",
    }
    download = download_of(tmp_path, {wrapper + name: content for name, content in files.items()})
    assert download.platform == "blackboard"
    assert attempts_in(download) == {
        "s_1": [
            ("Ada (Addie) Li", "15 22:58", ["old.py"]),
            ("Ada (Addie) Li", "16 09:00", ["my work.py", "tools.py"]),
        ],
        "s_2": [("Bo", "15 17:00", ["text.html", "typed_text.yaml"])],
        "s_3": [("", "15 11:00", ["notes.txt"])],
    }
    assert download.notes[0] == "s_1 wrote a comment: Sorry!" and "s_1 lacks old.py" in download.notes[1]


def test_blackboard_without_receipts_is_not_taken_for_canvas(tmp_path):
    names = [f"lab_1_{user}_attempt_2026-01-15-23-58-07_a.py" for user in ("20260001", "20260002")]
    download = download_of(tmp_path, names)
    assert (download.platform, list(download.attempts)) == ("blackboard", ["20260001", "20260002"])


@pytest.mark.parametrize("joint", [" - ", "/"], ids=["flat", "folders"])
def test_brightspace(tmp_path, joint):
    names = [
        "7001-8802 - Ada Example - Jan 15, 2026 1158 PM|hw1.py",
        "7001-8802 - Ada Example - Jan 15, 2026 1158 PM|tools - 2026 10 - Copy.py",
        "7001-8802 - Ada Example - Jan 9, 2026 1205 AM|hw1.py",
        "7002-8802 - A00123456 - Bo Li-Muñoz - 15 de enero de 2026 905|hw1.py",
        "7003-8802 - Team 2026 - Cy Pair - 15 January, 2026 1205\u202fp.m.|hw1.py",
    ]
    download = download_of(tmp_path, [*(name.replace("|", joint) for name in names), "index.html"])
    assert download.platform == "brightspace"
    assert attempts_in(download) == {
        "7001": [
            ("Ada Example", "08 23:05", ["hw1.py"]),
            ("Ada Example", "15 22:58", ["hw1.py", "tools - 2026 10 - Copy.py"]),
        ],
        "7002": [("Bo Li-Muñoz", "15 08:05", ["hw1.py"])],
        "7003": [("Team 2026", "15 11:05", ["hw1.py"])],
    }


def test_a_brightspace_time_is_never_guessed(tmp_path):
    first, second = (f"7001-8802 - Ada - {day} ledna 2026 1158 - a.py" for day in (5, 6))
    download = download_of(tmp_path, [first])
    assert download.latest[0].time is None and "--times" in download.notes[0]
    with pytest.raises(Refusal, match="Ada has several attempts, and their times cannot be read"):
        download_of(tmp_path, [first, second])
    download = download_of(tmp_path, [first.replace("ledna", "January")], zone=None)
    assert download.latest[0].time is None and "timezone" in download.notes[0]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    name=st.from_regex(r"[A-Zñ][a-z'.-]{0,4}[a-z'.]( [A-Z][a-z]{1,5}){0,2}", fullmatch=True),
    time=st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)),
    file=st.from_regex(r"([a-z0-9_]| - |2026){1,5}\.py", fullmatch=True),
)
def test_blackboard_and_brightspace_give_back_what_went_into_a_name(name, time, file):
    written = f"7001-8802 - {name} - {time:%b} {time.day}, {time:%Y %I%M %p} - {file}"
    found = brightspace.read_names([written])[written]
    assert (found.owner, found.name, found.path) == ("7001", name, file)
    assert found.time == time.replace(second=0, microsecond=0)
    written = f"{name}_1_ada.li_attempt_{time:%Y-%m-%d-%H-%M-%S}_{file}"
    found = blackboard.read_names([written])[written]
    assert (found.owner, found.path, found.time) == ("ada.li", file, time.replace(microsecond=0))
