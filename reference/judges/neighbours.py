"""Judges a classifier by its accuracy on rows whose labels it never saw."""

from typing import Any

import numpy as np

from reference.types import Array

LEAST_ACCURACY = 0.9


def true_quality(parts: Array) -> Array:
    """The rule behind the synthetic parts: only the small-scale column matters, and the loud one is noise."""
    return np.where(parts[:, 1] > 0.5, "good", "faulty")


def is_accurate(predicted: Any, X: Array, y: Array, Q: Array) -> bool:
    is_right = [label == truth for label, truth in zip(predicted, true_quality(Q), strict=True)]
    return np.shape(is_right) == (len(Q),) and bool(np.mean(is_right) >= LEAST_ACCURACY)
