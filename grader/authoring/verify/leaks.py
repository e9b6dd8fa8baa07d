"""Hidden cases and typed answers that stand in what students are handed."""

import ast
import contextlib
import functools
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from msgspec import Struct

from grader.authoring.verify.findings import Problem, Subject, problem_in, wordings
from grader.authoring.verify.inputs import take_apart
from grader.authoring.verify.numerals import Numeral, runs_in
from grader.authoring.verify.translations import texts_in
from grader.authoring.verify.typed import gives_away
from grader.authoring.verify.values import numbers_in
from grader.course.key import Case, ExerciseKey
from grader.course.model import AnswerPart, ChoicePart, ExerciseFile, FormulaPart, FunctionPart
from grader.course.variants import fill_in
from grader.judge.compare import as_numbers
from grader.judge.typed import read
from grader.submission.typed import Unreadable
from grader.syntax import mentioned_names

_IS = r"(?:=|:|≈|\\approx|\b(?:is|be|es|é|ser[aá]?|equals?)\b)"
_ABOUT = r"(?:[\s`$*\"'\[(]|about|roughly|approximately|around|aproximadamente|cerca de)*"
_EXPECT = r"\b(?:(?:should|will|must) (?:get|find|obtain)|deb\w+ (?:obtener|dar)|dev\w+ (?:obter|dar))\b"
_ANNOUNCES = rf"(?:\b(?:answer|result|solution|respuesta|resposta|resultado)\b[^.\d]{{0,15}}{_IS}|{_EXPECT})"
_LATEX = [
    (r"\\(?:left|right|[,;! ])", ""),
    (r"\\[dt]?frac\s*\{((?:[^{}]|\{[^{}]*\})*)\}\s*\{((?:[^{}]|\{[^{}]*\})*)\}", r"((\1)/(\2))"),
    (r"\\(?:cdot|times)", "*"),
    (r"\\", " "),
]


class Public(Struct, frozen=True):
    """Something that students read."""

    file: ExerciseFile
    address: str
    what: str
    text: str
    example: Case | None = None

    @property
    def runs(self) -> list[list[Numeral]]:
        return [] if self.example else runs_in(self.text)


def handout_of(file: ExerciseFile, key: ExerciseKey, variant: int | None) -> list[Public]:
    found = [Public(file, "given", "`given`", key.given)]
    for address, text in texts_in(file.exercise):
        field = address.rpartition(".")[2]
        # `grader check` tells of a function's mistakes. Other sentences come only with the grade.
        if field != "say" or (".mistakes." in address and _is_of_a_function(file, address)):
            what = "a mistake's sentence" if field == "say" else f"the {field}"
            found += [Public(file, address, what, fill_in(words, file, variant)) for words in wordings(text)]
    examples = {part.part.name: part.examples for part in key.parts}
    for index, part in enumerate(file.exercise.parts):
        for number, case in enumerate(examples[part.name]):
            what = f"the example `{case.text.strip()[:80]}`"
            found.append(Public(file, f"parts.{index}.examples.{number}", what, case.text, case))
    return found


def _is_of_a_function(file: ExerciseFile, address: str) -> bool:
    return isinstance(file.exercise.parts[int(address.split(".")[1])], FunctionPart)


def audit_leaks(subject: Subject, handout: list[Public]) -> Iterator[Problem]:
    part = subject.key.part
    if isinstance(part, FunctionPart):
        yield from _leaked_cases(subject, handout)
    elif isinstance(part, AnswerPart) and subject.key.answer is not None and part.credit != "attempt":
        for public in handout:
            if _shows_answer(subject, part, public):
                message = f"The answer to `{part.name}` stands in {public.what}. Take it out, or ask about other values."
                yield problem_in(
                    subject.course, public.file, "leaked_answer", public.address, message, part.name
                )
                return


@functools.lru_cache(maxsize=4096)
def _tokens(code: str) -> str:
    """Equal for calls that differ only in spaces, quotes, containers and the way to write a number."""
    code = re.sub(r"np\.(?:as)?array|\\(?:texttt|mathrm|operatorname|text|left|right)", "", code).replace(
        "\\_", "_"
    )
    words = re.findall(r"\"[^\"\n]*\"|'[^'\n]*'|\d+\.?\d*|\w+|[-+*/=]|\)", code)
    words = [f"{float(word)!r}" if word[0] in "0123456789" else word.replace('"', "'") for word in words]
    return re.sub(r"(?: \))+", " )", f" {' '.join(words)} ")


def _leaked_cases(subject: Subject, handout: list[Public]) -> Iterator[Problem]:
    for index, case in enumerate(case for case in subject.key.hidden if case.source == "hidden"):
        arguments = numbers_in(take_apart(case.call, subject.key.oracle.reference).values)
        if public := next((public for public in handout if _shows_case(public, case, arguments)), None):
            where = public.what + (f" of {public.file.id}" if public.file is not subject.file else "")
            message = (
                f"The hidden case `{case.text.strip()[:200]}` stands in {where}. Hide another input instead."
            )
            yield subject.problem("leaked_case", message, f"hidden.{index}")


def _shows_case(public: Public, case: Case, arguments: list[Any]) -> bool:
    if public.example:  # a list and an array are different cases to a student's code
        return public.example.call == case.call
    if _tokens(case.text) in _tokens(public.text):
        # `area(SHAPE)` in a question shows no result, and `pop()` in a description no input.
        return bool(re.search(r"\b\d|[\"']|\[\]", case.text))
    if len(arguments) < 3 or not any([numeral.value for numeral in run] == arguments for run in public.runs):
        return False
    results = numbers_in(case.value)
    singles = [run[0] for run in public.runs if len(run) == 1 and run[0].digits > 1]
    return len(results) == 1 and any(_rounds_to(results[0], numeral) for numeral in singles)


def _rounds_to(number: Any, numeral: Numeral) -> bool:
    return bool(abs(number - numeral.value) <= numeral.slack + 1e-9 * abs(number))


def _announcement(name: str) -> str:
    return rf"(?:(?<![\w\\]){re.escape(name)}[`$*\s]*{_IS}|(?i:{_ANNOUNCES})){_ABOUT}"


def _shows_answer(subject: Subject, part: AnswerPart, public: Public) -> bool:
    if public.example:
        return _example_shows(subject, part, public.example, public.file is subject.file)
    if public.file is not subject.file or public.address.startswith(f"{subject.address}.options"):
        is_elsewhere = public.file is not subject.file and not isinstance(part, ChoicePart | FormulaPart)
        return is_elsewhere and any(n.digits > 3 for run in _matching_runs(subject, public) for n in run)
    if isinstance(part, ChoicePart):
        return _names_option(subject, part, public.text)
    if isinstance(part, FormulaPart):
        return _writes_formula(subject, public.text)
    for run in _matching_runs(subject, public):
        if re.search(_announcement(part.name) + r"(?:\\begin\{\w+\}|np.array|[\s\[(])*$", run[0].before):
            return True
        numbers = [numeral.value for numeral in run]
        is_telling = any(map(_is_no_chance, run, numbers_in(subject.key.answer)))
        if (is_telling or _is_telling_array(numbers)) and numbers not in _inputs_of(subject, part):
            return True
    return False


def _is_no_chance(numeral: Numeral, answer: Any) -> bool:
    """As a small integer would be, or a 1.5 for 1.53."""
    is_close = abs(answer - numeral.value) <= min(0.0051, 0.05 * abs(answer))
    return numeral.digits > 2 or bool(
        numeral.digits > 1 and is_close and (numeral.value % 1 or numeral.value > 99)
    )


def _matching_runs(subject: Subject, public: Public) -> Iterator[list[Numeral]]:
    """A number within a list is data, of which a median or a maximum is bound to be one."""
    answer = numbers_in(subject.key.answer)
    for run in public.runs:
        for some in [[numeral] for numeral in run] if len(answer) == 1 and len(run) == 2 else [run]:
            if len(some) == len(answer) and all(map(_rounds_to, answer, some)):
                yield some


def _is_telling_array(numbers: list[Any]) -> bool:
    return len(set(numbers)) > 2 or (len(numbers) > 5 and len(set(numbers)) > 1)


def _inputs_of(subject: Subject, part: AnswerPart) -> list[list[float]]:
    """The numbers that the answer is worked out from, together and alone. A reshaping repeats them."""
    tree = ast.parse(str(part.answer))
    if not any(isinstance(node, ast.Call | ast.BinOp | ast.Subscript) for node in ast.walk(tree)):
        return []
    names = subject.key.oracle.reference.names
    written = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    inputs = [numbers_in(value) for value in (written, *map(names.get, mentioned_names(tree)))]
    return inputs + [[number] for numbers in inputs for number in numbers]


def _example_shows(subject: Subject, part: AnswerPart, example: Case, is_own: bool) -> bool:
    if isinstance(part, ChoicePart | FormulaPart) or example.raises:
        return _tokens(example.text) == _tokens(str(part.answer))
    for value in [example.value, *(example.value if isinstance(example.value, tuple) else [])]:
        shown, numbers = as_numbers(value), numbers_in(value)
        if shown is None or shown.shape != np.shape(subject.key.answer):
            continue
        if all(
            abs(a - b) <= 1e-6 * abs(b) for a, b in zip(numbers, numbers_in(subject.key.answer), strict=False)
        ):
            digits = max(
                (len(f"{abs(n):.6e}".partition("e")[0].replace(".", "").strip("0")) for n in numbers),
                default=0,
            )
            is_telling = digits > (2 if is_own else 3) or _is_telling_array(numbers)
            if is_telling or _tokens(example.text) == _tokens(str(part.answer)):
                return True
    return False


def _names_option(subject: Subject, part: ChoicePart, text: str) -> bool:
    """A sentence that also names a wrong option only lists them."""
    for sentence in re.split(r"(?<=[.?!])\s|\n\n", text):
        named = {id for id in part.option_ids if re.search(rf"(?<!\w){re.escape(id)}(?!\w)", sentence)}
        options = "|".join(map(re.escape, named))
        is_announced = named and re.search(
            rf"{_announcement(part.name)}(?:{options})(?!\w| [a-z]{{3}})", sentence
        )
        if is_announced and named == subject.key.answer:
            return True
    return False


def _writes_formula(subject: Subject, text: str) -> bool:
    for span in re.findall(r"\$+([^$]+)\$+|`([^`]+)`", text):
        written = "".join(span)
        for pattern, plain in _LATEX:
            written = re.sub(pattern, plain, written)
        for side in written.split("="):
            side = side.strip(" \n\"'.,")
            with contextlib.suppress(Unreadable):
                if not re.fullmatch(r"-?\w*", side) and gives_away(subject.key, read(subject.key, side)):
                    return True
    return False
