"""Where statements begin and end in code that does not parse. Python's tokenizer stops at the first error.

Each line is scanned a bounded number of times, whatever is left open.
"""

import re
from collections.abc import Iterator

IPYTHON_LINE = re.compile(r"[^\S\n]*(?:[%!?]|[\w.]+(?:, *[\w.]+)* *= *(?:!|%[^\W\d]))")

_TOKEN = re.compile(
    r"""(?P<triple>'''|\"\"\") | '(?:[^'\\\n]|\\.)*+'? | "(?:[^"\\\n]|\\.)*+"? | (?P<comment>\#[^\n]*)
    | \\. | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<newline>\n)""",
    re.VERBOSE | re.DOTALL,
)
_STRING_END = {
    quote * 3: re.compile(rf"(?:[^{quote}\\]++|\\.|{quote}(?!{quote * 2}))*+{quote * 3}", re.DOTALL)
    for quote in "'\""
}
_REST_OF_LINE = re.compile(r"(?:[^\n\\]|\\.?)*+", re.DOTALL)
_DEFINITION = r"(?:(?:async +)?def|class|import) +\w|from +[\w.]+ +import\b"
_ASSIGNMENT = r"[^\W\d]\w* *(?::[^=\n]+)?=(?!=)"
_NEVER_IN_BRACKETS = re.compile(rf"\f*(?:{_DEFINITION}|@\w)")
_PLAIN_ASSIGNMENT = re.compile(r"\f*[^\W\d]\w* *=(?!=)")
_MAY_START_STATEMENT = re.compile(r'\f*(?:[^\W\d]|[@%!]|"{3})[^\n]*+(?<!,)')
_CODE_IN_STRING = re.compile(rf"\n(?:{_DEFINITION}|{_ASSIGNMENT}|@\w)")
_BEFORE_OPENING_QUOTES = re.compile(r"(?:(?:\)|->[^\n]*|class \w+) *:\s*\n[ \t]+|\w *= *|\w\(|, )[rRfF]?\Z")
_AFTER_OPENING_QUOTES = re.compile(r" *(?!(?:if|else|for|in|is|and|or|not)\b)\w")
_COMPOUND = re.compile(r"(?:async|def|class|if|elif|else|for|while|try|except|finally|with)\b|.*:\s*+(?:#|$)")
_CLAUSE = re.compile(r"(?:elif|else|except|finally)\b")
_DECORATED = re.compile(r"@|(?:async|def|class)\b")


def logical_lines(lines: list[str]) -> Iterator[range]:
    """The indexes of each run of lines that brackets, strings or backslashes join; no blanks or comments."""
    scanner = _Scanner("\n".join(lines) + "\n")
    index = offset = 0
    while index < len(lines):
        if is_blank(lines[index]):
            offset += len(lines[index]) + 1
            index += 1
            continue
        end = scanner.end_of_logical_line(offset)
        stop = index + scanner.text.count("\n", offset, end)
        last = next(
            at for at in reversed(range(index, stop)) if not is_blank(lines[at]) or _ends_string(lines[at])
        )
        yield range(index, last + 1)
        index, offset = stop, end


def blocks(lines: list[str]) -> list[range]:
    """The indexes of each top-level statement, with its decorators, its body and its `else`."""
    found: list[range] = []
    head = ""  # the line that decides what else belongs to the last block
    body_indent = 0
    for logical in logical_lines(lines):
        line = lines[logical.start]
        if found and _belongs(line, head, body_indent):
            found[-1] = range(found[-1].start, logical.stop)
            body_indent = body_indent or indent_of(line)
            head = line if head.startswith("@") else head
        else:
            found.append(logical)
            head, body_indent = line, 0
    return found


def is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def indent_of(line: str) -> int:
    line = line.lstrip("\f")
    return len(line[: len(line) - len(line.lstrip())].expandtabs())


def _ends_string(line: str) -> bool:
    return "'''" in line or '"""' in line


def _belongs(line: str, head: str, body_indent: int) -> bool:
    code, indent = line.lstrip(), indent_of(line)
    if head.startswith("@"):
        return bool(indent or _DECORATED.match(code))
    if indent_of(head):  # a run of wrongly indented lines is one mistake
        return indent > 0
    if not _COMPOUND.match(head.lstrip()):
        return False
    if 0 < indent < body_indent and _NEVER_IN_BRACKETS.match(code) and not head.startswith("class"):
        return False  # a stray space before the next definition
    return bool(indent or _CLAUSE.match(code))


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self._never_closed: set[int] = set()  # offsets of brackets, so that each is searched for once

    def end_of_logical_line(self, start: int) -> int:
        text = self.text
        if IPYTHON_LINE.match(text, start) and (rest := _REST_OF_LINE.match(text, start)):
            return min(rest.end() + 1, len(text))
        brackets: list[int] = []
        way_out = 0  # the first line that could be a new statement, should a bracket turn out to be left open
        last_character = ""
        at = start
        while token := _TOKEN.search(text, at):
            before = text[at : token.start()].rstrip()
            if token.lastgroup in ("comment", "newline"):
                last_character = before[-1:] or last_character
            else:
                last_character = token[0][-1]
            at = token.end()
            if token.lastgroup == "triple":
                at, closed = self._end_of_string(token[0], at)
                if not closed:
                    return self._give_up(brackets, way_out or at)
            elif token.lastgroup == "open":
                brackets.append(token.start())
            elif token.lastgroup == "close" and brackets:
                brackets.pop()
            elif token.lastgroup == "newline":
                if not brackets:
                    return at
                if _NEVER_IN_BRACKETS.match(text, at) or (
                    last_character not in ",(" and _PLAIN_ASSIGNMENT.match(text, at)
                ):
                    return self._give_up(brackets, way_out or at)
                if not way_out and _MAY_START_STATEMENT.match(text, at):
                    way_out = at
                    if brackets[0] in self._never_closed:
                        return at
        return self._give_up(brackets, way_out or len(text))

    def _give_up(self, brackets: list[int], end: int) -> int:
        self._never_closed.update(brackets)
        return end

    def _end_of_string(self, quotes: str, start: int) -> tuple[int, bool]:
        """Where a triple-quoted string closes or, if it was left open, where the code after it resumes."""
        text = self.text
        closing = _STRING_END[quotes].match(text, start)
        end = closing.end() if closing else len(text)
        code = _CODE_IN_STRING.search(text, start, end)
        if closing and not (code and self._opens_a_string(end - len(quotes), end)):
            return end, True
        return (code.start() + 1 if code else end), False

    def _opens_a_string(self, start: int, end: int) -> bool:
        """A string left open runs on to the quotes that were meant to open the next one."""
        return bool(
            _AFTER_OPENING_QUOTES.match(self.text, end)
            or _BEFORE_OPENING_QUOTES.search(self.text, max(0, start - 200), start)
        )
