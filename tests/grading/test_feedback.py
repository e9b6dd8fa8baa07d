"""Wrong work, and the cause that its feedback must name."""

import re

import numpy as np
import pytest

from tests.grading.students import body, grade, script


def spread(*lines):
    return script(**body("spread", *lines)), "spread"


def two_steps(*lines):
    return script(**body("two_steps", *lines)), "two_steps"


# The files, the part, its mistake, and what its feedback says.
CASES = {
    "declared": (*spread("return np.var(values)"), "variance", "square root"),
    "declared-with-a-second-fault": (*spread("return np.var(values) or np.nan"), "variance", "square root"),
    "declared-answer": (script(s="s = 4.67"), "s", "variance", "square root"),
    "entrywise": (*two_steps("return roads ** 2"), "entrywise", "entry by entry"),
    "transposed": (*two_steps("return (roads @ roads).T"), "transposed", "transposed"),
    "flattened": (*two_steps("return (roads @ roads).ravel()"), "shape", "numbers are right"),
    "summed": (*two_steps("return (roads @ roads).sum(axis=0)"), "shape", "shape"),
    "sign": (*spread("return -np.std(values)"), "sign", "sign"),
    "twice": (*two_steps("return 2 * roads @ roads"), "factor", "twice"),
    "ln-2": (*spread("return np.std(values) * np.log(2)"), "factor", "ln 2"),
    "times-n": (*spread("return np.std(values) * len(values)"), "factor", "sum instead of a mean"),
    "some-factor": (*spread("return np.std(values) * 1.37"), "factor", "a constant"),
    "offset": (*two_steps("return roads @ roads + 1"), "offset", "same amount"),
    "rounded": (*spread("return round(np.std(values), 2)"), "rounded", "rounded"),
    "cut": (*spread("return np.std(values) // 1"), "integer_division", "//"),
    "reordered": (*two_steps("return (roads @ roads)[::-1]"), "reordered", "order"),
    "printed": (*two_steps("print(roads @ roads)"), "printed", r"(?s)return.*\[0 9\]"),
    "no-return": (*two_steps("roads @ roads"), "no_return", "None"),
    "nan": (*spread("return np.std(values) ** 2 / np.std(values)"), "nan", "division by zero"),
    "signature": (script(spread="def spread(values, n): return 1"), "spread", "signature", "parameters"),
    "misspelt": (script(spread="def spraed(values): return 1"), "spread", "misspelt", "spraed"),
    "typed-sign": (script(s="s = -2.16"), "s", "sign", "sign"),
    "typed-transposed": (
        script(routes="routes = (np.matrix(ROADS) ** 2).T"),
        "routes",
        "transposed",
        "transposed",
    ),
    "typed-twice": (script(s="s = 4.32"), "s", None, "not the right answer"),
    "typed-offset": (
        script(routes="routes = np.matrix(ROADS) ** 2 + 1"),
        "routes",
        None,
        "not the right answer",
    ),
    "no-known-cause": (*two_steps("return roads @ roads @ roads + np.eye(len(roads))"), None, "example"),
    "constant": (*spread("return 0"), None, "example"),
    "error": (
        *spread("total = 0", "return values[len(values)]"),
        None,
        r"(?s)line 5: return values\[len.*past the end|past the end.*line 5",
    ),
    "first-two-only": (*spread("return np.std(values[:2])"), None, r"spread\(\[\d+, \d+, \d+\]\)"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return grade(tmp_path_factory.mktemp("feedback"), {id: case[0] for id, case in CASES.items()})


@pytest.mark.parametrize("student", CASES)
def test_the_cause_is_named(results, student):
    _, name, mistake, says = CASES[student]
    part = results[student][name]
    assert (part["status"] != "correct", part["mistake"]) == (True, mistake)
    assert re.search(says, part["feedback"]), part["feedback"]
    assert "grader/" not in part["feedback"] and "Traceback" not in part["feedback"]


def test_a_mistake_earns_its_credit_only_where_it_is_the_whole_story(results):
    assert results["declared"]["spread"]["score"] == 1.5
    assert results["declared-with-a-second-fault"]["spread"]["score"] == 0


def test_a_counterexample_can_be_pasted_and_has_both_values(results):
    feedback = results["first-two-only"]["spread"]["feedback"]
    values = [int(number) for number in re.search(r"spread\(\[(.*)\]\)", feedback)[1].split(",")]
    assert float(re.search(r"Expected: (.*)", feedback)[1]) == pytest.approx(np.std(values))
    assert float(re.search(r"Your result: (.*)", feedback)[1]) == pytest.approx(np.std(values[:2]))
