"""Runs an author's own pytest functions, on a stand-in for the student's code."""

import inspect
from pathlib import Path
from typing import Any

import pytest

from grader.course.host.clock import OutOfTime, clock
from grader.course.problems import AuthorError
from grader.grading.errors import status_of
from grader.grading.pytest_layer.lean import run_lean
from grader.messages import Message
from grader.parts.accept import WRONG_FORM
from grader.parts.checks import CheckOutcome
from grader.sandbox.calls import Call
from grader.sandbox.entropy import seed
from grader.sandbox.remote import Ask, Names, StudentError, StudentProcess


class _Checks:
    def __init__(self, ask: Ask) -> None:
        self.ask = ask
        self.outcome = CheckOutcome("correct")
        self.fault = ""

    @pytest.fixture
    def student(self) -> Names:
        seed()
        self.ask(Call("None"))  # seeds the student's side; the test's calls then go on drawing
        return Names(StudentProcess(self.ask))

    def pytest_exception_interact(
        self, node: pytest.Item | pytest.Collector, call: pytest.CallInfo[Any]
    ) -> None:
        assert call.excinfo
        error = call.excinfo.value
        is_bare_assert = isinstance(error, AssertionError) and not str(error)
        cause = (
            str(call.excinfo.traceback[-1].statement).strip()
            if is_bare_assert
            else f"{type(error).__name__}: {error}"
        )
        detail = f"{node.name}: {cause}"[:2000]
        is_in_test = call.when == "call" and isinstance(error, (pytest.fail.Exception, *WRONG_FORM))
        is_students = is_in_test or isinstance(error, StudentError)
        if not (isinstance(node, pytest.Function) and is_students) or isinstance(
            error, pytest.FixtureLookupError
        ):
            self.fault = detail
        else:
            words = (inspect.getdoc(node.function) or "").partition("\n")[0]
            status = status_of(error.trouble) if isinstance(error, StudentError) else "wrong"
            self.outcome = CheckOutcome(status, Message(authored=words) if words else None, detail)


def run_checks(checks: str, ask: Ask, seconds: float) -> CheckOutcome:
    plugin, file = _Checks(ask), Path(checks.partition("::")[0])
    # With the root there, a module's name is its whole path, so two files of one name stay apart.
    options = ["-x", "--import-mode=importlib", f"--rootdir={file.anchor}", f"--confcutdir={file.parent}"]
    try:
        with clock(seconds, may_wait=True):  # the student's code has a clock of its own
            status = run_lean([checks, *options], plugin, with_tools=True)
    except OutOfTime:
        raise AuthorError(f"The checks in {file.name} take too long. Look for an endless loop.") from None
    if plugin.fault or status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        raise AuthorError(
            f"The checks in {file.name} could not run: {plugin.fault or 'no such test was found'}"
        )
    return plugin.outcome
