"""The files beside a code file that it needs: the modules that it imports and the data that it names."""

import ast
import posixpath
from collections.abc import Iterator
from pathlib import Path

from grader.submission import limits
from grader.submission.assemble import assemble
from grader.submission.listing import Listing, OnDisk, Reader, name_on_disk
from grader.submission.names import is_litter, is_safe, is_work, tidy
from grader.submission.read import read


def with_neighbours(path: Path) -> Listing:
    """The folder is never listed whole: it may be a home folder, or hold the work of others."""
    folder = path.parent.resolve()
    first = tidy(name_on_disk(path.name))
    found: dict[str, Reader] = {first: OnDisk(str(path.resolve()), path.stat().st_size)}
    waiting = [first]
    while waiting and len(found) < limits.FILES:
        importer = waiting.pop()
        for name in _wanted(importer, found[importer]):
            if name not in found and (reader := _small_file(folder, name)):
                found[name] = reader
                waiting += [name] if is_work(name) else []
    return list(found.items())


def _wanted(name: str, reader: Reader) -> Iterator[str]:
    for file in read(assemble("", [(name, reader)])).code:
        trees = [statement.tree for statement in file.statements if statement.tree]
        for node in (node for tree in trees for node in ast.walk(tree)):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    yield from _module_files("", alias.name)
            elif isinstance(node, ast.ImportFrom):
                package = "/".join(name.split("/")[: -node.level]) if node.level else ""
                for alias in node.names:
                    yield from _module_files(package, f"{node.module or ''}.{alias.name}".lstrip("."))
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                data = tidy(node.value) if node.value.isprintable() else ""
                if "." in data and not is_work(data):
                    yield from (data, posixpath.basename(data))


def _module_files(package: str, module: str) -> Iterator[str]:
    for part in module.split("."):
        package = posixpath.join(package, part)
        yield from (f"{package}.py", f"{package}/__init__.py")


def _small_file(folder: Path, name: str) -> Reader | None:
    if not is_safe(name) or is_litter(name):
        return None
    path = folder / name
    try:
        if path.is_file() and path.resolve() == path and path.stat().st_size <= limits.SIBLING_DATA_BYTES:
            return OnDisk(str(path), path.stat().st_size)
    except OSError:
        pass  # any string in the code is tried, and most are no path at all
    return None
