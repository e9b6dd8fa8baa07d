"""In the child: `C:/Users/ada/rain.csv` and `../data/rain.csv` lead to the `rain.csv` that is in the scratch folder."""

import builtins
import functools
import io
import os
from collections.abc import Callable
from typing import Any

import numpy as np


def find_by_base_name(names: list[str]) -> None:
    """Where several files have one base name, the last wins."""
    _redirect_readers().update({name.rpartition("/")[2].casefold(): os.path.abspath(name) for name in names})


@functools.cache
def _redirect_readers() -> dict[str, str]:
    """Gives the paths by base name, to fill in. A child that is forked from a shared start puts in its own."""
    ours: dict[str, str] = {}
    as_text, open_file, close_file = os.fsdecode, os.open, os.close

    def can_read(path: str) -> bool:
        """Found by trying, since `os.access` knows nothing of Landlock."""
        try:
            close_file(open_file(path, os.O_RDONLY))
        except OSError:
            return False
        return True

    def redirected(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            mode = str(kwargs.get("mode", args[1] if len(args) > 1 and function is opener else "r"))
            if args and isinstance(args[0], str | os.PathLike) and mode.strip("bt") == "r":
                path = as_text(args[0])
                known = ours.get(path.replace("\\", "/").rpartition("/")[2].casefold())
                if known and not can_read(path):
                    args = (known, *args[1:])
            return function(*args, **kwargs)

        return wrapper

    opener = io.open
    for owner, name in ((builtins, "open"), (io, "open"), (np, "loadtxt"), (np, "genfromtxt")):
        setattr(owner, name, redirected(getattr(owner, name)))
    for name in ("exists", "isfile"):
        setattr(os.path, name, redirected(getattr(os.path, name)))
    return ours
