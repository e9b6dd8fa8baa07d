"""Bytes to text."""

import re

from charset_normalizer import from_bytes

_LINE_END = re.compile(r"\r?\r\n|\r")  # a file converted twice has two CRs


def decode(data: bytes, legacy: str = "cp1252") -> str:
    """The text in `data`: Unicode where a BOM says so or it is valid UTF-8, and otherwise `legacy`."""
    # With an empty sample, validity alone decides. Judged by its looks, `h: −1` passes for cp1252.
    # Declarations are off because `read_csv(encoding="cp1252")` would count as one.
    # Mac Roman has a letter for every byte, so there is always a match.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "utf_32", legacy, "mac_roman"],
        steps=1,
        chunk_size=0,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    return str(match).lstrip("\ufeff")  # some editors add a BOM to a file that has one


def split_lines(text: str) -> list[str]:
    """Lines as Python counts them. `str.splitlines` also breaks at form feeds and Unicode separators."""
    return _LINE_END.sub("\n", text).split("\n")
