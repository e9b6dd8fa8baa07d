import collections
import compileall
import json
import os
import runpy
import tempfile
from pathlib import Path

import pytest

BOTH_WAYS = Path(__file__).with_name("both_ways")


def pytest_addoption(parser):
    parser.addoption("--both-ways", action="store_true", help="Also grade each submission without shortcuts.")


def start_both_ways(config):
    if config.getoption("--both-ways") and "GRADER_BOTH_WAYS" not in os.environ:  # a worker inherits it
        config.both_ways = tempfile.NamedTemporaryFile("r")  # noqa: SIM115
        config.add_cleanup(config.both_ways.close)
        path = os.pathsep.join(filter(None, [str(BOTH_WAYS), os.environ.get("PYTHONPATH")]))
        os.environ.update(GRADER_BOTH_WAYS=config.both_ways.name, PYTHONPATH=path)
        runpy.run_path(str(BOTH_WAYS / "sitecustomize.py"))


def pytest_runtest_setup(item):
    if "GRADER_BOTH_WAYS" in os.environ:  # the grader's own pytest session overwrites PYTEST_CURRENT_TEST
        os.environ["GRADER_TEST"] = item.nodeid


def pytest_sessionfinish(session):
    if log := getattr(session.config, "both_ways", None):
        notes = [json.loads(line) for line in log]
        differences = [f"DIFFERS when {kind}: {test}: {what}" for kind, test, what, _ in notes if what]
        counts = [f"{count} {kind}" for kind, count in collections.Counter(note[0] for note in notes).items()]
        print("", *counts, f"in {sum(note[3] for note in notes):.0f} s", *differences, sep="\n")
        if differences or not notes:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_configure(config):
    """As an install does. Where Python may write no bytecode, each command would compile all its code again."""
    start_both_ways(config)
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).parents[1] / "grader", quiet=1)


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """Keeps the tests out of the user's cache, and the user's cache out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield
