"""Grades on their way out. Who was left out is shown before the file is taken."""

import hashlib

from django import forms
from django.http import HttpResponse
from msgspec import Struct
from msgspec.structs import replace

from grader.common.errors import Refusal
from grader.gradebook.database import writing
from grader.gradebook.exports import remember, remembered
from grader.gradebook.grades import AssignmentGrades
from grader.gradebook.totals import ClassTerm, class_term, counted_ids, table
from grader.jobs.records.export import ExportRequest, feedback_zip, grade_sheet
from grader.jobs.records.lookup import class_list
from grader.lms.exchange import SheetFile
from grader.lms.grade_columns import typed_maximum
from grader.lms.platforms import PLATFORMS
from grader.lms.sheets import write_csv
from grader.web.public.errors import NOT_FOR_SECTIONS, refusal
from grader.web.serving.visit import Visit
from grader.web.staff.forms import Form, Words


class ExportForm(Form):
    platform = forms.ChoiceField(choices=[(name, name.title()) for name in PLATFORMS])
    sheet = forms.FileField(required=False, error_messages={"empty": "That file is empty."})
    # A browser forgets a chosen file when the page comes back. So the gradebook keeps it, and this names it.
    upload_digest = Words()
    without_sheet = forms.BooleanField(required=False)
    out_of = Words()
    column = Words()
    absent_as_zero = forms.BooleanField(required=False)
    no_penalty = forms.BooleanField(required=False)

    def clean_out_of(self) -> float | None:
        text = self.cleaned_data["out_of"]
        try:
            return typed_maximum(text) if text else None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class OfferedFile(Struct, frozen=True):
    name: str
    content: bytes
    notes: list[str]


def counted_so_far(visit: Visit) -> list[AssignmentGrades]:
    return [visit.edition.assignments[id] for id in counted_ids(visit.edition.course.settings)]


def term_so_far(visit: Visit) -> ClassTerm | None:
    assignments = counted_so_far(visit)
    return class_term(assignments) if assignments else None


def export(visit: Visit, assignment: str) -> HttpResponse:
    grades, what = visit.grades(assignment), visit.field("what")
    form, sheet, offered, problem = ExportForm(), None, None, ""
    if what == "scores":
        offered = OfferedFile(f"{grades.id}.csv", write_csv(class_list(grades)), [])
    elif what == "totals":
        if term := term_so_far(visit):
            offered = OfferedFile("totals.csv", write_csv(table(term)), term.notes)
        else:
            problem = "There are no totals yet, as no assignment has any work."
    elif visit.is_post and visit.account.limited_to:  # a platform's sheet lists the whole class
        return refusal(visit, 403, NOT_FOR_SECTIONS)
    elif visit.is_post:
        form = ExportForm(visit.request.POST, visit.request.FILES)
        try:
            if not form.has_error("platform") and not form.has_error("sheet"):
                with writing():
                    sheet = _sheet(grades, form)  # it is kept, whatever is wrong with the other fields
            offered = None if form.errors else _for_platform(visit, grades, _request(visit, form, sheet))
        except Refusal as why:
            form.add_error(None, str(why))
    return visit.page(
        "staff/export.html",
        422 if form.errors or problem else 200,
        problem=problem,
        grades=grades,
        form=form,
        offered=offered,
        upload_digest=_digest(sheet.data) if sheet and not sheet.is_old and form.errors else "",
        kept={name: remembered(grades.id, name) for name in PLATFORMS},
    )


def _sheet(grades: AssignmentGrades, form: ExportForm) -> SheetFile | None:
    """The one that is uploaded now, or was just before an error, or else is kept from an earlier export."""
    given = form.cleaned_data
    platform, upload = given["platform"], given["sheet"]
    sheet = (upload.name, upload.read()) if upload else None
    if not sheet and given["without_sheet"]:
        _keep(grades, platform, None)
        return None
    for name in [] if sheet else PLATFORMS:  # the error may have been the choice of platform
        kept = remembered(grades.id, name).sheet
        if kept and _digest(kept[1]) == given.get("upload_digest"):
            sheet = kept
            _keep(grades, name, None)
    if sheet:
        _keep(grades, platform, sheet)
        return SheetFile(*sheet)
    if given.get("upload_digest"):
        raise Refusal("The sheet that you uploaded has since been replaced or forgotten. Choose it again.")
    kept = remembered(grades.id, platform).sheet
    return SheetFile(*kept, is_old=True) if kept else None


def _keep(grades: AssignmentGrades, platform: str, sheet: tuple[str, bytes] | None) -> None:
    remember(grades.id, platform, replace(remembered(grades.id, platform), sheet=sheet))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _request(visit: Visit, form: ExportForm, sheet: SheetFile | None) -> ExportRequest:
    given = form.cleaned_data
    return ExportRequest(
        platform=given["platform"],
        sheet=sheet,
        column=given["column"],
        out_of=given["out_of"],
        absent_as_zero=given["absent_as_zero"],
        penalty=not given["no_penalty"],
        by=visit.account.username,
    )


def _for_platform(visit: Visit, grades: AssignmentGrades, request: ExportRequest) -> OfferedFile:
    if visit.field("what") != "feedback":
        sheet = grade_sheet(grades, request)
        return OfferedFile(f"{grades.id}-{request.platform}.csv", sheet.content, sheet.notes)
    files = feedback_zip(grades, request)
    return OfferedFile(f"{grades.id}-{request.platform}-feedback.zip", files.content, files.notes)
