"""One answer's YAML to text and lists of text, within limits that PyYAML's own loaders do not have."""

from collections.abc import Iterator

import yaml

from grader.submission import limits


class NotPlainYaml(Exception):
    """The text is not YAML, holds a mapping, or is past a limit."""


class YamlValues:
    """Reads the values of one file, which share their anchors."""

    def __init__(self) -> None:
        self._anchors: dict[str, tuple[object, int, int]] = {}  # the value, its size and its depth

    def read(self, text: str) -> object:
        try:
            # The C parser crashes the process on deep nesting.
            events = yaml.parse(text, Loader=yaml.BaseLoader)
            nodes = (event for event in events if isinstance(event, yaml.NodeEvent | yaml.CollectionEndEvent))
            value, _, _ = self._value(next(nodes), nodes, 0)
            if next(nodes, None):
                raise NotPlainYaml
        except (yaml.YAMLError, StopIteration, ValueError, OverflowError) as error:
            raise NotPlainYaml from error
        return value

    def _value(
        self, event: yaml.Event, following: Iterator[yaml.Event], level: int
    ) -> tuple[object, int, int]:
        if isinstance(event, yaml.AliasEvent) and event.anchor in self._anchors:
            return self._anchors[event.anchor]
        found: tuple[object, int, int]
        if isinstance(event, yaml.ScalarEvent):
            # JSON spells an emoji as two escapes, which YAML leaves as two halves.
            text = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            found = text, 1 + len(text) // 20, 0
        elif isinstance(event, yaml.SequenceStartEvent) and level < limits.NESTING:
            items, size, depth = [], 1, 1
            while not isinstance(inner := next(following), yaml.SequenceEndEvent):
                item, item_size, item_depth = self._value(inner, following, level + 1)
                items.append(item)
                size, depth = size + item_size, max(depth, item_depth + 1)
                if size > limits.ANSWER_VALUES or depth > limits.NESTING:
                    raise NotPlainYaml
            found = items, size, depth
        else:
            raise NotPlainYaml
        if event.anchor:
            self._anchors[event.anchor] = found
        return found
