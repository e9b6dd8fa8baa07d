"""What must hold between the `given` code of an assignment's exercises."""

import ast
from collections.abc import Iterator
from typing import Any

from grader.code.syntax import bound_names
from grader.course.host.reference import Reference
from grader.course.problems import Problem
from grader.sandbox.wire.values import NotPlain, pack_arguments


def given_problems(references: list[Reference]) -> Iterator[Problem]:
    """All exercises' given code runs in one namespace, which also holds the student's answers."""
    first: dict[str, Reference] = {}
    parts = {part.name: r.file for r in references for part in r.file.exercise.parts}
    for reference in references:
        file = reference.file
        for name in sorted(reference.given_names):
            other = first.setdefault(name, reference)
            if other is not reference and _meaning(other, name) != _meaning(reference, name):
                message = f"{other.file.path.name} gives `{name}` another value. Rename it in one of them."
                yield file.problem("given", message)
            if parts.get(name, file) is not file:
                message = (
                    f"`{name}` is given here, but is a part of {parts[name].path.name}. Rename one of them."
                )
                yield file.problem("given", message)


def _meaning(reference: Reference, name: str) -> Any:
    if reference.file.pool and name in reference.file.pool[0]:
        return reference.file.id  # two exercises pick their variants apart
    value = reference.given[name]
    try:
        return pack_arguments(value)
    except NotPlain:
        if getattr(value, "__module__", "") != "given" and type(value).__module__ != "given":
            return id(value)  # imported
        return [ast.dump(s) for s in ast.parse(reference.given_source).body if name in bound_names(s)]
