"""The reference's drawings as `data:` addresses, each drawn once.

They are kept on disk, because importing matplotlib takes longer than grading a small class.
"""

import base64
import hashlib
import io
import warnings
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from grader.course.model import ExerciseFile, Picture
from grader.files import write_atomically
from grader.report.cache import cache_folder

_SIZE_INCHES = (5.6, 3.4)
_LARGEST_SVG = 40_000  # beyond this, as with thousands of points, pixels are smaller


class Pictures:
    def __init__(self, root: Path) -> None:
        self._root = root
        self.problems: dict[str, str] = {}  # by the picture's exercise and call, why it was not drawn

    def address(self, file: ExerciseFile, variant: int | None, picture: Picture) -> str | None:
        """None where it cannot be drawn: its description then stands in, and no score depends on it."""
        kept = cache_folder("pictures") / self._key(file, variant, picture)
        with suppress(OSError, ValueError):
            if (address := kept.read_text("ascii")).startswith("data:image/"):
                return address
        name = f"{file.id}: {picture.draw}"
        if find_spec("matplotlib") is None:
            self.problems[name] = "matplotlib is not installed; it comes with the `science` extra"
            return None
        try:
            address = _draw(self._root, file, variant, picture)
        except Exception as error:  # The author's code may raise anything.
            self.problems[name] = str(error).rstrip(".") or type(error).__name__
            return None
        with suppress(OSError):
            write_atomically(kept, address)
        return address

    def _key(self, file: ExerciseFile, variant: int | None, picture: Picture) -> str:
        exercise = file.exercise
        values = file.pool[variant] if variant is not None else None
        data = {name: hashlib.sha256(content).hexdigest() for name, content in file.data.items()}
        inputs = (self._code_digest, exercise.reference, exercise.given, data, values, picture.draw)
        return hashlib.sha256(ascii(inputs).encode()).hexdigest()

    @cached_property
    def _code_digest(self) -> str:
        """Of the whole reference folder, and of this file, which sets the style."""
        digest = hashlib.sha256(Path(__file__).read_bytes())
        for path in sorted((self._root / "reference").rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(ascii(path.relative_to(self._root)).encode())
                digest.update(hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()


def _draw(root: Path, file: ExerciseFile, variant: int | None, picture: Picture) -> str:
    import matplotlib.style
    from matplotlib.figure import Figure

    from grader.course.reference import Reference

    # A fixed salt and no date make the same drawing the same bytes.
    style: list[Any] = [
        "default",
        {"svg.hashsalt": "grader", "svg.fonttype": "none", "font.family": "sans-serif"},
    ]
    with matplotlib.style.context(style), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=_SIZE_INCHES, layout="constrained")
        Reference(root, file, variant).evaluate(picture.draw, ax=figure.subplots())
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
        drawing = svg.getvalue()
        kind, image = "svg+xml", b" ".join(drawing[drawing.index(b"<svg") :].split())
        if len(image) > _LARGEST_SVG:
            png = io.BytesIO()
            figure.savefig(png, format="png", dpi=130, metadata={"Software": None})
            if png.tell() < len(image):
                kind, image = "png", png.getvalue()
    return f"data:image/{kind};base64,{base64.b64encode(image).decode()}"
