"""To mend a failure here, run `python tests/report/catalogues.py` and translate what it adds."""

import re

import pytest
from catalogues import OWNERS, TRANSLATED, entries, extracted

from grader.report.language import FIELD

pytestmark = [pytest.mark.parametrize("owner", OWNERS), pytest.mark.parametrize("language", TRANSLATED)]


def test_every_string_is_translated_and_every_translation_used(owner: str, language: str) -> None:
    assert sorted(entry.msgid for entry in entries(owner, language)) == extracted(owner)
    assert [entry.msgid for entry in entries(owner, language) if not entry.translated()] == []


def test_translations_keep_their_fields_and_their_code(owner: str, language: str) -> None:
    def fixed(text: str) -> tuple[set[str], int, set[str]]:
        return set(FIELD.findall(text)), text.count("`"), set(re.findall(r"`(\{\w+\})`", text))

    translated = [entry for entry in entries(owner, language) if entry.msgstr]
    assert [entry.msgid for entry in translated if fixed(entry.msgid) != fixed(entry.msgstr)] == []
