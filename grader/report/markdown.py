"""An author's Markdown as HTML that holds no raw markup and loads nothing from the network."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_TOP_HEADING = 3  # below the page's title and the exercise's


@lru_cache(maxsize=4096)
def markdown_html(text: str) -> Markup:
    parser = _parser()
    tokens = parser.parse(text)
    _fit_into_page(tokens)
    return Markup(parser.renderer.render(tokens, parser.options, {}))


@lru_cache(maxsize=4096)
def inline_html(text: str) -> Markup:
    """A title or a sentence, with no paragraph around it. Longer Markdown keeps its blocks."""
    whole = str(markdown_html(text)).strip()
    if whole.startswith("<p>") and whole.endswith("</p>") and whole.count("<p>") == 1:
        whole = whole[3:-4]
    return Markup(whole)


def _fit_into_page(tokens: Sequence["Token"]) -> None:
    top = min((int(token.tag[1]) for token in tokens if token.type == "heading_open"), default=1)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) - top + _TOP_HEADING, 6)}"
        elif "style" in token.attrs:  # a column's alignment, which a content security policy would drop
            token.attrs["class"] = str(token.attrs.pop("style")).removeprefix("text-align:")
        elif token.type == "image" and not str(token.attrs["src"]).startswith("data:"):
            link = Markup('<a href="{}">{}</a>').format(
                token.attrs["src"], token.content or token.attrs["src"]
            )
            token.type, token.content = "html_inline", str(link)
        elif token.type.startswith("math_"):
            from grader.report.maths import mathml

            formula = mathml(token.content.strip(), block=token.type != "math_inline")
            token.type, token.content = "html_inline", formula
        if token.children:
            _fit_into_page(token.children)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # As in pandoc, "$5 and $10" is not a formula.
    return parser.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
