"""What a program part does in the reference host."""

import ast
import contextlib
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.code.syntax import imported_modules
from grader.common.decoding import decode
from grader.common.large_files import Content, write_content
from grader.course.host.hosted import HostedExercise
from grader.course.host.modules import PACKAGE
from grader.course.problems import AuthorError
from grader.course.variants import fill_in_plainly
from grader.parts import accept
from grader.parts.program.model import ProgramCase, ProgramInput, ProgramPart
from grader.sandbox.entropy import seed
from grader.sandbox.programs import MAX_OUTPUT, run_program

if TYPE_CHECKING:
    from grader.parts.program.key import ProgramKey


def solution_files(exercise: HostedExercise, part: ProgramPart) -> dict[str, str]:
    """As a student would hand them in: the script, and those beside it that it imports."""
    folder = exercise.course.root / PACKAGE
    path = folder / f"{part.solution.removeprefix(f'{PACKAGE}/').removesuffix('.py')}.py"
    if not path.is_file():
        raise AuthorError(f"There is no `{part.solution}` in {PACKAGE}/. Put the script there.")
    files: dict[str, str] = {}
    waiting = [(part.own_script, path)]
    for name, file in waiting:
        files[name] = decode(file.read_bytes())
        with exercise.reference.blaming(f"Reading `{file.name}`"):
            modules = imported_modules(ast.parse(files[name], str(file)))
        if any(module.partition(".")[0] == PACKAGE for module in modules):
            raise AuthorError(
                f"`{file.name}` imports `{PACKAGE}`. Import the scripts beside it by their own names."
            )
        beside = [(f"{module}.py", path.with_name(f"{module}.py")) for module in sorted(modules) if module]
        waiting += [one for one in beside if one[1].is_file() and one not in waiting]
    return files


def solved(
    exercise: HostedExercise, part: ProgramPart, files: dict[str, str], given: ProgramInput
) -> ProgramCase:
    def filled(text: str) -> str:
        return fill_in_plainly(text, exercise.file, exercise.variant)

    given = replace(given, stdin=filled(given.stdin), args=list(map(filled, given.args)))
    what = f"`{part.solution}`, with the input {given.stdin[:80]!r} and the arguments {given.args},"
    with exercise.reference.blaming(what), _in_a_folder_with(exercise.file.data, files):
        seed()
        output = run_program(
            part.own_script, files[part.own_script], given.stdin, given.args, exercise.reference.given_source
        )
    if len(output.encode()) > MAX_OUTPUT:
        raise AuthorError(f"{what} prints more than {MAX_OUTPUT} bytes. Use a smaller case.")
    return ProgramCase(given, output)


@contextlib.contextmanager
def _in_a_folder_with(data: dict[str, Content], scripts: dict[str, str]) -> Iterator[None]:
    """What the program writes or imports is gone afterwards."""
    modules = [name.removesuffix(".py") for name in scripts]
    known = set(sys.modules)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, content in (data | {name: text.encode() for name, text in scripts.items()}).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            write_content(Path(name), content)
        try:
            yield
        finally:
            for module in set(modules) - known:
                sys.modules.pop(module, None)


def judge(exercise: HostedExercise, key: "ProgramKey", case: ProgramCase, output: str) -> accept.Judgement:
    inputs = {"stdin": case.input.stdin, "args": list(case.input.args)}
    taken = {name: inputs[name] for name in accept.parameters_of(exercise, key.part) if name in inputs}
    return accept.judge(exercise, key.part, output, {}, lambda: case.expected, lambda: ((), taken))
