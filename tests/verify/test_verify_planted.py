"""Does the audit find each planted weakness, and stay quiet about the sound twin?"""

import json

import pytest
import yaml

from tests.commands import grader
from tests.verify.planted import PAIRS, write_course


def verified(course, *arguments, status):
    return json.loads(grader("verify", "--json", "--course", course, *arguments, status=status).stdout)


@pytest.fixture(scope="module")
def weak(tmp_path_factory):
    return verified(write_course(tmp_path_factory.mktemp("weak"), is_sound=False), status=1)["problems"]


def test_sound_exercises_raise_no_alarm(tmp_path):
    verdict = verified(write_course(tmp_path, is_sound=True), status=0)
    assert (verdict["problems"], verdict["exercises"]) == ([], len(PAIRS))
    mutants = verdict["mutants"]
    assert mutants["made"] == mutants["killed"] + mutants["indistinguishable"] > 150


@pytest.mark.parametrize("id", PAIRS)
def test_the_planted_weakness_is_found(weak, id):
    found = [(problem["kind"], problem["message"]) for problem in weak if problem["exercise"] == id]
    assert any(kind == PAIRS[id].kind and PAIRS[id].says in message for kind, message in found), found


def test_a_mutant_is_placed_in_the_helper_that_holds_it(weak):
    (problem,) = [p for p in weak if p["mutant"] == "rate: km > LONG -> km >= LONG"]
    assert (problem["part"], problem["file"], problem["line"]) == ("fare", "reference/fare_solution.py", 6)
    assert problem["case"] == "fare(500)"


def test_pasting_the_cases_mends_the_exercises(weak, tmp_path):
    pairs = {id: pair for id, pair in PAIRS.items() if pair.kind in ("mutant", "mistake_passes")}
    write_course(tmp_path, is_sound=False, pairs=pairs)
    for id in pairs:
        path = tmp_path / "exercises" / f"{id}.yaml"
        exercise = yaml.load(path.read_text(), yaml.BaseLoader)
        exercise["parts"][0]["hidden"] += sorted({p["case"] for p in weak if p["exercise"] == id})
        path.write_text(yaml.safe_dump(exercise).replace("'30'", "30"))
    assert verified(tmp_path, status=0)["problems"] == []
