"""The class as graders see it."""

from datetime import UTC, datetime
from urllib.parse import quote

from django.http import HttpResponse, JsonResponse

from grader.gradebook import history, loose_ends, publishing
from grader.gradebook.attempts import grading_progress, students_with_work
from grader.gradebook.grades import AssignmentGrades
from grader.gradebook.lti import scores
from grader.gradebook.rubric import pending_revisions
from grader.gradebook.versions import digest
from grader.report.attention import concerns
from grader.report.overview import overview as overview_of
from grader.report.tally import Tally
from grader.web.serving.visit import Visit, address, go_to
from grader.web.staff.requests import requests_for


def overview(visit: Visit) -> HttpResponse:
    handed_in = students_with_work()
    expected = {id: len(grades.roster.people) for id, grades in visit.edition.assignments.items()}
    if visit.account.limited_to:
        members = {id: grades.members() for id, grades in visit.edition.assignments.items()}
        handed_in = {id: sum(member.has_work for member in own) for id, own in members.items()}
        expected = {id: sum(len(member.people) for member in own) for id, own in members.items()}
    return visit.page(
        "staff/overview.html",
        handed_in=handed_in,
        expected=expected,
        released={id for id in visit.edition.assignments if publishing.is_released(id)},
        requests=requests_for(visit),
        unsent=None if visit.account.limited_to else scores.troubles(),
        lost=loose_ends.lost_assignments(visit.edition.course.settings),
    )


def report(visit: Visit, assignment: str) -> HttpResponse:
    grades = visit.grades(assignment)
    if grades.rules.practice:
        return go_to(address("class_practice", assignment))
    state, tally = _state(visit, grades), Tally(grades.course, grades.assignment)
    waiting = outdated = 0
    open_ends = loose_ends.BeforeRelease(grades)
    for standing in grades.standings():
        open_ends.add(standing)
        attempt = standing.attempt
        if attempt and attempt.graded_with is None:
            waiting += 1
        else:
            outdated += loose_ends.is_outdated(grades, standing)
            tally.add(standing.result, handed_in=attempt is not None)
    remarks = loose_ends.strangers_in_policy(grades)
    if waiting:
        remarks.append(f"Being graded now, and left out below: {waiting}.")
    if outdated:
        remarks.append(f"Graded before the course or the grader changed: {outdated}. Preview a regrade.")
    for revision in pending_revisions(grades):
        remarks.append(
            f"The rubric of {revision.part} has changed, and its marks have not followed. Preview a regrade."
        )
    view, page = overview_of(tally), address("student", grades.id)
    return visit.page(
        "staff/report.html",
        grades=grades,
        view=view,
        concerns=concerns(tally, view, remarks),
        detail_link=lambda id: f"{page}?id={quote(id, safe='')}",
        report_link=None,
        state=state,
        open_ends=open_ends.students,
        is_released=publishing.is_released(grades.id),
        is_open=grades.rules.is_open(datetime.now(UTC)),
    )


def pulse(visit: Visit, assignment: str) -> HttpResponse:
    return JsonResponse({"state": _state(visit, visit.grades(assignment))})


def release(visit: Visit, assignment: str) -> HttpResponse:
    publishing.release(visit.grades(assignment).id, visit.field("released") == "yes", visit.account.username)
    return go_to(address("report", assignment))


def _state(visit: Visit, grades: AssignmentGrades) -> str:
    """Changes whenever the class report may have."""
    return digest([visit.edition.number, grading_progress(grades.id), history.last_change(grades.id)])
