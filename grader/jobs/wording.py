"""Small pieces of the sentences that graders read."""

from collections.abc import Sequence

UNREAD = "Scored 0 because nothing in the work could be read (`grader attempts ID --save DIR`, `grader mark`)"
MAY_BE_GROUPS = (
    "Handed in under another name; if it is a group's, give the roster a column `group`, "
    "or its other members count as absent"
)
_MOST_NAMED = 8


def some(ids: Sequence[str]) -> str:
    more = len(ids) - _MOST_NAMED
    return ", ".join(ids[:_MOST_NAMED]) + f" and {more} more" * (more > 0)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
