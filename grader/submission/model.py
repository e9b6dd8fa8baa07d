"""A student's work: as it was handed in, and as it reads."""

import ast
import re
from typing import Literal

from msgspec import Struct

from grader.messages import Message
from grader.results import Place, StudentResult


class PageAnswer(Struct, frozen=True, omit_defaults=True):
    """What stood in one field of the web page. Gradebooks store it: add fields with a default."""

    part: str
    text: str  # a grid's has tabs between its entries, and a choice's has one option on each line
    form: Literal["text", "grid", "code"] = "text"
    file: str = ""  # where the code is a whole script, its name


class Page(Struct, frozen=True, omit_defaults=True):
    """What was handed in through the web page's fields. It goes before the files. Gradebooks store it too."""

    answers: tuple[PageAnswer, ...] = ()  # in the page's order, after the id whose variants it showed
    scaffold: str = ""  # what the page's code can count on, as in a handout: `np` and the stubs


class Submission(Struct, frozen=True, kw_only=True):
    """The files and the answers that one student handed in."""

    id: str
    files: dict[str, bytes]  # by relative path, with forward slashes
    refused: dict[str, Message] = {}  # by name, files that were not taken, and why
    aliases: tuple[str, ...] = ()  # the student's other ids, such as a login or an email address
    wants_hints: bool = False  # whether to search its wrong functions for the faulty line
    course_version: str = ""  # of all in the course but its parts; with none, no result is kept or can be
    # Gradings whose parts may keep their results, each with its work if that is other than this.
    earlier: "list[tuple[Submission | None, StudentResult]]" = []
    takes_shortcuts: bool = True  # False runs every statement, in a process that shares no work
    page: Page = Page()
    exercises: tuple[str, ...] | None = None  # where the assignment has pools, those that are this student's

    @property
    def size(self) -> int:
        return sum(map(len, self.files.values())) + sum(len(answer.text) for answer in self.page.answers)


class Statement(Struct, frozen=True, kw_only=True):
    """One top-level statement, or one block that does not parse."""

    cell: str  # a key of `CodeFile.cells`; the tree's line numbers count within that cell
    place: Place  # its first line or, where it does not parse, the line of the syntax error
    source: str
    tree: ast.stmt | None
    syntax_error: str = ""


class Cell(Struct, frozen=True):
    """A notebook's code cell, or a whole script, as the student sees it."""

    number: int | None  # None in a script
    lines: list[str]
    field: str = ""  # the part in whose field of the web page it stands


class CodeFile(Struct, frozen=True, kw_only=True):
    name: str
    statements: list[Statement]
    cells: dict[str, Cell]  # by a label that is unique in the submission and serves as a file name in frames

    @property
    def is_field(self) -> bool:
        return self.name in self.cells and bool(self.cells[self.name].field)

    @property
    def is_script(self) -> bool:
        return self.name in self.cells and not self.is_field

    def is_called(self, name: str) -> bool:
        """In any folder and letter case, and also as a notebook, or numbered as a second copy."""
        pattern = rf"{re.escape(name.removesuffix('.py'))}(-\d+| ?\(\d+\))?\.(py|ipynb)"
        return bool(re.fullmatch(pattern, self.name.rpartition("/")[2], re.IGNORECASE))

    def place(self, cell: str, line: int) -> Place:
        number, lines = self.cells[cell].number, self.cells[cell].lines
        code = lines[line - 1][:1000].strip()[:200] if 0 < line <= len(lines) else ""
        return Place(file=self.cells[cell].field or self.name, cell=number, line=line, code=code)


class TypedAnswer(Struct, frozen=True, kw_only=True):
    """An answer in an answers file or a Markdown cell, with every scalar still the text that was typed."""

    name: str  # as typed; names match in any letter case
    value: object  # a string, or lists and dicts of strings
    place: Place
    text: str = ""  # the same answer as one text, to show or to be marked by a person
    is_nested: bool = False  # under a heading of the answers file
    is_in_page: bool = False


class Work(Struct, frozen=True, kw_only=True):
    """A submission, read."""

    code: list[CodeFile]  # the files, and then the web page's fields
    notebooks: dict[str, str] = {}  # by name, the text of each
    scaffold: CodeFile | None = None  # see `Page`
    answers: list[TypedAnswer]
    unreadable: dict[str, Message]  # by name, files that may hold answers and cannot be read, and why
    other_files: dict[str, bytes]  # data that the student's code may open
    ignored: dict[str, Message] = {}  # by name, files that were not taken and hold no answers, and why
    text_cells: dict[
        str, list[Cell]
    ] = {}  # by notebook, its Markdown and raw cells, where code may be by mistake
