"""Dates, lateness and attempts: set for the whole course, or for one assignment."""

from grader.course.setting import Setting


class Policy(Setting, frozen=True, kw_only=True):
    pass
