"""What an author writes for a function part, and the records of its cases."""

import ast
import functools
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from grader.comparison.compare import NO_NOISE, Noise
from grader.comparison.secrets import inputs_of
from grader.comparison.show import show
from grader.course.model import (
    Amount,
    Code,
    Criterion,
    ExerciseFile,
    JudgedPart,
    Limits,
    Mistake,
    Part,
    Tolerance,
    repeated_mistakes,
)
from grader.course.setting import Setting
from grader.course.source import as_source
from grader.parts.checks import checks_file, missing_checks
from grader.parts.code import CodePart
from grader.results import Shown
from grader.sandbox.calls import Call
from grader.sandbox.wire.values import may_hold_object, unpack_arguments, unpack_result


class CaseSpec(Setting, frozen=True, kw_only=True):
    """A case with options; a plain string is short for `{call: ...}`."""

    call: Code
    raises: str | None = None
    weight: Amount = 1


class Generate(Setting, frozen=True, kw_only=True):
    """Hidden cases drawn by a function of the reference."""

    generator: Code = field(name="with")
    count: Annotated[int, Meta(ge=1, le=10_000)] = 20
    call: Code | None = None


class FunctionMistake(Mistake, frozen=True, kw_only=True):
    like: Code


class Waiver(Setting, frozen=True, kw_only=True):
    """A mutant that `grader verify` need not report."""

    mutant: str
    reason: str


class FunctionPart(JudgedPart, frozen=True, kw_only=True, tag="function"):
    """A function or a class, run on cases."""

    examples: list[Code | CaseSpec] = []
    hidden: list[Code | CaseSpec] = []
    generate: Generate | None = None
    checks: str | None = None
    tolerance: Tolerance | None = None
    compare: Literal["values", "exact"] = "values"
    credit: Literal["all", "share", "attempt"] = "all"
    keep_arguments: bool = False
    forbid: list[str] = []
    limits: Limits = Limits()
    mistakes: list[FunctionMistake] = []
    rubric: list[Criterion] = []
    waive: list[Waiver] = []

    PUBLIC = (*JudgedPart.PUBLIC, "tolerance", "compare", "credit", "keep_arguments")
    is_callable = True

    def own_bans(self) -> list[str]:
        return self.forbid

    def written_cases(self) -> list[str]:
        return [case if isinstance(case, str) else case.call for case in self.examples]

    def written_secrets(self) -> list[str]:
        """A generator also draws the counterexamples that students are shown."""
        drawn = [f"{self.name}(*{self.generate.generator}(rng))"] if self.generate else []
        return [*(case if isinstance(case, str) else case.call for case in self.hidden), *drawn]

    def own_files(self) -> list[str]:
        return [checks_file(self.checks)] if self.checks else []

    def scored_parts(self) -> list[Part]:
        if not self.rubric:
            return [self]
        points = sum(criterion.points for criterion in self.rubric)
        return [
            self,
            CodePart(name=f"{self.name}.code", points=points, rubric=self.rubric, function=self.name),
        ]

    def problems(self, file: ExerciseFile, address: str) -> Iterator[tuple[str, str]]:
        if not any(
            f"{address}.{key}" in file.lines for key in ("examples.0", "hidden.0", "generate", "checks")
        ):
            yield "name", f"The part `{self.name}` has no cases. Add `examples`, `hidden` or `generate`."
        yield from missing_checks(file, "checks", self.checks)
        weights = [1 if isinstance(case, str) else case.weight for case in self.hidden]
        if weights and not (any(weights) or self.examples or self.generate or self.checks):
            yield "hidden", "Every case has the weight 0. Give one of them a weight."
        yield from repeated_mistakes(self.mistakes)


class Case(Struct, frozen=True, kw_only=True, dict=True):
    source: Literal["example", "hidden", "generated", "fresh"]
    text: str  # as written; for a drawn case without a `call`, the function's name
    call: Call
    drawn: bytes = b""  # the generator's tuple or dict, packed
    raises: str | None = None
    weight: float = 1
    expected: bytes = b""  # packed
    noise: Noise = NO_NOISE
    arguments: bytes = b""  # the call's data as the reference left them, where the part must keep them

    @functools.cached_property
    def value(self) -> Any:
        return unpack_result(self.expected) if self.expected else None

    @functools.cached_property
    def shown_value(self) -> Shown:
        return show(self.value)

    @property
    def gives_an_object(self) -> bool:
        """One that is not data, such as a fitted model."""
        return may_hold_object(self.expected)

    @functools.cached_property
    def pasteable(self) -> str:
        if not self.drawn:
            return self.text.strip()
        drawn = unpack_result(self.drawn)
        if isinstance(drawn, tuple):
            return f"{self.text}({', '.join(map(as_source, drawn))})"
        return "".join(f"{name} = {as_source(value)}\n" for name, value in drawn.items()) + self.text.strip()

    @functools.cached_property
    def inputs(self) -> tuple[str, ...]:
        constants = [
            node.value for node in ast.walk(ast.parse(self.call.source)) if isinstance(node, ast.Constant)
        ]
        return inputs_of([list(unpack_arguments(self.call.data).values()), constants])


class KnownMistake(Struct, frozen=True, kw_only=True):
    mistake: Mistake
    outputs: dict[int, bytes] = {}  # in a handout: by example, its packed value; empty bytes where it raises
