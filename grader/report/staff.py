"""One student's work in full, for graders: hidden cases, right answers and the code handed in."""

from markupsafe import Markup
from msgspec import Struct

from grader.course.model import Assignment, Course
from grader.report.language import printable
from grader.report.pages import environment
from grader.report.questions import Questions
from grader.results import StudentResult
from grader.submission.model import Work

_MOST_CHARACTERS = 200_000  # of one student's code: pasted data must not swell the folder
_LONGEST_LINE = 500


class Listing(Struct, frozen=True):
    """A script or a notebook's cell."""

    file: str
    cell: int | None
    lines: Markup
    left_off: int  # lines


class StaffPages:
    def __init__(self, course: Course, assignment: Assignment) -> None:
        self._questions = Questions(course, assignment, "en")

    def render(self, result: StudentResult, work: Work | None, report_link: str) -> str:
        return self._render("staff.html", result, work, report_link=report_link)

    def fragment(self, result: StudentResult, work: Work | None) -> Markup:
        """The detail, to put below the `h1` of a page that links `report.css` and `staff.css`."""
        return Markup(self._render("staff_body.html", result, work))

    def _render(self, template: str, result: StudentResult, work: Work | None, **links: str) -> str:
        return (
            environment("en")
            .get_template(template)
            .render(
                result=result,
                questions=self._questions,
                sections=self._questions.sections(result),
                work=work,
                listings=listings_of(work) if work else [],
                **links,
            )
        )


def listings_of(work: Work) -> list[Listing]:
    listings: list[Listing] = []
    room = _MOST_CHARACTERS
    for file in work.code:
        for cell in file.cells.values():
            if room <= 0:
                return listings
            lines = []
            for line in cell.lines:
                if room <= 0:
                    break
                lines.append(line.rstrip() if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…")
                room -= len(lines[-1]) + len("<span></span>")
            if any(lines):
                text = str(Markup.escape(printable("\n".join(lines).rstrip())))
                numbered = Markup("<span>" + text.replace("\n", "</span>\n<span>") + "</span>")
                listings.append(Listing(file.name, cell.number, numbered, len(cell.lines) - len(lines)))
    return listings
