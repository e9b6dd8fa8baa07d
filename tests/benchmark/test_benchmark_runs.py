"""The benchmarks still run, and the scores that they check are right. Nothing here depends on a time."""

import sys

import pytest

from tests.commands import REPOSITORY, run

pytestmark = pytest.mark.slow


def test_the_benchmark_on_a_tiny_class():
    words = "--size 4 --rounds 1 --peer pytest labs bare again check"
    said = run(sys.executable, "-m", "tests.benchmark", *words.split(), cwd=REPOSITORY).stdout
    assert said.count("  pytest ") == 2 and "second attempts" in said and "times plain pytest" in said


def test_a_small_exam_loses_nothing():
    said = run(
        sys.executable, "-m", "tests.benchmark.exam", "--students", "8", "--seconds", "8", cwd=REPOSITORY
    ).stdout
    assert ": 0 graded on other than" in said
