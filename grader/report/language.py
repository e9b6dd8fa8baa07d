"""Messages in the reader's language, from the gettext catalogues `grader/*/locale/LANGUAGE.po`."""

import re
from functools import cache
from pathlib import Path

from grader.messages import Language, Message, in_language

FIELD = re.compile(r"\{(\w+)\}")

# What a terminal would obey, what reorders the text around it, and what UTF-8 cannot hold.
_CONTROL = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def translate(message: Message, language: Language) -> str:
    """The message as plain text. An author's Markdown stays as it was written."""
    if message.authored is not None:
        return in_language(message.authored, language).strip()

    def fill(field: re.Match[str]) -> str:
        value = message.values.get(field[1], field[0])
        return translate(value, language) if isinstance(value, Message) else printable(value)

    return FIELD.sub(fill, translated_template(message.template, language))


def translated_template(template: str, language: Language) -> str:
    """English stands in for what a catalogue lacks, such as the old wording in a stored result."""
    return template if language == "en" else _catalogue(language).get(template, template)


def printable(text: str) -> str:
    """The text without control characters, other than tabs and line breaks."""
    return text if text.isprintable() else _CONTROL.sub("", text)


def points(amount: float, language: Language = "en") -> str:
    """A score to two decimals, with more where it would otherwise pass for a whole number."""
    rounded = round(amount, 2)
    text = f"{amount if rounded == int(rounded) else rounded:.6f}".rstrip("0").rstrip(".")
    return text if language == "en" else text.replace(".", ",")


@cache
def _catalogue(language: Language) -> dict[str, str]:
    import polib

    paths = sorted(Path(__file__).parents[1].glob(f"*/locale/{language}.po"))
    return {entry.msgid: entry.msgstr for path in paths for entry in polib.pofile(path).translated_entries()}
