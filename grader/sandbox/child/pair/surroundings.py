"""What code in one process shares without saying so: files, and the global random generators."""

import array
import ctypes
import os
import random
import sys
from pathlib import Path, PurePath
from typing import Any

import numpy as np

from grader.sandbox.wire.pair import CODE_SUFFIXES

_WORDS = 624  # in the state of a Mersenne Twister
_NUMPYS: Any = vars(np.random)["get_bit_generator"]()  # not every numpy's stubs export it
_MOST_BLOCKS = 5000  # of that many words, that a student's code may have drawn between two messages


class WrittenFiles:
    """Tells the other side of each file that this side has written, and writes those that it is told of."""

    def __init__(self, protected: list[str] | None) -> None:
        """The tests' side has `protected` files, and takes no code."""
        self._folder, self._protected = Path.cwd(), protected
        self._stamps: dict[str, object] = {}
        sys.addaudithook(self._note)

    def _note(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(args[0], str) and args[2] & (os.O_WRONLY | os.O_RDWR):
            self._stamps.setdefault(os.path.abspath(args[0]), None)
        elif event == "sqlite3.connect" or event == "os.rename":
            self._stamps.setdefault(os.path.abspath(str(args[event == "os.rename"])), None)

    def add(self, path: str) -> None:
        self._stamps[path] = None

    def news(self) -> dict[str, bytes | None]:
        changed: dict[str, bytes | None] = {}
        for name, before in list(self._stamps.items()):
            self._stamps[name] = now = _stamp(name)
            if now != before and (path := Path(name)).is_relative_to(self._folder):
                changed[str(path.relative_to(self._folder))] = path.read_bytes() if now else None
        return changed

    def take(self, news: dict[str, bytes | None]) -> None:
        for name, content in news.items():
            path = (self._folder / name).resolve()
            if not path.is_relative_to(self._folder):
                continue
            own = path.relative_to(self._folder).as_posix()
            if self._protected is not None and (
                own in self._protected or own.lower().endswith(CODE_SUFFIXES)
            ):
                continue
            if content is None:
                path.unlink(missing_ok=True)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            self._stamps[str(path)] = _stamp(str(path))


class HiddenFiles:
    """The tests' own files. One may be an input for the student's function, and another the expected answer."""

    def __init__(self, names: list[str], written: WrittenFiles) -> None:
        self._folder, self._written = os.getcwd(), written
        self._paths = {os.path.abspath(name) for name in names}

    def _named_by(self, value: object) -> set[str]:
        if not self._paths or not issubclass(type(value), str | PurePath):
            return set()
        named = os.path.abspath(str(value))
        if not named.startswith(self._folder + os.sep):
            return set()
        return {path for path in self._paths if (path + os.sep).startswith(named + os.sep)}

    def give(self, arguments: list[object]) -> None:
        """A file or folder that a test names to the student's function is its input."""
        for path in set().union(*map(self._named_by, arguments)):
            self._paths.remove(path)
            self._written.add(path)

    def is_named_by(self, answer: object) -> bool:
        """By any path: a large file is a link, and a student can guess where it leads."""
        if not (self._paths and issubclass(type(answer), str | PurePath) and os.path.isfile(str(answer))):
            return False
        return os.path.realpath(str(answer)) in map(os.path.realpath, self._paths)


def _stamp(path: str) -> object:
    if not os.path.isfile(path):
        return None
    status = os.stat(path)
    return status.st_mtime_ns, status.st_size


State = tuple[bytes, int, float | None]
"""A generator's words, its place in them, and a normal number that it has drawn ahead."""


class Generators:
    """Keeps `np.random` and `random` in step on both sides, so that a test's seed reaches the student's code.

    The tests' side takes only a state that drawing leads to from its own. A student who could choose the state
    could choose a hidden test's random inputs.
    """

    def __init__(self, is_tester: bool) -> None:
        self._is_tester = is_tester
        self._agreed: dict[str, State | None] = dict(_states())
        self._glance: object = None
        self._lost: set[str] = set()  # the student has seeded these anew

    def forget(self) -> None:
        """After a `seed`, the other side must be told even a state that it was told before."""
        self._agreed, self._glance = dict.fromkeys(self._agreed), None

    def news(self) -> dict[str, State]:
        if (glance := _glance()) == self._glance:
            return {}
        self._glance = glance
        changed = {name: state for name, state in _states().items() if state != self._agreed[name]}
        self._agreed |= changed
        self._lost -= changed.keys()
        return changed

    def take(self, news: dict[str, State]) -> None:
        for name, (words, place, ahead) in news.items():
            if self._is_tester and (name in self._lost or not _leads_to(_states()[name][0], words)):
                self._lost.add(name)
                continue
            key, place = np.frombuffer(words, np.uint32), min(max(place, 0), _WORDS)
            if name == "numpy":
                np.random.set_state(("MT19937", key, place, ahead is not None, ahead or 0.0))
            else:
                random.setstate((3, (*key.tolist(), place), ahead))
            self._agreed[name], self._glance = (words, place, ahead), None


def _glance() -> object:
    """Differs once anything was drawn, and is many times quicker than `_states`."""
    return ctypes.string_at(_NUMPYS.ctypes.state_address, 4 * (_WORDS + 1)), random.getstate()


def _states() -> dict[str, State]:
    legacy: Any = np.random.get_state()
    _, words, ahead = random.getstate()
    return {
        "numpy": (legacy[1].tobytes(), legacy[2], legacy[4] if legacy[3] else None),
        "random": (array.array("I", words[:-1]).tobytes(), words[-1], ahead),
    }


def _leads_to(start: bytes, goal: bytes) -> bool:
    if start == goal:
        return True
    generator = np.random.MT19937(0)
    generator.state = {
        "bit_generator": "MT19937",
        "state": {"key": np.frombuffer(start, np.uint32), "pos": _WORDS},
    }
    for _ in range(_MOST_BLOCKS):
        generator.random_raw(_WORDS, output=False)
        if generator.state["state"]["key"].tobytes() == goal:
            return True
    return False
