"""Bring the gettext catalogues up to date with the code: `python tests/report/catalogues.py [PACKAGE...]`.

Each `say("...")` in Python or in a template is a string to translate. `web` and `authoring` have their own
catalogues, and `report` holds everything else. New strings are added with an empty translation.
"""

import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import polib
from babel.messages.extract import extract_from_file

GRADER = Path(__file__).parents[2] / "grader"
OWNERS = ("report", "web", "authoring")
TRANSLATED = ("es", "pt")
KEYWORDS = dict.fromkeys(["say", "_", "gettext"])


def sources(owner: str) -> Iterator[Path]:
    for path in sorted(GRADER.rglob("*")):
        folders = path.relative_to(GRADER).parts[:-1]
        belongs_to = folders[0] if folders and folders[0] in OWNERS else "report"
        is_template = path.suffix in (".html", ".j2", ".jinja") or (
            "templates" in folders and path.suffix in (".md", ".txt")
        )
        if belongs_to == owner and (path.suffix == ".py" or is_template):
            yield path


@cache
def extracted(owner: str) -> list[str]:
    """The strings that an owner's catalogue must hold: none that `report`'s already does."""
    strings = set()
    for path in sources(owner):
        if path.suffix == ".py" and b"say(" not in path.read_bytes():
            continue
        method = "python" if path.suffix == ".py" else "jinja2.ext:babel_extract"
        found = extract_from_file(method, path, KEYWORDS, options={"silent": "false"})
        strings |= {message for _, message, _, _ in found if isinstance(message, str)}
    return sorted(strings if owner == "report" else strings - set(extracted("report")))


def catalogue_path(owner: str, language: str) -> Path:
    return GRADER / owner / "locale" / f"{language}.po"


def entries(owner: str, language: str) -> list[polib.POEntry]:
    path = catalogue_path(owner, language)
    return list(polib.pofile(path)) if path.exists() else []


def update(owner: str, language: str, strings: list[str]) -> int:
    """Rewrite one catalogue, sorted and with no line numbers. Returns how many strings await translation."""
    known = {entry.msgid: entry for other in (*OWNERS, owner) for entry in entries(other, language)}
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {"Language": language, "Content-Type": "text/plain; charset=UTF-8"}
    catalogue.extend(known.get(string) or polib.POEntry(msgid=string) for string in strings)
    catalogue_path(owner, language).parent.mkdir(exist_ok=True)
    catalogue.save(str(catalogue_path(owner, language)))
    return len(catalogue) - len(catalogue.translated_entries())


def main(owners: list[str]) -> None:
    for owner in owners:
        strings = extracted(owner)
        for language in TRANSLATED:
            path = catalogue_path(owner, language)
            if strings or path.exists():
                print(f"{path.relative_to(GRADER.parent)}: {update(owner, language, strings)} to translate")


if __name__ == "__main__":
    main(sys.argv[1:] or list(OWNERS))
