"""The private folder of each child."""

import contextlib
import functools
import itertools
import os
import stat
import tempfile
from collections.abc import Container, Mapping
from pathlib import Path

from grader.common.large_files import Content, LargeFile, digest_of, write_content


def make_scratch(
    root: Path, files: Mapping[str, Content], read_only: Container[str] = (), may_link: bool = False
) -> Path:
    """`may_link` only for a confined child, which cannot get past a file's mode: all links are one file."""
    scratch = Path(tempfile.mkdtemp(prefix="", dir=root))
    for name, content in files.items():
        path = scratch / name
        if ".." in path.parts or not path.is_relative_to(scratch):
            continue
        if isinstance(content, LargeFile) and not content.is_unchanged():
            raise OSError(f"{content.path} has changed since the course was read")
        is_fixed = name in read_only or isinstance(content, LargeFile)
        # A name that this file system cannot hold is a file that the code does not find.
        with contextlib.suppress(ValueError, FileExistsError, NotADirectoryError, IsADirectoryError):
            if max(len(os.fsencode(piece)) for piece in path.parts) <= 255:
                path.parent.mkdir(parents=True, exist_ok=True)
                if may_link and is_fixed and _link(root, content, path):
                    continue
                write_content(path, content)
                if is_fixed and os.name == "posix":  # Windows could then not remove it
                    path.chmod(0o444)
    return scratch


def _link(root: Path, content: Content, path: Path) -> bool:
    try:
        if isinstance(content, LargeFile) and landlock_version() and _is_open_to_a_child(Path(content.path)):
            path.symlink_to(content.path)  # the confinement lets the child read what its links lead to
        else:
            path.hardlink_to(_stored_once(root, content))
    except OSError:  # a disk without links
        return False
    return True


@functools.cache
def landlock_version() -> int:
    import ctypes

    import landlock

    ctypes.set_errno(0)
    try:
        return int(landlock.landlock_abi_version())
    except (landlock.LandlockError, ValueError):  # its explanation trips over some kernels' version strings
        return 0


def _is_open_to_a_child(file: Path) -> bool:
    """The child of a root has no power over other users' files."""

    def allows(path: Path, as_owner: int, as_other: int) -> bool:
        status = path.stat()
        return bool(status.st_mode & (as_other if status.st_uid else as_owner))

    return os.geteuid() != 0 or (
        allows(file, stat.S_IRUSR, stat.S_IROTH)
        and all(allows(folder, stat.S_IXUSR, stat.S_IXOTH) for folder in file.parents)
    )


@functools.lru_cache(maxsize=4096)
def _stored_once(root: Path, content: Content) -> Path:
    """A read-only file with this content. All workers share it."""
    path = root / f"data-{digest_of(content)}"
    if not path.exists():
        with tempfile.NamedTemporaryFile(dir=root, delete=False) as file:
            write_content(Path(file.name), content)
        os.chmod(file.name, 0o444)
        os.replace(file.name, path)
    return path


def files_in(folder: str) -> list[str]:
    """By their paths within it."""
    found = (os.path.join(inner, name) for inner, _, names in os.walk(folder) for name in names)
    return [path[len(folder) + 1 :] for path in found]


def has_room(folder: Path, size: int) -> bool:
    """Found by writing, since the free space says nothing of a quota."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(size))
    except OSError:
        return False
    return True


def holds_more_than(folder: Path, size: int, count: int) -> bool:
    folders = [str(folder)]
    try:
        while folders and size >= 0 and count >= 0:
            with contextlib.suppress(FileNotFoundError), os.scandir(folders.pop()) as entries:
                for entry in itertools.islice(entries, count + 1):
                    count -= 1
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    else:
                        size -= entry.stat(follow_symlinks=False).st_size
    except OSError:  # a folder that is closed or too deep to measure could hide anything
        return True
    return size < 0 or count < 0


def remove_tree(root: Path) -> None:
    """Unlike `shutil.rmtree`, this copes with folders nested without end or made with no permissions."""
    with contextlib.suppress(OSError):
        return root.rmdir()
    numbers = itertools.count()
    for _ in range(3):  # a child that is being killed may still add a file
        with contextlib.suppress(OSError):
            folders = [root]
            while folders:
                folder = folders.pop()
                for entry in list(os.scandir(folder)):
                    if entry.is_dir(follow_symlinks=False):
                        os.chmod(entry.path, 0o700)
                        # Moved up to the root, so that no path grows long.
                        folders.append(Path(entry.path).rename(root / f".{os.getpid()}-{next(numbers)}"))
                    else:
                        os.unlink(entry.path)
                if folder != root:
                    folder.rmdir()
            return root.rmdir()
    return None
