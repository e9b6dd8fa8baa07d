"""Whose file is whose, in a class laid out as `ID.py` and `ID/`."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from grader.submission.names import is_safe, is_work, kind_of, split_suffix

Placement = tuple[str, str] | str
"""A student's id and the name within their submission; or, for graders, why a file is nobody's."""

Place = Callable[[list[str]], Mapping[str, Placement]]

_SHARED_SUFFIXES = {"csv", "tsv", "xls", "xlsx", "log", "sqlite", "toml", "cfg", "ini"}
_SHARED_NAME = re.compile(r"readme|leeme|leiame|index|license|requirements|manifest|roster", re.IGNORECASE)
_TASK = r"hw|homework|assignment|week|lab|ps|pset|tarea|tarefa|semana|pr[aá]c?tica|trabajo|trabalho|lista"
_CLASS_NAME = re.compile(
    r"(?<![a-z])(?:submissions|submitted|class|students|downloads?|export|uploads|handins"
    r"|entregas|env[ií]os|alumnos|alunos|clase|turma)(?![a-z])",
    re.IGNORECASE,
)
_TASK_NAME = re.compile(rf"(?<![a-z])(?:{_TASK})(?![a-z])", re.IGNORECASE)
_WORK_NAME = re.compile(
    rf"(?:copy of |my.?)?(?:{_TASK}|work|answers?|respuestas?|respostas?|solutions?|soluci[oó]n|solução"
    r"|main|tools|utils?|helpers?|src|code|tests?|data|notebooks?|untitled|script|part|ex|exercises?"
    r"|ejercicios?|exerc[ií]cios?|__init__)[\W\d_]*",
    re.IGNORECASE,
)
_MOST_FILES_OF_ONE_STUDENT = 8


def place_by_name(
    names: list[str], source: Path, complement_each_other: Callable[[list[str]], bool]
) -> dict[str, Placement]:
    """Place the listed names of the class folder or zip `source`."""
    wrapper = ""
    while folder := _wrapping_folder(
        [n.removeprefix(wrapper) for n in names if n.startswith(wrapper)], source
    ):
        work = [name for name in names if name.startswith(f"{wrapper}{folder}/") and is_work(name)]
        is_in_doubt = len(work) <= _MOST_FILES_OF_ONE_STUDENT and not _CLASS_NAME.search(folder)
        if is_in_doubt and complement_each_other(work):
            break
        wrapper += folder + "/"
    students = _owners([name.removeprefix(wrapper) for name in names if name.startswith(wrapper)])
    return {
        name: _place(name.removeprefix(wrapper), students)
        if name.startswith(wrapper)
        else "it lies outside the folder that holds the students' work"
        for name in names
    }


def could_be_a_class(id: str, names: list[str], alone: bool) -> bool:
    """Whether what was placed as one student's files may be several students'."""
    people = _people(_owners([name for name in names if is_work(name)])) - {id}
    return len(people) > (1 if alone else _MOST_FILES_OF_ONE_STUDENT)


def _place(name: str, students: set[str]) -> Placement:
    folder, slash, inner = name.partition("/")
    if not is_safe(folder + slash) or re.fullmatch("[A-Za-z]:", folder):
        return "its path leads outside the class, or its name is too long"
    if slash:
        return folder, inner
    stem, suffix = split_suffix(name)
    if stem not in students and (suffix in _SHARED_SUFFIXES or _SHARED_NAME.fullmatch(stem)):
        return "it is not a script, a notebook or an answers file, and no student has that id"
    return stem, name


def _owners(names: list[str]) -> set[str]:
    """The ids that these names would give, counting only folders and files of work."""
    return {
        name.partition("/")[0] if "/" in name else split_suffix(name)[0]
        for name in names
        if "/" in name or is_work(name)
    }


def _people(owners: set[str]) -> set[str]:
    """Those that could be students' ids, as `main` or `week 1` could not."""
    return {owner for owner in owners if not _WORK_NAME.fullmatch(owner)}


def _wrapping_folder(names: list[str], source: Path) -> str:
    """The one folder that holds all the work, if it holds a class rather than one student's files."""
    work = [name for name in names if is_safe(name) and ("/" in name or is_work(name))]
    folders = {name.partition("/")[0] for name in work}
    if len(folders) != 1 or not all("/" in name for name in work):
        return ""
    [folder] = folders
    inside = [name.partition("/")[2] for name in work]
    return folder if _holds_a_class(folder, inside, source) else ""


def _holds_a_class(folder: str, inside: list[str], source: Path) -> bool:
    work = [name for name in inside if is_work(name)]
    owners = _owners(work)
    people = _people(owners) - {folder}
    if _CLASS_NAME.search(folder) and (len(owners) > 1 or _CLASS_NAME.fullmatch(folder)):
        return True
    if folder == source.stem and _wrapping_folder(inside, source):
        return True
    if 2 * len(people) <= len(owners):
        return False
    if folder == source.stem or _CLASS_NAME.search(folder) or _TASK_NAME.search(folder):
        return True
    # Zipping a folder wraps it, whereas whoever names a folder usually names the one that they mean.
    if source.is_file():
        return len(people) > 1
    bundles = _owners([name for name in work if "/" in name or kind_of(name) == "zip"])
    return len(bundles & people) > 1 or len(people) > _MOST_FILES_OF_ONE_STUDENT
