"""Any order that respects the prerequisites is right."""

from typing import Any

from reference.relations import Needs, study_order


def is_study_order(order: Any, needs: Needs) -> bool:
    if study_order(needs) is None:
        return order is None
    if isinstance(order, set | frozenset | dict | str):
        return False
    order = list(order)
    return sorted(order) == sorted(needs) and all(
        order.index(before) < order.index(topic) for topic in needs for before in needs[topic]
    )
