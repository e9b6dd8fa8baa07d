from pathlib import Path

import pytest
from report_records import sample_course

from grader.course.model import Course


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "report-cache"))


@pytest.fixture
def course(tmp_path: Path) -> Course:
    return sample_course(tmp_path / "course")
