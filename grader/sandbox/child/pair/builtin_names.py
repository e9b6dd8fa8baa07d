"""The built-in names that a notebook's tests have."""

import builtins
from collections.abc import Callable
from typing import Any

from grader.sandbox.child.pair.stand_in import has_attribute, is_instance, is_subclass


class BuiltinsOfTests(dict[str, Any]):
    """Where a test's name is looked for last: among Python's own, and then in the student's notebook."""

    fetch: Callable[[list[str]], dict[str, Any]]

    def __init__(self) -> None:
        super().__init__(
            __import__=builtins.__import__,
            __build_class__=builtins.__build_class__,
            isinstance=is_instance,
            issubclass=is_subclass,
            hasattr=has_attribute,
        )

    def __missing__(self, name: str) -> Any:
        return vars(builtins)[name] if name in vars(builtins) else self.fetch([name])[name]
