"""Keeps generated cases away from ties that rounding could break either way."""

from collections.abc import Iterable

MARGIN = 1e-6


def has_clear_least(scores: Iterable[float]) -> bool:
    ranked = sorted(scores)
    return len(ranked) < 2 or ranked[1] - ranked[0] > MARGIN


def rounds_clearly(values: Iterable[float], decimals: int) -> bool:
    return all(abs(value * 10**decimals % 1 - 0.5) > MARGIN for value in values)
