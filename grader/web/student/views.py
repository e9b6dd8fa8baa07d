"""A student's own pages. Staff may read them too, as a preview."""

import base64
import threading
from typing import Any

from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase, JsonResponse
from msgspec.structs import replace

from grader.authoring.handout.contents import handout_files
from grader.authoring.handout.handout import Handout
from grader.execution import tryouts
from grader.gradebook import regrade_requests
from grader.gradebook.access import StudentAccess, accesses_to
from grader.gradebook.practice import mastery_of
from grader.gradebook.records import Attempt
from grader.gradebook.rubric import Rubric
from grader.gradebook.work import submissions_of
from grader.grading.tryout import Tryout
from grader.messages import say
from grader.results import Notice
from grader.submission.page import as_files
from grader.web.public.errors import TOO_LARGE, TOO_OFTEN, refusal, stale_form
from grader.web.serving.settings import MAX_UPLOAD_BYTES
from grader.web.serving.visit import Visit, address, download, go_to
from grader.web.student import answers
from grader.web.student.fields import exercises_for, fields_of
from grader.web.student.handing_in import (
    NotHandedIn,
    TooLong,
    UploadWouldReplace,
    changed_draft,
    submission_of,
    take,
)
from grader.web.student.own import access_to_questions, own_access
from grader.web.student.page import Sheet, current_sheet, feedback_on, line_marks, sheet_of_attempt
from grader.web.student.posted import form_in, upload_in
from grader.web.student.quizzes import start_page
from grader.web.student.time_up import hand_in_if_over
from grader.web.student.workspace import of_attempt, of_draft
from grader.web.student.zip_file import ZipToSend

LONGEST_CALL = 5_000


def home(visit: Visit) -> HttpResponse:
    if visit.account.is_staff:
        return go_to(address("overview"))
    accesses = accesses_to(visit.edition.assignments.values(), visit.account)
    mastery = {
        one.grades.id: mastery_of(one.grades, one.exercises, one.attempts)
        for one in accesses
        if one.grades.rules.practice
    }
    requests = {one.grades.id: regrade_requests.own_requests(one) for one in accesses}
    return visit.page("home.html", accesses=accesses, mastery=mastery, requests=requests)


def assignment(visit: Visit, assignment: str) -> HttpResponse:
    if visit.is_post:
        return _take_form(visit, assignment)
    access = own_access(visit, assignment)
    if not access.may_see_questions:
        return start_page(visit, access)
    access.store_draw()
    if hand_in_if_over(visit.site, visit.edition, access):
        access = own_access(visit, assignment)
    return _assignment_page(visit, access)


def attempt(visit: Visit, assignment: str, number: int) -> HttpResponse:
    access = access_to_questions(visit, assignment)
    fields = fields_of(exercises_for(visit, access))
    return _page(visit, access, sheet_of_attempt(access, fields, _numbered(access, number)), "attempt.html")


def save_draft(visit: Visit, assignment: str) -> HttpResponse:
    """As the student types. The reply tells the browser whether more has changed than what it sent."""
    before = access_to_questions(visit, assignment)
    if _is_somebody_elses(visit):
        return stale_form(visit.request)
    if not visit.site.saves.allows(visit.account.pk):
        return refusal(visit, 429, TOO_OFTEN)
    fields = fields_of(exercises_for(visit, before))
    try:
        take(before, fields, replace(form_in(visit, before, fields), hands_in=False, lock=""))
    except NotHandedIn as why:
        return refusal(visit, why.status, why.message)
    access = before.with_current_draft()
    sheet = current_sheet(access, fields)
    was = {name: answers.digest(entry.text) for name, entry in sheet.work.entries.items()}
    return JsonResponse({"was": was, "layout": sheet.layout(access)})


def run(visit: Visit, assignment: str) -> HttpResponse:
    """Runs what the form holds, and stores nothing."""
    access, site = access_to_questions(visit, assignment), visit.site
    fields, part = fields_of(exercises_for(visit, access)), visit.field("run")
    if not any(field.name == part and field.control == "code" for field in fields):
        raise Http404
    if _is_somebody_elses(visit):
        return stale_form(visit.request)
    if not (access.can_hand_in or visit.account.is_staff):
        return refusal(visit, 403, say("You can no longer hand in work for this assignment."))
    call, draft = visit.field("call").strip(), changed_draft(access, fields, form_in(visit, access, fields))
    for field in (one for one in fields if one.control == "code"):
        if problem := answers.problem_with(field, draft.answers.get(field.name, "")):
            return refusal(visit, 413, problem)
    if len(call) > LONGEST_CALL:
        return refusal(visit, 413, say("This call is longer than {count} characters.", count=LONGEST_CALL))
    try:
        with site.tryouts.turn(visit.account.pk):
            if not site.runs.allows(visit.account.pk):
                return refusal(visit, 429, say("That was too often. Wait a few seconds, then run it again."))
            submission = replace(submission_of(access, fields, draft), id=access.variant_id)
            tried = tryouts.run(visit.edition.workers, assignment, Tryout(submission, part, call))
    except tryouts.Busy:
        return refusal(
            visit, 503, say("The server is busy. Run it again in a moment. Handing in still works.")
        )
    errors = [Notice(message=one.error, place=one.place) for one in tried.outputs if one.error]
    marks = line_marks(
        of_draft(access, fields, draft).entries,
        [tried.result] if tried.result else [],
        [*errors, *tried.notices],
    )
    return visit.page("ran.html", tried=tried, marks=marks, replace=replace)


def progress(visit: Visit, assignment: str) -> HttpResponse:
    """Answers when the work is graded, or after a moment. A browser that asks again costs no look at its work."""
    site, wants_hint = visit.site, "hint" in visit.request.GET
    asker = (assignment, visit.account.pk, wants_hint)
    events = site.awaited.get(asker, [])
    if _are_set(events):
        access = access_to_questions(visit, assignment)
        events = [site.queue.add(assignment, one) for one in access.ungraded]
        events += _awaited_hints(visit, access) if wants_hint else []
        site.awaited[asker] = events
    if events and not (wants_hint and len(site.queue)):  # the threads that may wait are for verdicts first
        site.wait_briefly(events[-1])
    if is_graded := _are_set(events):
        site.awaited.pop(asker, None)
    return JsonResponse({"graded": is_graded})


def _are_set(events: list[threading.Event]) -> bool:
    return all(event.is_set() for event in events)


def _awaited_hints(visit: Visit, access: StudentAccess) -> list[threading.Event]:
    """Only where a verdict shows: that a hint is being looked for tells that something is wrong."""
    event = visit.site.queue.hints.pending.get(access.latest.id) if access.latest else None
    return [event] if event and access.may_get_hints(access.latest) else []


def handout(visit: Visit, assignment: str) -> HttpResponseBase:
    access = access_to_questions(visit, assignment)
    grades, key = access.grades, visit.edition.keys[assignment].only(access.exercises)
    if not visit.site.downloads.allows(visit.account.pk):
        return refusal(visit, 429, TOO_OFTEN)
    own = Handout(grades.course, key, access.variant_id, visit.language)
    files = handout_files(own, grades.course, key)
    name = "".join(filter(str.isprintable, f"{grades.id}.zip"))
    return FileResponse(
        ZipToSend(files), as_attachment=True, filename=name, content_type="application/octet-stream"
    )


def picture(visit: Visit, assignment: str, exercise: str, number: int) -> HttpResponse:
    access = access_to_questions(visit, assignment)
    drawings = [
        one for sheet in exercises_for(visit, access) if sheet.id == exercise for one in sheet.drawings
    ]
    if number >= len(drawings) or not access.may_see_picture(drawings[number][0]):
        raise Http404
    drawing = drawings[number][1]
    if not (drawn := visit.site.kept(visit.edition, drawing, lambda: drawing.address)):
        raise Http404  # its description stands in
    kind, _, content = drawn.removeprefix("data:").partition(";base64,")
    policy = {
        "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
    }
    return HttpResponse(base64.b64decode(content), content_type=kind, headers=policy)


def own_files(visit: Visit, assignment: str, number: int) -> HttpResponse:
    attempt = _numbered(access_to_questions(visit, assignment), number)
    if not visit.site.downloads.allows(visit.account.pk):
        return refusal(visit, 429, TOO_OFTEN)
    return files_of(assignment, attempt)


def files_of(assignment: str, attempt: Attempt) -> HttpResponse:
    (submission,) = submissions_of([attempt])
    # Without its dot, the folder of the page's answers is not hidden.
    files = {name.removeprefix("."): content for name, content in as_files(submission).items()}
    return download(f"{assignment}-attempt-{attempt.number}.zip", ZipToSend(files).readall())


def _take_form(visit: Visit, assignment: str) -> HttpResponse:
    before, site = access_to_questions(visit, assignment), visit.site
    if _is_somebody_elses(visit):
        return stale_form(visit.request)
    fields = fields_of(exercises_for(visit, before))
    form = form_in(visit, before, fields)
    stores_attempt = bool(form.hands_in or form.lock)
    is_taken = False
    try:
        if not (site.hand_ins if stores_attempt else site.saves).allows(visit.account.pk):
            raise NotHandedIn(429, TOO_OFTEN)
        upload = upload_in(visit)
        # Each attempt stores its files again.
        size = upload.size if upload else before.latest.size if before.latest and stores_attempt else 0
        if not site.stored_megabytes.allows(visit.account.pk, size / 2**20):
            raise NotHandedIn(429, TOO_OFTEN)
        is_taken = before.can_hand_in
        stored = take(before, fields, replace(form, upload=upload))
    except NotHandedIn as why:
        return _assignment_page(
            visit,
            access_to_questions(visit, assignment),
            why.status,
            problem=why.message,
            problems=why.problems,
            disputed=why.parts if isinstance(why, UploadWouldReplace) else [],
            unsaved={} if is_taken and not isinstance(why, TooLong) else form.edited,
        )
    if stored and stored.graded_with is None:
        site.wait_briefly(site.queue.add(assignment, stored))
    return go_to(address("assignment", assignment) + (f"#part-{form.lock}" if form.lock else "#outcome"))


def _is_somebody_elses(visit: Visit) -> bool:
    """Another person may have signed in on this computer since the page was loaded."""
    return visit.field("owner") not in ("", visit.account.username)


def _assignment_page(visit: Visit, access: StudentAccess, status: int = 200, **values: Any) -> HttpResponse:
    fields = fields_of(exercises_for(visit, access))
    sheet = current_sheet(access, fields)
    left_over = {}
    if access.latest and not sheet.is_editable:
        handed_in = of_attempt(access, fields, access.latest).answers
        left_over = {name: one for name, one in access.draft.answers.items() if one != handed_in.get(name)}
    return _page(visit, access, sheet, "assignment.html", status, left_over=left_over, **values)


def _page(
    visit: Visit, access: StudentAccess, sheet: Sheet, template: str, status: int = 200, **values: Any
) -> HttpResponse:
    grades, exercises = access.grades, exercises_for(visit, access, sheet.attempt)
    seen = feedback_on(sheet, access, fields_of(exercises))
    # From now on, the browser may be waiting for the hint of a later attempt.
    visit.site.awaited.pop((grades.id, visit.account.pk, True), None)
    return visit.page(
        template,
        status,
        **{"problem": None, "problems": {}, "disputed": [], "unsaved": {}, "left_over": {}} | values,
        access=access,
        grades=grades,
        exercises=exercises,
        sheet=sheet,
        attempt=sheet.attempt,
        seen=seen,
        is_hinting=bool(_awaited_hints(visit, access)),
        marks=line_marks(sheet.work.entries, list(seen.parts.values()), seen.notices),
        rubric={
            name: Rubric(grades, name).wordings(lines)
            for name, lines in seen.rubric.items()
            if lines and name in grades.parts
        },
        mastery=mastery_of(grades, access.exercises, access.attempts) if grades.rules.practice else [],
        requests=regrade_requests.own_requests(access),
        may_ask=regrade_requests.may_ask(access),
        digest=answers.digest,
        replace=replace,
        none_apply=answers.NONE_APPLY,
        most_bytes=MAX_UPLOAD_BYTES,
        too_large=TOO_LARGE,
    )


def _numbered(access: StudentAccess, number: int) -> Attempt:
    for attempt in access.attempts:
        if attempt.number == number:
            return attempt
    raise Http404
