"""Which course of a platform is which of ours, and which of its columns takes which assignment."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any

from grader.common.errors import Refusal
from grader.gradebook import history, rows, tables
from grader.gradebook.database import writing
from grader.gradebook.history import ACCOUNTS, storable
from grader.gradebook.people import one_line
from grader.gradebook.roles import INSTRUCTOR
from grader.lms.lti.messages import Column, Launch

if TYPE_CHECKING:
    from grader.gradebook.models import LtiColumn, LtiLink


def link_for(platform: int, launch: Launch) -> "LtiLink | None":
    """In whichever course."""
    return tables.LtiLink.objects.filter(**_named(platform, launch), is_active=True).first()


def links() -> "list[LtiLink]":
    return list(tables.LtiLink.objects.filter(course_id=rows.course_id(), is_active=True).order_by("pk"))


def links_of_all_courses() -> "list[LtiLink]":
    return list(tables.LtiLink.objects.filter(is_active=True))


def make_link(platform: int, launch: Launch, by: str) -> "LtiLink":
    """Call it only on proof that one person teaches both courses."""
    with writing():
        if link := link_for(platform, launch):
            if link.course_id != rows.course_id():
                raise Refusal("The platform's course has just been linked to another course here.")
            return link
        title = one_line(launch.context.title or launch.context.label or launch.context.id)
        link = tables.LtiLink.objects.update_or_create(
            {"is_active": True, "title": title, "next_read": None},
            course_id=rows.course_id(),
            **_named(platform, launch),
        )[0]
        history.record(ACCOUNTS, by, [(history.EVERYBODY, f"linked to the platform's course {title}")])
        return link


def unlink(link: "LtiLink", by: str) -> None:
    with writing():
        if tables.LtiLink.objects.filter(pk=link.pk, is_active=True).update(is_active=False):
            history.record(
                ACCOUNTS, by, [(history.EVERYBODY, f"unlinked from the platform's course {link.title}")]
            )


def read_soon(link: "LtiLink", seconds: float = 0) -> None:
    moment = datetime.now(UTC) + timedelta(seconds=seconds)
    tables.LtiLink.objects.filter(pk=link.pk, next_read__gt=moment).update(next_read=moment)


def begin_reading(link: "LtiLink", next_in: float) -> None:
    """The next is planned first, so that a `read_soon` during this one is not lost."""
    tables.LtiLink.objects.filter(pk=link.pk).update(next_read=datetime.now(UTC) + timedelta(seconds=next_in))


def end_reading(link: "LtiLink", problem: str) -> None:
    tables.LtiLink.objects.filter(pk=link.pk).update(read_at=datetime.now(UTC), problem=storable(problem))


def learn_services(link: "LtiLink", launch: Launch) -> None:
    """Not every launch names them all."""
    known = link.members_url, link.columns_url, link.scopes
    if launch.members and launch.members.context_memberships_url:
        link.members_url = storable(launch.members.context_memberships_url)
    if launch.grades:
        link.columns_url = storable(launch.grades.lineitems or link.columns_url)
        link.scopes = sorted({*link.scopes, *map(storable, launch.grades.scope)})
    if known != (link.members_url, link.columns_url, link.scopes):
        link.save(update_fields=["members_url", "columns_url", "scopes"])
        read_soon(link)


def columns_of(link: "LtiLink") -> "list[LtiColumn]":
    return list(tables.LtiColumn.objects.filter(link=link).order_by("pk"))


def learn_column(link: "LtiLink", launch: Launch, assignments: Collection[str]) -> str:
    """Notes the column of the link that was clicked. Gives the assignment that it leads to, if any.

    On some platforms a student can change a link's address, so theirs never moves a column to another assignment.
    """
    assert launch.resource_link
    named = launch.assignment if launch.assignment in assignments else ""
    url, clicked = storable((launch.grades and launch.grades.lineitem) or ""), launch.resource_link
    with writing():
        known = columns_of(link)
        column = next((one for one in known if url and one.url == url), None)
        # A link keeps its id when it is edited, and some platforms give several links one id.
        fitting = [one for one in known if not named or one.assignment in ("", named)]
        column = column or next((one for one in fitting if one.resource_link == clicked.id), None)
        is_instructor = launch.member.role == INSTRUCTOR
        lacks_one = named and launch.grades and all(one.assignment != named for one in known)
        if not column and (url or lacks_one):
            column = tables.LtiColumn.objects.create(link=link, assignment=named, url=url)
            if not url:
                read_soon(link)
        if not column:
            return named
        if url and url != column.url:  # the platform has made its column anew
            tables.LtiScore.objects.filter(column=column).delete()
        column.url, column.resource_link = url or column.url, clicked.id
        column.label = one_line(clicked.title or column.label)
        column.save()
        if named and (is_instructor or not column.assignment):
            assign(column, named)
        return named or (column.assignment if column.assignment in assignments else "")


def learn_columns(link: "LtiLink", found: Iterable[Column], assignments: Collection[str]) -> None:
    """From the platform's list, so that scores need not wait for somebody to click."""
    with writing():
        known = columns_of(link)
        urls, lacking = {one.url for one in known}, [one for one in known if not one.url]
        for column in found:
            url, name = storable(column.id), column.resource_id
            if name and name in assignments:
                own = [one for one in lacking if one.assignment == name]
            else:
                own = [one for one in lacking if one.resource_link == str(column.resource_link_id)]
            for one in own:
                lacking.remove(one)
                if url in urls:  # a second link to the same assignment
                    one.delete()
                else:
                    one.url = url
                    one.save()
                    urls.add(url)
            if url not in urls and name and name in assignments:
                label = one_line(column.label or "")
                tables.LtiColumn.objects.create(link=link, assignment=name, url=url, label=label)
                urls.add(url)


def assign(column: "LtiColumn", assignment: str) -> None:
    """The queue remembers what the column was sent, so that the old assignment's scores are replaced or cleared."""
    with writing():
        if column.assignment != assignment:
            column.assignment = assignment
            column.save(update_fields=["assignment"])
            tables.LtiScore.objects.filter(column=column).update(
                state="held", why="The column has another assignment now.", next_try=None
            )


def _named(platform: int, launch: Launch) -> dict[str, Any]:
    return {"platform_id": platform, "deployment": launch.deployment, "context": launch.context.id}
