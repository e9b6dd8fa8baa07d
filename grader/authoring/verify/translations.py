"""Texts that lack a language which the course uses elsewhere."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from grader.authoring.verify.findings import Problem, problem_in
from grader.course.folder import SETTINGS, read_settings
from grader.course.model import Course, ExerciseFile
from grader.course.problems import line_of
from grader.messages import LANGUAGES, Text

_TEXT_FIELDS = ("title", "prompt", "say", "label", "alt")
_NOT_PROSE = re.compile(r"(?s)```.*?```|`[^`]*`|\$\$.*?\$\$|\$[^$]*\$|\{\{.*?\}\}")
PROSE_WORDS = 3  # fewer, such as "K-means", may well be the same in every language


def texts_in(value: Any, address: str = "") -> Iterator[tuple[str, Text]]:
    """Each text that is not empty, with its address."""
    children = asdict(value).items() if isinstance(value, Struct) else enumerate(value)
    for name, child in children:
        if name in _TEXT_FIELDS and child:
            yield f"{address}{name}", child
        elif isinstance(child, Struct | list):
            yield from texts_in(child, f"{address}{name}.")


def audit_translations(course: Course, files: list[ExerciseFile], with_settings: bool) -> Iterator[Problem]:
    records = [course.settings, *(file.exercise for file in course.exercises.values())]
    texts = [text for record in records for _, text in texts_in(record)]
    translated = [text for text in texts if isinstance(text, dict)]
    used = {course.settings.language, *(language for text in translated for language in text)}
    is_translated = len(used) > 1 and 2 * sum(len(text) > 1 for text in translated) > len(texts)

    def gaps(record: Struct) -> Iterator[tuple[str, str]]:
        for address, text in texts_in(record):
            field = address.rpartition(".")[2]
            if isinstance(text, dict):
                if lacking := [code for code in LANGUAGES if code in used and not text.get(code, "").strip()]:
                    yield (
                        address,
                        f"This `{field}` lacks {' and '.join(lacking)}, which the course uses. Add it.",
                    )
            elif is_translated and len(re.findall(r"[^\W\d]{2,}", _NOT_PROSE.sub("", text))) >= PROSE_WORDS:
                form = ", ".join(f"{code}: ..." for code in LANGUAGES if code in used)
                yield address, f"This `{field}` has one language, unlike most texts. Write it as {{{form}}}."

    for address, message in gaps(course.settings) if with_settings else ():
        line = line_of(read_settings(course.root, [])[1], address)
        yield Problem(
            exercise=None, part=None, kind="missing_translation", message=message, file=SETTINGS, line=line
        )
    for file in files:
        for address, message in gaps(file.exercise):
            part = (
                file.exercise.parts[int(address.split(".")[1])].name if address.startswith("parts.") else None
            )
            yield problem_in(course, file, "missing_translation", address, message, part)
