import sys

import pytest

from tests.commands import REPOSITORY, run


@pytest.mark.parametrize(
    ("database", "terms"),
    [
        ("sqlite", 15),
        pytest.param("sqlite", 50, marks=pytest.mark.slow),
        pytest.param("postgresql", 15, marks=pytest.mark.slow),
    ],
)
def test_the_gradebook_agrees_with_a_plain_model(database, terms, tmp_path, request):
    url = request.getfixturevalue("postgres_url") if database == "postgresql" else ":memory:"
    run(sys.executable, "-m", "tests.gradebook.model", tmp_path, terms, url, cwd=REPOSITORY)


@pytest.mark.slow
def test_one_student_alone_stands_as_in_the_whole_class(tmp_path):
    run(sys.executable, "-m", "tests.gradebook.one_among_many", tmp_path, 8, cwd=REPOSITORY)
