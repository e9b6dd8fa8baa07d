"""The grader as users get it: from a wheel or a git URL, in an environment of its own, outside the checkout."""

import sys
import zipfile

import pytest

from tests.commands import REPOSITORY, copy_checkout, results_in, run
from tests.grading.students import cells, copy_course, not_correct, script, write_class

pytestmark = pytest.mark.slow
MAX_MEGABYTES = 200


def megabytes(folder):
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir()) / 2**20


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The files as they are now, committed or not, in a repository of their own."""
    folder = copy_checkout(tmp_path_factory.mktemp("checkout"))
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, checkout)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_no_part_of_the_bundled_course(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        assert {name.partition("/")[0] for name in names if ".dist-info/" not in name} == {"grader"}
        code = b"".join(archive.read(name) for name in names if name.startswith("grader/"))
    assert b"follows_squared" not in code and b"tennis_entropy" not in code


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_grader_works_with_its_environment_inside_the_course(source, checkout, wheel, tmp_path):
    course = copy_course(tmp_path)
    run(sys.executable, "-m", "venv", course / ".venv")
    empty = megabytes(course / ".venv")
    package = wheel if source == "wheel" else f"git+{checkout.as_uri()}"
    run(course / ".venv/bin/pip", "install", "-c", REPOSITORY / ".ci/constraints.txt", package)
    assert megabytes(course / ".venv") - empty < MAX_MEGABYTES
    grader = course / ".venv/bin/grader"
    students = {
        "ada": cells(before="%matplotlib inline"),
        "reader": script(after=f"s = open('{course}/course.yaml') and 0"),
    }
    run(grader, "grade", write_class(tmp_path, students), cwd=course)
    assert [not_correct(parts) for parts in results_in(course / "grades/first").values()] == [{}, {}]
    run(grader, "init", tmp_path / "new")
    run(grader, "verify", cwd=tmp_path / "new")
