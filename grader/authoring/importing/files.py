"""Which of the files around a notebook go with it, and which of those only the hidden tests get."""

import re
from pathlib import Path

from msgspec import Struct

from grader.authoring.importing.sources import SourceAssignment
from grader.common.decoding import decode
from grader.common.files import authored_files
from grader.course.folder import MAX_DATA_BYTES
from grader.course.notebook.model import Master

MOST_FILES = 2000
_NEVER = re.compile(r".*\.pyc|nbgrader_config\.py|gradebook\.db|(environment|autotests)\.ya?ml|feedback")
_MARKED = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_EXPORTS = (".html", ".pdf", ".py", ".md", ".tex")  # what Jupyter saves a notebook as
_OUTSIDE = re.compile(r"""["'](\.\./[^"'\n]+)["']""")


class Files(Struct, kw_only=True):
    data: dict[str, Path] = {}
    test_data: dict[str, Path] = {}
    left_out: list[str] = []  # each with its reason


def files_for(notebook: Path, master: Master, source: SourceAssignment, only_named: bool = False) -> Files:
    folder = notebook.parent
    everything = "\n".join(cell.source for cell in master.cells)
    public = "\n".join(cell.handout if cell.is_test else cell.source for cell in master.cells)
    everything += "\n".join(test.source for question in master.questions for test in question.tests)
    shown, secret = _named(folder, public), _named(folder, everything)
    shown |= _listed(folder, master, "files") | _listed(folder, master, "student_files")
    secret |= _listed(folder, master, "autograder_files")
    shown -= _listed(folder, master, "autograder_files") - _listed(folder, master, "files")
    named = shown | secret
    if source.has_own_folder and not only_named:
        shown |= set(authored_files(folder)) - secret
    files = Files()
    for path in sorted(shown | secret):
        name = path.relative_to(folder).as_posix() if path.is_relative_to(folder) else path.name
        if _NEVER.fullmatch(path.name) or (source.holds_back(name) and path not in named):
            continue
        if path.suffix.lower() == ".ipynb":
            if path.parent != folder:
                files.left_out.append(f"{name} was left out: it is in a folder. Import it by itself.")
        elif path.stat().st_size > MAX_DATA_BYTES:
            files.left_out.append(f"{name} was left out: it is larger than 2 GB.")
        elif path not in shown or source.holds_back(name):
            files.test_data[name] = path
        elif _has_markers(path) or (path not in named and _may_be_a_copy(path, source.notebooks)):
            files.left_out.append(left_out_as_solution(name))
        elif len(files.data) < MOST_FILES:
            files.data[name] = path
        else:
            files.left_out.append(
                f"{name} and the files after it were left out: there are more than {MOST_FILES}."
            )
            break
    return files


def left_out_as_solution(name: str) -> str:
    return f"{name} was left out: it may show solutions. If students need it, add it under `data`."


def _has_markers(path: Path) -> bool:
    """A Python file loses what they mark when it is handed out. No other file does."""
    return path.suffix != ".py" and bool(_MARKED.search(path.read_bytes()))


def _may_be_a_copy(path: Path, notebooks: list[Path]) -> bool:
    is_export = path.suffix in _EXPORTS and any(path.stem == notebook.stem for notebook in notebooks)
    return is_export or ".ipynb" in path.name or "solution" in path.name.lower()


def _listed(folder: Path, master: Master, setting: str) -> set[Path]:
    names = master.config.get(setting)
    paths = [(folder / str(name)).resolve() for name in (names if isinstance(names, list) else [])]
    return {file for path in paths for file in _files_at(path)}


def _files_at(path: Path) -> list[Path]:
    return [path] if path.is_file() else list(authored_files(path))


def _named(folder: Path, text: str) -> set[Path]:
    """The files and folders that a text names or imports, and those that these modules name in turn."""
    entries = [one for one in folder.iterdir() if not one.name.startswith((".", "__"))]
    found: set[Path] = set()
    texts = [text]
    while texts:
        text = texts.pop()
        new = {file for entry in entries if _is_named(entry, text) for file in _files_at(entry)}
        outside = [
            (folder / name).resolve() for name in _OUTSIDE.findall(text) if "/." not in name.lstrip("./")
        ]
        new |= {path for path in outside if path.is_file()}
        texts += [decode(file.read_bytes()) for file in new - found if file.suffix == ".py"]
        found |= new
    return found


def _is_named(entry: Path, text: str) -> bool:
    name, module = re.escape(entry.name), re.escape(entry.name.removesuffix(".py"))
    is_imported = (entry.is_dir() or entry.suffix == ".py") and re.search(
        rf"(?m)^\s*(from\s+{module}\b|import\s+([\w. ]+,\s*)*{module}\b|%run\s+{module}\b)", text
    )
    as_path = rf"""(["'(]|\./){name}["'/]""" if entry.is_dir() else rf"(?<![\w.-]){name}(?![\w-])"
    stem = re.escape(re.sub(r"\d*\.\w+$", "", entry.name))
    is_numbered = entry.is_file() and re.search(
        rf"[\"'/]({stem}({{|%\d*[ds]|\*|[\"'] *\+)|\*{re.escape(entry.suffix or '/')})", text
    )
    return bool(is_imported or is_numbered or (entry.name in text and re.search(as_path, text)))
