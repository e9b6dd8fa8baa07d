"""Single-use links into a course.

A link sets the account's password, unless that password opens another course already: then the link asks for it.
So the staff of one course, who see its links, gain no way into another.

A link's token is worked out from the server's secret, and only its digest is stored. So the server can show an
unused link again, while a copy of the gradebook gives nobody a way in.
"""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from django.utils.crypto import salted_hmac
from msgspec import Struct

from grader.gradebook import history, people, rows, tables
from grader.gradebook.batches import in_batches
from grader.gradebook.database import writing
from grader.gradebook.history import ACCOUNTS, storable
from grader.gradebook.people import Account
from grader.gradebook.roles import INSTRUCTOR

if TYPE_CHECKING:
    from django.db.models import QuerySet

LIFE = timedelta(days=30)


class Link(Struct, frozen=True):
    account: Account
    token: str
    is_mailed: bool


def new_batch() -> str:
    return secrets.token_hex(16)


def invite(accounts: Sequence[Account], batch: str, by: str) -> None:
    """Their earlier links stop working, and so do the passwords that the new ones set.

    The same `batch` again changes nothing.
    """
    with writing():
        done = set(_all().filter(batch=batch).values_list("person_id", flat=True))
        for some in in_batches(account for account in accounts if account.pk not in done):
            pks = [account.pk for account in some]
            shared = people.joined_elsewhere(pks)
            tables.Person.objects.filter(pk__in=set(pks) - shared).update(password="")
            _all().filter(person_id__in=pks).update(digest=None)
            tables.Invitation.objects.bulk_create(
                tables.Invitation(
                    course_id=rows.course_id(),
                    person_id=pk,
                    batch=batch,
                    digest=_digest(_token(batch, pk)),
                    made_at=datetime.now(UTC),
                )
                for pk in pks
            )
            changes = [
                (
                    one.username,
                    "password reset, new link" if one.password and one.pk not in shared else "new link",
                )
                for one in some
            ]
            history.record(ACCOUNTS, by, changes)


def is_in_batch(account: Account, batch: str) -> bool:
    return _all().filter(person_id=account.pk, batch=batch).exists()


def new_token(account: Account, by: str) -> str:
    batch = new_batch()
    invite([account], batch, by)
    return _token(batch, account.pk)


def administrators_token(account: Account, by: str) -> str:
    """Whoever runs the server may replace even a password that opens several courses."""
    with writing():
        token = new_token(account, by)
        if people.joined_elsewhere([account.pk]):
            tables.Person.objects.filter(pk=account.pk).update(password="")
            _all().filter(digest=_digest(token)).update(resets_everywhere=True)
    return token


def link_to_mail(account: Account, batch: str, by: str) -> Link:
    """It replaces a password that opens several courses, so it may go only to an address that they all know."""
    batch = f"mailed {batch}"  # never that of a link which somebody has been shown
    with writing():
        invite([account], batch, by)
        _all().filter(person_id=account.pk, batch=batch).update(resets_everywhere=True)
    return Link(account, _token(batch, account.pk), is_mailed=False)


def first_token() -> str | None:
    """A new one at each start, until some instructor has set a password."""
    instructors = people.accounts(role=INSTRUCTOR)
    if any(one.password or one.username != INSTRUCTOR for one in instructors):
        return None
    by = "grader serve"
    return new_token(instructors[0] if instructors else people.add(INSTRUCTOR, INSTRUCTOR, by=by), by)


def links(batch: str | None = None) -> list[Link]:
    """Those that still work, of one batch or of all. One that was made with another secret cannot be shown."""
    found = _working() if batch is None else _working().filter(batch=batch)
    found = found.filter(resets_everywhere=False)
    known = {account.pk: account for account in people.accounts(person__in=found.values("person"))}
    shown = [
        Link(known[row.person_id], token, row.is_mailed)
        for row in found
        if row.person_id in known and row.digest == _digest(token := _token(row.batch, row.person_id))
    ]
    return sorted(shown, key=lambda link: link.account.username)


def invited() -> set[int]:
    """The `pk` of everybody who has a link that still works."""
    return set(_working().values_list("person_id", flat=True))


def set_mailed(link: Link, is_mailed: bool) -> bool:
    """False if it was so already, so that of two requests only one sends the link."""
    row = tables.Invitation.objects.filter(digest=_digest(link.token), is_mailed=not is_mailed)
    return bool(row.update(is_mailed=is_mailed))


def owner_of(token: str) -> Account | None:
    row = _working().filter(digest=_digest(token)).first()
    return people.account_with(row.person_id) if row else None


def sets_password(token: str, account: Account) -> bool:
    """Otherwise the link asks for the password that its owner has."""
    is_administrators = _all().filter(digest=_digest(token), resets_everywhere=True).exists()
    return is_administrators or not people.joined_elsewhere([account.pk])


def accept(token: str, hashed_password: str | None) -> Account | None:
    """With a new password, or with None after a check of the old one. Gives None if the link no longer allows that."""
    with writing():
        account = owner_of(token)
        if not account or sets_password(token, account) != bool(hashed_password):
            return None
        _all().filter(person_id=account.pk).update(digest=None)
        people.join(account)
        if hashed_password:
            people.set_password(account, hashed_password)
        else:
            history.record(ACCOUNTS, account.username, [(account.username, "joined the course")])
    return people.account_with(account.pk)


def _all() -> "QuerySet[tables.Invitation]":
    return tables.Invitation.objects.filter(course_id=rows.course_id())


def _working() -> "QuerySet[tables.Invitation]":
    return _all().filter(digest__isnull=False, made_at__gt=datetime.now(UTC) - LIFE)


def _token(batch: str, pk: int) -> str:
    """A browser chooses the batch, so the course is part of it. The first is left out, as it is in stored links."""
    course = "" if rows.course_id() == 1 else f":course {rows.course_id()}"
    return salted_hmac("invitation", f"{batch}:{pk}{course}", algorithm="sha256").hexdigest()[:40]


def _digest(token: str) -> str:
    return hashlib.sha256(storable(token).encode()).hexdigest()
