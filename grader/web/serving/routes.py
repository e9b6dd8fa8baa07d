"""What stands before every view: the role, the size of the request and the CSRF token, in that order."""

from collections.abc import Callable, Collection
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import URLPattern, path
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods

from grader.gradebook.roles import GRADER, Role, is_at_least
from grader.web.lti import frames
from grader.web.public import errors
from grader.web.serving import sessions
from grader.web.serving.settings import MAX_UPLOAD_BYTES
from grader.web.serving.visit import Visit, address, go_to

ANYBODY = None
READS, WRITES = ["GET", "HEAD"], ["POST"]
_STRANGERS_BYTES = 2**16


def route(
    pattern: str,
    view: Callable[..., HttpResponseBase],
    least_role: Role | None,
    methods: list[str],
    *,
    needs_course: bool = True,
    by_section: bool = False,
    from_platform: bool = False,
) -> URLPattern:
    """The only way to an address, so none can be made without saying who may use it.

    In a department it stands under each course's prefix. One that needs no course stands at the top too.
    A graders' page is closed to those who are limited to sections, unless it says that it works `by_section`:
    that it reaches students only through `visit.edition`, which then holds no others, and changes nothing for others.
    One that is reached `from_platform` gets no CSRF token, and must check a secret of its own.
    """

    @require_http_methods(methods)
    @(csrf_exempt if from_platform else csrf_protect)
    def checked(request: HttpRequest, visit: Visit, arguments: dict[str, Any]) -> HttpResponseBase:
        return view(visit, **arguments)

    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        visit = Visit(request)
        if visit.has_course:
            visit.site.follow(visit.edition)
        elif needs_course:
            raise Http404
        if least_role:
            if not visit.user:
                return _turn_away(visit)
            if not is_at_least(visit.user.role, least_role):
                return errors.refusal(visit, 403, errors.NOT_FOR_ROLE)
            if least_role == GRADER and (sections := visit.user.limited_to):
                if not by_section:
                    return errors.refusal(visit, 403, errors.NOT_FOR_SECTIONS)
                whole = visit.edition
                visit.edition = visit.site.kept(
                    whole, ("sections", *sections), lambda: whole.for_sections(sections)
                )
        size = int(request.META.get("CONTENT_LENGTH") or 0)
        if size > (MAX_UPLOAD_BYTES if least_role else _STRANGERS_BYTES):
            return errors.refusal(visit, 413, errors.TOO_LARGE)
        return checked(request, visit, arguments)

    return path(pattern, guarded, name=view.__name__)


def _turn_away(visit: Visit) -> HttpResponse:
    if sessions.account_in_any_course(visit.request.session):
        return errors.refusal(visit, 403, errors.NOT_IN_COURSE)
    return go_to(address("sign_in", next=address("home") if visit.is_post else visit.request.get_full_path()))


def policy(ancestors: Collection[str], forms: str = "'self'") -> str:
    """`ancestors` are the origins that may frame the page."""
    framers = " ".join(sorted(ancestors)) or "'none'"
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        f"form-action {forms}; base-uri 'none'; frame-ancestors {framers}"
    )


def with_policy(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        # After a failure, the gradebook may be out of reach.
        is_page = response.get("Content-Type", "").startswith("text/html") and response.status_code != 500
        response.setdefault("Content-Security-Policy", policy(frames.ancestors() if is_page else []))
        response.setdefault("Cache-Control", "no-store")  # a lab's computer is the next student's too
        return response

    return middleware
