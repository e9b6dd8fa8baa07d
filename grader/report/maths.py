"""LaTeX as MathML, which browsers typeset with no script and no network."""

import html
import re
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
_FENCES = {("[", "]"): "square", ("(", ")"): "round", ("|", "|"): "bars"}
_FUNCTIONS = {"log", "ln", "exp", "sin", "cos", "tan", "tanh"}
_THIN_SPACE = '<mspace width="0.17em"></mspace>'

# Common LaTeX that the converter gets wrong, and a spelling that it gets right.
_RESPELLINGS = {
    r"\\(begin|end)\{aligned\}": r"\\\1{align*}",
    r"\\begin\{[pbBvV]matrix\}": r"{\g<0>",  # as a group, so that the matrix can take an exponent
    r"\\end\{[pbBvV]matrix\}": r"\g<0>}",
    r"\\arg(?![a-zA-Z])": r"\\operatorname{arg}",
}


def mathml(latex: str, block: bool) -> str:
    """The formula as markup or, where it is broken, its source."""
    respelt = latex
    for pattern, spelling in _RESPELLINGS.items():
        respelt = re.sub(pattern, spelling, respelt)
    try:
        return _markup(convert_to_element(respelt, display="block" if block else "inline"))
    except Exception:  # The converter's errors have no common base.
        fence = "$$" if block else "$"
        return f"<code>{fence}{html.escape(latex)}{fence}</code>"


def _markup(element: Element) -> str:
    text = html.unescape(element.text or "")
    unknown_command = element.tag == "mi" and text.startswith("\\") and text[1:].isalpha()
    if unknown_command or len(element) != _CHILDREN.get(element.tag, len(element)):
        raise ValueError("not a whole formula")
    tag = element.tag if element.tag in _TAGS else "mrow"
    if tag == "msup" and html.unescape(element[1].text or "") in ("′", "″"):
        tag = "mrow"  # a prime stands high already, and without a maths font would be raised twice
    attributes = "".join(
        f' {name}="{html.escape(value)}"' for name, value in element.items() if name in _ATTRIBUTES
    )
    return f"<{tag}{attributes}>{html.escape(text)}{_children(element)}</{tag}>"


def _children(element: Element) -> str:
    children = [_markup(child) for child in element]
    if element.tag in _CHILDREN:
        return "".join(children)
    signs = [html.unescape(child.text or "") for child in element]
    for at in range(1, len(element)):
        before, here = element[at - 1], element[at]
        fence = _FENCES.get((signs[at - 1], signs[at + 1])) if at + 1 < len(element) else None
        if fence and here.tag == "mtable":
            # The stylesheet draws the brackets: without a maths font, browsers do not stretch them.
            children[at - 1 : at + 2] = ["", f'<mrow class="matrix {fence}">{children[at]}</mrow>', ""]
        elif "mo" not in (before.tag, here.tag) and (_is_function(before) or _is_function(here)):
            children[at] = _THIN_SPACE + children[at]
    return "".join(children)


def _is_function(element: Element) -> bool:
    return (element[0] if element.tag in ("msub", "msup") and len(element) else element).text in _FUNCTIONS
