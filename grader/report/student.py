"""A student's report: one offline page that is safe to hand to that student."""

from markupsafe import Markup

from grader.course.model import Assignment, Course
from grader.messages import Language
from grader.report.pages import environment
from grader.report.questions import Questions
from grader.report.wording import first_to_fix
from grader.results import StudentResult


class StudentPages:
    def __init__(self, course: Course, assignment: Assignment, language: Language | None = None) -> None:
        self._pages = environment(language or course.settings.language)
        self.questions = Questions(course, assignment, language or course.settings.language)

    def render(self, result: StudentResult) -> str:
        return self._render("student.html", result)

    def fragment(self, result: StudentResult) -> Markup:
        """The score and the feedback, to put below the `h1` of a page that links `report.css`."""
        return Markup(self._render("student_body.html", result))

    def _render(self, template: str, result: StudentResult) -> str:
        result = result.for_student()
        return self._pages.get_template(template).render(
            result=result,
            questions=self.questions,
            sections=self.questions.sections(result),
            first=first_to_fix(result),
        )
