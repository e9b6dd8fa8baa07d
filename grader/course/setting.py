"""The base of everything that an author writes in YAML."""

from msgspec import Struct


class Setting(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A mapping in a course's files. Its `__post_init__` may raise `ValueError` with a cause and a fix."""
