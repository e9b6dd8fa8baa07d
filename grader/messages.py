"""Sentences for students, kept untranslated until a report is rendered in some language."""

from typing import Literal

from msgspec import Struct

Language = Literal["en", "es", "pt"]
LANGUAGES: tuple[Language, ...] = ("en", "es", "pt")

Text = str | dict[Language, str]
"""An author's Markdown, in one language or in several."""


class Message(Struct, frozen=True, omit_defaults=True):
    """Either one of our sentences (`template`, with `values`) or an author's (`authored`).

    A template marks code with backticks and has `{name}` fields. Values are plain text, never markup.
    """

    template: str = ""
    values: dict[str, "str | Message"] = {}
    authored: Text | None = None


def say(template: str, /, **values: object) -> Message:
    """One of our sentences. The template must be a literal: the catalogues are extracted from these calls."""
    return Message(template, {name: v if isinstance(v, Message) else str(v) for name, v in values.items()})


def in_language(text: Text, language: Language) -> str:
    if isinstance(text, str):
        return text
    return text.get(language) or text.get("en") or next(iter(text.values()), "")
