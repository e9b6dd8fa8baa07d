"""The many ways of writing mathematics (Unicode, LaTeX, Markdown) brought to one plain spelling."""

import re
import unicodedata

from grader.submission import limits
from grader.submission.typed.unreadable import too_long

_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff$", "")
    | {"∞": "inf", "\r": "\n"}
)
_SUPERSCRIPT = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_VULGAR_FRACTION = re.compile(r"(?<!\d)(?:(\d+) ?)?([¼-¾⅐-⅞])")
_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*+)\}"
_LATEX = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"\\begin\{array\}\{[^{}]*\}|\\(?:begin|end)\{\w+\*?\}|\\hline", ""),
        (r"\\\\\s*", "\n"),
        (r"\\(?:left|right|displaystyle)\b|\\[\[\]()!]", ""),
        (r"\\[,;: ]|\\q?quad\b", " "),
        (r"\\(?:times|cdot)(?![a-z])", "*"),
        (r"\\approx", "≈"),
        (r"\\infty", "inf"),
        (r"\\%", "%"),
        (r"\\(?:text|mathrm|mathbf|operatorname|boxed)\{([^{}]*)\}", r"\1"),
        (r"\\[dt]?frac(\d)(\d)", r"(\1/\2)"),
    ]
]
_LATEX_FRACTION = re.compile(rf"\\[dt]?frac\s*{_GROUP}\s*{_GROUP}")
_COMMENT = re.compile(r"(?:^|(?<=\s))#.*", re.MULTILINE)
_FENCE = re.compile(r"```(?:[a-z]+\n)?|`")
_LEFT_SIDE = re.compile(r"(?:[^\W\d][\w'^/]*+(?:\([\w, ]*\))? *[=≈]|[=≈~])\s*")
_QUOTES = "\"'“”‘’«»"


def plain(text: str) -> str:
    """Without markup, comments, quotes around it and a leading `h =`."""
    if len(text) > limits.ANSWERS_BYTES:
        raise too_long()
    text = _FENCE.sub("", _COMMENT.sub("", text)).replace("{,}", ",")
    # Both would lose their meaning in Unicode's own normal form: 10² would be 102.
    text = _SUPERSCRIPT.sub(lambda power: f"^({power[0]})", text)
    text = _VULGAR_FRACTION.sub(lambda mixed: f"({mixed[1] or 0}+{mixed[2]})", text)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    if "\\" in text:
        text = _without_latex(text)
    text = text.strip().strip(_QUOTES).strip()
    if text.startswith("**") and text.endswith("**"):
        text = text[2:-2].strip()
    left_side = _LEFT_SIDE.match(text)
    return text[left_side.end() :] if left_side else text


def _without_latex(text: str) -> str:
    for pattern, replacement in _LATEX:
        text = pattern.sub(replacement, text)
    for _ in range(4):  # fractions within fractions
        text = _LATEX_FRACTION.sub(r"((\1)/(\2))", text)
    return re.sub(r"\\(?=[a-zA-Z])", "", re.sub(r"(?<=[a-zA-Z])\\", " ", text))
