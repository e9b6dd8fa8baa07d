"""What a student's form does: keep their answers, lock a prediction, and store an attempt.

An attempt is always the whole of their work: the last upload, with the page's answers on top. For each part the
newer of the two counts, unless it is locked.
"""

from datetime import datetime

from msgspec import Struct

from grader.gradebook.attempts import HandIn, store_attempt
from grader.gradebook.database import writing
from grader.gradebook.history import record
from grader.gradebook.records import Attempt, Origin
from grader.gradebook.work import submissions_of
from grader.jobs.book import Book
from grader.messages import Message, say
from grader.submission.model import Submission
from grader.submission.names import PAGE_ANSWERS, PAGE_CODE
from grader.web import answers
from grader.web.models import Account, Draft
from grader.web.paper import Field
from grader.web.situation import Situation


class Form(Struct, frozen=True, kw_only=True):
    sent_at: datetime
    edited: dict[str, str]
    upload: Submission | None  # with no files, it takes the last upload back
    lock: str  # a prediction
    only_saves: bool


class NotHandedIn(Exception):
    def __init__(self, status: int, message: Message, problems: dict[str, Message] | None = None) -> None:
        self.status, self.message, self.problems = status, message, problems or {}


def take(book: Book, account: Account, fields: list[Field], form: Form) -> Attempt | None:
    """On disk when this returns. None where answers were only kept."""
    drafts = Draft.objects.filter(assignment=book.id, student=account.username).exclude(answers={})
    replaced = answers.answered_in(form.upload, fields) if form.upload and drafts.exists() else set()
    with writing():  # two tabs must not both spend the last attempt, or both lock a prediction
        situation = Situation(book, account, form.sent_at)
        if not situation.can_hand_in:
            raise NotHandedIn(403, say("You can no longer hand in work for this assignment."))
        draft = situation.draft
        edited = {name: answer for name, answer in form.edited.items() if name not in draft.locked}
        kept = {
            name: one for name, one in draft.answers.items() if name in draft.locked or name not in replaced
        }
        wanted = {name: answer for name, answer in (kept | edited).items() if answer}
        problems = {
            field.name: problem
            for field in fields
            if (problem := answers.problem_with(field, wanted.get(field.name, "")))
        }
        if form.lock in situation.predictions and form.lock not in wanted:
            problems[form.lock] = say("Give your prediction here before you lock it.")
        if problems:
            unreadable = say("Nothing was handed in, and no attempt was used. Correct the marked answers.")
            raise NotHandedIn(422, unreadable, problems)
        if form.lock in situation.predictions and form.lock not in draft.locked:
            draft.locked.append(form.lock)
            record(
                book.id, account.username, [(situation.id, f"{form.lock} locked as {wanted[form.lock]!r}")]
            )
        hands_in = situation.locking_hands_in(form.lock) if form.lock else not form.only_saves
        if not hands_in:
            wanted = {name: answer for name, answer in (draft.answers | edited).items() if answer}
        draft.is_handed_in = hands_in or (draft.is_handed_in and wanted == draft.answers)
        draft.answers = wanted
        draft.save()
        if not hands_in:
            return None
        origin = Origin(name="" if book.roster.people else account.name)
        return store_attempt(book.id, HandIn(_whole(situation, fields, form.upload), form.sent_at, origin))


def last_upload(situation: Situation) -> Submission:
    last = next(submissions_of(situation.attempts[-1:]), Submission(id=situation.id, files={}))
    files = {name: content for name, content in last.files.items() if name not in (PAGE_ANSWERS, PAGE_CODE)}
    return Submission(id=situation.id, files=files, refused=last.refused)


def _whole(situation: Situation, fields: list[Field], upload: Submission | None) -> Submission:
    book, upload = situation.book, upload or last_upload(situation)
    if not (upload.files or situation.draft.answers):
        raise NotHandedIn(422, say("There is nothing to hand in yet. Answer a question, or choose a file."))
    has_variants = any(book.course.exercises[id].pool for id in book.assignment.exercises)
    stamp = situation.account.username if has_variants else None
    files = answers.page_files(fields, situation.draft.answers, stamp) | upload.files
    return Submission(id=situation.id, files=files, refused=upload.refused)
