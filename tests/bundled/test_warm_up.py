"""The warm-up's three headline answers, and the sample class that `make demo` grades."""

import numpy as np
import pytest
import scipy.stats

from reference.generators.warm_up import random_counts
from reference.warm_up import descend, entropy
from tests.bundled.course import answers_of, draws, graded
from tests.commands import REPOSITORY, write_files

PARTS = ["prediction", "descend", "tennis_entropy", "entropy", "follows_squared", "square"]
SAMPLE_CLASS = {
    "all-right-loops": "correct correct correct correct correct correct",
    "all-right-numpy": "correct correct correct correct correct correct",
    "answers-only": "correct missing correct missing correct missing",
    "element-wise-square": "wrong:bigger-is-faster wrong:b-from-new-w correct correct wrong:element-wise wrong:element-wise",
    "endless-loop": "wrong:bigger-is-slower timeout correct correct correct correct",
    "half-finished": "wrong:bigger-is-slower missing wrong:base-ten error missing missing:misspelt",
    "library-shortcut": "wrong:bigger-is-faster wrong:no-factor-two correct wrong:forbidden correct correct",
    "messy-colab": "correct correct correct correct correct correct",
    "natural-log": "wrong:bigger-is-faster correct wrong:nats wrong:nats correct correct",
    "prints-instead-of-returning": "correct wrong:printed wrong:sign wrong:no-minus wrong:clipped wrong:printed",
    "rows-and-columns-mixed-up": "correct wrong:swapped correct correct wrong:transposed wrong:rows-with-rows",
    "several-files": "correct correct correct correct correct correct",
    "syntax-error": "correct error correct correct correct correct",
    "unclear-answers": "unreadable missing unreadable missing unreadable missing",
    "zero-count": "wrong:bigger-is-faster wrong:sum-for-mean correct wrong:log-of-zero correct correct",
}


def test_rate_one_tenth_diverges_and_the_prompts_rate_arrives():
    x, y = np.array([1, 2, 3, 4, 5]), np.array([2, 4, 5, 4, 5])
    assert descend(x, y, 0.02, 5000) == pytest.approx(np.polyfit(x, y, 1))
    assert descend(x, y, 0.1, 10) == pytest.approx((-24.471977, -6.186443), abs=5e-7)
    assert answers_of("warm-up")["prediction"] == {"diverges"}


def test_entropy_agrees_with_scipy():
    assert answers_of("warm-up")["tennis_entropy"] == pytest.approx(0.9402859587, abs=1e-10)
    for (counts,) in draws(random_counts):
        assert entropy(counts) == pytest.approx(scipy.stats.entropy(counts, base=2))


def test_the_follow_matrix_squared():
    expected = [[0, 0, 0, 1, 1], [1, 0, 2, 2, 1], [1, 0, 2, 1, 0], [0, 0, 1, 1, 1], [1, 0, 1, 1, 1]]
    assert answers_of("warm-up")["follows_squared"].tolist() == expected


def test_the_tennis_entropy_allows_for_rounded_steps_and_no_more(tmp_path):
    expected = {"0.93": "wrong", "0.939": "correct", "0.94": "correct", "0.943": "correct", "0.95": "wrong"}
    write_files(tmp_path / "class", {f"{typed}.yaml": f"tennis_entropy: {typed}" for typed in expected})
    results = graded(tmp_path / "class", "warm-up", tmp_path / "out")
    assert {typed: parts["tennis_entropy"]["status"] for typed, parts in results.items()} == expected


def test_the_sample_class_gets_the_statuses_that_its_names_promise(tmp_path):
    def summary(part):
        return f"{part['status']}:{part['mistake']}" if part["mistake"] else part["status"]

    results = graded(REPOSITORY / "examples" / "class", "warm-up", tmp_path)
    assert {
        id: " ".join(summary(parts[name]) for name in PARTS) for id, parts in results.items()
    } == SAMPLE_CLASS
