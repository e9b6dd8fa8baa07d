"""An answer that cannot be read, or could be read in two ways."""

from grader.messages import Message, say


class Unreadable(Exception):
    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def excerpt(text: str) -> str:
    """Enough of a student's text for them to recognise it in a message."""
    line = " ".join(text[:200].split())
    return line if len(line) <= 60 else line[:59] + "…"


def blank() -> Unreadable:
    return Unreadable(say("The answer is blank."))


def too_long() -> Unreadable:
    return Unreadable(say("The answer is too long, or its brackets are nested too deeply, to be read."))
