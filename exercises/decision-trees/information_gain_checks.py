"""Properties of the gain that hold whatever its value is."""

import pytest

VALUES = list("abcabcaabbdd")
LABELS = list("YNNYYMNYNMYY")


def test_order_of_rows(student):
    """Shuffling the rows must not change the gain: group equal values wherever they stand."""
    values, labels = zip(*sorted(zip(VALUES, LABELS, strict=True)), strict=True)
    in_order = student.information_gain(list(values), list(labels))
    assert student.information_gain(VALUES, LABELS) == pytest.approx(in_order)
