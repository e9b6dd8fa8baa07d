"""Signing in and out, and what a stranger may load."""

import secrets
from collections.abc import Hashable
from typing import cast

from django.conf import settings
from django.contrib import auth
from django.db.models import F
from django.http import Http404, HttpResponse
from django.utils.http import url_has_allowed_host_and_scheme

from grader.messages import LANGUAGES, Message, say
from grader.web import accounts
from grader.web.assets import assets
from grader.web.models import Account
from grader.web.rate import RateLimit
from grader.web.settings import MIN_PASSWORD
from grader.web.views.errors import TOO_OFTEN, refusal
from grader.web.visit import Visit, address, go_to

_YEAR = 365 * 24 * 3600
_BROWSER = "grader_browser"  # a cookie


def static(visit: Visit, name: str) -> HttpResponse:
    if name not in assets():
        raise Http404
    content, kind = assets()[name]
    return HttpResponse(content, content_type=kind, headers={"Cache-Control": f"max-age={_YEAR}, immutable"})


def sign_in(visit: Visit) -> HttpResponse:
    id, problem = visit.field("username"), None
    if visit.is_post:
        problem = _sign_in(visit, id, visit.field("password"))
        if not problem:
            return _welcome(visit, _local(visit.request.GET.get("next", "")))
    return visit.page("sign_in.html", _status(problem), username=id, problem=problem)


def sign_out(visit: Visit) -> HttpResponse:
    Account.objects.filter(pk=visit.account.pk).update(sign_outs=F("sign_outs") + 1)
    auth.logout(visit.request)
    return go_to(address("sign_in"))


def join(visit: Visit, token: str) -> HttpResponse:
    """Looking does not use the link up: mail scanners look."""
    used = say("This link has been used, or has expired. Sign in, or ask your instructor for a new one.")
    if not (account := accounts.invited_by(token)):
        return refusal(visit, 404, used)
    problem = _weakness(visit, account)
    if visit.is_post and not problem:
        if not accounts.accept(account, visit.field("password")):
            return refusal(visit, 404, used)
        auth.login(visit.request, account)
        return _welcome(visit, address("home"))
    return _password_page(visit, account, problem, is_new=True)


def password(visit: Visit) -> HttpResponse:
    account = visit.account
    problem = _weakness(visit, account)
    if visit.is_post and not (problem := problem or _sign_in(visit, account.username, visit.field("old"))):
        account.set_password(visit.field("password"))
        account.save(update_fields=["password"])
        auth.update_session_auth_hash(visit.request, account)
        return _welcome(visit, address("home"))
    return _password_page(visit, account, problem, is_new=False)


def language(visit: Visit) -> HttpResponse:
    response = go_to(_local(visit.field("next")))
    if (chosen := visit.field("language")) in LANGUAGES:
        response.set_cookie("language", chosen, _YEAR, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE)
        if visit.user:
            Account.objects.filter(pk=visit.user.pk).update(language=chosen)
    return response


def _sign_in(visit: Visit, id: str, password: str) -> Message | None:
    """A try is counted before it is checked, so that many at once get no more than one after another."""
    site, source = visit.site, visit.request.META.get("REMOTE_ADDR")
    name = accounts.folded(id)[: accounts.MAX_ID_CHARACTERS]
    limits: dict[RateLimit, Hashable] = {
        site.sign_ins_by_both: (name, source),
        site.sign_ins_by_address: source,
        site.sign_ins_by_account: name,
    }
    found = accounts.find(id)
    if found and (browser := visit.request.get_signed_cookie(_BROWSER, None, salt=found.password)):
        limits = {site.sign_ins_by_browser: browser}
    if not all(limit.allows(key) for limit, key in limits.items()):
        return TOO_OFTEN
    account = auth.authenticate(username=found.username if found else "", password=password)
    if not account:
        return say("The id or the password is wrong.")
    for limit, key in limits.items():
        limit.refund(key)
    auth.login(visit.request, account)
    return None


def _welcome(visit: Visit, place: str) -> HttpResponse:
    """Marks the browser as one that knew this password, so that others' failed tries cannot lock it out."""
    response = go_to(place)
    response.set_signed_cookie(
        _BROWSER,
        secrets.token_hex(8),
        salt=cast(Account, visit.request.user).password,
        max_age=_YEAR,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def _weakness(visit: Visit, account: Account) -> Message | None:
    if not visit.is_post:
        return None
    return accounts.weakness_of(visit.field("password"), visit.field("again"), account)


def _password_page(visit: Visit, account: Account, problem: Message | None, is_new: bool) -> HttpResponse:
    values = {"account": account, "problem": problem, "is_new": is_new, "shortest": MIN_PASSWORD}
    return visit.page("password.html", _status(problem), **values)


def _status(problem: Message | None) -> int:
    return 429 if problem is TOO_OFTEN else 422 if problem else 200


def _local(place: str) -> str:
    return place if place.startswith("/") and url_has_allowed_host_and_scheme(place, None) else "/"
