"""Where one student stands in one assignment: what they may still do, and so what they may see.

Every student's page takes its results from `seen` and `total`, and from nowhere else.
"""

import copy
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial

from django.utils.functional import cached_property  # functools' has one lock for all threads, in 3.11
from msgspec import Struct
from msgspec.structs import replace

from grader.course.model import JudgedPart, Part
from grader.gradebook.assignment_state import assignment_state
from grader.gradebook.attempts import attempts_of
from grader.gradebook.counting import candidates, count
from grader.gradebook.drafts import Draft, draft_of
from grader.gradebook.grades import AssignmentGrades, Standing
from grader.gradebook.people import Account
from grader.gradebook.records import Attempt
from grader.gradebook.rounds import round_of, variant_id_in
from grader.gradebook.sittings import Sitting, sittings_of
from grader.gradebook.slip_days import SlipDays
from grader.messages import Message, say
from grader.report.wording import FAILED, first_to_fix
from grader.results import Hints, Notice, PartResult, StudentResult


class Seen(Struct, frozen=True, kw_only=True):
    """One attempt's feedback, as far as the student may have it now."""

    parts: dict[str, PartResult] = {}
    held: set[str] = set()  # these have no score, and `manual` stands for "nothing visible is wrong"
    notices: list[Notice] = []
    first: PartResult | None = None  # to fix
    rubric: dict[str, list[str]] = {}  # by part, the lines that its marker chose


class StudentAccess:
    def __init__(
        self,
        grades: AssignmentGrades,
        account: Account,
        now: datetime | None = None,
        slip_days: SlipDays | None = None,
    ) -> None:
        self.grades, self.account, self.now = grades, account, now or datetime.now(UTC)
        self._slip_days = slip_days or SlipDays()
        self.standing = self._own_standing()  # it holds what they may not see
        self.exercises = tuple(
            id for id in grades.assignment.exercises if account.is_staff or id in self.standing.exercises
        )
        self.parts: dict[str, Part] = {
            part.name: part
            for id in self.exercises
            for part in grades.course.exercises[id].exercise.scored_parts
        }
        self.id = self.standing.member.id
        self.attempts = [attempt for attempt in self.standing.attempts if not attempt.withdrawn]
        self.withdrawn = [attempt for attempt in self.standing.attempts if attempt.withdrawn]
        self.latest = self.attempts[-1] if self.attempts else None
        self.extension, self.due = self.standing.extension, self.standing.due
        self.is_excused = self.standing.result.excused

    def _own_standing(self) -> Standing:
        """Work from a platform may lie under another of the student's ids, or under their group's."""
        grades, id = self.grades, self.account.username
        member = grades.member(id)
        stored = {} if self.account.is_staff else attempts_of(grades.id, member.ids, results=True)
        # One student's number on a platform may be another's id.
        rows = [grades.member(one, stored[one]) for one in member.ids if one in stored]
        state = assignment_state(grades.id)
        standings = partial(grades.standings, state=state, slip_days=self._slip_days)
        if own := next((row for row in rows if row.people == member.people), None):
            return next(standings(grades.without_old_numbers([own]), stored))
        if member.people and not self.account.is_staff and state.is_released:
            rows = [row for row in grades.members_with(member.people[0]) if row.people]
            return next(standings(rows[:1] or [member]))
        return next(standings(grades.without_old_numbers([member]), {id: []}))

    @cached_property
    def draft(self) -> Draft:
        return draft_of(self.grades.id, self.account)

    def with_current_draft(self) -> "StudentAccess":
        """For a mere save, which a whole class makes every few seconds: only the draft is read again."""
        access = copy.copy(self)
        for name in ("draft", "_held", "total"):
            access.__dict__.pop(name, None)
        return access

    def store_draw(self) -> None:
        """Call it before they see an exercise."""
        if not self.account.is_staff:
            self.grades.exercises_of([self.standing.member], store=True)

    @cached_property
    def round(self) -> int:
        return round_of(self.grades.id, self.id) if self.grades.rules.practice else 0

    @property
    def variant_id(self) -> str:
        return variant_id_in(self.round, self.account.variant_id)

    def variant_id_of(self, attempt: Attempt) -> str:
        return attempt.origin.variant_id or self.account.variant_id

    @property
    def variant_counts(self) -> dict[str, int]:
        """Of those of their exercises that have more than one."""
        counts = {id: len(self.grades.course.exercises[id].pool) for id in self.exercises}
        return {id: count for id, count in counts.items() if count > 1}

    @cached_property
    def sitting(self) -> Sitting | None:
        """None unless this is a timed quiz."""
        return sittings_of(self.grades, [self.standing])[0] if self.grades.rules.time_limit else None

    @property
    def started_at(self) -> datetime | None:
        return self.sitting.started_at if self.sitting else None

    @property
    def is_sitting(self) -> bool:
        return self.sitting is not None and self.sitting.is_running(self.now)

    @property
    def awaits_hand_in(self) -> bool:
        """Whether their time ran out on a draft that is not handed in."""
        return bool(self.started_at) and not self.is_sitting and not self.draft.is_handed_in

    @property
    def can_start(self) -> bool:
        return bool(self.sitting and not self.started_at and self.is_open and not self.account.is_staff)

    @property
    def may_see_questions(self) -> bool:
        """Those of a timed quiz stay hidden even after it has closed, since a student may yet get an extension."""
        is_unveiled = not self.sitting or self.started_at or self.is_released
        return self.account.is_staff or bool(self.has_opened and is_unveiled)

    @property
    def has_opened(self) -> bool:
        return not self.grades.rules.opens or self.now >= self.grades.rules.opens

    @cached_property
    def is_released(self) -> bool:
        """Not for a student whose extension, or whose clock, is still running."""
        has_more_time = self.is_sitting or self.grades.has_more_time(self.standing, self.now)
        return not has_more_time and self.standing.state.is_released

    @property
    def is_open(self) -> bool:
        if self.started_at:
            return self.is_sitting
        if self.sitting and self.sitting.last_start and self.now >= self.sitting.last_start:
            return False  # a grace would leave them no time
        return self.grades.rules.is_open(self.now, self.extension) and not self.is_released

    @property
    def closes(self) -> datetime | None:
        return self.grades.rules.closes_with(self.extension)

    @property
    def attempts_left(self) -> int | None:
        most = self.grades.rules.attempts
        return max(0, most - sum(map(self.costs_an_attempt, self.attempts))) if most else None

    @property
    def can_hand_in(self) -> bool:
        return (
            self.is_open and self.may_see_questions and self.attempts_left != 0 and not self.account.is_staff
        )

    @cached_property
    def is_final(self) -> bool:
        """Whether nothing can be changed any more. An attempt that is not graded yet may turn out to be free."""
        if self.is_open:
            return self.attempts_left == 0 and not self.ungraded
        return self.has_opened

    @property
    def ungraded(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.result is None]

    def is_late(self, moment: datetime | None) -> bool:
        """A timed quiz is late only if it was started late."""
        return bool(moment and self.grades.rules.lateness(self.started_at or moment, self.extension))

    def cost_of_lateness(self, moment: datetime | None) -> tuple[int, float]:
        """For work handed in then: the slip days that it takes, and the percentage that it loses besides."""
        rules = self.grades.rules
        if not (moment and self.is_late(moment)):
            return 0, 0
        has_any = self.grades.course.settings.slip_days and rules.takes_slip_days
        left = self._slip_days.left(self.grades, [self.standing.member])[self.id] if has_any else 0
        days, rest = rules.after_slip_days(rules.lateness(self.started_at or moment, self.extension), left)
        return days, rules.penalty_percent(rest)

    def costs_an_attempt(self, attempt: Attempt) -> bool:
        return not (attempt.origin.is_lock or attempt.origin.is_automatic or self.is_free(attempt))

    def is_free(self, attempt: Attempt) -> bool:
        """An uploaded answer that cannot be read costs no attempt either. In return it shows nothing hidden."""
        failures = [part.on_examples for part in attempt.result.parts] if attempt.result else []
        return bool(self.grades.rules.attempts) and any(
            part
            and part.status == "unreadable"
            and part.part in self.parts
            and self.parts[part.part].is_typed
            for part in failures
        )

    def replaced_by(self, new: Attempt) -> list[Attempt]:
        """The free attempts that a new one withdraws.

        With `count: best`, each of them would be another guess at a choice. Late work replaces none that was on time.
        """
        is_late = self.is_late(new.submitted_at)
        return [
            old
            for old in self.attempts
            if self.grades.rules.count == "best"
            and old.id != new.id
            and self.is_free(old)
            and self.is_late(old.submitted_at) == is_late
        ]

    @cached_property
    def predictions(self) -> set[str]:
        """The typed parts that a picture waits for."""
        files = [self.grades.course.exercises[id] for id in self.exercises]
        awaited = {picture.after for file in files for picture in file.exercise.pictures}
        return {
            name
            for name, part in self.parts.items()
            if name in awaited and (part.is_typed or part.is_in_words)
        }

    def locking_hands_in(self, prediction: str) -> bool:
        """Whether locking hands in all their work. With few attempts, it adds only the prediction, at no cost.

        That is not so where the picture would let them choose between two answers, or where it would make work
        late that was on time.
        """
        if not self.grades.rules.attempts or any(not one.origin.is_lock for one in self.ungraded):
            return True
        if self.latest and self.is_late(self.now):
            return True
        results = [part for one in self.attempts if one.result for part in one.result.parts]
        return any(part.part == prediction and part.status != "missing" for part in results)

    def may_see_picture(self, after: str | None) -> bool:
        if after is None or self.is_final or self.account.is_staff:
            return True
        if after in self.predictions:
            return after in self.draft.locked
        part = self.seen(self.latest).parts.get(after)
        return part is not None and part.status not in ("missing", "unreadable")

    @cached_property
    def _held(self) -> set[str]:
        """The parts whose verdicts the student may not have yet."""
        rules = self.grades.rules
        if rules.results == "after_release" and not self.is_released:
            return set(self.parts)
        held: set[str] = set()
        for name, part in {} if self.is_final else self.parts.items():
            if name in self.predictions:
                is_held = name not in self.draft.locked
            else:
                is_held = part.is_typed and rules.typed_results != "at_once"
            # Follow-through would tell whether the earlier answer was right.
            if is_held or (isinstance(part, JudgedPart) and held.intersection(part.builds_on)):
                held.add(name)
        return held

    def _holds_all_of(self, attempt: Attempt) -> bool:
        return self._held == self.parts.keys() or (self.is_free(attempt) and not self.is_final)

    @cached_property
    def total(self) -> StudentResult | None:
        """The result that counts, unless any of it is held."""
        has_work = self.attempts or self.standing.marks or self.is_final
        if self._held or self.ungraded or not has_work or self._free_attempt_may_count:
            return None
        return None if self._has_new_numbers else self.standing.result.with_hints(self._hints).for_student()

    @property
    def _hints(self) -> Hints:
        return self.grades.rules.hints_shown(lambda: self.is_released)

    @property
    def _has_new_numbers(self) -> bool:
        """In practice, whether they have asked for them since their last attempt."""
        return bool(self.round and self.latest and self.variant_id_of(self.latest) != self.variant_id)

    @property
    def _free_attempt_may_count(self) -> bool:
        return any(map(self._holds_all_of, candidates(self.attempts, self.grades.rules)))

    @property
    def when_score_shows(self) -> Message:
        """For a student who has no `total` yet."""
        rules = self.grades.rules
        unlocked = sorted(self.predictions.difference(self.draft.locked))
        holds_typed = rules.typed_results != "at_once" and any(
            part.is_typed and name not in self.predictions for name, part in self.parts.items()
        )
        if rules.results == "at_once" and not holds_typed:
            if self.latest and self.is_free(self.latest):
                return say("Your score is shown when you hand in answers that can all be read.")
            if unlocked:
                return say(
                    "Your score is shown when you have locked your prediction `{part}`.", part=unlocked[0]
                )
        if rules.results == "at_once" and (rules.attempts or rules.closes):
            return say("Your score is shown when you can no longer change your answers.")
        return say("Your score is shown when the results are released.")

    @property
    def counted(self) -> Attempt | None:
        """Which attempt is the best is a verdict too."""
        return self.standing.attempt if self.total else None

    @property
    def shown(self) -> Attempt | None:
        """The attempt that the assignment's page speaks of."""
        return None if self._has_new_numbers else (self.is_final and self.counted) or self.latest

    def score_of(self, attempt: Attempt) -> float | None:
        """With its late penalty."""
        if not self.total or self._holds_all_of(attempt):
            return None
        if attempt == self.counted:
            return self.total.score
        own = self.standing
        (alone,) = count(
            self.total,
            [attempt],
            [],
            self.grades.rules,
            self.extension,
            slip_days=own.slip_days_left,
            rulings=own.rulings,
        )
        return alone.result.score

    def seen(self, attempt: Attempt | None) -> Seen:
        has_marks = self.total is not None and attempt == self.counted
        result = (
            self.total if has_marks else attempt and attempt.result and attempt.result.with_hints(self._hints)
        )
        if not result:
            return Seen()
        automatic = attempt.result.parts if attempt and attempt.result else []
        is_all_held = attempt and self._holds_all_of(attempt)
        held = {
            part.part: self._without_verdict(part)
            for part in automatic
            if is_all_held or part.part in self._held or (self._held and part.part not in self.parts)
        }
        parts = [held.get(part.part) or replace(part, staff=None) for part in result.parts]
        return Seen(
            parts={part.part: part for part in parts},
            held=set(held),
            notices=result.notices,
            first=first_to_fix(replace(result, parts=parts)),
            rubric={name: mark.rubric for name, mark in self.standing.marks.items() if has_marks},
        )

    def may_get_hints(self, attempt: Attempt | None) -> bool:
        """Whether they can see that a part of it has failed, and would be shown a hint."""
        seen = self.seen(attempt)
        shown = [part for name, part in seen.parts.items() if name not in seen.held]
        return self._hints != "off" and any(part.status in FAILED for part in shown)

    def _without_verdict(self, part: PartResult) -> PartResult:
        """Only what `grader check` would say. Built afresh, so that a new field cannot slip through."""
        if part.on_examples and part.on_examples.status != "fault":
            return replace(part.on_examples, score=None, staff=None)
        asked = self.parts.get(part.part)
        if asked and asked.is_typed:
            note = say("Your answer can be read. Whether it is right is shown later.")
        elif isinstance(asked, JudgedPart):
            note = say("No example fails. The results of the hidden cases are shown later.")
        else:
            note = say("This part is marked by a person.")
        if part.status == "fault" and not (asked and asked.is_typed):
            note = say("Your work is stored. Its results are shown later.")
        return PartResult(
            exercise=part.exercise,
            part=part.part,
            status="manual",
            score=None,
            max=part.max,
            notes=[note],
            answer=part.answer,
            figure=part.figure,
        )


def accesses_to(assignments: Iterable[AssignmentGrades], account: Account) -> list[StudentAccess]:
    slip_days = SlipDays()
    return [StudentAccess(grades, account, slip_days=slip_days) for grades in assignments]
