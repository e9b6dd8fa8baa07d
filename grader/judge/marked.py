"""Parts that a person marks: the grader only finds the answer and lays it out."""

from grader.course.key import PartKey
from grader.judge.causes import TopLevel
from grader.judge.show import show
from grader.judge.typed import Candidate
from grader.judge.verdict import conflict, result
from grader.messages import say
from grader.results import PartResult, Shown

MAX_CHARACTERS = 50_000
_PNG = b"\x89PNG\r\n\x1a\n"


def judge_text(key: PartKey, candidates: list[Candidate]) -> PartResult:
    texts = [
        (c.text or (c.value if isinstance(c.value, str) else show(c.value).text)).strip() for c in candidates
    ]
    if len({" ".join(text.split()) for text in texts}) > 1:
        return conflict(key, [f"{c.place.file}:{c.place.line}" for c in candidates])
    return _waiting(key, answer=Shown(text=texts[0][:MAX_CHARACTERS]))


def judge_figure(key: PartKey, candidates: list[Candidate]) -> PartResult:
    pictures = {c.value for c in candidates if isinstance(c.value, bytes) and c.value.startswith(_PNG)}
    if len(pictures) > 1:
        return conflict(key, [c.place.file for c in candidates])
    if not pictures:
        note = say("`{name}` must be a matplotlib figure, or a function that draws one.", name=key.part.name)
        return result(key, "unreadable", 0, notes=[note], place=candidates[0].place)
    return _waiting(key, figure=pictures.pop())


def judge_code(key: PartKey, function: PartResult, top_level: TopLevel) -> PartResult:
    name = function.part
    steps = [(definition.module, definition.step) for definition in top_level.definitions(name)]
    steps += [step for step in top_level.troubles if name in top_level.code.line(step).binds]
    if function.status == "missing" or not steps:
        return result(key, "missing", 0, notes=[say("`{name}` has no answer yet.", name=name)])
    return _waiting(key, answer=Shown(text=top_level.code.with_helpers(steps)[:MAX_CHARACTERS]))


def _waiting(key: PartKey, **details: object) -> PartResult:
    return result(key, "manual", None, notes=[say("This part is marked by a person.")], **details)
