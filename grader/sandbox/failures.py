"""In the child: an exception as plain data."""

from collections.abc import Container

from grader.sandbox.protocol import MAX_TEXT, Failure


def describe(error: BaseException, cells: Container[str]) -> Failure:
    cell, line = "", 0
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename in cells:
            cell, line = trace.tb_frame.f_code.co_filename, trace.tb_lineno
        trace = trace.tb_next
    try:
        message = str(error)
    except Exception:  # the student's own __str__
        message = ""
    name = getattr(error, "name", None) if isinstance(error, NameError | ImportError) else None
    kinds = [_text(kind.__name__, 80) for kind in type(error).__mro__[:-1][:20]]
    return Failure(kinds, _text(message, MAX_TEXT // 4), _text(str(name or ""), 200), cell, line or 0)


def _text(text: str, limit: int) -> str:
    return text[:limit].encode("utf-8", "replace").decode()
