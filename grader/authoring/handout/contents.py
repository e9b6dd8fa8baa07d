"""Every file of a handout."""

import re

from grader.authoring.handout.folder import RECORD
from grader.authoring.handout.handout import ANSWERS, PAGE, Handout
from grader.authoring.handout.instructions import instructions, shell_word
from grader.authoring.handout.notebook import check_cells, notebook_files
from grader.authoring.handout.page import page
from grader.authoring.handout.plain_files import answers_file, programs, script
from grader.authoring.handout.wheel import installed_wheel
from grader.common.errors import Refusal
from grader.common.large_files import Content
from grader.course.key import AssignmentKey
from grader.course.model import Course
from grader.course.notebook.handout import handed_out, notebook_name
from grader.course.visible import HANDOUT_FILE, pack_handout

_BARE_NAME = re.compile(r"(exercise[-_.])?grader\s*(\[.*\])?\s*([<>=~!].*)?", re.IGNORECASE)
_PACKAGES = {"matplotlib": "matplotlib", "pandas": "pandas", "scipy": "scipy", "sklearn": "scikit-learn"}


def handout_files(handout: Handout, course: Course, key: AssignmentKey) -> dict[str, Content]:
    source, files = _grader_source(course)
    install = " ".join([shell_word(source), *_libraries(key)])
    how_to_work = instructions(handout, install, handout.notebook, handout.script)
    files[HANDOUT_FILE] = pack_handout(key, handout.language)
    if handout.sheets:
        files |= {
            **notebook_files(handout, install),
            handout.script: script(handout, install).encode(),
            **programs(handout),
            ANSWERS: answers_file(handout).encode(),
            PAGE: page(handout, handout.sheets, how_to_work).encode(),
        }
    for file in (course.exercises[id] for id in key.pool_sizes if course.exercises[id].notebook):
        if (name := notebook_name(file)) in files:
            raise Refusal(f"{file.path}: the handout has another `{name}`. Rename the notebook.")
        files[name] = handed_out(file, check_cells(handout, install))
    ours = {name.casefold() for name in (*files, RECORD)}
    for file in (course.exercises[id] for id in key.pool_sizes):
        for name in file.data:
            if name.casefold() in ours:
                raise Refusal(f"{file.path}: the handout has a `{name}` of its own. Rename the data file.")
        files |= file.data
    return files


def _libraries(key: AssignmentKey) -> list[str]:
    """What the assignment needs that does not come with the grader."""
    needed = {module for exercise in key.first_variants for module in exercise.imports}
    needed |= {module for part in key.parts for module in part.part.libraries}
    return [package for module, package in _PACKAGES.items() if module in needed]


def _grader_source(course: Course) -> tuple[str, dict[str, Content]]:
    """What to give to `pip install`, and the files that this needs."""
    install = (course.settings.install or "").strip()
    if _BARE_NAME.fullmatch(install):
        raise Refusal(
            f"{course.root / 'course.yaml'}: `install: {install}` would fetch somebody else's package from PyPI. "
            "Give a URL, or remove the line to put a wheel in the handout."
        )
    if not install:
        name, wheel = installed_wheel()
    elif install.endswith(".whl") and "://" not in install:
        if not (path := course.root / install).is_file():
            raise Refusal(f"{course.root / 'course.yaml'}: there is no wheel {path}. Mend `install`.")
        name, wheel = path.name, path.read_bytes()
    else:
        return install, {}
    return f"./{name}", {name: wheel}
