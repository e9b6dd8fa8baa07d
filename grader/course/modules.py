"""Imports from a course's `reference/`. Python has one table of modules, so one course at a time is importable."""

import importlib
import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from grader.course.problems import AuthorError, suggestion

PACKAGE = "reference"


def import_reference(root: Path, name: str) -> ModuleType:
    folder = root / PACKAGE
    dotted = name.removesuffix(".py").replace("/", ".").removeprefix(f"{PACKAGE}.").strip(".") or "_"
    path = folder.joinpath(*dotted.split("."))
    is_current = list(getattr(sys.modules.get(PACKAGE), "__path__", [])) == [str(folder)]
    if (
        is_current and f"{PACKAGE}.{dotted}" in sys.modules
    ):  # a server goes on while the file is being renamed
        return sys.modules[f"{PACKAGE}.{dotted}"]
    if not (path.with_suffix(".py").is_file() or path.is_dir()):
        known = [
            ".".join(p.relative_to(folder).with_suffix("").parts) for p in sorted(folder.rglob("[!_]*.py"))
        ]
        raise AuthorError(
            f"There is no {path.with_suffix('.py').relative_to(root)}. {suggestion(dotted, known)}"
        )
    if not is_current:
        forget_reference()
        package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
        package.__path__ = [str(folder)]
        if _finder_in_reference not in sys.path_hooks:
            sys.path_hooks.insert(0, _finder_in_reference)
        for cached in [entry for entry in sys.path_importer_cache if Path(entry).is_relative_to(folder)]:
            del sys.path_importer_cache[cached]
    if str(folder) not in sys.path:
        sys.path.append(str(folder))  # for a plain `import helpers`; last, so that it hides no library
    return importlib.import_module(f"{PACKAGE}.{dotted}")


class _FromSource(SourceFileLoader):
    """Cached bytecode goes by a file's size and its time in seconds, and so can miss a quick correction."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


def _finder_in_reference(path: str) -> FileFinder:
    if not any(
        Path(path).is_relative_to(folder) for folder in getattr(sys.modules.get(PACKAGE), "__path__", [])
    ):
        raise ImportError
    return FileFinder(path, (_FromSource, [".py"]), (ExtensionFileLoader, EXTENSION_SUFFIXES))


def loaded_modules(root: Path) -> list[ModuleType]:
    inside = f"{root / PACKAGE}{os.sep}"
    modules = [module for module in list(sys.modules.values()) if type(module) is ModuleType]
    return [module for module in modules if str(vars(module).get("__file__")).startswith(inside)]


def forget_reference() -> None:
    """The next import reads the files afresh."""
    for folder in list(getattr(sys.modules.get(PACKAGE), "__path__", [])):
        for module in loaded_modules(Path(folder).parent):
            sys.modules.pop(module.__name__, None)
        if folder in sys.path:
            sys.path.remove(folder)
    for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
        del sys.modules[name]
    importlib.invalidate_caches()
