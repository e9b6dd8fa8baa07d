"""Writing files so that a reader, or a crash, never finds half of one."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path


def write_atomically(path: Path, content: str | bytes | Iterable[str | bytes]) -> None:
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


def authored_files(top: Path) -> Iterator[Path]:
    """At any depth and through links, without hidden files, caches and virtual environments."""
    for folder, folders, names in os.walk(top, followlinks=True):
        here = Path(folder)
        folders[:] = [
            name
            for name in folders
            if not name.startswith((".", "__pycache__"))
            and not (here / name / "pyvenv.cfg").exists()
            and not here.resolve().is_relative_to((here / name).resolve())  # a link back up
        ]
        yield from (here / name for name in names if not name.startswith(".") and (here / name).is_file())


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
