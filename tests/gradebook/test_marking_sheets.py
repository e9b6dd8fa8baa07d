"""Sheets go out to several graders, and come back through their spreadsheets."""

import csv
import io
from pathlib import Path

import pytest
import xlsxwriter

from tests.gradebook.week import RIGHT, WHY, rows_of

IDS = ["007", "7", "20261234567890", "zoë"]


def saved(rows, delimiter=",", encoding="utf-8", before=""):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return (before + text.getvalue()).encode(encoding)


def workbook(rows):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return file.getvalue()


def sheet_rows(week, *options):
    week.run("grade", week.zip("class.zip", {f"{id}.py": RIGHT + WHY for id in IDS}))
    week.run("sheets", "write", *options)
    return [rows_of(path.read_text("utf-8")) for path in sorted((week.out / "sheets").glob("*.csv"))]


def filled(row, student, points, comment=""):
    return [student, *row[1:7], points, comment, row[9]]


def test_four_graders_in_four_locales(week):
    (header, a), (_, b), (_, c), (_, d) = sheet_rows(week, "--graders", "a,b,c,d")
    assert [row[0] for row in (a, b, c, d)] == ["007", "20261234567890", "7", "zoë"]
    files = [
        week.file(
            "a.csv",
            saved([header, filled(a, "7", "0,5", "Más;\nluego"), [""] * 10], ";", "cp1252", "sep=;\r\n"),
        ),
        week.file("b.txt", saved([header, filled(b, "2,02612E+13", "1,25", "'- Größe")], "\t", "utf-16")),
        week.file("c.xlsx", workbook([["Week 1"], [], header, filled(c, "7", "2.5")])),
        week.file("d.csv", saved([header, filled(d, "zoë", " 0 ")], encoding="utf-8-sig")),
    ]
    assert "Recorded 4 marks" in week.run("sheets", "read", *files).stdout
    week.run("grade")
    assert week.scores() == {"007": 6.5, "20261234567890": 7.25, "7": 8.5, "zoë": 6}
    assert week.students()["007"]["parts"][1]["feedback"].endswith("Más;\n    luego")
    assert week.students()["20261234567890"]["parts"][1]["feedback"].endswith(": - Größe")


@pytest.mark.slow
def test_libreoffice_workbooks_and_a_part_reweighted_while_its_sheet_is_out(week):
    ((header, a, *_),) = sheet_rows(week)
    for suffix, count in (("xls", 2), ("ods", 0)):
        done = week.run("sheets", "read", Path(__file__).parents[1] / "lms" / "saved" / f"marks.{suffix}")
        assert f"Recorded {count} marks" in done.stdout
    assert "why: 1.5 of 4, comment 'Más; «sí»'" in week.run("history").stdout

    week.edit("exercises/doubling.yaml", "points: 4", "points: 8")
    broken = week.file("a.csv", saved([header, filled(a, "007", "4", "#¿NOMBRE?")]))
    assert "took it for a formula" in week.run("sheets", "read", broken, status=2).stderr
    week.run("sheets", "read", week.file("a.csv", saved([header, filled(a, "007", "4")])))
    assert "mark again: 007 (why), " in week.run("grade").stdout
    assert week.scores() == {"007": 10, "20261234567890": 6.25, "7": 6, "zoë": 7.5}


@pytest.mark.slow
def test_a_sheet_with_a_problem_stores_nothing_and_overwrites_nobody(either_week):
    week = either_week
    ((header, a, b, c, d),) = sheet_rows(week)

    def read(*rows, options=(), status=2):
        done = week.run("sheets", "read", week.file("s.csv", saved(rows)), *options, status=status)
        return done.stderr + done.stdout

    problems = read(
        header, filled(a, "007", "1"), filled(b, b[0], "01. Mai"), filled(c, "7", "9"), filled(d, "8", "1")
    )
    assert "row 3: '01. Mai' is not a number" in problems and "row 4: why is worth 4" in problems
    assert "row 5: Its `key` is for why of zoë" in problems
    assert "7 could be 007 or 7" in read(["student", "part", "points"], ["7", "why", "1"])
    strangers = read(["student", "part", "points"], *([f"zoe{n}", "why", "1"] for n in range(25)))
    assert strangers.count("lab has no student") == 20 and "And 5 more." in strangers
    assert week.run("history").stdout == "Nobody has changed anything.\n"

    week.run("mark", "007", "why", "4", "--by", "tutor")
    assert "Recorded 1 mark" in read(header, a, filled(c, "7", "2"), status=0)
    assert "Recorded 0 marks" in read(header, a, filled(c, "7", "2"), status=0)
    assert "007: tutor has since set why: 4 of 4" in read(header, filled(a, "007", "1"))
    read(header, filled(a, "007", "1"), options=["--overwrite"], status=0)
    assert "may hold marks" in week.run("sheets", "write", status=2).stderr

    # Zoë changes her answer while the sheet is out.
    week.run("grade", week.zip("class.zip", {"zoë.py": RIGHT + "why = 'No idea.'"}))
    read(header, filled(d, "zoë", "4"), status=0)
    assert "mark again: zoë (why)." in week.run("grade").stdout
    assert week.scores() == {"007": 7, "20261234567890": 6, "7": 8, "zoë": 6}
