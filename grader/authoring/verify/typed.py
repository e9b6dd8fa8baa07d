"""Asks the judge about a typed answer."""

from typing import Any

from grader.course.key import PartKey
from grader.course.problems import AuthorError
from grader.judge import typed


def is_right(key: PartKey, value: Any) -> bool:
    """`value` is in the form of `key.answer`."""
    try:
        return typed.is_right(key, value, key.answer, {})
    except AuthorError:  # `accept` broke on this answer, which then earns nothing
        return False
