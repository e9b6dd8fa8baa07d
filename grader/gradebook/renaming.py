"""Carrying work over to the new id of an assignment or of a student."""

import msgspec

from grader.common.errors import Refusal
from grader.gradebook import history, people, rows, tables
from grader.gradebook.database import writing
from grader.gradebook.history import ACCOUNTS
from grader.gradebook.records import Origin


def rename_assignment(old: str, new: str, by: str) -> None:
    """All that the gradebook holds for `old` joins what it holds for `new`."""
    with writing():
        source = rows.assignments().filter(name=old).first()
        if source is None or old == new:
            raise Refusal(f"The gradebook holds nothing for an assignment {old} that could move to {new}.")
        target = rows.assignment_row(new)
        for copy in tables.AssignmentCopy.objects.filter(assignment=source):
            _move(copy, target.pk, copy.student)
        for draft in tables.Draft.objects.filter(assignment=source):
            later = tables.Draft.objects.filter(assignment=target, person_id=draft.person_id)
            for other in later:  # what was typed later wins, except over a locked prediction
                locked = {name: draft.answers[name] for name in draft.locked if name in draft.answers}
                draft.answers = draft.answers | other.answers | locked
                draft.locked = sorted({*draft.locked, *other.locked})
                draft.is_handed_in = draft.answers == other.answers and other.is_handed_in
                draft.upload = draft.upload if other.upload is None else other.upload
            later.delete()
            draft.assignment = target
            draft.save()
        # The marks were worked out from the old lines. The next look at the course brings both up to date.
        lines = tables.RubricLine.objects.filter(assignment=source)
        tables.RubricLine.objects.filter(
            assignment=target, is_added=False, part__in=lines.values("part")
        ).delete()
        lines.update(assignment=target)
        said = tables.ExportSettings.objects.filter(assignment=source)
        said.filter(
            platform__in=tables.ExportSettings.objects.filter(assignment=target).values("platform")
        ).delete()
        said.update(assignment=target)
        tables.LtiColumn.objects.filter(link__course_id=rows.course_id(), assignment=old).update(
            assignment=new
        )
        target.is_released |= source.is_released
        target.is_published |= source.is_published
        target.released_at = target.released_at or source.released_at
        target.rulings = source.rulings | target.rulings
        target.extra_time = target.extra_time or source.extra_time
        target.save()
        source.delete()
        tables.Change.objects.filter(course_id=rows.course_id(), assignment=old).update(assignment=new)
        history.record(new, by, [(history.EVERYBODY, f"renamed from {old}")])


def rename_student(old: str, new: str, by: str) -> None:
    """Their account and work. They keep their password and their variants.

    Work from a platform stays under the platform's id, by which grades go back there.
    """
    new = people.checked_id(new)
    with writing():
        account = next(iter(people.accounts(person__folded=people.folded(old))), None)
        old = account.username if account else old
        copies = tables.AssignmentCopy.objects.filter(assignment__course_id=rows.course_id(), student=old)
        movable = [copy for copy in copies if not _is_from_a_platform(copy)]
        if old == new or not (account or movable):
            raise Refusal(f"There is no account {old}, and no work that could move from that id to {new}.")
        if account:
            if tables.Enrolment.objects.filter(person_id=account.pk).count() > 1:
                raise Refusal(f"{old} is in other courses too, so one course cannot change that id.")
            if tables.Person.objects.filter(folded=people.folded(new)).exclude(pk=account.pk).exists():
                raise Refusal(f"{new} has an account already. Choose another id.")
            tables.Person.objects.filter(pk=account.pk).update(username=new, folded=people.folded(new))
        for copy in movable:
            copy.variant_id = copy.variant_id or old
            _move(copy, copy.assignment_id, new)
        tables.Change.objects.filter(course_id=rows.course_id(), student=old).update(student=new)
        history.record(ACCOUNTS, by, [(new, f"id: {old} -> {new}")])


def move_work(old: people.Account, new: people.Account) -> None:
    """Within this course, to another account. Where both have a draft, the old account keeps its own."""
    course = rows.course_id()
    for copy in tables.AssignmentCopy.objects.filter(assignment__course_id=course, student=old.username):
        copy.variant_id = copy.variant_id or old.variant_id
        _move(copy, copy.assignment_id, new.username)
    tables.AssignmentCopy.objects.filter(assignment__course_id=course, person_id=old.pk).update(
        person_id=new.pk
    )
    drafts = tables.Draft.objects.filter(assignment__course_id=course)
    begun = drafts.filter(person_id=new.pk).values("assignment")
    drafts.filter(person_id=old.pk).exclude(assignment__in=begun).update(person_id=new.pk)
    tables.Change.objects.filter(course_id=course, student=old.username).update(student=new.username)


def _is_from_a_platform(copy: "tables.AssignmentCopy") -> bool:
    origins = tables.Attempt.objects.filter(copy=copy).values_list("origin", flat=True)
    return any(msgspec.json.decode(origin, type=Origin).platform for origin in origins)


def _move(copy: "tables.AssignmentCopy", assignment: int, student: str) -> None:
    """A copy that is there already is the later one: its attempts follow this one's, and its grants win."""
    if later := tables.AssignmentCopy.objects.filter(assignment_id=assignment, student=student).first():
        marked = set(tables.Mark.objects.filter(copy=copy).values_list("part", "answer"))
        for part, answer in marked.intersection(
            tables.Mark.objects.filter(copy=later).values_list("part", "answer")
        ):
            tables.Mark.objects.filter(copy=copy, part=part, answer=answer).delete()  # history has both
        tables.Mark.objects.filter(copy=later).update(copy=copy)
        earlier = tables.Attempt.objects.filter(copy=copy).count()
        for attempt in tables.Attempt.objects.filter(copy=later):
            tables.Attempt.objects.filter(pk=attempt.pk).update(copy=copy, number=earlier + attempt.number)
        for field in ("extension", "excused", "extra_time", "person_id"):
            if getattr(later, field) is not None:
                setattr(copy, field, getattr(later, field))
        copy.draw = copy.draw or later.draw
        if not copy.started_at:
            copy.started_at, copy.finished_at = later.started_at, later.finished_at
        tables.RegradeRequest.objects.filter(copy=later).update(copy=copy)
        later.delete()
    copy.assignment_id, copy.student = assignment, student
    copy.save()
