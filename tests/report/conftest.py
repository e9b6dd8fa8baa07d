from pathlib import Path

import pytest
from report_records import sample_course

from grader.course.model import Course


@pytest.fixture
def course(tmp_path: Path) -> Course:
    return sample_course(tmp_path / "course")
