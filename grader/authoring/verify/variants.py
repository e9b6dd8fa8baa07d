"""Variants that cannot be built or answered, and pools that give nothing or everything away."""

import ast
import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.authoring.verify.findings import Problem, Subject, problem_in, wordings
from grader.authoring.verify.translations import texts_in
from grader.authoring.verify.typed import gives_away
from grader.authoring.verify.values import numbers_in
from grader.course.key import PartKey
from grader.course.model import Course, ExerciseFile, NumericPart
from grader.course.problems import suggestion
from grader.course.variants import pool_path
from grader.judge.compare import as_numbers

_PLACEHOLDER = re.compile(
    r"(?<![\w^}])\{\{\s+(\w+)\s*(?:\|\s*\w+\s*)?\s\}\}"
)  # with spaces, unlike LaTeX's braces


def redraw(file: ExerciseFile) -> str:
    return (
        f"Mend the function that draws the variants, then delete {pool_path(file.path).name} to draw again."
    )


def audit_pool(course: Course, file: ExerciseFile) -> Iterator[Problem]:
    if len(file.pool) > 1 and all(values == file.pool[0] for values in file.pool):
        message = f"All variants are the same: the draw must use its `rng`. {redraw(file)}"
        yield problem_in(course, file, "broken_variant", "variants", message)
    for address, text in texts_in(file.exercise) if file.pool else ():
        for name in sorted({name for words in wordings(text) for name in _PLACEHOLDER.findall(words)}):
            if name not in file.pool[0]:
                message = f"The variants have no `{name}` to show here. {suggestion(name, file.pool[0])}"
                yield problem_in(course, file, "broken_variant", address, message)


def audit_finite_answer(subject: Subject) -> Iterator[Problem]:
    if subject.file.pool and not all(
        isinstance(n, int) or math.isfinite(abs(n)) for n in numbers_in(subject.key.answer)
    ):
        yield subject.problem(
            "broken_variant", f"The answer is NaN or infinite. {redraw(subject.file)}", "answer"
        )


def _is_answer(key: PartKey, value: Any) -> bool:
    numbers = as_numbers(value)
    return numbers is not None and numbers.shape == np.shape(key.answer) and gives_away(key, numbers[()])


def audit_drawn_answer(subjects: dict[int | None, Subject]) -> Iterator[Problem]:
    """`subjects` are one part in each variant. Students get every drawn value, also one that no text shows."""
    first = next(iter(subjects.values()))
    pool, part = first.file.pool, first.key.part
    for name in pool[0] if pool and isinstance(part, NumericPart) else ():
        drawn = [(pool[variant or 0][name], subject.key) for variant, subject in subjects.items()]
        is_answer = all(
            key.answer is not None and _is_answer(key, ast.literal_eval(text)) for text, key in drawn
        )
        if is_answer and len({text for text, _ in drawn}) > 1:
            message = (
                f"The answer to `{part.name}` is the variant's `{name}`, and the handout defines every drawn name. "
                "Draw only the question's values, and work the answer out from them."
            )
            yield first.problem("leaked_answer", message, "answer")
