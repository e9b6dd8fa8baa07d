"""Where work that is slow to repeat is kept between runs. Deleting it is always safe."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from grader import __version__


def cache_folder(name: str) -> Path:
    """A private folder, which does not exist where the home folder is read-only."""
    folder = user_cache_path("exercise-grader", version=__version__) / name
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
