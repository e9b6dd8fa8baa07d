"""Small pieces of the sentences that graders read."""

from collections.abc import Sequence

_MOST_NAMED = 8


def some(ids: Sequence[str]) -> str:
    more = len(ids) - _MOST_NAMED
    return ", ".join(ids[:_MOST_NAMED]) + f" and {more} more" * (more > 0)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
