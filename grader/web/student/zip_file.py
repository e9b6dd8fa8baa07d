"""A zip that holds no copy of large data files: they are read in place as it is sent."""

import io
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from typing import Any

from grader.common.large_files import Content, LargeFile, opened


class ZipToSend(io.RawIOBase):
    """A temporary file with a hole for each large one. The server sends a file without holding up a thread."""

    def __init__(self, files: Mapping[str, Content]) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._holes: list[tuple[int, LargeFile]] = []  # each with its start
        self._is_in_hole = False
        with zipfile.ZipFile(self, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in files.items():
                if isinstance(content, LargeFile):
                    self._add_hole(archive, name, content)
                else:
                    archive.writestr(name, content, zipfile.ZIP_STORED if name.endswith(".whl") else None)
        self.seek(0)

    def _add_hole(self, archive: zipfile.ZipFile, name: str, content: LargeFile) -> None:
        member = zipfile.ZipInfo.from_file(content.path, name, strict_timestamps=False)
        with opened(content) as source, archive.open(member, "w") as target:
            self._holes.append((self.tell(), content))
            self._is_in_hole = True
            shutil.copyfileobj(source, target, 2**20)  # for its checksum
            self._is_in_hole = False

    def write(self, data: Any) -> int:
        if self._is_in_hole:
            self.seek(len(data), io.SEEK_CUR)
            return len(data)
        return self._file.write(data)

    def readinto(self, buffer: Any) -> int:
        at, view = self.tell(), memoryview(buffer)
        for start, content in self._holes:
            if at < start:
                return self._file.readinto(view[: start - at])
            if at < start + content.size:
                with opened(content) as source:
                    source.seek(at - start)
                    piece = source.read(min(len(view), start + content.size - at))
                view[: len(piece)] = piece
                return self.seek(len(piece), io.SEEK_CUR) - at
        return self._file.readinto(view)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def seekable(self) -> bool:
        return True

    def close(self) -> None:
        super().close()
        self._file.close()
