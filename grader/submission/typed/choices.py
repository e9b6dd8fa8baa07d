"""One or several of a question's options."""

import re
import unicodedata
from collections.abc import Callable

import numpy as np

from grader.messages import say
from grader.submission import limits
from grader.submission.typed.numbers import only_item, read_number
from grader.submission.typed.unreadable import Unreadable, blank, excerpt, too_long

_TRUTH = dict.fromkeys(("yes", "true", "si", "sim", "verdadero", "verdadeiro"), "true") | dict.fromkeys(
    ("no", "false", "nao", "falso"), "false"
)
_NONE = {"", "none", "ninguna", "ninguno", "nenhuma", "nenhum"}
_DECORATION = "\"'`“”‘’«»*$()[]{}.!¡,;"
_SEPARATORS = [r"[;\n]", r"[,;\n]", r"[,;\n&]|\s(?:and|y|e)\s", r"[,;&\s]+(?:(?:and|y|e)\s)?"]


def read_choice(value: object, options: dict[str, list[str]], several: bool) -> frozenset[str]:
    """The ids of the chosen options. `options` gives each id's other accepted spellings."""
    value = only_item(value)
    if isinstance(value, np.ndarray):
        value = value.tolist()
    items = list(value) if isinstance(value, list | tuple | set | frozenset) else [value]
    if len(items) > limits.EXPRESSION_TOKENS:
        raise too_long()
    texts = sorted(_as_text(only_item(item), options) for item in items)
    chosen = frozenset(id for text in texts for id in _options_in(text, options, several))
    if not several and not chosen:
        raise blank()
    if not several and len(chosen) > 1:
        raise Unreadable(say("Choose only one of the options: {options}.", options=", ".join(options)))
    return chosen


def _as_text(item: object, options: dict[str, list[str]]) -> str:
    if isinstance(item, str | bool):
        return str(item)
    try:
        return str(read_number(item))
    except Unreadable as error:
        raise Unreadable(
            say("Write one of the options as text in quotes: {options}.", options=", ".join(options))
        ) from error


def _options_in(text: str, options: dict[str, list[str]], several: bool) -> list[str]:
    if len(text) > 2 * limits.INTEGER_DIGITS:
        raise too_long()
    bare = re.sub(r"(?m)(?<=\s)#.*|^ *[-*] +", "", text)
    if id := _option(text, options) or _option(bare, options):
        return [id]
    if _loose(bare) in (_NONE if several else {""}):
        return []
    # The coarsest cut that gives only options is taken, since a label may itself hold a comma or an "and".
    for separator in _SEPARATORS:
        pieces = dict.fromkeys(piece for piece in re.split(separator, bare) if _loose(piece))
        ids = [id for piece in pieces if (id := _option(piece, options))]
        if ids and len(ids) == len(pieces):
            return ids
    raise Unreadable(
        say("`{text}` is not among the options: {options}.", text=excerpt(text), options=", ".join(options))
    )


def _option(text: str, options: dict[str, list[str]]) -> str | None:
    """Strict comparisons come first, so that options which differ only in case stay apart."""
    if text.strip() in options:
        return text.strip()
    forms: list[Callable[[str], object]] = [str.strip, _caseless, _loose, _meaning]
    for form in forms:
        wanted = form(text)
        ids = [id for id, labels in options.items() if any(form(name) == wanted for name in (id, *labels))]
        if len(ids) == 1 and wanted != "":
            return ids[0]
    return None


def _caseless(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _loose(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold().replace("−", "-").replace("–", "-")
    letters = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    joined = re.sub(r"(?<!\d)\s+|\s+(?!\d)|(?<=[a-z]{2})[-_]|[-_](?=[a-z]{2})(?<=[a-z].)", "", letters)
    return re.sub(r"^\W*?\.(?=\d)", lambda start: start[0][:-1] + "0.", joined).strip(_DECORATION)


def _meaning(text: str) -> object:
    """The same for `yes` and `True`, and for `2` and `2.0`."""
    loose = _loose(text)
    if re.fullmatch(r"[-+]?\d{1,15}(?:\.\d+)?(?:e-?\d+)?|-?0,\d+", loose):
        return float(loose.replace(",", "."))
    return _TRUTH.get(loose, loose)
