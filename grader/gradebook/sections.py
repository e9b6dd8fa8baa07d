"""Graders who are limited to some sections of the class."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from grader.gradebook import people
from grader.gradebook.batches import in_batches
from grader.gradebook.grades import AssignmentGrades, Member, Standing, UnknownStudent
from grader.gradebook.people import section_key
from grader.lms.roster import Roster


def sections_of(rosters: Iterable[Roster]) -> list[str]:
    """All that these rosters or the students' accounts name."""
    named = {person.section for roster in set(rosters) for person in roster.people}
    named |= people.students_sections()
    return sorted(
        {section_key(name): people.one_line(name) for name in sorted(named) if name.strip()}.values()
    )


class SectionGrades(AssignmentGrades):
    """An assignment's grades as if the class were only these sections. A group is in each of its members' sections."""

    def __init__(self, whole: AssignmentGrades, sections: Collection[str]) -> None:
        self.__dict__.update(vars(whole))
        self._whole, self._sections = whole, set(map(section_key, sections))

    def members(self) -> list[Member]:
        return self.among(self._whole.members())

    def among(self, members: Iterable[Member]) -> list[Member]:
        """The roster says who is in a section. Of one who is not on it, their account does."""
        members = list(members)
        unlisted = [member.id for member in members if not (member.people or member.origin.platform)]
        by_account = {
            account.username
            for batch in in_batches(unlisted)
            for account in people.accounts(person__username__in=batch)
            if section_key(account.section) in self._sections and not account.is_staff
        }
        return [
            member
            for member in members
            if member.id in by_account
            or any(section_key(one.section) in self._sections for one in member.people)
        ]

    def find(self, typed: str) -> Member:
        member = super().find(typed)
        if not self.among([member]):
            raise self._unknown(typed)
        return member

    def standing(self, id: str) -> Standing:
        standing = self._whole.standing(id)
        if not self.among([standing.member]):
            raise self._unknown(id)
        return standing

    def standings(
        self, members: Iterable[Member] | None = None, *more: Any, **named: Any
    ) -> Iterator[Standing]:
        return self._whole.standings(
            self.members() if members is None else self.among(members), *more, **named
        )

    def strangers_in_policy(self, members: Iterable[Member]) -> list[str]:
        """They are in no section."""
        return []

    def _unknown(self, typed: str) -> UnknownStudent:
        return UnknownStudent(f"Your sections have no student {typed}.")
