"""The installed grader as a wheel, for a course that has no address to install it from."""

import base64
import hashlib
import importlib.metadata
from pathlib import Path

import grader
from grader.authoring.archive import zipped

_PACKAGE = Path(grader.__file__).parent
_STARTER = _PACKAGE / "authoring" / "starter"  # its solutions may be those of this very handout
_WHEEL = "Wheel-Version: 1.0\nGenerator: exercise-grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def installed_wheel() -> tuple[str, bytes]:
    """Its file name and its content, which is the same for the same code."""
    distribution = importlib.metadata.distribution("exercise-grader")
    name = f"exercise_grader-{distribution.version}"
    files = {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(_PACKAGE.rglob("[!.]*"))
        if path.is_file() and "__pycache__" not in path.parts and not path.is_relative_to(_STARTER)
    }
    # Without the description: it is the README, which quotes exercises with their answers.
    headers = (distribution.read_text("METADATA") or "").partition("\n\n")[0]
    about = {
        "METADATA": f"{headers}\n",
        "WHEEL": _WHEEL,
        "entry_points.txt": distribution.read_text("entry_points.txt") or "",
    }
    files |= {f"{name}.dist-info/{file}": text.encode() for file, text in about.items()}
    record = f"{name}.dist-info/RECORD"
    lines = [f"{path},sha256={_digest(content)},{len(content)}\n" for path, content in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()
    return f"{name}-py3-none-any.whl", zipped(files)


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
