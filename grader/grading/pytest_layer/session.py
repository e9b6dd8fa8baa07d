"""One pytest session that grades submission after submission, for as long as there are any."""

import functools
from collections.abc import Callable
from typing import Generic, TypeVar

import pytest

from grader.course.key import AssignmentKey
from grader.grading.pipeline import ResultOf, grade, plan_for
from grader.grading.pytest_layer.items import PartFailed, PartItem, with_results
from grader.grading.pytest_layer.lean import run_lean
from grader.results import StudentResult
from grader.sandbox.host.process import Sandbox
from grader.submission.model import Submission

# Students' code empties the processor's caches, so parsing several in a row takes half as long as between runs.
_PLANNED_TOGETHER = 10

Result = TypeVar("Result")
GradeBatch = Callable[[list[Submission], AssignmentKey], list[StudentResult]]


def in_session(sandbox: Sandbox, work: Callable[[GradeBatch], Result]) -> Result:
    plugin = _Session(sandbox, work)
    status = run_lean(["--noconftest"], plugin)
    if plugin.error or not plugin.results:
        raise plugin.error or RuntimeError(f"pytest could not run: {status!r}")
    return plugin.results[0]


def grade_batch(submissions: list[Submission], key: AssignmentKey, sandbox: Sandbox) -> list[StudentResult]:
    return in_session(sandbox, lambda grade_batch: grade_batch(submissions, key))


class _Session(Generic[Result]):
    def __init__(self, sandbox: Sandbox, work: Callable[[GradeBatch], Result]) -> None:
        self.sandbox, self.work = sandbox, work
        self.items: dict[AssignmentKey, list[PartItem]] = {}
        self.results: list[Result] = []
        self.error: Exception | None = None

    def pytest_collection(self) -> bool:
        """Nothing is looked for on disk, so no student's conftest.py or pytest.ini is ever found."""
        return True

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        try:
            self.results.append(self.work(functools.partial(self.grade_batch, session)))
        except Exception as error:  # pytest would print it, and return only a status
            self.error = error
        return True

    def grade_batch(
        self, session: pytest.Session, submissions: list[Submission], key: AssignmentKey
    ) -> list[StudentResult]:
        if key not in self.items:
            self.items[key] = [PartItem.from_parent(session, name=part.part.name) for part in key.parts]

        def run_items(submission: Submission, result_of: ResultOf) -> None:
            asked = {one.part.name for one in key.only(submission.exercises).parts}
            # Nobody reads pytest's own reports of a class, and making them would cost more than scoring does.
            for item in with_results([item for item in self.items[key] if item.name in asked], result_of):
                try:
                    session.config.hook.pytest_runtest_call(item=item)
                except PartFailed:
                    continue

        results = []
        for start in range(0, len(submissions), _PLANNED_TOGETHER):
            planned = [(one, plan_for(one, key)) for one in submissions[start : start + _PLANNED_TOGETHER]]
            for one, plan in planned:
                results.append(grade(one, key, self.sandbox, functools.partial(run_items, one), plan))
        return results
