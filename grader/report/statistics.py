"""How a class did: plain arithmetic on scores."""

from collections.abc import Sequence
from math import ceil
from statistics import correlation, fmean, median

from msgspec import Struct

_FEWEST_TO_CORRELATE = 5
_MOST_BANDS = 10


class Band(Struct, frozen=True):
    """The totals from `low` up to, but not including, `high`. The last band holds full marks alone."""

    low: float
    high: float
    count: int


class Distribution(Struct, frozen=True):
    count: int
    mean: float
    median: float
    lowest: float
    highest: float
    bands: list[Band]


def distribution(totals: Sequence[float], most: float) -> Distribution | None:
    if not totals:
        return None
    width = ceil(most / _MOST_BANDS) or 1
    below_full = ceil(most / width)
    counts = [0] * (below_full + 1)
    for total in totals:
        counts[below_full if total >= most else max(int(total // width), 0)] += 1
    bands = [Band(min(i * width, most), min((i + 1) * width, most), n) for i, n in enumerate(counts)]
    return Distribution(len(totals), round(fmean(totals), 2), median(totals), min(totals), max(totals), bands)


def difficulty(scores: Sequence[float], most: float) -> float | None:
    """The share of a part's points that the class lost."""
    return 1 - fmean(scores) / most if scores and most else None


def discrimination(scores: Sequence[float], totals: Sequence[float]) -> float | None:
    """The correlation of a part's score with the rest of the total, which leaves the part itself out."""
    rests = [round(total - score, 6) for score, total in zip(scores, totals, strict=True)]
    if len(scores) < _FEWEST_TO_CORRELATE or len(set(scores)) == 1 or len(set(rests)) == 1:
        return None
    return correlation(scores, rests)
