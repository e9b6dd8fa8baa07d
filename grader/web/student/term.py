"""A student's pages beside the work itself: their grade, their regrade requests, and new numbers to practise with."""

from django.http import Http404, HttpResponse

from grader.gradebook import regrade_requests
from grader.gradebook.access import accesses_to
from grader.gradebook.own_term import own_term
from grader.gradebook.practice import give_new_numbers
from grader.gradebook.term import rounded
from grader.messages import Message
from grader.web.public.errors import TOO_OFTEN, refusal
from grader.web.serving.visit import Visit, address, go_to
from grader.web.student.own import access_to_questions


def own_grade(visit: Visit) -> HttpResponse:
    if visit.account.is_staff:
        return go_to(address("class_grades"))
    settings = visit.edition.course.settings
    accesses = accesses_to(visit.edition.assignments.values(), visit.account)
    return visit.page(
        "grade.html",
        term=own_term(settings, accesses),
        settings=settings,
        rounded=rounded,
        opened={one.grades.id for one in accesses if one.has_opened},
    )


def own_requests(visit: Visit, assignment: str) -> HttpResponse:
    access = access_to_questions(visit, assignment)
    problem: Message | None = None
    if visit.is_post:
        problem = TOO_OFTEN
        if visit.site.hand_ins.allows(visit.account.pk):
            problem = regrade_requests.ask(access, visit.field("part"), visit.field("text"))
        if not problem:
            return go_to(address("own_requests", assignment))
    return visit.page(
        "requests.html",
        429 if problem is TOO_OFTEN else 422 if problem else 200,
        access=access,
        grades=access.grades,
        seen=access.seen(access.shown),
        requests=regrade_requests.own_requests(access),
        ends=regrade_requests.window_ends(access),
        may_ask=regrade_requests.may_ask(access),
        longest=regrade_requests.MAX_TEXT,
        problem=problem,
    )


def new_numbers(visit: Visit, assignment: str) -> HttpResponse:
    access = access_to_questions(visit, assignment)
    if not access.grades.rules.practice:
        raise Http404
    if not visit.site.saves.allows(visit.account.pk):
        return refusal(visit, 429, TOO_OFTEN)
    if access.can_hand_in and visit.field("round") == str(access.round):
        give_new_numbers(access)
    return go_to(address("assignment", assignment))
