"""The README and docs/, read as a user follows them: headings, files to write, commands to type, and links."""

import re
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

from tests.commands import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]

_INLINE_COMMAND = re.compile(
    r"(\w+=\S+ )?(grader|pytest|make|pip install|python3?|dask) .+|lint-imports|\.ci/run"
)
_COMMAND = re.compile(r"^for .*?^done$|^[^\s#](?:\\\n|[^\n])*", re.MULTILINE | re.DOTALL)
_FILE = re.compile(r"# (\S+/\S+)\n")


class Step(NamedTuple):
    kind: Literal["heading", "file", "command"]
    text: str
    path: str = ""


def steps_of(page):
    """In the page's order. A command within a sentence or a table counts only where it first appears."""
    steps = []
    for token in _tokens(page):
        if token.type == "heading_open":
            steps.append(Step("heading", ""))
        elif token.type == "fence" and token.info in ("sh", "bash", "console"):
            lines = re.findall(r"^\$ (.*)", token.content, re.MULTILINE) or _COMMAND.findall(token.content)
            steps += [Step("command", re.sub(r"\s+# .*", "", line)) for line in lines]
        elif token.type == "fence" and (named := _FILE.match(token.content)):
            steps.append(Step("file", token.content, named[1]))
        elif token.type == "code_inline" and _INLINE_COMMAND.fullmatch(token.content):
            step = Step("command", token.content)
            steps += [step] * (step not in steps)
    return steps


def code_spans_of(page):
    return [token.content for token in _tokens(page) if token.type == "code_inline"]


def links_of(page):
    links = [token.attrs.get("href") or token.attrs.get("src") for token in _tokens(page)]
    return [*filter(None, links), *re.findall(r'<img src="([^"]+)"', page.read_text("utf-8"))]


def anchors_of(page):
    """As GitHub makes them."""
    tokens = _tokens(page)
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def _tokens(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or []))]
