"""One query serves many students, but never so many that memory or SQLite's limits matter."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

_MOST_ITEMS = 400
_MOST_BYTES = 16 * 2**20


def in_batches(items: Iterable[Item], size: Callable[[Item], int] = lambda _: 0) -> Iterator[list[Item]]:
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if len(batch) == _MOST_ITEMS or total > _MOST_BYTES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
