"""The people of a course: their accounts, roles and ids.

A person has one account on a server. Its id, password and language are the same in all their courses; the rest
belongs to each enrolment, so that no course reads or changes what another knows.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from django.db.models import F
from msgspec import Struct

from grader.common.errors import Refusal
from grader.gradebook import history, rows, tables
from grader.gradebook.batches import in_batches
from grader.gradebook.database import writing
from grader.gradebook.history import ACCOUNTS, storable
from grader.gradebook.roles import GRADER, INSTRUCTOR, ROLES, STUDENT, Role
from grader.lms.roster import Person, Roster
from grader.lms.sheets import fold

if TYPE_CHECKING:
    from django.db.models import QuerySet

Status = Literal["enrolled", "disabled", "dropped"]  # only the enrolled can sign in
MAX_ID_CHARACTERS = 200
_ROSTER = "roster of course "  # with its id, the issuer of the other ids that people sign in with


class Account(Struct, frozen=True, kw_only=True):
    """A person, as enrolled in the course."""

    pk: int
    username: str
    variant_id: str
    name: str
    email: str
    language: str
    password: str  # its hash; empty until one is set
    sign_outs: int
    role: Role
    section: str
    status: Status
    # Staff can enrol any id, which proves nothing. Whoever holds the account gets in only by this course's link.
    has_joined: bool
    graded_sections: list[str]  # those that a grader is limited to; none means the whole class

    @property
    def is_staff(self) -> bool:
        return self.role != STUDENT

    @property
    def is_enrolled(self) -> bool:
        return self.status == "enrolled"

    @property
    def may_enter(self) -> bool:
        return self.is_enrolled and self.has_joined

    @property
    def limited_to(self) -> list[str]:
        """The only sections whose students they see. Empty for those who see all."""
        return self.graded_sections if self.role == GRADER else []

    def sees(self, other: "Account") -> bool:
        return (
            not self.limited_to
            or other.is_staff
            or section_key(other.section) in map(section_key, self.limited_to)
        )

    def may_manage(self, other: "Account") -> bool:
        """Change their role or their status. Nobody changes their own, so an instructor is always left."""
        return self.role == INSTRUCTOR and other.pk != self.pk

    def may_invite(self, other: "Account") -> bool:
        """Whoever holds a link can become its owner."""
        return other.is_enrolled and (
            self.may_manage(other) or (self.is_staff and not other.is_staff and self.sees(other))
        )


_OF_ENROLMENT = ("name", "email", "role", "section", "status", "has_joined", "graded_sections")
_COLUMNS = [name if name in _OF_ENROLMENT else f"person__{name}" for name in Account.__struct_fields__]


def folded(id: str) -> str:
    return unicodedata.normalize("NFC", storable(id)).strip().casefold()


def section_key(name: str) -> str:
    """Capitals and spacing do not tell two sections apart."""
    return folded(one_line(name))


def accounts(**wanted: object) -> list[Account]:
    """All, or those whose enrolment passes Django's filter `wanted`."""
    return _accounts(course_id=rows.course_id(), **wanted)


def _accounts(**wanted: object) -> list[Account]:
    found = tables.Enrolment.objects.filter(**wanted).values_list(*_COLUMNS)
    return [Account(**dict(zip(Account.__struct_fields__, row, strict=True))) for row in found]


def account_with(pk: int) -> Account | None:
    return next(iter(accounts(person_id=pk)), None)


def find(id: str) -> Account | None:
    """By their username, or by any other id that the roster has for them alone."""
    found = accounts(person__folded=folded(id))
    found = found or accounts(person__identity__issuer=_roster(), person__identity__value=folded(id))
    return next(iter(found), None)


def in_any_course(**wanted: object) -> Account | None:
    """The one person who passes the filter, as enrolled in some course that they may enter."""
    found = _accounts(status="enrolled", has_joined=True, **wanted)
    return found[0] if len({account.pk for account in found}) == 1 else None


def find_in_any_course(id: str) -> Account | None:
    return in_any_course(person__folded=folded(id)) or in_any_course(
        person__identity__issuer__startswith=_ROSTER, person__identity__value=folded(id)
    )


def roles_by_course(pk: int) -> dict[str, Role]:
    """In the courses that this person may enter."""
    found = tables.Enrolment.objects.filter(person_id=pk, status="enrolled", has_joined=True)
    return dict(found.order_by("course__name").values_list("course__name", "role"))


def joined_elsewhere(pks: Iterable[int]) -> set[int]:
    """Those whose password also opens another course, so that this course's staff may not replace it."""
    others = tables.Enrolment.objects.filter(has_joined=True).exclude(course_id=rows.course_id())
    return {
        pk
        for batch in in_batches(pks)
        for pk in others.filter(person_id__in=batch).values_list("person_id", flat=True)
    }


def has_one_email(account: Account) -> bool:
    """Whether all the courses that their password opens have the same address for them. None can change another's."""
    emails = tables.Enrolment.objects.filter(person_id=account.pk, has_joined=True).values_list(
        "email", flat=True
    )
    return bool(account.email) and set(map(folded, emails)) == {folded(account.email)}


def students_sections() -> set[str]:
    students = tables.Enrolment.objects.filter(course_id=rows.course_id(), role=STUDENT)
    return set(students.values_list("section", flat=True).distinct())


def other_ids() -> dict[str, int]:
    """Folded, each with its person's `pk`."""
    return dict(tables.Identity.objects.filter(issuer=_roster()).values_list("value", "person_id"))


def search(typed: str, viewer: Account) -> list[Account]:
    """Those whose ids and name hold each of the typed words, in any capitals and accents. The staff come first."""
    found, words = list(filter(viewer.sees, accounts())), [fold(word) for word in typed.split()]
    if words:
        texts = {one.pk: " ".join(map(fold, (one.username, one.name, one.email))) for one in found}
        for id, pk in other_ids().items():
            if pk in texts:
                texts[pk] += f" {fold(id)}"
        found = [one for one in found if all(word in texts[one.pk] for word in words)]
    return sorted(found, key=lambda one: (-ROLES.index(one.role), folded(one.username)))


def add(id: str, role: Role, *, by: str, name: str = "", email: str = "") -> Account:
    with writing():
        if known := find(id):
            who = f"{known.username} ({known.name})" if known.name else known.username
            raise Refusal(f"{who} has this id already, as {known.role}. Nothing was changed.")
        return enrol([Person(id=id, name=name, email=email)], role, by)[0]


def enrol(people: Sequence[Person], role: Role, by: str) -> list[Account]:
    """People who are not in this course yet. One whose id has an account through another course keeps that."""
    ids = {folded(person.id): checked_id(person.id) for person in people}
    with writing():
        known = {
            row.folded: row
            for batch in in_batches(ids)
            for row in tables.Person.objects.filter(folded__in=batch)
        }
        new = [
            tables.Person(username=id, folded=key, variant_id=id)
            for key, id in ids.items()
            if key not in known
        ]
        known |= {row.folded: row for row in tables.Person.objects.bulk_create(new)}
        made = tables.Enrolment.objects.bulk_create(
            tables.Enrolment(
                course_id=rows.course_id(),
                person=known[folded(person.id)],
                role=role,
                name=one_line(person.name),
                email=one_line(person.email),
                section=one_line(person.section),
            )
            for person in people
        )
        history.record(ACCOUNTS, by, [(known[key].username, f"account made, as {role}") for key in ids])
        return accounts(pk__gte=made[0].pk) if made else []


def set_role(account: Account, role: Role, by: str) -> None:
    _change_enrolment(account, "role", role, by, f"role: {account.role} -> {role}")


def role_giver(account: Account) -> str:
    """Who gave them the role that they have."""
    changes = history.changes_of(ACCOUNTS, [account.username])
    return next(
        (one.by for one in reversed(changes) if one.what.startswith(("role: ", "account made, "))), ""
    )


def limit_to_sections(account: Account, sections: Iterable[str], by: str) -> None:
    """With none, the grader sees the whole class."""
    new = sorted({one_line(section) for section in sections if section.strip()})
    old, now = (", ".join(names) or "all" for names in (account.graded_sections, new))
    _change_enrolment(account, "graded_sections", new, by, f"grades the sections: {old} -> {now}")


def set_status(account: Account, status: Status, by: str) -> None:
    """Their work stays. Their sessions and links end, and enrolling them again brings neither back."""
    with writing():
        _change_enrolment(
            account, "status", status, by, f"account {'enabled' if status == 'enrolled' else status}"
        )
        if status != "enrolled":
            if not joined_elsewhere([account.pk]):
                end_sessions(account)
            links = tables.Invitation.objects.filter(course_id=rows.course_id(), person_id=account.pk)
            links.update(digest=None)


def join(account: Account) -> None:
    """Call it only on proof that the account's holder is the person whom this course means."""
    if _enrolment(account).filter(has_joined=False).update(has_joined=True):
        # This course has had no say in a link that would replace the password.
        tables.Invitation.objects.filter(person_id=account.pk, resets_everywhere=True).update(digest=None)


def set_detail(account: Account, field: str, value: str, by: str) -> None:
    """Their name, e-mail or section."""
    _change_enrolment(account, field, value, by, f"{field}: {getattr(account, field) or 'none'} -> {value}")


def set_password(account: Account, hashed: str) -> None:
    with writing():
        tables.Person.objects.filter(pk=account.pk).update(password=hashed)
        history.record(ACCOUNTS, account.username, [(account.username, "password set")])


def set_language(account: Account, language: str) -> None:
    tables.Person.objects.filter(pk=account.pk).update(language=language)


def end_sessions(account: Account) -> None:
    tables.Person.objects.filter(pk=account.pk).update(sign_outs=F("sign_outs") + 1)


def learn_ids(roster: Roster) -> None:
    """Lets each student on the roster sign in with any id that it has for them alone, and notes their e-mail and section."""
    uses = Counter(id for person in roster.people for id in set(map(folded, person.ids)))
    with writing():
        known = {folded(one.username): one for one in accounts()}
        listed = [(known[folded(p.id)], p) for p in roster.people if folded(p.id) in known]
        students = [(account, person) for account, person in listed if not account.is_staff]
        wanted = {
            id: account.pk
            for account, person in students
            for id in map(folded, person.ids)
            if uses[id] == 1 and id not in known
        }
        # The ids of one who has left the roster stay, to know them by if they return under another id.
        on_roster = {account.pk for account, _ in students}
        stored = other_ids()
        kept = {id: pk for id, pk in stored.items() if pk not in on_roster and id not in wanted}
        if stored != kept | wanted:
            _store_ids((kept | wanted).items())
        for account, person in students:
            for field in ("email", "section"):
                if (value := one_line(getattr(person, field))) and value != getattr(account, field):
                    _enrolment(account).update(**{field: value})


def checked_id(id: str) -> str:
    id = id.strip()
    if not (id.strip(". ") and id.isprintable() and len(id) <= MAX_ID_CHARACTERS):
        raise Refusal(f"{id[:50]!r} cannot be an id. Use one line of at most {MAX_ID_CHARACTERS} characters.")
    return id


def one_line(text: str) -> str:
    return " ".join(storable(text).split())[:MAX_ID_CHARACTERS]


def _roster() -> str:
    return f"{_ROSTER}{rows.course_id()}"


def _enrolment(account: Account) -> "QuerySet[tables.Enrolment]":
    return tables.Enrolment.objects.filter(course_id=rows.course_id(), person_id=account.pk)


def _store_ids(ids: Iterable[tuple[str, int]]) -> None:
    tables.Identity.objects.filter(issuer=_roster()).delete()
    tables.Identity.objects.bulk_create(
        tables.Identity(issuer=_roster(), value=id, person_id=pk) for id, pk in ids
    )


def _change_enrolment(account: Account, field: str, value: object, by: str, what: str) -> None:
    with writing():
        if _enrolment(account).exclude(**{field: value}).update(**{field: value}):
            history.record(ACCOUNTS, by, [(account.username, what)])
