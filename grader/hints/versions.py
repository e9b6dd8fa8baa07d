"""Compiles edited versions of a draft.

Compiling a whole function for each edit would be most of a search's time. So the edits of expressions are compiled
together, each behind a test of the version's number: `a - b if __edit__ == 3 else a + b`.
"""

import ast
import contextlib
import functools
from typing import Any

from grader.code.edits.sites import Site, changed
from grader.hints.draft import Draft, Edit, applied, compiled, parsed

_NO_PYTHON = (SyntaxError, ValueError, TypeError)  # as with a `break` that has left its loop
_NUMBER = "__edit__"
_CHOICE = parsed("0 if 0 else 0").value


def compile_versions(draft: Draft, candidates: list[tuple[Edit, ...]]) -> list[list[bytes]]:
    """For each candidate, the statements that make its version; none where that is no Python."""
    together = {number: edits for number, edits in enumerate(candidates) if all(map(_is_of_a_value, edits))}
    versions: dict[int, list[bytes]] = {}
    with contextlib.suppress(*_NO_PYTHON):
        versions = _together(draft, together)
    return [versions.get(number) or _alone(draft, edits) for number, edits in enumerate(candidates)]


def _is_of_a_value(edit: Edit) -> bool:
    node = edit.site.node
    is_read = isinstance(node, ast.expr) and not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    return is_read and isinstance(edit.change.new, str)


def _alone(draft: Draft, edits: tuple[Edit, ...]) -> list[bytes]:
    try:
        with applied(edits):
            return [compiled(draft.statements[index]) for index in {edit.statement for edit in edits}]
    except _NO_PYTHON:
        return []


def _together(draft: Draft, candidates: dict[int, tuple[Edit, ...]]) -> dict[int, list[bytes]]:
    choices: dict[ast.AST, tuple[Site, Any]] = {}  # by the node that each stands in for
    statements: dict[int, set[int]] = {}
    for number, edits in candidates.items():
        try:
            values = [parsed(f"({edit.change.new})").value for edit in edits]
        except SyntaxError:
            continue
        statements[number] = {edit.statement for edit in edits}
        for edit, value in zip(edits, values, strict=True):
            _, otherwise = choices.get(edit.site.node, (edit.site, edit.site.node))
            test = parsed(f"{_NUMBER} == {number}").value
            choices[edit.site.node] = edit.site, changed(_CHOICE, test=test, body=value, orelse=otherwise)
    with contextlib.ExitStack() as stack:
        for site, choice in choices.values():
            stack.enter_context(site.holding(choice))
        codes = {index: compiled(draft.statements[index]) for index in set().union(*statements.values())}
    return {
        number: [_choosing(number), *(codes[index] for index in own)] for number, own in statements.items()
    }


@functools.cache
def _choosing(number: int) -> bytes:
    return compiled(parsed(f"{_NUMBER} = {number}"))
