"""An exercise's `notebook:`: its questions become parts, and its files lose their solutions."""

import ast
import keyword
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from grader.code.syntax import bound_names, imported_modules
from grader.common.large_files import bytes_of, content_at
from grader.course.kinds import all_kinds, part_class
from grader.course.model import ExerciseFile, Part
from grader.course.notebook.model import BadNotebook, Landmark, Master, Outline, Question
from grader.course.notebook.ownership import trees_of
from grader.course.notebook.read import read_master
from grader.course.notebook.regions import file_handout
from grader.course.problems import Problem, suggestion
from grader.course.variants import STAMP
from grader.sandbox.wire.pair import JUDGING_METHODS, words_in

_WRITTEN = re.compile(r"^\s*%%(?:write)?file\s+(?:-a\s+)?(\S+)")
_WIDEST_PROMPT = 1500


def with_notebook(file: ExerciseFile, problems: list[Problem]) -> ExerciseFile | None:
    exercise = file.exercise
    assert exercise.notebook
    try:
        master = read_master(_beside(file, exercise.notebook).read_bytes())
        data = {
            name: file_handout(name, content) if isinstance(content, bytes) else content
            for name, content in file.data.items()
        }
        test_data = {Path(name).as_posix(): content_at(_beside(file, name)) for name in exercise.test_data}
    except BadNotebook as error:
        problems.append(file.problem("notebook", f"{exercise.notebook}: {error}"))
        return None
    names = part_names(master, exercise.prefix)
    for index, name in enumerate(exercise.by_hand):
        if name not in names:
            message = f"The notebook has no question `{name}`. {suggestion(name, names)}"
            problems.append(file.problem(f"by_hand.{index}", message))
    written = {part.name for part in exercise.parts}
    own = [
        _part(master, index, name, name in exercise.by_hand)
        for index, name in enumerate(names)
        if name not in written
    ]
    if not own and not written:
        message = (
            f"{exercise.notebook} has no question that is marked in nbgrader's or otter's way. Add `parts`."
        )
        problems.append(file.problem("notebook", message))
        return None
    gaps = [name for name in data if data[name] != file.data[name]]
    exercise = replace(exercise, parts=[*exercise.parts, *own], fill_in=[*exercise.fill_in, *gaps])
    solved = {name: bytes_of(file.data[name]) for name in gaps}
    return replace(file, exercise=exercise, notebook=master, data=data, solved=solved, test_data=test_data)


def _beside(file: ExerciseFile, name: str) -> Path:
    path = file.path.parent / name
    if Path(name).is_absolute() or ".." in Path(name).parts or not path.is_file():
        raise BadNotebook(f"There is no `{name}` beside the exercise. Put it there.")
    return path


def as_name(id: str) -> str:
    name = re.sub(r"\W", "_", id)
    return (
        name
        if name.isidentifier() and not keyword.iskeyword(name) and name not in ("np", STAMP)
        else f"q_{name}"
    )


def part_names(master: Master, prefix: str) -> list[str]:
    """One for each question."""
    names: list[str] = []
    for question in master.questions:
        name = first = as_name(prefix + question.id)
        while name in names:
            name = f"{first}_{len(names) + 1}"
            first = name
        names.append(name)
    return names


def _part(master: Master, index: int, name: str, is_by_hand: bool) -> Part:
    question = master.questions[index]
    common = {"name": name, "points": question.points, "prompt": _prompt(master, question), "question": index}
    kind = "tests" if question.tests and not is_by_hand else "marked"
    return part_class(all_kinds()[kind])(**common)  # type: ignore[arg-type]


def _prompt(master: Master, question: Question) -> str:
    """The text right above the answer, to remind whoever reads the feedback."""
    start = max((one.cell + 1 for one in master.questions if one.cell < question.cell), default=0)
    for cell in reversed(master.cells[start : question.cell + 1]):
        if cell.type == "markdown" and not cell.is_answer and cell.handout.strip():
            text = re.sub(r"!\[[^\]]*\]\([^)]*\)|<[^<>\n]*>", "", cell.handout).strip()
            return text if len(text) <= _WIDEST_PROMPT else text.partition("\n\n")[0][:_WIDEST_PROMPT]
    return ""


def outline_of(file: ExerciseFile) -> Outline | None:
    if not (master := file.notebook):
        return None
    public = words_in("\n".join(cell.handout for cell in master.cells))
    binds = [
        {name for tree in trees_of(cell.source) for name in bound_names(tree)}
        if cell.is_answer and cell.type == "code"
        else set()
        for cell in master.cells
    ]
    written = {part.name for part in file.exercise.parts if part.is_written}
    cells = [
        Landmark(
            is_code=cell.type == "code",
            text=cell.handout,
            ids=cell.ids,
            names=sorted(names & (public | written)),
            is_answer=cell.is_answer,
            is_locked=cell.is_locked,
            is_test=cell.is_test,
        )
        for cell, names in zip(master.cells, binds, strict=True)
    ]
    places = {name: at for at, names in reversed(list(enumerate(binds))) for name in names & written}
    classes = [node for tree in _solution(file) for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    gaps = [
        *file.exercise.fill_in,
        *(name for cell in master.cells for name in _WRITTEN.findall(cell.source)),
    ]
    return Outline(
        file=PurePosixPath(str(file.exercise.notebook)).name,
        cells=cells,
        places=places,
        gap_modules=[one for name in gaps if name.endswith(".py") for one in _modules(name, file)],
        own_methods=sorted({f"{kind.name}.{name}" for kind in classes for name in _operators(kind)}),
    )


def _operators(kind: ast.ClassDef) -> Iterator[str]:
    for name in (name for statement in kind.body for name in bound_names(statement)):
        if name.startswith("__") or name in JUDGING_METHODS:
            yield name
    if any("order=True" in ast.unparse(decorator) for decorator in kind.decorator_list):
        yield "__lt__"


def _modules(name: str, file: ExerciseFile) -> list[str]:
    """What a file can be imported as. A folder that is no package may be put on `sys.path`."""
    path = PurePosixPath(name)
    dotted = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    return [dotted] if str(path.with_name("__init__.py")) in file.data else sorted({dotted, path.stem})


def _solution(file: ExerciseFile) -> list[ast.stmt]:
    assert file.notebook
    code = [cell.source for cell in file.notebook.cells if cell.type == "code" and not cell.is_test]
    modules = [
        bytes_of(content) for name, content in (file.data | file.solved).items() if name.endswith(".py")
    ]
    return [
        tree
        for text in [*code, *(one.decode(errors="replace") for one in modules)]
        for tree in trees_of(text)
    ]


def notebook_imports(file: ExerciseFile) -> set[str]:
    """The top-level modules that the solution and the tests import."""
    if not file.notebook:
        return set()
    tests = [tree for one in file.notebook.questions for test in one.tests for tree in trees_of(test.source)]
    return {name.partition(".")[0] for tree in [*_solution(file), *tests] for name in imported_modules(tree)}
