"""A handout with variants holds its given code under an `if` that picks the student's values."""

import ast
import functools
import inspect
from collections.abc import Callable, Mapping

Picker = Callable[[str, str, int], int]


def picked_statements(tree: ast.stmt, above: Mapping[str, ast.stmt], picker: Picker | None) -> list[ast.stmt]:
    """What such an `if` comes to, given the statements that bind names above it. Empty for any other statement."""
    match tree:
        case ast.If(
            test,
            [
                ast.Assign(
                    [target],
                    ast.Subscript(
                        ast.List(rows),
                        ast.Call(
                            ast.Name(picks), [ast.Name(stamp), ast.Constant(id), ast.Constant(count)], []
                        ),
                    ),
                ),
                *rest,
            ],
        ) if picker and ast.unparse(test) == f"str({stamp}).strip()" and rows and count == len(rows):
            student, function = getattr(above.get(stamp), "value", None), above.get(picks)
        case _:
            return []
    is_as_handed_out = function and ast.dump(function) == _as_handed_out(picker) and "str" not in above
    if not (is_as_handed_out and isinstance(student, ast.Constant) and str(student.value).strip()):
        return []
    try:
        for row in rows:
            ast.literal_eval(row)
        row = rows[picker(str(student.value), str(id), len(rows))]
        pairs = (
            list(zip(target.elts, getattr(row, "elts", ()), strict=True))
            if isinstance(target, ast.Tuple)
            else [(target, row)]
        )
    except (ValueError, TypeError):
        return []
    values: list[ast.stmt] = [ast.copy_location(ast.Assign([name], value), tree) for name, value in pairs]
    prints = {f"print({ast.unparse(name) + ' ='!r}, {ast.unparse(name)})" for name, _ in pairs}
    return values + [one for one in rest if ast.unparse(one) not in prints]


@functools.cache
def _as_handed_out(picker: Picker) -> str:
    (function,) = ast.parse(inspect.getsource(picker)).body
    assert isinstance(function, ast.FunctionDef)
    del function.body[0]  # the docstring
    return ast.dump(function)
