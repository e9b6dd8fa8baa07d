"""Whose copy of an exercise's data file counts: the author's, unless the file is one to fill in."""

import csv
import re
from collections.abc import Collection

from msgspec import Struct

from grader.common.decoding import decode, split_lines
from grader.common.large_files import Content, LargeFile, bytes_of, digest_of

_TABLES = (".csv", ".tsv")
_TEXTS = (*_TABLES, ".txt", ".dat", ".json")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")


class DataFiles(Struct, frozen=True):
    files: dict[str, Content]  # the student's and the exercise's, as the code will find them
    read_only: list[str]
    overruled: list[str]  # the student's copies that hold other data than the author's, which counts

    @property
    def fixed(self) -> dict[str, Content]:
        return {name: self.files[name] for name in self.read_only}

    @property
    def own(self) -> list[str]:
        """The files whose content is the student's to choose."""
        fixed = set(map(id, self.fixed.values()))
        return [name for name, content in self.files.items() if id(content) not in fixed]


def merge_data(
    students: dict[str, bytes], authors: dict[str, Content], fill_in: Collection[str]
) -> DataFiles:
    files: dict[str, Content] = {n: c for n, c in students.items() if n not in authors}
    read_only, overruled = [], []
    for name, content in authors.items():
        copies = [own for own in students if _original_of(own, authors) == name]
        copies.sort(key=lambda own: (own != name, own.count("/"), own))
        changed = [own for own in copies if not _same_data(name, students[own], content)]
        if name in fill_in or _has_no_rows(name, content):
            files[name] = students[changed[0]] if changed else content
        else:
            files |= dict.fromkeys([*copies, name], content)
            read_only.append(name)
            overruled += changed
    return DataFiles(files, read_only, overruled)


def _original_of(own: str, authors: Collection[str]) -> str | None:
    """In any folder and letter case. `test/x.csv` is no copy of `train/x.csv`."""
    path = f"/{own.casefold()}"
    found = [name for name in authors if path.endswith(f"/{name.casefold()}")]
    flattened = [name for name in authors if f"/{name.casefold()}".endswith(path)]
    return max(found, key=len) if found else flattened[0] if len(flattened) == 1 else None


def _has_no_rows(name: str, content: Content) -> bool:
    if isinstance(content, LargeFile) or len(content) > 10_000 or not name.lower().endswith(_TEXTS):
        return not content
    rows = [row for row in _rows(content) if not str(row[0]).startswith("#")]
    is_header = len(rows) == 1 and all(isinstance(cell, str) for cell in rows[0])
    return not rows or (is_header and name.lower().endswith(_TABLES))


def _same_data(name: str, one: bytes, other: Content) -> bool:
    """A spreadsheet that saves a file again changes its separators, quotes, line ends and digits."""
    if len(one) == len(other) and digest_of(one) == digest_of(other):
        return True
    may_be_saved_again = name.lower().endswith(_TEXTS) and len(other) < 10 * len(one) + 10_000
    return may_be_saved_again and _rows(one) == _rows(bytes_of(other))


def _rows(content: bytes) -> list[list[str | float]]:
    lines = split_lines(decode(content))
    separator = max(",;\t", key=next((line for line in lines if line.strip()), "").count)
    try:
        rows = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=separator)]
    except csv.Error:
        rows = [[line] for line in lines]
    return [
        [float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else cell for cell in row]
        for row in rows
        if any(row)
    ]
