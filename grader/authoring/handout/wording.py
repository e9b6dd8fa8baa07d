"""A handout's own sentences, as Markdown."""

import textwrap
from collections.abc import Iterator

import numpy as np

from grader.course.key import Case, PartKey
from grader.course.model import (
    AnswerPart,
    ArrayPart,
    ChoicePart,
    FigurePart,
    FormulaPart,
    FunctionPart,
    NumberPart,
    NumericPart,
)
from grader.judge.show import show
from grader.messages import Language, Message, say
from grader.report.language import points, translate

_ARRAY_FORMS = {1: say("Answer with a vector (a list)."), 2: say("Answer with a matrix (a list of rows).")}


def worth(amount: float, language: Language) -> str:
    label = say("1 point") if amount == 1 else say("{count} points", count=points(amount, language))
    return translate(label, language)


def code_block(code: str) -> str:
    """Indented, since that also reads well in a script's comments."""
    return textwrap.indent(code, "    ")


def how_to_answer(key: PartKey, language: Language) -> str:
    return " ".join(translate(sentence, language) for sentence in _rules(key, language))


def _rules(key: PartKey, language: Language) -> Iterator[Message]:
    part = key.part
    if isinstance(part, AnswerPart) and part.credit == "attempt":
        yield say("Any answer earns the points, right or wrong.")
    if isinstance(part, FunctionPart):
        if part.credit == "attempt":
            yield say("Any code that runs on the examples earns the points.")
        if part.keep_arguments:
            yield say("Leave the arguments unchanged.")
        if part.rubric:
            extra = worth(sum(criterion.points for criterion in part.rubric), language)
            yield say("A person also marks the code itself, for {points} more.", points=extra)
    elif isinstance(part, NumberPart):
        yield say("Answer with a number.")
    elif isinstance(part, ArrayPart):
        yield _ARRAY_FORMS.get(np.ndim(key.answer), say("Answer with a list."))
    elif isinstance(part, FormulaPart):
        yield say("Answer with a formula in {variables}.", variables=names(list(part.variables)))
    elif isinstance(part, ChoicePart):
        if part.credit == "all":  # a choice is often a prediction, which students may take for a free guess
            yield say("Only the right answer earns the points.")
        yield say("Choose all that apply, with commas between them:") if part.several else say("Choose one:")
        return
    elif isinstance(part, FigurePart):
        yield say("Draw it with matplotlib, in this function; you need not return it. A person marks it.")
    else:
        yield say("Answer in words. A person marks it.")
    if isinstance(part, NumericPart) and part.decimals:
        yield say("Decimal places: at least {count}.", count=part.decimals)
    if isinstance(part, NumericPart) and part.tolerance and not part.accept:  # there it only matches mistakes
        margins = [f"{part.tolerance.abs:g}", f"{100 * part.tolerance.rel:g}%"]
        if margin := " + ".join(one for one in margins if one not in ("0", "0%")):
            yield say("It may be off by {margin}.", margin=margin)
    if key.forbid and isinstance(part, FunctionPart | NumericPart):
        yield say("Do not use {names}.", names=names(key.forbid))


def names(words: list[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def example(case: Case, has_many_answers: bool, language: Language) -> str:
    if case.raises:
        outcome = say("raises {name}", name=case.raises)
    elif has_many_answers and case.value is not None:  # None says that there is no answer at all
        outcome = say("may give {value}", value=show(case.value).text)
    else:
        outcome = say("gives {value}", value=show(case.value).text)
    line = f"{case.pasteable}  # {translate(outcome, language)}"
    return line if len(line) <= 80 else f"{case.pasteable}\n# {translate(outcome, language)}"
