"""Users' text within a spreadsheet."""


def inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return "'" + text if risky else text
