"""Text as a value within the code and the YAML that we write."""

import json
import re

import yaml


def quoted(text: str) -> str:
    """Printable text as a string of both Python and YAML."""
    return json.dumps(text, ensure_ascii=False)


def scalar(text: str) -> str:
    """In quotes where YAML would take it for something else, such as `01` or `no`."""
    is_plain = re.fullmatch(r"\w[\w. -]*", text) and yaml.safe_load(text) == text
    return text if is_plain else quoted(text)
