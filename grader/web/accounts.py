"""Accounts and their single-use links. Only a link's digest is stored, so it can be shown just once."""

import hashlib
import secrets
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import CommonPasswordValidator
from django.core.exceptions import ValidationError

from grader.errors import Refusal
from grader.gradebook.database import writing
from grader.gradebook.history import storable
from grader.lms.roster import Person
from grader.messages import Message, say
from grader.web.models import INSTRUCTOR, STUDENT, Account
from grader.web.settings import MIN_PASSWORD

INVITATION_LIFE = timedelta(days=30)
MAX_ID_CHARACTERS = 200


def folded(id: str) -> str:
    return unicodedata.normalize("NFC", storable(id)).strip().casefold()


def find(id: str) -> Account | None:
    return Account.objects.filter(folded=folded(id)).first()


def add(id: str, role: str, name: str = "") -> Account:
    """An account that is there already gets this role."""
    with writing():
        account = find(id) or _new(id, role)
        account.role, account.name = role, storable(name).strip()[:MAX_ID_CHARACTERS] or account.name
        account.save()
    return account


def enrol(people: Sequence[Person], *, again: bool) -> list[Account]:
    """Gives each of them an account. Returns those who need a link: with `again`, also for an unused one."""
    needy = ["needs a link", *["invited"] * again]
    with writing():
        known = {account.folded: account for account in Account.objects.all()}
        new: dict[str, Account] = {}
        for person in people:
            if folded(person.id) in new:
                raise Refusal(f"The roster has {person.id} twice, in different capitals. Keep one row.")
            if folded(person.id) not in known:
                new[folded(person.id)] = _new(person.id, STUDENT, storable(person.name))
        known |= {account.folded: account for account in Account.objects.bulk_create(new.values())}
    return [
        account
        for account in (known[folded(person.id)] for person in people)
        if not account.is_staff and state_of(account) in needy
    ]


def state_of(account: Account) -> str:
    if not account.is_active:
        return "disabled"
    if account.has_usable_password():
        return "active"
    is_invited = account.invited_at and datetime.now(UTC) - account.invited_at < INVITATION_LIFE
    return "invited" if is_invited else "needs a link"


def invite(accounts: Sequence[Account]) -> list[str]:
    """Each one's token. Their passwords, sessions and earlier links stop working."""
    tokens = [secrets.token_urlsafe(24) for _ in accounts]
    with writing():
        for account, token in zip(accounts, tokens, strict=True):
            Account.objects.filter(pk=account.pk).update(
                password=make_password(None),
                invitation=_digest(token),
                invited_at=datetime.now(UTC),
                is_active=True,
            )
    return tokens


def first_invitation() -> str | None:
    """A new token at each start, until some instructor has set a password."""
    instructors = list(Account.objects.filter(role=INSTRUCTOR))
    if any(state_of(one) == "active" or one.username != INSTRUCTOR for one in instructors):
        return None
    return invite([add(INSTRUCTOR, INSTRUCTOR)])[0]


def invited_by(token: str) -> Account | None:
    account = Account.objects.filter(invitation=_digest(token)).first()
    return account if account and state_of(account) == "invited" else None


def accept(account: Account, password: str) -> bool:
    """False if somebody else used the link first."""
    account.set_password(password)
    unused = Account.objects.filter(pk=account.pk, invitation=account.invitation)
    return bool(unused.update(password=account.password, invitation=None, invited_at=None))


def weakness_of(password: str, again: str, account: Account) -> Message | None:
    if password != again:
        return say("The two passwords differ. Type the same one twice.")
    if len(password) < MIN_PASSWORD:
        return say("Use at least {count} characters.", count=MIN_PASSWORD)
    guessable = say("That password is too easy to guess. Choose another.")
    try:
        CommonPasswordValidator().validate(password)
    except ValidationError:
        return guessable
    return guessable if folded(password) == account.folded else None


def _new(id: str, role: str, name: str = "") -> Account:
    id = id.strip()
    if not (id.strip(". ") and id.isprintable() and len(id) <= MAX_ID_CHARACTERS):
        raise Refusal(f"{id[:50]!r} cannot be an id. Use one line of at most {MAX_ID_CHARACTERS} characters.")
    return Account(username=id, folded=folded(id), role=role, name=name, password=make_password(None))


def _digest(token: str) -> str:
    return hashlib.sha256(storable(token).encode()).hexdigest()
