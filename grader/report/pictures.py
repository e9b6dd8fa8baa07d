"""The reference's drawings and the course's image files, as `data:` addresses.

Drawings are kept on disk, because importing matplotlib takes longer than grading a small class.
"""

import base64
import hashlib
import io
import re
import warnings
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from grader.common.files import authored_files, write_atomically
from grader.common.large_files import digest_of
from grader.course.host.hosted import HostedCourse
from grader.course.model import Course, ExerciseFile, Picture
from grader.report.cache import cache_folder

_SIZE_INCHES = (5.6, 3.4)
_LARGEST_SVG = 40_000  # beyond this, as with thousands of points, pixels are smaller
_IMAGE_TYPES = {
    ".png": "png",
    ".jpg": "jpeg",
    ".jpeg": "jpeg",
    ".gif": "gif",
    ".webp": "webp",
    ".svg": "svg+xml",
}
MAX_IMAGE_MB = 5  # every report holds a copy


class Pictures:
    def __init__(self, course: Course) -> None:
        self._course, self._root = course, course.root
        self.problems: dict[str, str] = {}  # by the picture's exercise and call, why it was not drawn
        self._images: dict[Path, str] = {}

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
            address = self._course.reference_host.call(_draw, file.id, variant, picture)
        except Exception as error:  # The author's code may raise anything.
            self.problems[name] = str(error).rstrip(".") or type(error).__name__
            return None
        with suppress(OSError):
            write_atomically(kept, address)
        return address

    def image(self, file: ExerciseFile, source: str) -> str | None:
        """The file that a Markdown image names. None if it cannot be shown, and then a link stands in."""
        name = unquote(source)
        # Neither an address on the web, nor a name with a placeholder that waits for the student's variant.
        if re.match(r"[a-zA-Z][\w+.-]+:|//", name) or (file.pool and "`" in name):
            return None
        try:
            path = _image_path(file.path.parent, name)
            if path not in self._images:
                content = base64.b64encode(path.read_bytes()).decode()
                self._images[path] = f"data:image/{_IMAGE_TYPES[path.suffix.lower()]};base64,{content}"
        except (OSError, ValueError) as error:
            self.problems[f"{file.id}: {name}"] = getattr(error, "strerror", None) or str(error)
            return None
        return self._images[path]

    def _key(self, file: ExerciseFile, variant: int | None, picture: Picture) -> str:
        exercise = file.exercise
        values = file.pool[variant] if variant is not None else None
        data = {name: digest_of(content) for name, content in file.data.items()}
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


def images_digest(root: Path) -> str:
    """Changes when any image that a text could show does."""
    paths = sorted(path for path in authored_files(root / "exercises") if path.suffix.lower() in _IMAGE_TYPES)
    digests = [(path.relative_to(root), hashlib.sha256(path.read_bytes()).digest()) for path in paths]
    return hashlib.sha256(ascii(digests).encode()).hexdigest()


def _image_path(folder: Path, name: str) -> Path:
    """Students get this file. So it must be an image in the exercise's folder, also once links are followed."""
    path, folder = (folder / name).resolve(), folder.resolve()
    if Path(name).is_absolute() or ".." in Path(name).parts or not path.is_relative_to(folder):
        raise ValueError(f"an image must lie in {folder.name}/ or below, and be named from there")
    is_hidden = any(step.startswith(".") for step in path.relative_to(folder).parts)
    if is_hidden or path.suffix.lower() not in _IMAGE_TYPES:
        raise ValueError(f"an image must be a {', '.join(_IMAGE_TYPES)} file, and not a hidden one")
    if not path.is_file():
        raise ValueError(f"there is no such file in {folder.name}/")
    if path.stat().st_size > MAX_IMAGE_MB * 2**20:
        raise ValueError(f"an image may have at most {MAX_IMAGE_MB} MB")
    return path


def _draw(hosted: HostedCourse, exercise: str, variant: int | None, picture: Picture) -> str:
    """It runs in the reference host."""
    import matplotlib.style
    from matplotlib.figure import Figure

    # A fixed salt and no date make the same drawing the same bytes.
    style: list[Any] = [
        "default",
        {"svg.hashsalt": "grader", "svg.fonttype": "none", "font.family": "sans-serif"},
    ]
    with matplotlib.style.context(style), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=_SIZE_INCHES, layout="constrained")
        hosted.reference(exercise, variant).evaluate(picture.draw, names={"ax": figure.subplots()})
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
