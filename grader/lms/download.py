"""A class's folder or zip, in whichever platform's layout it has."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from grader.errors import Refusal
from grader.lms.exchange import DownloadedFile
from grader.lms.platforms import platform_called, platforms
from grader.lms.typed_text import MAX_PAGE_BYTES, typed_files
from grader.submission.collect import Entry, collect, list_files
from grader.submission.listing import InMemory, NotTaken
from grader.submission.names import is_work
from grader.submission.placing import Placement

PLAIN = "plain"  # `ID.py` and `ID/`


class Owner(Struct, frozen=True):
    """What a platform's download says about one student or group."""

    name: str = ""
    late: bool = False
    files: tuple[str, ...] = ()


class Download(Struct, frozen=True, kw_only=True):
    platform: str  # empty for the plain layout
    entries: list[Entry]
    owners: dict[str, Owner]
    unplaced: list[str]


def read_download(path: Path, layout: str | None = None, parts: Sequence[str] = ()) -> Download:
    """`layout` is a platform's name or `PLAIN`; by default, the files' names decide."""
    names = list(dict.fromkeys(name for name, _ in list_files(path)))
    platform, wrapper, found = _recognise(names, layout)
    if not found and layout not in (None, PLAIN):
        raise Refusal(f"No file in {path} is named as in a download from {layout}. Leave --layout out.")
    places: dict[str, Placement] = {wrapper + name: (file.owner, file.path) for name, file in found.items()}
    collection = collect(path, (lambda _: places) if places else None, parts)
    by_owner: defaultdict[str, dict[str, DownloadedFile]] = defaultdict(dict)
    for name, file in found.items():
        by_owner[file.owner][name] = file
    owners = {
        id: Owner(next(iter(files.values())).name, any(file.late for file in files.values()), tuple(files))
        for id, files in by_owner.items()
    }
    doubts = [file.doubt for files in by_owner.values() for file in files.values() if file.doubt]
    doubts += [
        f"Files under different names have the id {id}, and were graded as one student's. If this is no "
        f"download from {platform.title()}, pass --layout {PLAIN}."
        for id, files in by_owner.items()
        if len({file.name for file in files.values()}) > 1
    ]
    entries = []
    for entry in collection.entries:
        pages = {file.path for file in by_owner.get(entry.id, {}).values() if file.is_typed}
        entries.append(_with_typed_text(entry, pages) if pages else entry)
    return Download(platform=platform, entries=entries, owners=owners, unplaced=collection.unplaced + doubts)


def _with_typed_text(entry: Entry, pages: set[str]) -> Entry:
    """The pages are kept as they came, with the code and the answers in them beside them."""
    is_all = not any(is_work(name) for name, _ in entry.files)
    typed: list[tuple[str, bytes]] = []
    for name, read in entry.files:
        if name in pages and read.size <= MAX_PAGE_BYTES:
            with suppress(NotTaken):  # loading the entry tells the student
                typed += typed_files(read(), is_all=is_all).items()
    return Entry(entry.id, [*entry.files, *((name, InMemory(data)) for name, data in typed)])


def _recognise(names: list[str], layout: str | None) -> tuple[str, str, dict[str, DownloadedFile]]:
    """The platform that names most of the files, the folders around them all, and the files within those."""
    choices = {} if layout == PLAIN else {layout: platform_called(layout)} if layout else platforms()
    wrapper = ""
    while names:
        # One student's own folder may hold a `lab_1_2_draft.py`.
        fewest_owners = 2 if wrapper and not layout and "submissions" not in wrapper.lower() else 1
        readings = {name: platform.read_names(names) for name, platform in choices.items()}
        for platform, files in sorted(
            readings.items(), key=lambda item: (len(item[1]), item[0]), reverse=True
        ):
            tops = [{name.partition("/")[0] for name in some} for some in (files, names)]
            is_most = layout or 2 * len(tops[0]) >= len(tops[1])
            if is_most and len({file.owner for file in files.values()}) >= fewest_owners:
                return platform, wrapper, files
        folders = {name.partition("/")[0] + "/" for name in names if "/" in name}
        if len(folders) != 1 or any(is_work(name) and "/" not in name for name in names):
            break
        (folder,) = folders
        wrapper, names = wrapper + folder, [name.removeprefix(folder) for name in names if "/" in name]
    return "", "", {}
