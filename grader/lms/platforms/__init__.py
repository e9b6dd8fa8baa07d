"""One module per learning platform. Any module here that has the functions of `Platform` is found by itself."""

import functools
import importlib
import pkgutil
from typing import Protocol, cast

from grader.errors import Refusal
from grader.lms.exchange import DownloadedFile, Feedback, Grade, GradeSheet, SheetRequest


class Platform(Protocol):
    def read_names(self, names: list[str]) -> dict[str, DownloadedFile]:
        """Those of a download's files that are named in this platform's way."""

    def new_sheet(self, grades: list[Grade], request: SheetRequest) -> GradeSheet: ...

    def fill_sheet(self, grades: list[Grade], request: SheetRequest, name: str, data: bytes) -> GradeSheet:
        """The sheet that was downloaded from the platform, with the grades put in."""

    def feedback_file(
        self, downloaded: tuple[str, ...], owner: str, feedback: Feedback
    ) -> tuple[str, bytes] | None:
        """One entry of the feedback zip, for the student with this id whose files had these names."""


@functools.cache
def platforms() -> dict[str, Platform]:
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    return {name: cast(Platform, importlib.import_module(f"{__name__}.{name}")) for name in names}


def platform_called(name: str) -> Platform:
    if name not in platforms():
        raise Refusal(f"There is no platform `{name}`. Use one of: {', '.join(platforms())}.")
    return platforms()[name]
