"""One request as a view sees it: who asks, in which language, about which edition of the course."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.functional import cached_property  # functools' has one lock for all threads, in 3.11
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.translation.trans_real import parse_accept_lang_header
from markupsafe import Markup

from grader.course.times import show_moment
from grader.execution.live_course import Edition
from grader.gradebook.grades import AssignmentGrades
from grader.gradebook.history import storable
from grader.gradebook.people import Account, account_with
from grader.messages import LANGUAGES, Language, Text, in_language
from grader.report.markdown import inline_html
from grader.report.pages import environment
from grader.web.serving import sessions
from grader.web.serving.assets import asset_address
from grader.web.serving.site import Site
from grader.web.serving.sites import SITE, SITES, Sites

TEMPLATES = Path(__file__).parents[1] / "templates"


class Visit:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.sites: Sites = request.META[SITES]
        self.has_course = SITE in request.META  # a department's own pages have none
        if self.has_course:
            self.site: Site = request.META[SITE]
            self.edition: Edition = self.site.live.edition
        self.is_post = request.method == "POST"

    @cached_property
    def user(self) -> Account | None:
        if self.sites.learner:
            return account_with(self.sites.learner)
        session = getattr(self.request, "session", None)  # a request may be refused before it has one
        if session is None:
            return None
        return sessions.account_of(session) if self.has_course else sessions.account_in_any_course(session)

    @property
    def account(self) -> Account:
        """For a view that strangers cannot reach."""
        assert self.user
        return self.user

    @cached_property
    def language(self) -> Language:
        """English is many browsers' default and says little, so the course's language goes before it."""
        wishes = [self.user.language if self.user else "", self.request.COOKIES.get("language")]
        accepted = parse_accept_lang_header(self.request.headers.get("Accept-Language", ""))
        wishes += [tag[:2] for tag, _ in accepted[:1] if tag[:2] != "en"]
        known = (language for wish in wishes for language in LANGUAGES if wish == language)
        return next(known, self.edition.course.settings.language if self.has_course else "en")

    @property
    def posted(self) -> QueryDict | None:
        """For a form, which is then bound only if it was sent."""
        return self.request.POST if self.is_post else None

    def go_back(self, otherwise: str) -> HttpResponse:
        """To the page of ours that the form or the address names as `next`."""
        place = self.field("next") or self.request.GET.get("next", "")
        return go_to(
            place if place.startswith("/") and url_has_allowed_host_and_scheme(place, None) else otherwise
        )

    def field(self, name: str) -> str:
        return storable(self.request.POST.get(name, "")).replace("\r\n", "\n")

    def grades(self, assignment: str) -> AssignmentGrades:
        if assignment not in self.edition.assignments:
            raise Http404
        return self.edition.assignments[assignment]

    def page(self, template: str, status: int = 200, /, **values: Any) -> HttpResponse:
        language = "en" if template.startswith("staff/") else self.language  # as the graders' reports are

        def worded(text: Text) -> Markup:
            return inline_html(in_language(text, language))

        html = (
            environment(language, TEMPLATES)
            .get_template(template)
            .render(
                visit=self,
                csrf=Markup('<input type="hidden" name="csrfmiddlewaretoken" value="{}">').format(
                    get_token(self.request)
                ),
                course_title=worded(
                    self.edition.course.settings.title if self.has_course else self.sites.department or ""
                ),
                title_of=lambda grades: worded(grades.assignment.title or grades.id),
                worded=worded,
                address=address,
                static=asset_address,
                show_moment=show_moment,
                **values,
            )
        )
        return HttpResponse(html.encode(errors="replace"), status=status)


def address(view: str, /, *arguments: object, **query: object) -> str:
    return reverse(view, args=arguments) + (f"?{urlencode(query)}" if query else "")


def go_to(place: str) -> HttpResponse:
    return HttpResponseRedirect(place, status=303)


def download(name: str, content: bytes) -> HttpResponse:
    disposition = content_disposition_header(True, "".join(filter(str.isprintable, name)))
    return HttpResponse(
        content, content_type="application/octet-stream", headers={"Content-Disposition": disposition or ""}
    )
