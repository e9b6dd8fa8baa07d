import subprocess
import sys

import pytest
from report_records import ADA, DIVIDES_BY_ZERO, ELEMENTWISE, FAULT, part, student

from grader.messages import Message, say
from grader.report.language import points, translate
from grader.report.text import check_summary, part_feedback
from grader.report.wording import first_to_fix
from grader.results import Place, Shown, StudentResult, Trial


def test_feedback_gives_the_note_then_the_call_to_paste_and_both_values() -> None:
    assert part_feedback(ELEMENTWISE, "en").splitlines()[1:] == [
        "This example fails:",
        "    square(np.array([[1, 0], [3, 4]]))",
        "Expected:",
        "    [[1, 0],",
        "     [15, 16]]",
        "Your result:",
        "    [[1, 0],",
        "     [9, 16]]",
        "Your code printed: shape (2, 2)",
    ]


def test_an_error_comes_with_the_students_own_line() -> None:
    assert part_feedback(DIVIDES_BY_ZERO, "es").splitlines()[-2:] == [
        "Error: `ZeroDivisionError: division by zero`",
        "work.ipynb, celda 3, línea 2: bits = np.log2(n / count)",
    ]


def test_a_line_is_shown_once() -> None:
    place = Place(file="ada.py", line=12, code="return x")
    trial = Trial(source="example", call="entropy([])", raises="ValueError", place=place)
    assert part_feedback(part("entropy", "wrong", place=place, trial=trial, comment="See me."), "en") == (
        "ada.py, line 12: return x\nThis example fails:\n    entropy([])\n"
        "Expected: raises `ValueError`\nMarker's comment: See me."
    )


def test_a_hidden_case_is_left_out_even_where_it_does_not_belong() -> None:
    assert (
        part_feedback(part("entropy", "wrong", trial=Trial(source="hidden", call="entropy([9])")), "en") == ""
    )


def test_a_students_text_cannot_drive_the_terminal() -> None:
    trial = Trial(source="example", call="f()", got=Shown(text="a\x1b[2J\x07\r\x9b\u202e\ud800b\tc"))
    assert part_feedback(part("entropy", "wrong", trial=trial), "en").endswith("Your result: ab\tc")


def test_values_are_not_read_as_templates() -> None:
    message = say("{a} and {b}", a="{b}", b=say("line {line}", line=3))
    assert translate(message, "pt") == "{b} and linha 3"


def test_an_authors_text_falls_back_to_english() -> None:
    message = Message(authored={"en": "Use {x}.", "es": "Usa {x}."})
    assert [translate(message, "es"), translate(message, "pt")] == ["Usa {x}.", "Use {x}."]


@pytest.mark.parametrize(
    ("amount", "text"), [(0, "0"), (10.0, "10"), (2.5, "2.5"), (2 / 3, "0.67"), (6.999, "6.999"), (-1, "-1")]
)
def test_points_are_short_but_never_pass_for_full_marks(amount: float, text: str) -> None:
    assert points(amount) == text


def test_check_says_what_was_checked_and_gives_no_score() -> None:
    parts = [part("entropy", notes=[Message(authored="The examples pass.")]), part("h", "missing")]
    assert check_summary(
        StudentResult(id="ada", parts=parts, notices=ADA.notices), "en", False
    ).splitlines() == [
        "[ok] entropy: The examples pass.",
        "[x]  h: No answer",
        "",
        "About your files",
        "  - This statement asks for input, and was skipped.",
        "    work.ipynb, cell 7, line 1: n = input()",
        "",
        "Parts that need work: 1 of 2.",
        "This check runs only the visible examples. Grading also runs hidden cases and judges typed answers.",
    ]


def test_check_colours_only_when_asked() -> None:
    assert "\x1b[31m[x]" in check_summary(ADA, "en", True)
    assert "\x1b" not in check_summary(ADA, "en", False)


def test_check_does_not_call_a_fault_fine() -> None:
    assert "It is not your fault" in check_summary(student("dee", FAULT), "en", False)
    assert "Nothing to fix so far." in check_summary(student("eve"), "en", False)


def test_work_that_was_tried_is_fixed_before_work_that_is_missing() -> None:
    assert first_to_fix(student("a", part("entropy", "missing"), ELEMENTWISE)) == ELEMENTWISE
    assert first_to_fix(student("a", FAULT, part("why", "manual"))) is None


def test_terminal_feedback_imports_nothing_heavy() -> None:
    code = "import sys, grader.report.text; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"jinja2", "markdown_it", "matplotlib", "numpy", "polib"} & set(loaded.split())
