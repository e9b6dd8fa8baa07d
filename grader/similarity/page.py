"""The graders' page: each pair's like passages, side by side."""

from pathlib import Path

import numpy as np
from msgspec import Struct

from grader.report.pages import environment
from grader.results import Place
from grader.similarity.pairs import Index, Pair
from grader.similarity.passages import Fingerprints, Passage

PASSAGES_PER_PAIR = 20
LINES_PER_PASSAGE = 150
_LINES_BEFORE = 10


class Side(Struct, frozen=True):
    place: Place
    lines: list[tuple[str, bool]]  # each with whether it is shared


def similarity_page(
    title: str, index: Index, pairs: list[Pair], shown: int, names: dict[str, str], notes: list[str]
) -> str:
    template = environment("en", Path(__file__).with_name("templates")).get_template("similarity.html")
    return template.render(
        title=title,
        students=len(index.ids),
        common_above=index.common_above,
        pairs=pairs,
        matches=[_matches(index, pair) for pair in pairs[:shown]],
        names=names,
        notes=notes,
    )


def _matches(index: Index, pair: Pair) -> list[tuple[Side, Side]]:
    """The first student's passages, each beside the second's that is most like it."""
    shared = index.shared(pair)
    ours, theirs = (_most_shared(index.work[id], shared) for id in (pair.first, pair.second))
    matches = []
    for passage, held in ours:
        other, both = max(((other, held & its) for other, its in theirs), key=lambda match: len(match[1]))
        if both:
            matches.append((_side(passage, np.array([*both])), _side(other, np.array([*both]))))
    return matches


def _most_shared(passages: list[Passage], shared: Fingerprints) -> list[tuple[Passage, set[int]]]:
    wanted = set(shared.tolist())
    held = [(passage, wanted.intersection(passage.fingerprints.tolist())) for passage in passages]
    return sorted(held, key=lambda each: -len(each[1]))[:PASSAGES_PER_PAIR]


def _side(passage: Passage, shared: Fingerprints) -> Side:
    lines = passage.lines(shared)
    if len(lines) > LINES_PER_PASSAGE:
        first = next((number for number, (_, is_shared) in enumerate(lines) if is_shared), 0)
        start = max(0, first - _LINES_BEFORE)
        stop, gap = start + LINES_PER_PASSAGE, [("…", False)]
        lines = gap * (start > 0) + lines[start:stop] + gap * (stop < len(lines))
    return Side(passage.place, lines)
