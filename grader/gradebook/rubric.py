"""One part's rubric: the course's lines, then those that graders added. A mark names its lines by their text.

The marks that use a line follow it when it changes, unless their points were typed.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec import Struct
from msgspec.structs import replace

from grader.common.errors import Refusal
from grader.course.model import MarkedPart
from grader.gradebook import history, rows, tables
from grader.gradebook.database import writing
from grader.gradebook.grades import AssignmentGrades
from grader.gradebook.marks import marks_on, store_marks
from grader.gradebook.records import Mark
from grader.messages import Text, in_language

LONGEST_LINE = 500
_SAME_LINE = 0.6  # how alike two wordings must be, from 0 to 1, for one to be a correction of the other


class Line(Struct, frozen=True):
    wording: Text
    points: float
    is_added: bool = False

    @property
    def name(self) -> str:
        return in_language(self.wording, "en").strip()


class Revision(Struct, frozen=True):
    """One part's rubric as it is to be, with the marks that follow."""

    part: str
    lines: list[Line]
    marks: list[Mark]
    moved: set[str]  # the students whose points change


class Rubric:
    def __init__(self, grades: AssignmentGrades, part: str) -> None:
        self._grades, self._part, self.max = grades, part, grades.parts[part].max
        stored = tables.RubricLine.objects.filter(**rows.of_assignment(grades.id), part=part).order_by("id")
        self._stored = [Line(*row) for row in stored.values_list("wording", "points", "is_added")]
        exercise = grades.course.exercises[grades.parts[part].exercise].exercise
        self._written = [
            Line(line.say, line.points)
            for one in exercise.scored_parts
            if one.name == part and isinstance(one, MarkedPart)
            for line in one.rubric
        ]
        is_copied = any(not line.is_added for line in self._stored)
        added = {line.name for line in self._stored}
        self.lines = (
            self._stored if is_copied else [*(w for w in self._written if w.name not in added), *self._stored]
        )

    def points_for(self, names: Sequence[str]) -> float:
        return _points_for(self.lines, names, self.max)

    def wordings(self, names: Sequence[str]) -> list[Text]:
        known = {line.name: line.wording for line in self.lines}
        return [known.get(name, name) for name in names]

    def add(self, text: str, points: float, by: str) -> str:
        """Gives the line's name. Call it, and make the rubric, while `writing`."""
        new = self._checked(text, points)
        same = next((line for line in self.lines if line.name == new.name), None)
        if same and same.points != points:
            raise Refusal(f"The rubric has this line already, for {same.points:g} points.")
        if not same:
            self.store(Revision(self._part, [*self.lines, new], [], set()), by)
            history.record(
                self._grades.id,
                by,
                [(history.EVERYBODY, f"{self._part}: rubric line {new.name!r} ({points:g}) added")],
            )
        return new.name

    def change(self, seen: Line, text: str, points: float, by: str) -> int:
        """An empty `text` removes the added line `seen`. Gives the number of marks that follow. As `add`."""
        new = self._checked(text, points) if text.strip() else None
        old = next(
            (
                line
                for line in self.lines
                if line.is_added and (line.name, line.points) == (seen.name, seen.points)
            ),
            None,
        )
        if old is None:
            if new in self.lines or not (new or any(line.name == seen.name for line in self.lines)):
                return 0  # the form was sent twice
            raise Refusal("Somebody else has changed this line meanwhile. Look at it again.")
        if new is None:
            if users := sum(old.name in mark.rubric for mark in marks_on(self._grades.id, self._part)):
                raise Refusal(f"This line is used by {users} of the marks. Change them first, or reword it.")
            revision = self._revised([line for line in self.lines if line != old], {})
        elif new.name != old.name and any(line.name == new.name for line in self.lines):
            raise Refusal("The rubric has a line with these words already.")
        else:
            revision = self._revised(
                [new if line == old else line for line in self.lines], {old.name: new.name}
            )
        self.store(revision, by)
        what = f"is now {new.name!r} ({points:g})" if new else "removed"
        history.record(
            self._grades.id, by, [(history.EVERYBODY, f"{self._part}: rubric line {old.name!r} {what}")]
        )
        return len(revision.marks)

    def as_in_course(self) -> Revision | None:
        """None if the course's lines are as they are stored.

        A line that has left the course stays as an added one, for as long as marks use it.
        """
        if self._written == [line for line in self._stored if not line.is_added]:
            return None
        written = {line.name for line in self._written}
        gone = [line for line in self.lines if line.name not in written]
        used = {name for mark in marks_on(self._grades.id, self._part) for name in mark.rubric}
        # Marks that are older than the stored lines may name one that was reworded before it was ever stored.
        unknown = used - {line.name for line in self.lines}
        renamed = _corrected(unknown, written)
        new = written - {line.name for line in self.lines}
        renamed |= _corrected({line.name for line in gone if not line.is_added}, new)
        kept = [line for line in gone if line.is_added or (line.name in used and line.name not in renamed)]
        return self._revised([*self._written, *(replace(line, is_added=True) for line in kept)], renamed)

    def store(self, revision: Revision, by: str) -> None:
        assignment = rows.assignment_row(self._grades.id)
        tables.RubricLine.objects.filter(assignment=assignment, part=self._part).delete()
        tables.RubricLine.objects.bulk_create(
            tables.RubricLine(
                assignment=assignment,
                part=self._part,
                wording=line.wording,
                points=line.points,
                is_added=line.is_added,
            )
            for line in revision.lines
        )
        store_marks(self._grades.id, revision.marks, by=by)
        self.lines = self._stored = revision.lines

    def _revised(self, lines: list[Line], renamed: dict[str, str]) -> Revision:
        def total(lines: list[Line]) -> float:
            return round(sum(line.points for line in lines if not line.is_added), 6)

        # Where the part's points changed with the lines that add up to them, a mark needs no second look.
        is_reweighted = total(self.lines) != total(lines) == round(self.max, 6)
        marks, moved = [], set()
        for old in marks_on(self._grades.id, self._part):
            new = replace(old, rubric=[renamed.get(name, name) for name in old.rubric])
            if old.rubric and old.points == _points_for(self.lines, old.rubric, old.out_of):
                out_of = self.max if is_reweighted else old.out_of
                new = replace(new, points=_points_for(lines, new.rubric, out_of), out_of=out_of)
            if new != old:
                marks.append(new)
            if (new.points, new.out_of) != (old.points, old.out_of):
                moved.add(old.student)
        return Revision(self._part, lines, marks, moved)

    def _checked(self, text: str, points: float) -> Line:
        text = " ".join(history.storable(text).split())
        if not 0 < len(text) <= LONGEST_LINE:
            raise Refusal(f"A rubric line needs words, at most {LONGEST_LINE} characters of them.")
        if not abs(points) <= self.max:
            raise Refusal(
                f"{self._part} is worth {self.max:g}, so a line cannot give or take {abs(points):g}."
            )
        return Line(text, points, is_added=True)


def pending_revisions(grades: AssignmentGrades) -> list[Revision]:
    """The rubrics that were edited in the course since the marks last followed them."""
    return [
        revision for part in _parts_with_lines(grades) if (revision := Rubric(grades, part).as_in_course())
    ]


def follow_course(grades: AssignmentGrades, *, may_move_scores: bool) -> list[Revision]:
    """Brings the stored rubrics and their marks up to date. Gives those that have to wait."""
    if not pending_revisions(grades):
        return []
    with writing():
        for revision in pending_revisions(grades):
            if may_move_scores or not revision.moved:
                Rubric(grades, revision.part).store(revision, by="the course's rubric")
        return pending_revisions(grades)


def _parts_with_lines(grades: AssignmentGrades) -> list[str]:
    exercises = [grades.course.exercises[id].exercise for id in grades.assignment.exercises]
    return [
        part.name for exercise in exercises for part in exercise.scored_parts if isinstance(part, MarkedPart)
    ]


def _points_for(lines: list[Line], names: Sequence[str], most: float) -> float:
    """Deductions alone count down from full points."""
    chosen = [line.points for line in lines if line.name in names]
    start = most if chosen and min(chosen) < 0 and max(chosen) <= 0 else 0
    return round(min(max(start + sum(chosen), 0), most), 6)


def _corrected(gone: set[str], new: set[str]) -> dict[str, str]:
    """For the names that are `gone`, the `new` names of those that were only reworded. The most alike pair first."""
    pairs = [(SequenceMatcher(None, a.casefold(), b.casefold()).ratio(), a, b) for a in gone for b in new]
    renamed: dict[str, str] = {}
    for likeness, old_name, new_name in sorted(pairs, reverse=True):
        if likeness >= _SAME_LINE and old_name not in renamed and new_name not in renamed.values():
            renamed[old_name] = new_name
    return renamed
