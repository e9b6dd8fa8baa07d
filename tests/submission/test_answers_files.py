"""Answers files, as people type them."""

import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.submission.answers import read_answers
from grader.submission.model import Submission
from grader.submission.read import read

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def answers(text: str) -> list[tuple[str, object]]:
    return [(answer.name, answer.value) for answer in read_answers("answers.yaml", text)]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[
            (f"h: {text}", text)
            for text in ("0,94", "010", "no", "1:30", "1e-6", "2026-02-30", "*", "@x", "%")
        ],
        *[(line, "0.94") for line in ("h = 0.94", "h:0.94", "h\t0.94", "h :\t0.94", "- h: 0.94", "h 0.94")],
        *[
            (line, "0.94")
            for line in ('"h": "0.94"', "**h:** 0.94", "h:\n  0.94", "h:\n0.94", "h: !!float 0.94")
        ],
        ("h: 0.94  # bits: about one", "0.94"),
        ("h: 0.94\nThanks!", "0.94"),
        ("h: diverges # I think", "diverges"),
        ("h:", ""),
        ("h:   # write here", ""),
        ("h: |\n", ""),
        ("h: null", ""),
        ("h: [1, 010, no]", ["1", "010", "no"]),
        ("h: [[1, 2],\n[3, 4]]", [["1", "2"], ["3", "4"]]),
        ("h:\n- [1, 2]\n- [3, 4]", [["1", "2"], ["3", "4"]]),
        ("h:\n\t- 0,5\n\t- 1,5", ["0,5", "1,5"]),
        ("h: |\n  1 2\n  3 4", "1 2\n3 4"),
        ("h: >\n  1 2\n  3 4", "1 2\n3 4"),
        ("h:\n1 2\n3 4", "1 2\n3 4"),
        ("h: 1 2\n   3 4", "1 2\n3 4"),
        ("h: '1 2\n  3 4'", "1 2\n3 4"),
        ("h: [[1 2]\n [3 4]]", "[[1 2]\n[3 4]]"),
        ("h: [0,5 1,5]", "[0,5 1,5]"),
        ("h: [1, 2", "[1, 2"),
        ('h: "open', '"open'),
        ("h: Because: the # of nodes grows", "Because: the # of nodes grows"),
        ("h: It grows with the depth\nand so it overfits.", "It grows with the depth\nand so it overfits."),
        ("h: |\n  Note: one\n  # two", "Note: one\n# two"),
        ("h: " + "[" * 60_000, "[" * 60_000),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_one_answer_between_two_others(typed, value):
    assert answers(f"---\na: 1\n{typed}\n# Next\nz: 2\n") == [("a", "1"), ("h", value), ("z", "2")]


def test_a_key_given_twice_gives_both_with_their_lines():
    found = read_answers("a.yaml", "h: 1\n\nh: 2")
    assert [(answer.value, answer.place.line) for answer in found] == [("1", 1), ("2", 3)]


def test_stray_indentation():
    assert answers("  a: 1\nb: 2\n c: 3") == [("a", "1"), ("b", "2"), ("c", "3")]


def test_answers_grouped_under_headings():
    assert answers("entropy:\n  h: 0.94\n  k: [1]\nother: {m: 2}")[2:] == [
        ("h", "0.94"),
        ("k", ["1"]),
        ("m", "2"),
    ]


def test_a_line_of_prose_does_not_compete_with_an_answer():
    assert answers("h: 1\nwhy:\n  h: the entropy") == [("h", "1"), ("why", "h: the entropy")]


def test_aliases_work_but_cannot_blow_up():
    assert answers("a: &row [1, 2]\nb: [*row, *row]")[1] == ("b", [["1", "2"], ["1", "2"]])
    bomb = "k0: &k0 [1]\n" + "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}]\n" for n in range(30))
    found = dict(answers(bomb + "h: 1\nloop: &loop [*loop]"))
    assert (found["h"], found["loop"]) == ("1", "&loop [*loop]")
    assert len(repr(found)) < 200_000


@pytest.mark.parametrize("name", ["answers.json", "Respuestas.TXT", "ada.txt", "a.YML", "a.yaml.txt"])
def test_other_names_for_an_answers_file(name):
    [answer] = read(Submission(id="ada", files={name: b'{"h": 0.94}', "data.json": b'{"h": 1}'})).answers
    assert (answer.name, answer.value, answer.place.file) == ("h", "0.94", name)


def as_text(value):
    return [as_text(item) for item in value] if isinstance(value, list) else str(value)


scalars = st.integers() | st.sampled_from([0.5, -2.25, "no", "two words", "sí: claro", "a, b", "it's", "[x"])
values = scalars | st.lists(scalars | st.lists(scalars, min_size=1, max_size=3), min_size=1, max_size=3)
writers = [
    yaml.safe_dump,
    lambda data: yaml.safe_dump(data, default_flow_style=True),
    lambda data: yaml.safe_dump(data, default_flow_style=None, allow_unicode=True),
    lambda data: json.dumps(data, sort_keys=True),
    lambda data: json.dumps(data, sort_keys=True, indent="\t"),
]


@seeded
@given(
    st.dictionaries(st.sampled_from(["h", "m2", "año", "on"]), values, min_size=1), st.sampled_from(writers)
)
def test_files_that_programs_write(data, write):
    assert answers(write(data)) == [(name, as_text(data[name])) for name in sorted(data)]


@seeded
@given(st.text("h:=-[]{}&*!|>'\"#\\ \t\n\0a1,?%"))
def test_garbage_costs_no_other_answer(garbage):
    assert answers(f"first: 1\nbad: {garbage}\nlast: 2").count(("last", "2")) == 1
    answers(garbage)
