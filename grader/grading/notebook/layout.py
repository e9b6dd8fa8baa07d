"""A student's notebook, laid over the handout."""

import ast
import itertools
import re

from grader.code.syntax import bound_names
from grader.code.tidy import is_stub
from grader.course.key import ExerciseKey
from grader.course.notebook.model import Landmark, Outline
from grader.grading.notebook.matching import StudentCell, match_cells
from grader.submission.model import CodeFile, Statement, Work
from grader.submission.notebook import cell_ids, saved_cells

_OTTER_CALL = re.compile(r"(import otter|grader = otter\.|grader\.(check|export))")
_OTTER_COMMENT = re.compile(r"<!-- (BEGIN|END) QUESTION -->\s*")
_CLOSING_CALL = re.compile(r"check_notebook\(globals\(\)|grader\.(export|check_all)\(")
_CLOSING_TEXT = re.compile(r"(<!-- END QUESTION -->)?\s*(## |---)")


class Layout:
    def __init__(self, outline: Outline, file: CodeFile, notebook: str | None) -> None:
        """`notebook` is the file's text, and None for a script."""
        self.outline, self.file = outline, file
        self.statements: list[list[Statement]] = []  # per cell
        self.cells = self._notebook_cells(notebook) if notebook else self._script_cells()
        self.found = match_cells(outline.cells, self.cells)
        self.landmark_at = {place: at for at, place in self.found.items()}

    def _notebook_cells(self, text: str) -> list[StudentCell]:
        by_number: dict[int | None, list[Statement]] = {}
        for statement in self.file.statements:
            if not _OTTER_CALL.match(statement.source):
                by_number.setdefault(statement.place.cell, []).append(statement)
        cells = []
        saved = saved_cells(text)
        for heading, cell in itertools.pairwise(
            saved
        ):  # what a handout ends with is no part of the last answer
            if cell["cell_type"] == "code" and _CLOSING_CALL.search(cell["source"]):
                cell["source"] = ""
                if heading["cell_type"] == "markdown" and _CLOSING_TEXT.match(heading["source"]):
                    heading["source"] = ""
        for cell in saved:
            self.statements.append(by_number.get(cell["number"], []))
            cells.append(
                StudentCell(
                    number=cell["number"],
                    is_code=cell["cell_type"] == "code",
                    text=_OTTER_COMMENT.sub("", cell["source"]),
                    ids=cell_ids(cell),
                    names=_names(self.statements[-1]),
                )
            )
        return cells

    def _script_cells(self) -> list[StudentCell]:
        self.statements = [[statement] for statement in self.file.statements]
        return [
            StudentCell(number=None, is_code=True, text=one.source, names=_names([one]))
            for one in self.file.statements
        ]

    def _run_from(self, place: int) -> list[int]:
        """A cell, and those that the student added after it."""
        later = range(place + 1, len(self.cells))
        return [place, *itertools.takewhile(lambda at: at not in self.landmark_at, later)]

    def places_of(self, cell: int) -> list[int]:
        """The student's cells that stand for one of the handout's: its pieces, or what is in its gap."""
        if cell in self.found:
            return self._run_from(self.found[cell])
        before = max((at for at in self.found if at < cell), default=None)
        return self._run_from(-1 if before is None else self.found[before])[1:]

    def answers_for(self, cell: int) -> list[int]:
        """The handout's cells with the answer that a question at `cell` is about."""
        cells = self.outline.cells
        answers: list[int] = []
        for at in range(cell, -1, -1):
            if cells[at].is_test and answers:
                break
            if cells[at].is_answer and cells[at].is_code:
                answers.append(at)
        return answers

    def places_of_answer(self, cell: int) -> set[int]:
        return {at for answer in self.answers_for(cell) for at in self.places_of(answer)}

    def is_untouched_answer(self, place: int) -> bool:
        landmark = self.outline.cells[self.landmark_at[place]] if place in self.landmark_at else None
        return bool(
            landmark and landmark.is_answer and landmark.text.strip() == self.cells[place].text.strip()
        )

    def place_of_question(self, cell: int, names: set[str]) -> int:
        """The student's cell after which a question is looked at. `names` are those that it reads."""
        answers = self.answers_for(cell)
        answered = max((self.found[at] for at in answers if at in self.found), default=-1)
        if self.outline.cells[cell].is_answer:
            place = self._before(cell)
        elif self.outline.cells[cell].is_test and self.found.get(cell, -1) > answered:
            place = self.found[cell]
        else:  # the test's cell is gone, or the answer has been moved below it
            place = max(self._before(cell), self._run_from(answered)[-1] if answered >= 0 else -1)
        # An answer may also have been written further down, in a cell that belongs to no later question.
        wanted = names & {name for landmark in self.outline.cells[: cell + 1] for name in landmark.names}
        for name in wanted.difference(*(one.names for one in self.cells[: place + 1])):
            binders = [at for at, one in enumerate(self.cells) if name in one.names]
            place = max([place, *[at for at in binders if self.landmark_at.get(at, -1) <= cell][:1]])
        return place if self.found else len(self.cells) - 1

    def _before(self, cell: int) -> int:
        """The last of the student's cells for `cell` or, where that is gone, for the one before it."""
        before = max((at for at in self.found if at <= cell), default=None)
        return self._run_from(-1 if before is None else self.found[before])[-1]

    def missed_before(self, place: int) -> list[Landmark]:
        """The given cells that stood right above this one in the handout, and are gone or now below it."""
        missed = []
        for at in reversed(range(self.landmark_at.get(place, 0))):
            if self.found.get(at, place) < place:
                break
            missed.append(self.outline.cells[at])
        return [one for one in reversed(missed) if one.is_code and not one.is_answer and not one.is_test]

    def own_statements(self, place: int) -> list[Statement]:
        """Of a test's cell or a locked one, only what the student added."""
        landmark = self.outline.cells[self.landmark_at[place]] if place in self.landmark_at else None
        if not (landmark and (landmark.is_test or landmark.is_locked)):
            return self.statements[place]
        return [
            statement
            for statement in self.statements[place]
            if statement.source not in landmark.text and not isinstance(statement.tree, ast.Assert)
        ]


def settled_places(exercises: list[ExerciseKey], work: Work) -> dict[str, tuple[str, int]]:
    """Per part that the YAML adds to a notebook: the student's file, and the cell where its question ends."""
    places = {}
    for exercise in exercises:
        if (
            exercise.notebook
            and exercise.notebook.places
            and (layout := layout_of(exercise, exercises, work))
        ):
            for name, cell in exercise.notebook.places.items():
                place = layout.place_of_question(cell, {name})
                if place >= 0 and (number := layout.cells[place].number):
                    places[name] = layout.file.name, number
    return places


def layout_of(exercise: ExerciseKey, exercises: list[ExerciseKey], work: Work) -> Layout | None:
    """Of the student's file that is most like the exercise's notebook."""
    outline = exercise.notebook
    assert outline
    others = [one.notebook.file for one in exercises if one.notebook and one is not exercise]
    others += [name for one in exercises for name in one.data]
    files = [file for file in work.code if file.name in work.notebooks]
    files = [file for file in files if _base(file.name) not in map(_base, others)] or [
        file for file in work.code if file.is_script and _base(file.name) not in map(_base, others)
    ]
    layouts = [Layout(outline, file, work.notebooks.get(file.name)) for file in files[:20]]

    def fit(layout: Layout) -> tuple[bool, int, bool, int]:
        answers = [at for at in layout.found if outline.cells[at].is_answer]
        written = sum(
            layout.cells[layout.found[at]].text.strip() != outline.cells[at].text.strip() for at in answers
        )
        is_named_so = _base(layout.file.name) == _base(outline.file)
        is_a_copy = 2 * len(layout.found) > len(outline.cells)
        return is_a_copy and written > 0, is_named_so and written > 0, bool(written), len(layout.found)

    return max(layouts, key=fit, default=None)


def _base(name: str) -> str:
    return name.rpartition("/")[2].casefold()


def _names(statements: list[Statement]) -> set[str]:
    return {
        name for one in statements if one.tree and not is_stub(one.tree) for name in bound_names(one.tree)
    }
