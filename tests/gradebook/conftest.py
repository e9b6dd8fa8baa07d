import pytest

from tests.gradebook.week import Week
from tests.postgres import postgres_socket, postgres_url  # noqa: F401


@pytest.fixture
def week(tmp_path):
    return Week(tmp_path)


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def either_week(request, tmp_path):
    """The same week on each database."""
    return Week(tmp_path, request.getfixturevalue("postgres_url") if request.param == "postgresql" else None)
