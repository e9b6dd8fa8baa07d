"""Writing files so that a reader, or a crash, never finds half of one."""

import os
from collections.abc import Iterable
from pathlib import Path


def write_atomically(path: Path, content: str | bytes | Iterable[str]) -> None:
    """Content in pieces need not fit in memory."""
    draft = path.with_name(f".draft-{os.getpid()}-{id(content):x}")
    try:
        with draft.open("wb") as file:
            for piece in [content] if isinstance(content, str | bytes) else content:
                file.write(piece.encode("utf-8", "replace") if isinstance(piece, str) else piece)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def make_private_folder(folder: Path) -> None:
    """Make a folder for grades, which git ignores wherever it lies."""
    if not folder.exists() or not any(folder.iterdir()):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
