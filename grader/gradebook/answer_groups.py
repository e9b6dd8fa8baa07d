"""One part's answers across the class, with identical ones in one group, and which grader has which open."""

import threading
import time
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from grader.gradebook import history
from grader.gradebook.anonymity import NameMask
from grader.gradebook.attempts import grading_progress
from grader.gradebook.grades import AssignmentGrades, Member
from grader.gradebook.marking import Answer, answers_of
from grader.gradebook.versions import digest

_FRESH_SECONDS = 60
_CLAIM_SECONDS = 600  # after this, a grader has presumably left


class AnswerGroup(Struct):
    key: str
    members: list[Member]
    is_done: bool  # when it was last looked at


class AnswerGroups:
    """Sorting reads every result, so it is not done for each step. A group is read again when it is shown."""

    def __init__(self, grades: AssignmentGrades, part: str) -> None:
        self._grades, self._part = grades, part
        self._lock = threading.RLock()
        self._sorted_at = -float("inf")
        self._progress: object = None  # of the grading, at that time
        self._last_change = 0  # likewise
        self._answers: dict[str, tuple[Member, dict[str, bool]]] = {}  # by id; by group, whether it is open
        self._groups: list[AnswerGroup] = []
        self._mask: NameMask | None = None
        self._claims: dict[str, tuple[str, float]] = {}  # by grader, the group that they opened and when

    def all(self, afresh: bool = False) -> list[AnswerGroup]:
        """In an order that says nothing about the students, and that new work does not disturb."""
        with self._lock:
            if afresh or time.monotonic() - self._sorted_at > _FRESH_SECONDS:
                progress, last_change = grading_progress(self._grades.id), history.newest_change()
                self._read(None if afresh or progress != self._progress else self._changed())
                self._progress, self._last_change, self._sorted_at = progress, last_change, time.monotonic()
            return self._groups

    def _changed(self) -> list[Member] | None:
        """Those who have been marked, or the like, since the last sorting. None if that may be anybody."""
        ids = history.students_since(self._grades.id, self._last_change)
        return [self._answers[id][0] for id in ids] if ids <= self._answers.keys() else None

    def _read(self, members: list[Member] | None) -> None:
        """Only these, or else the whole class."""
        answers = {} if members is None else self._answers
        for standing in self._grades.standings(members):
            own = {group_key(answer): is_open(answer) for answer in answers_of(standing, self._part)}
            answers[standing.member.id] = standing.member, own
        groups: dict[str, AnswerGroup] = {}
        for member, own in answers.values():
            for key in own:
                group = groups.setdefault(key, AnswerGroup(key, [], is_done=True))
                group.members.append(member)
                group.is_done &= not own[key]
        self._answers, self._groups, self._mask = answers, [groups[key] for key in sorted(groups)], None

    def mask(self) -> NameMask:
        with self._lock:
            groups = self.all()
            self._mask = self._mask or NameMask(one for group in groups for one in group.members)
            return self._mask

    def find(self, key: str) -> AnswerGroup | None:
        found = (group for afresh in (False, True) for group in self.all(afresh) if group.key == key)
        return next(found, None)

    def answers_in(self, group: AnswerGroup) -> list[Answer]:
        """As they are now. A student who has since given another answer is no longer among them."""
        standings = self._grades.standings(group.members)
        answers = [
            one for own in standings for one in answers_of(own, self._part) if group_key(one) == group.key
        ]
        group.is_done = not any(map(is_open, answers))
        return answers

    def next_for(self, grader: str, start: str = "") -> AnswerGroup | None:
        """The first group from the key `start` on that is still to be marked and that no other grader has open."""
        with self._lock:
            for afresh in (not start, True):
                for group in sorted(self.all(afresh), key=lambda group: group.key < start):
                    if not group.is_done and not self.others_at(group, grader):
                        self.answers_in(group)
                        if not group.is_done:
                            self.claim(group, grader)
                            return group
                if afresh:
                    break
            self._claims.pop(grader, None)
            return None

    def claim(self, group: AnswerGroup, grader: str) -> None:
        with self._lock:
            self._claims[grader] = group.key, time.monotonic()

    def others_at(self, group: AnswerGroup, grader: str) -> list[str]:
        with self._lock:
            since = time.monotonic() - _CLAIM_SECONDS
            return [
                who
                for who, (key, at) in self._claims.items()
                if key == group.key and at > since and who != grader
            ]


def group_key(answer: Answer) -> str:
    """The same words answer another question in another variant, and in code the indentation counts."""
    part, variants = answer.automatic, answer.attempt.result.variants if answer.attempt.result else {}
    code = part.answer.text if part.answer and part.part.endswith(".code") else ""
    return digest([answer.fingerprint, variants.get(part.exercise), code])


def is_open(answer: Answer) -> bool:
    """On an automatic part, that is each answer without an override: a grader who goes through them sees all."""
    return not answer.is_marked and not answer.standing.result.excused


def marked_together(answers: Sequence[Answer]) -> list[Answer]:
    """Those of one group that a single save is for. It never mixes students whose marks or comments differ.

    The unmarked come first. Once all are marked, it is the most who have the same mark.
    """
    alike = defaultdict(list)
    for answer in answers:
        mark = answer.mark
        said = (
            (mark.points, mark.comment, *mark.rubric)
            if mark and (mark.points is not None or mark.comment)
            else ()
        )
        alike[is_open(answer), said].append(answer)
    return max(alike.values(), key=lambda same: (is_open(same[0]), len(same)), default=[])
