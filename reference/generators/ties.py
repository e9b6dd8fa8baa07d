"""Keeps generated cases away from ties that rounding could break either way."""

from collections.abc import Iterable

MARGIN = 1e-6


def has_clear_least(scores: Iterable[float]) -> bool:
    ranked = sorted(scores)
    return len(ranked) < 2 or ranked[1] - ranked[0] > MARGIN
