"""What a handout says by itself, and how it shows a variant's names."""

import json

import pytest

from tests.commands import grader, write_files

COURSE = {
    "course.yaml": "title: T\ninstall: https://example.org/a.whl\nassignments: [{id: a, exercises: [one]}]",
    "exercises/one.yaml": """
        title: One
        prompt: |
          From $5 to {{ MY_ROW }} or $10.

          Take $w = {{ MY_ROW | matrix }}$, `f({{ MY_ROW }})` and $x$ = {{ MY_ROW }}.
        reference: one
        variants: {with: draw, count: 3}
        given: DOUBLED = 2 * MY_ROW
        pictures:
          - {draw: "ax.plot([0, 1])", alt: For all}
          - {draw: "ax.plot(DOUBLED)", alt: Your own}
        parts:
          - {name: near, kind: number, answer: "3", tolerance: {abs: 0.25}}
          - {name: any_odd, kind: number, answer: "3", tolerance: {abs: 0.125}, accept: is_odd}
          - {name: row, kind: array, answer: MY_ROW}
          - {name: table, kind: array, answer: "[MY_ROW]"}
          - {name: guess, kind: choice, options: [up, down], answer: up, credit: attempt}
          - {name: know, kind: choice, options: [up, down], answer: up}
          - {name: odd_in, kind: function, accept: is_odd, examples: ["odd_in([1])", "odd_in([])"]}
    """,
    "reference/one.py": """
        def draw(rng):
            return {"MY_ROW": [0, int(rng.integers(1000))]}

        def odd_in(values):
            return next((value for value in values if value % 2), None)

        def is_odd(value):
            return value is None or value % 2 == 1
    """,
}


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    course = write_files(tmp_path_factory.mktemp("course"), COURSE)
    grader("release", "--out", "out", cwd=course)
    return course / "out"


@pytest.fixture(scope="module")
def notebook(handout):
    cells = json.loads((handout / "a.ipynb").read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells)


def test_a_name_is_set_apart_in_prose_maths_and_code(notebook):
    assert "From $5 to `MY_ROW` or $10." in notebook
    assert r"Take $w = \mathrm{MY\_ROW}$, `f(MY_ROW)` and $x$ = `MY_ROW`." in notebook
    assert "run the next cell to print them" in notebook


def test_a_picture_is_shown_or_its_place_is_named(handout, notebook):
    assert "![For all](pictures/1.svg)" in notebook and "Your own" not in notebook
    assert "Your picture for this exercise is there too." in notebook
    assert "# Picture, shown in `index.html`: For all" in (handout / "a.py").read_text()


@pytest.mark.parametrize(
    "text",
    [
        "grader check a.ipynb\n",
        "Answer with a number. It may be off by 0.25.\nnear =",
        "Answer with a number.\nany_odd =",
        "Answer with a vector (a list).\nrow =",
        "Answer with a matrix (a list of rows).\ntable =",
        "`guess` (1 point)\n\nAny answer earns the points, right or wrong. Choose one:",
        "`know` (1 point)\n\nOnly the right answer earns the points. Choose one:",
        "odd_in([1])  # may give 1\n    odd_in([])  # gives None",
    ],
)
def test_the_notebook_says(notebook, text):
    assert text in notebook


def test_check_groups_what_it_cannot_judge_and_shows_a_failing_line_once(handout, tmp_path):
    work = "student_id = 'a'\nnear = 1 / 0\nany_odd = 2\nrow = [1, 2]\ndef odd_in(values): return 2\nprint(lost)\n"
    said = grader("check", write_files(tmp_path, {"a.py": work}) / "a.py", cwd=handout, status=1).stdout
    assert "[..] any_odd, row\n    Your answer can be read." in said and "[..] odd_in\n" in said
    assert "[ok]" not in said
    assert [said.count(text) for text in ("can be read", "near = 1 / 0", "print(lost)")] == [1, 1, 1]
