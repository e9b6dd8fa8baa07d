"""Ways in which YAML silently changes what an author meant."""

import re

import yaml

_LATEX_ESCAPE = re.compile(
    r"(?<!\\)(?:\\\\)*(\\(?:[abtvfreNLP][A-Za-z]+|n(?:abla|eq?|u|ot|otin|eg|orm|i)\b))"
)
_NUMBER_SIGN = re.compile(r" #(\S| (\d|of\b|de\b))")
_OPEN_END = re.compile(r"\b(the|an?|of|el|de|um|un)$", re.IGNORECASE)
_SYNTAX_HINTS = {
    "unknown escape character": "In double quotes a backslash starts an escape: use 'single quotes' or a | block.",
    "escape sequence": "In double quotes a backslash starts an escape: use 'single quotes' or a | block.",
    "mapping values are not allowed": "Put a value that holds `: ` in quotes, and check the indentation.",
    "'\\t'": "Indent with spaces, not tabs.",
    "cannot start any token": "Put a value that starts with this character in quotes.",
    "expected ',' or": "Inside [ ] or { }, put a value that holds brackets, commas or `: ` in quotes.",
    "single document": "Remove the `---`: a file holds one document.",
}


def with_plain_indents(source: str) -> str:
    """YAML pasted from a web page often has no-break spaces in its indents and after its keys."""
    return re.sub(r"(?m)^[ \xa0-]*(\w+:\xa0)?", lambda start: start[0].replace("\xa0", " "), source)


def syntax_hint(error: yaml.MarkedYAMLError) -> str:
    words = f"{error.context} {error.problem}"
    default = "Check the indentation, and put a value that starts with a bracket or a quote in quotes."
    return next((hint for sign, hint in _SYNTAX_HINTS.items() if sign in words), default)


def trap_in_text(node: yaml.ScalarNode, source: str, is_text: bool, is_sentence: bool) -> str | None:
    if node.style == '"' and (
        found := _LATEX_ESCAPE.search(source, node.start_mark.index, node.end_mark.index)
    ):
        return (
            f"In double quotes, YAML reads `{found[1][:2]}` of `{found[1]}` as a control character. "
            "Use 'single quotes' or a | block."
        )
    rest = source[node.end_mark.index : node.end_mark.index + 8]
    if node.style is None and node.value and rest.startswith(" #") and is_text:
        is_open = _OPEN_END.search(node.value) or (is_sentence and node.value[-1] not in ".?!")
        if is_open or _NUMBER_SIGN.match(rest):
            return (
                f"YAML cuts this text at ` #`, after `{node.value[-30:]}`. "
                "Put the text in quotes or, if that is a comment, put two spaces before the #."
            )
    return None
