"""One student's listed files to a `Submission`: zips unpacked, limits applied."""

import posixpath
from itertools import count

from grader.messages import Message, say
from grader.submission import limits
from grader.submission.listing import Listing, NotTaken, Reader, bad_name, list_zip
from grader.submission.model import Submission
from grader.submission.names import is_safe, is_work, kind_of


def assemble(id: str, listing: Listing) -> Submission:
    intake = _Intake()
    intake.take_all(listing, zip_depth=0)
    files, refused = intake.files, intake.refused
    if all(kind_of(name) == "other" for name in files):
        refused |= dict.fromkeys(files, wrong_kind())
    if not files and not refused:
        refused[id] = say("There is no file in what you handed in. Hand in your script, notebook or answers.")
    return Submission(id=id, files=dict(sorted(files.items())), refused=refused)


def wrong_kind() -> Message:
    return say(
        "This kind of file cannot be graded. Hand in a `.py`, `.ipynb` or `.yaml` file, or a zip of them."
    )


class _Intake:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.refused: dict[str, Message] = {}
        self._folders: set[str] = set()
        self._bytes_left = limits.SUBMISSION_BYTES
        self._files_left = limits.FILES

    def take_all(self, listing: Listing, zip_depth: int) -> None:
        files = [(name, reader) for name, reader in listing if name and not name.endswith("/")]
        # Work comes first, so that a heap of data beside it costs no points.
        files.sort(key=lambda file: (not is_work(file[0]), kind_of(file[0]) == "zip", file[1].size))
        for name, reader in files:
            if not self._files_left:
                self.refused[name] = say(
                    "You handed in more than {limit} files, so this one and those after it were not read. "
                    "Hand in only your work.",
                    limit=limits.FILES,
                )
                return
            self._files_left -= 1
            try:
                self._take(name, reader, zip_depth)
            except NotTaken as refusal:
                self.refused[name[: limits.PATH_BYTES]] = refusal.message

    def _take(self, name: str, reader: Reader, zip_depth: int) -> None:
        if not is_safe(name):
            raise NotTaken(bad_name())
        data = self._read(reader)
        if kind_of(name) != "zip":
            self._store(name, data)
        elif zip_depth == limits.ZIP_DEPTH:
            raise NotTaken(say("This zip is inside too many other zips. Put your files in a single zip."))
        else:
            folder = "".join(name.rpartition("/")[:2])
            self.take_all([(folder + inner, member) for inner, member in list_zip(data)], zip_depth + 1)

    def _read(self, reader: Reader) -> bytes:
        if reader.size > limits.FILE_BYTES:
            raise NotTaken(
                say(
                    "The file is larger than {limit} MB. If it is a notebook, clear its outputs and save it.",
                    limit=limits.FILE_BYTES // limits.MB,
                )
            )
        if reader.size > self._bytes_left:
            raise NotTaken(
                say(
                    "With this file, your submission is larger than {limit} MB. Hand in only your work.",
                    limit=limits.SUBMISSION_BYTES // limits.MB,
                )
            )
        self._bytes_left -= reader.size
        return reader()

    def _store(self, name: str, data: bytes) -> None:
        """Of two files with one name both are kept, so that neither silently replaces the other."""
        folders = {name[:at] for at, character in enumerate(name) if character == "/"}
        if any(folder in self.files for folder in folders):
            raise NotTaken(say("The file's folder has the same name as another file. Rename one of them."))
        self._folders |= folders
        stem, suffix = posixpath.splitext(name)
        for copy in count(2):
            if name not in self._folders and self.files.setdefault(name, data) == data:
                return
            name = f"{stem} ({copy}){suffix}"
