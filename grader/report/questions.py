"""What the author wrote and drew, rendered once per exercise and variant and shared by all students."""

from functools import cached_property

from markupsafe import Markup
from msgspec import Struct

from grader.course.model import (
    Assignment,
    ChoicePart,
    Course,
    ExerciseFile,
    MarkedPart,
    Option,
    Part,
    Picture,
    TextPart,
)
from grader.course.variants import fill_in
from grader.messages import Language, Text, in_language
from grader.report.markdown import inline_html, markdown_html
from grader.report.pictures import Pictures
from grader.report.wording import FAILED
from grader.results import PartResult, StudentResult


class Drawing:
    """A picture, drawn when the first page shows it."""

    def __init__(
        self, pictures: Pictures, file: ExerciseFile, variant: int | None, picture: Picture, alt: str
    ):
        self._pictures = pictures
        self._subject = (file, variant, picture)
        self.alt = alt

    @cached_property
    def address(self) -> str | None:
        return self._pictures.address(*self._subject)


class PartQuestion(Struct, frozen=True, kw_only=True):
    prompt: Markup = Markup()
    options: list[tuple[str, Markup]] = []  # those of a choice that have a label
    rubric: list[tuple[float, Markup]] = []  # for staff: it may give the answer away
    drawings: list[Drawing] = []  # held back until the part is answered
    in_words: bool = False  # the answer is prose, not code


class Question(Struct, frozen=True, kw_only=True):
    title: Markup
    prompt: Markup = Markup()
    drawings: list[Drawing] = []
    parts: dict[str, PartQuestion] = {}


class Section(Struct, frozen=True):
    """One exercise of one student's page."""

    question: Question
    parts: list[tuple[PartResult, PartQuestion]]

    @property
    def needs_work(self) -> bool:
        return any(part.status in FAILED for part, _ in self.parts)


class Questions:
    def __init__(self, course: Course, assignment: Assignment, language: Language) -> None:
        self._course = course
        self._language = language
        self._rendered: dict[tuple[str, int | None], Question] = {}
        self.pictures = Pictures(course.root)
        self.course_title = inline_html(in_language(course.settings.title, language))
        self.title = inline_html(in_language(assignment.title, language) or assignment.id)
        self.plain_title = self.title.striptags()

    def sections(self, result: StudentResult) -> list[Section]:
        sections: dict[str, Section] = {}
        for part in result.parts:
            if part.exercise not in sections:
                key = (part.exercise, result.variants.get(part.exercise))
                if key not in self._rendered:
                    self._rendered[key] = self.question(*key)
                sections[part.exercise] = Section(self._rendered[key], [])
            section = sections[part.exercise]
            section.parts.append((part, section.question.parts.get(part.part) or PartQuestion()))
        return list(sections.values())

    def question(self, exercise_id: str, variant: int | None) -> Question:
        file = self._course.exercises.get(exercise_id)
        if file is None:  # A stored result can outlive its exercise.
            return Question(title=Markup.escape(exercise_id))
        if variant is not None and variant >= len(file.pool):  # or its variant
            variant = None

        def worded(text: Text) -> str:
            return fill_in(in_language(text, self._language), file, variant)

        def drawings(after: str | None) -> list[Drawing]:
            wanted = [picture for picture in file.exercise.pictures if picture.after == after]
            return [Drawing(self.pictures, file, variant, picture, worded(picture.alt)) for picture in wanted]

        def part_question(part: Part) -> PartQuestion:
            options = part.options if isinstance(part, ChoicePart) else []
            rubric = part.rubric if isinstance(part, MarkedPart) else []
            return PartQuestion(
                prompt=markdown_html(worded(part.prompt)),
                options=[
                    (one.id, inline_html(worded(one.label))) for one in options if isinstance(one, Option)
                ],
                rubric=[(line.points, inline_html(worded(line.say))) for line in rubric],
                drawings=drawings(part.name),
                in_words=isinstance(part, TextPart),
            )

        return Question(
            title=inline_html(worded(file.exercise.title)),
            prompt=markdown_html(worded(file.exercise.prompt)),
            drawings=drawings(None),
            parts={part.name: part_question(part) for part in file.exercise.scored_parts},
        )
