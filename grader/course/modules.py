"""Imports from a course's `reference/`. Python has one table of modules, so one course at a time is importable."""

import importlib
import os
import sys
from pathlib import Path
from types import ModuleType

from grader.course.problems import AuthorError, suggestion

PACKAGE = "reference"


def import_reference(root: Path, name: str) -> ModuleType:
    folder = root / PACKAGE
    dotted = name.removesuffix(".py").replace("/", ".").removeprefix(f"{PACKAGE}.").strip(".") or "_"
    path = folder.joinpath(*dotted.split("."))
    if not (path.with_suffix(".py").is_file() or path.is_dir()):
        known = [
            ".".join(p.relative_to(folder).with_suffix("").parts) for p in sorted(folder.rglob("[!_]*.py"))
        ]
        raise AuthorError(
            f"There is no {path.with_suffix('.py').relative_to(root)}. {suggestion(dotted, known)}"
        )
    if list(getattr(sys.modules.get(PACKAGE), "__path__", [])) != [str(folder)]:
        forget_reference()
        package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
        package.__path__ = [str(folder)]
    if str(folder) not in sys.path:
        sys.path.append(str(folder))  # for a plain `import helpers`; last, so that it hides no library
    return importlib.import_module(f"{PACKAGE}.{dotted}")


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
