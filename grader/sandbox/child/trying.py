"""In the child: runs edited versions of a student's functions, and then puts their own back."""

import contextlib
import functools
import marshal
import signal
import sys
from collections.abc import Iterator
from types import CodeType
from typing import Any

from grader.sandbox.calls import run_call
from grader.sandbox.watching import Meter, OutOfWork, Watcher
from grader.sandbox.wire.trials import Trying, VersionRun
from grader.sandbox.wire.values import pack_result

# Only for what no count can stop, such as one huge power. Code whose count still rises is left to the count.
BACKSTOP_SECONDS = 0.25
_loaded = functools.lru_cache(maxsize=256)(marshal.loads)  # most versions of a batch share their code
_SKIPPED = VersionRun(is_stopped=True)


class _OutOfTime(OutOfWork):
    pass


def try_versions(
    trying: Trying, module: dict[str, Any], case_names: dict[str, Any], seeds: bool
) -> list[list[VersionRun]]:
    calls = [(marshal.loads(code), data) for code, data in trying.calls]
    meter, watcher, runs = Meter(), Watcher(), []
    is_for_cases = [name for name in trying.names if name in module and case_names.get(name) is module[name]]
    if sys.platform != "win32":
        signal.signal(signal.SIGVTALRM, lambda *_: _stop_if_stuck(meter))
    with _restoring(module), _restoring(case_names):
        module.update(meter.names() | watcher.names())
        _define(trying.base, module)
        base = {name: module[name] for name in trying.names if name in module}
        for version in trying.versions:
            module.update(base)
            _define(version, module)
            case_names.update({name: module[name] for name in is_for_cases})
            own: list[VersionRun] = []
            for call in calls:  # an endless loop must not cost once for each call
                is_stopped = bool(own) and own[-1].is_stopped
                own.append(_SKIPPED if is_stopped else _run(trying, *call, case_names, seeds, meter, watcher))
            runs.append(own)
    return runs


def _define(statements: list[bytes], module: dict[str, Any]) -> None:
    for code in statements:
        with contextlib.suppress(Exception):  # an edited default may fail; the version then repairs nothing
            exec(_loaded(code), module)


def _run(
    trying: Trying,
    code: CodeType,
    data: bytes,
    names: dict[str, Any],
    seeds: bool,
    meter: Meter,
    watcher: Watcher,
) -> VersionRun:
    value, arguments, error = b"", b"", []
    is_stopped = is_late = False
    meter.start(trying.most)
    watcher.start()
    try:
        _set_timer(BACKSTOP_SECONDS)
        try:
            result, left = run_call(code, data, names, None, seeds)
            value = pack_result(result)
            arguments = pack_result(left) if trying.report_arguments else b""
        finally:
            _set_timer(0)
    except OutOfWork as stop:
        is_stopped, is_late = True, isinstance(stop, _OutOfTime)
    except BaseException as raised:
        error = [kind.__name__[:80] for kind in type(raised).__mro__[:6]]
    if len(value) + len(arguments) > trying.most_bytes:
        value, arguments, error = b"", b"", ["MemoryError"]
    return VersionRun(
        value,
        arguments,
        error,
        meter.used(),
        is_stopped,
        is_late,
        watcher.reached,
        watcher.seen,
        watcher.effort(),
    )


@contextlib.contextmanager
def _restoring(names: dict[str, Any]) -> Iterator[None]:
    before = dict(names)
    try:
        yield
    finally:
        names.update(before)


def _stop_if_stuck(meter: Meter) -> None:
    if not meter.has_risen():
        raise _OutOfTime


def _set_timer(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
