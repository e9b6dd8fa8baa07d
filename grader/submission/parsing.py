"""Python's parser, with every way in which it fails made a `SyntaxError`."""

import ast
import re
import warnings


def parse(lines: list[str], first_line: int = 1) -> list[ast.stmt]:
    """The statements in `lines`. Trees and errors count lines from `first_line`."""
    shift = first_line - 1
    try:
        with warnings.catch_warnings(action="ignore"):  # "\d" in a student's string is not our warning
            module = ast.parse("\n".join(lines) + "\n")
    except (RecursionError, MemoryError) as error:
        raise _error("the code is nested too deeply", first_line) from error
    except (SyntaxError, ValueError) as error:
        null_at = next((number for number, line in enumerate(lines, 1) if "\0" in line), 1)
        line = min(getattr(error, "lineno", None) or null_at, len(lines))
        reason = getattr(error, "msg", str(error))
        reason = re.sub(r"(?<=line )\d+", lambda number: str(int(number[0]) + shift), reason)
        raise _error(reason, line + shift) from error
    return (ast.increment_lineno(module, shift) if shift else module).body


def parse_or_none(lines: list[str]) -> list[ast.stmt] | None:
    try:
        return parse(lines)
    except SyntaxError:
        return None


def _error(reason: str, line: int) -> SyntaxError:
    return SyntaxError(reason, (None, line, None, None))
