"""Which of a table's columns an expression names, so that adding one need not count as changing the others."""

import ast

import numpy as np

from grader.code.slicing import library

# What pandas' tables, series and groups have beside their methods. Any other attribute is a column.
NO_COLUMNS = frozenset(
    """T array at attrs axes cat columns dt dtype dtypes empty flags groups hasnans iat iloc index indices level list loc
    is_monotonic_decreasing is_monotonic_increasing is_unique name ngroups obj sparse str struct style""".split()  # noqa: SIM905
).union(dir(np.ndarray))


def columns_in(node: ast.Subscript | ast.Attribute) -> tuple[ast.Name, list[str]] | None:
    """The table's name and all the columns that are read of it, in forms such as `df.groupby("k").price`."""
    match node:
        case ast.Subscript(ast.Attribute(ast.Name() as table, "loc"), ast.Tuple([rows, index])) if is_mask(
            rows
        ):
            return (table, names) if (names := _names(index)) else None
        case ast.Subscript(owner, index):
            names = _names(index)
        case ast.Attribute(owner, name):
            is_column = name not in NO_COLUMNS and name[0] != "_" and library.method_rule(name) == "unknown"
            names = [name] if is_column else []
    match owner if names else None:
        case ast.Name() as table:
            return table, names
        case ast.Subscript(ast.Name() as table, rows) if is_mask(rows):
            return table, names
        case ast.Call(ast.Attribute(ast.Name() as table, "groupby"), [keys], []) if _names(keys):
            return table, [*names, *_names(keys)]
    return None


def may_have_no_rows(table: ast.expr) -> bool:
    """The first column that is added to such a table gives rows to all the others."""
    return any(
        is_mask(node) or getattr(node, "attr", getattr(node, "id", "")) in ("DataFrame", "query")
        for node in ast.walk(table)
    )


def is_mask(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr(), right):
            return is_mask(left) and is_mask(right)
        case ast.UnaryOp(ast.Invert(), inner):
            return is_mask(inner)
        case ast.Call(
            ast.Attribute(_, "isin" | "isna" | "notna" | "isnull" | "notnull" | "between" | "contains")
        ):
            return True
    return isinstance(node, ast.Compare)


def is_list(node: ast.expr) -> bool:
    """Or an array of indices. Unlike a single one, either picks a copy."""
    match node:
        case ast.Call(ast.Attribute(_, "choice"), arguments, keywords):
            sizes = [*arguments[1:2], *(keyword.value for keyword in keywords if keyword.arg == "size")]
            return any(getattr(size, "value", 1) is not None for size in sizes)
        case ast.Call(ast.Attribute(ast.Attribute(_, "columns"), "tolist")):
            return True
        case ast.Call(ast.Attribute(_, "permutation" | "argsort" | "arange") | ast.Name("list")):
            return True
    return isinstance(node, ast.List | ast.ListComp)


def _names(index: ast.expr) -> list[str]:
    """A date such as "2020" may pick rows, and overlap with another."""
    texts = [getattr(one, "value", None) for one in (index.elts if isinstance(index, ast.List) else [index])]
    names = [text for text in texts if isinstance(text, str) and text[:1].isalpha()]
    return names if len(names) == len(texts) else []
