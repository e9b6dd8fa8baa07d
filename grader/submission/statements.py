"""A script or a notebook's cells to top-level statements. A block that does not parse costs only itself."""

import ast
from collections.abc import Iterator
from itertools import accumulate, takewhile

from msgspec import Struct
from msgspec.structs import replace

from grader.submission import magics
from grader.submission.blocks import blocks, indent_of, is_blank
from grader.submission.magics import CellMagic
from grader.submission.model import Cell, CodeFile, Statement
from grader.submission.parsing import parse, parse_or_none

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class _Piece(Struct, frozen=True):
    line: int
    source: str
    tree: ast.stmt | None
    syntax_error: str = ""


def unsplit(name: str, cells: list[Cell]) -> CodeFile:
    labelled = {name if cell.number is None else f"{name}, cell {cell.number}": cell for cell in cells}
    return CodeFile(name=name, statements=[], cells=labelled)


def read_code(name: str, cells: list[Cell]) -> tuple[CodeFile, list[CellMagic]]:
    """The file's statements, and its `%%writefile` cells."""
    file = unsplit(name, cells)
    set_aside: list[CellMagic] = []
    for label, cell in file.cells.items():
        split = _split_script if cell.number is None else _split_cell
        file.statements.extend(
            Statement(
                cell=label,
                place=file.place(label, piece.line),
                source=piece.source,
                tree=piece.tree,
                syntax_error=piece.syntax_error,
            )
            for piece in split(cell.lines, set_aside)
        )
    return file, [magic for magic in set_aside if magic.writes_a_file]


def _split_cell(lines: list[str], set_aside: list[CellMagic]) -> list[_Piece]:
    magic = magics.leading_cell_magic(lines)
    if magic and not magic.holds_code:
        set_aside.append(magic)
        return []
    start = len(lines) - len(magic.body) if magic else 0
    pieces = _split_script([""] * start + _without_leading_indent(lines[start:]), set_aside)
    if magic and magic.name == "timeit":  # its variables are its own, and must not replace an answer
        return [piece for piece in pieces if isinstance(piece.tree, _DEFINITIONS)]
    return pieces


def _without_leading_indent(lines: list[str]) -> list[str]:
    """Jupyter runs a cell that starts indented."""
    first = next((line for line in lines if not is_blank(line)), "")
    if not indent_of(first):
        return lines
    indent = first.removesuffix(first.lstrip())
    run = list(takewhile(lambda line: is_blank(line) or line.startswith(indent), lines))
    return [line.removeprefix(indent) for line in run] + lines[len(run) :]


def _split_script(lines: list[str], set_aside: list[CellMagic]) -> list[_Piece]:
    if not magics.hides_magics("\n".join(lines)) and (trees := parse_or_none(lines)) is not None:
        return _pieces(trees, lines)
    lines, commented_out = magics.restore_colab_magics(lines)
    set_aside += commented_out
    pieces = []
    for piece in _split_python(magics.to_python(lines)):
        if piece.tree and (magic := magics.exported_cell_magic(piece.tree)):
            cell = [f"%%{magic.name} {magic.arguments}", *magic.body]
            pieces += [_moved_to(piece.line, inner) for inner in _split_cell(cell, set_aside)]
        else:
            pieces.append(piece)
    return pieces


def _split_python(lines: list[str]) -> Iterator[_Piece]:
    if (trees := parse_or_none(lines)) is not None:
        yield from _pieces(trees, lines)
        return
    for block in blocks(lines):
        text = lines[block.start : block.stop]
        try:
            yield from _pieces(parse(text, block.start + 1), text, block.start + 1)
        except SyntaxError as error:
            yield _Piece(error.lineno or block.start + 1, "\n".join(text), None, error.msg)


def _pieces(trees: list[ast.stmt], lines: list[str], first_line: int = 1) -> list[_Piece]:
    # Statements may share a line, and their columns count UTF-8 bytes.
    source = "\n".join(lines).encode()
    offsets = dict(
        enumerate(accumulate((len(line) + 1 for line in source.split(b"\n")), initial=0), first_line)
    )
    pieces = []
    for tree in trees:
        decorators = getattr(tree, "decorator_list", None)
        line = decorators[0].lineno if decorators else tree.lineno
        while decorators and line > first_line and not lines[line - first_line].lstrip().startswith("@"):
            line -= 1
        start = offsets[line] + tree.col_offset
        end = offsets[tree.end_lineno or line] + (tree.end_col_offset or 0)
        pieces.append(_Piece(line, source[start:end].decode(errors="ignore"), tree))
    return pieces


def _moved_to(line: int, piece: _Piece) -> _Piece:
    """Code that the file holds as a string has no lines of its own."""
    for node in ast.walk(piece.tree) if piece.tree else ():
        if hasattr(node, "lineno"):
            vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    return replace(piece, line=line)
