"""The class across the term, and where it is stuck in practice."""

from statistics import quantiles

from django.http import Http404, HttpResponse
from msgspec import Struct

from grader.common.errors import Refusal
from grader.gradebook import practice, term
from grader.gradebook.totals import ClassTerm, table, term_of
from grader.jobs.records.export import ExportRequest
from grader.jobs.records.term_export import term_sheet
from grader.lms.exchange import SheetFile
from grader.lms.sheets import write_csv
from grader.web.serving.visit import Visit
from grader.web.staff.exports import ExportForm, OfferedFile, counted_so_far, term_so_far


class Spread(Struct, frozen=True):
    """The class's percentages in one assignment."""

    assignment: str
    lower_quartile: float
    median: float
    upper_quartile: float
    missing: int


def class_grades(visit: Visit) -> HttpResponse:
    whole, offered = term_so_far(visit), None
    form = ExportForm()
    if whole and visit.field("what") == "totals":
        offered = OfferedFile("totals.csv", write_csv(table(whole)), whole.notes)
    elif whole and visit.is_post and not visit.account.limited_to:  # a platform's sheet is the whole class's
        form = ExportForm(visit.request.POST, visit.request.FILES)
        try:
            offered = _for_platform(visit, whole, form) if form.is_valid() else None
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return visit.page(
        "staff/term.html",
        422 if form.errors else 200,
        term=whole,
        spreads=_spreads(whole) if whole else [],
        form=form,
        offered=offered,
        limits=term,
    )


def student_grade(visit: Visit) -> HttpResponse:
    assignments = counted_so_far(visit)
    if not (assignments and (found := term_of(assignments, visit.request.GET.get("id", "")))):
        raise Http404
    (person, own), settings = found, visit.edition.course.settings
    return visit.page("staff/grade.html", person=person, term=own, settings=settings, rounded=term.rounded)


def class_practice(visit: Visit, assignment: str) -> HttpResponse:
    grades = visit.grades(assignment)
    parts, students = practice.class_progress(grades)
    return visit.page(
        "staff/practice.html", grades=grades, parts=parts, students=students, stuck_after=practice.STUCK_AFTER
    )


def _for_platform(visit: Visit, whole: ClassTerm, form: ExportForm) -> OfferedFile:
    given = form.cleaned_data
    request = ExportRequest(
        platform=given["platform"],
        sheet=SheetFile(given["sheet"].name, given["sheet"].read()) if given["sheet"] else None,
        column=given["column"],
        out_of=given["out_of"],
        by=visit.account.username,
    )
    sheet = term_sheet(whole, request)
    return OfferedFile(f"term-{request.platform}.csv", sheet.content, sheet.notes)


def _spreads(whole: ClassTerm) -> list[Spread]:
    spreads = []
    for index, grades in enumerate(whole.assignments):
        entries = [own.entries[index] for _, own in whole.students]
        percents = [one.percent for one in entries if one.counts and one.state == "scored"]
        if percents:
            # One score alone has no quartiles, so it is taken twice.
            lower, median, upper = quantiles(
                percents * 2 if len(percents) == 1 else percents, method="inclusive"
            )
            spreads.append(
                Spread(grades.id, lower, median, upper, sum(one.state == "missing" for one in entries))
            )
    return spreads
