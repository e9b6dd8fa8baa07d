"""Every file of a handout."""

from grader.authoring.handout.folder import RECORD
from grader.authoring.handout.instructions import instructions
from grader.authoring.handout.notebook import notebook_files
from grader.authoring.handout.page import page
from grader.authoring.handout.plain_files import answers_file, script
from grader.authoring.handout.sheet import ANSWERS, PAGE, Handout
from grader.authoring.handout.wheel import installed_wheel
from grader.course.key import AssignmentKey
from grader.course.model import Course
from grader.course.visible import HANDOUT_FILE, pack_handout
from grader.errors import Refusal

_NAMES_ON_PYPI = ("grader", "exercise-grader", "exercise_grader")


def handout_files(handout: Handout, course: Course, key: AssignmentKey) -> dict[str, bytes]:
    install, files = _installer(course)
    in_language = AssignmentKey(key.id, handout.language, key.pool_sizes, key.exercise)
    files |= {
        **notebook_files(handout, install),
        handout.script: script(handout, install).encode(),
        ANSWERS: answers_file(handout).encode(),
        PAGE: page(handout, handout.sheets, instructions(handout, install)).encode(),
        HANDOUT_FILE: pack_handout(in_language),
    }
    ours = {name.casefold() for name in (*files, RECORD)}
    for file in (course.exercises[id] for id in key.pool_sizes):
        for name in file.data:
            if name.casefold() in ours:
                raise Refusal(f"{file.path}: the handout has a `{name}` of its own. Rename the data file.")
        files |= file.data
    return files


def _installer(course: Course) -> tuple[str, dict[str, bytes]]:
    """What to give to `pip install`, and the files that this needs."""
    install = (course.settings.install or "").strip()
    if install.casefold() in _NAMES_ON_PYPI:
        raise Refusal(
            f"{course.root / 'course.yaml'}: `install: {install}` would fetch somebody else's package from PyPI. "
            "Give a URL, or remove the line to put a wheel in the handout."
        )
    if not install:
        name, wheel = installed_wheel()
    elif install.endswith(".whl") and (course.root / install).is_file():
        name, wheel = (course.root / install).name, (course.root / install).read_bytes()
    else:
        return install, {}
    return f"./{name}", {name: wheel}
