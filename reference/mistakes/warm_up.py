"""Mistakes in the first entropy."""

from collections.abc import Sequence

import numpy as np

from reference.warm_up import entropy


def entropy_in_nats(counts: Sequence[int]) -> float:
    return float(entropy(counts) * np.log(2))


def entropy_in_base_ten(counts: Sequence[int]) -> float:
    return float(entropy(counts) * np.log10(2))


def entropy_without_minus(counts: Sequence[int]) -> float:
    return -entropy(counts)


def entropy_with_log_of_zero(counts: Sequence[int]) -> float:
    p = np.array(counts) / sum(counts)
    return float(-np.sum(p * np.log2(p)))
