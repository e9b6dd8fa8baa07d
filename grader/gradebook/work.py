"""The bytes that students handed in."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping

import msgspec

from grader.gradebook import tables
from grader.gradebook.batches import in_batches
from grader.gradebook.records import Attempt
from grader.messages import Message
from grader.submission.model import Submission

_decoder = msgspec.msgpack.Decoder(tuple[dict[str, bytes], dict[str, Message]])


def pack(submission: Submission) -> tuple[str, bytes]:
    """The digest and the content under which these files are stored."""
    content = msgspec.msgpack.encode((submission.files, submission.refused), order="deterministic")
    return hashlib.sha256(content).hexdigest(), content


def store_work(contents: Mapping[str, bytes]) -> None:
    rows = [tables.Work(digest=digest, content=content) for digest, content in contents.items()]
    tables.Work.objects.bulk_create(rows, ignore_conflicts=True)


def submissions_of(attempts: Iterable[Attempt]) -> Iterator[Submission]:
    """In the same order, with only a batch of them in memory."""
    for batch in in_batches(attempts, lambda attempt: attempt.size):
        rows = tables.Work.objects.filter(digest__in={attempt.work for attempt in batch})
        contents = dict(rows.values_list("digest", "content"))
        for attempt in batch:
            files, refused = _decoder.decode(contents[attempt.work])
            yield Submission(id=attempt.student, files=files, refused=refused)
