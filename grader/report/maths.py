"""LaTeX as MathML, which browsers typeset with no script and no network."""

import html
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

# The converter's own serialiser unescapes text, and `\href` and `\style` become attributes. So the tree is
# written out here, and only what describes a formula gets through.
_CHILDREN = {
    "mfrac": 2,
    "mroot": 2,
    "msub": 2,
    "msup": 2,
    "munder": 2,
    "mover": 2,
    "msubsup": 3,
    "munderover": 3,
}
_TAGS = {"mi", "mn", "mo", "mtext", "mspace", "mrow", "msqrt", "mstyle", "mpadded", "mphantom", "menclose"}
_TAGS |= {"math", "mtable", "mtr", "mtd", *_CHILDREN}
_ATTRIBUTES = {
    "display",
    "displaystyle",
    "scriptlevel",
    "mathvariant",
    "mathsize",
    "linethickness",
    "notation",
}
_ATTRIBUTES |= {"accent", "accentunder", "fence", "form", "largeop", "movablelimits", "separator", "stretchy"}
_ATTRIBUTES |= {
    "lspace",
    "rspace",
    "minsize",
    "maxsize",
    "width",
    "height",
    "depth",
    "voffset",
    "columnalign",
}


def mathml(latex: str, block: bool) -> str:
    """The formula as markup or, where it is broken, its source."""
    try:
        return _markup(convert_to_element(latex, display="block" if block else "inline"))
    except Exception:  # The converter's errors have no common base.
        fence = "$$" if block else "$"
        return f"<code>{fence}{html.escape(latex)}{fence}</code>"


def _markup(element: Element) -> str:
    text = html.unescape(element.text or "")
    unknown_command = element.tag == "mi" and text.startswith("\\") and text[1:].isalpha()
    if unknown_command or len(element) != _CHILDREN.get(element.tag, len(element)):
        raise ValueError("not a whole formula")
    tag = element.tag if element.tag in _TAGS else "mrow"
    attributes = "".join(
        f' {name}="{html.escape(value)}"' for name, value in element.items() if name in _ATTRIBUTES
    )
    return f"<{tag}{attributes}>{html.escape(text)}{''.join(map(_markup, element))}</{tag}>"
