"""Zips that are the same bytes for the same files, on any machine."""

import io
import zipfile
from collections.abc import Container, Mapping


def zipped(files: Mapping[str, str | bytes], executable: Container[str] = ()) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the mode is ignored
            member.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
