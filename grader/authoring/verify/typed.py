"""Asks the judge about a typed answer."""

from typing import Any

from grader.authoring.verify.values import agree_in_scale
from grader.course.key import PartKey
from grader.course.problems import AuthorError
from grader.judge import typed


def is_right(key: PartKey, value: Any) -> bool:
    """`value` is in the form of `key.answer`."""
    try:
        return typed.is_right(key, value, key.answer, {})
    except AuthorError:  # `accept` broke on this answer, which then earns nothing
        return False


def gives_away(key: PartKey, value: Any) -> bool:
    """Right, and not merely because a tolerance is wide or the answer tiny."""
    return is_right(key, value) and (
        bool(getattr(key.part, "accept", None)) or agree_in_scale(value, key.answer, 0.05)
    )
