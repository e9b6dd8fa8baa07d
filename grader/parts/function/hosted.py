"""What runs in the reference host for a function part: building its cases, and answering what scoring asks."""

import ast
import contextlib
import functools
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from grader.code.syntax import mentioned_names
from grader.comparison.noise import CANNOT_TELL, Measured, part_at_zero
from grader.course.host.clock import OutOfTime
from grader.course.host.hosted import HostedExercise, PartBuilder
from grader.course.host.nudging import noise_in
from grader.course.key import StandIns
from grader.course.problems import AuthorError, closest
from grader.parts import accept
from grader.parts.function.cases import CaseMaker
from grader.parts.function.model import Case, FunctionPart, KnownMistake
from grader.parts.function.split import with_callers
from grader.parts.objects import asker_for, judge_result
from grader.sandbox.remote import Ask
from grader.sandbox.wire.values import pack_result, unpack_result

if TYPE_CHECKING:
    from grader.parts.function.key import FunctionKey

FRESH_DRAWS = 200
MAX_PASTED_CHARACTERS = 1500


def with_cases(key: "FunctionKey", builder: PartBuilder) -> "FunctionKey":
    part, exercise = key.part, builder.exercise
    _require_solution(exercise, part)
    wants_expected = bool(part.accept) and "expected" in accept.parameters_of(exercise, part)
    maker, cases = case_maker(exercise, part), []
    for index, spec in enumerate(part.examples):
        with builder.noting(f"examples.{index}"):
            cases.append(_checked(exercise, key, maker.written_case(spec, "example")))
    for index, spec in enumerate(part.hidden):
        with builder.noting(f"hidden.{index}"):
            cases.append(_checked(exercise, key, maker.written_case(spec, "hidden")))
    with builder.noting("generate"):
        for number in range(part.generate.count if part.generate else 0):
            cases.append(_checked(exercise, key, maker.solved(maker.drawn_case(number, "generated"))))
    if cases and not part.checks and all(case.value is None and not case.raises for case in cases):
        with builder.noting():
            raise AuthorError(
                f"Every case of `{part.name}` gives None, so any function would pass. Return a value from the "
                "reference, or end each case with what the call has changed."
            )
    for index, mistake in enumerate(part.mistakes):
        with builder.noting(f"mistakes.{index}.like"):
            exercise.function(mistake.like)
    # Only now, as a reference that keeps state must see the cases just as a student's code will.
    measured = [_measured(exercise, key, case) for case in cases]
    doubtful = [case for case, one in zip(cases, measured, strict=True) if one.is_doubtful]
    if doubtful and not part.accept and not any(one.is_telling for one in measured):
        with builder.noting():
            raise AuthorError(CANNOT_TELL.format(name=part.name, code=doubtful[0].pasteable[:200]))
    cases = [replace(case, noise=one.noise) for case, one in zip(cases, measured, strict=True)]
    used = {
        name for code in {case.call.source for case in cases} for name in mentioned_names(ast.parse(code))
    }
    return replace(
        key,
        examples=[case for case in cases if case.source == "example"],
        hidden=[case for case in cases if case.source != "example"],
        at_zero=part_at_zero(measured),
        uses=sorted(used & exercise.functions),
        mistakes=[KnownMistake(mistake=builder.worded(mistake)) for mistake in part.mistakes],
        accept_takes_expected=wants_expected,
    )


def case_maker(exercise: HostedExercise, part: FunctionPart) -> CaseMaker:
    def make() -> CaseMaker:
        return CaseMaker(
            exercise.reference, part, with_callers(exercise.functions, exercise.reference.given_source)
        )

    return exercise.kept(("case maker", part.name), make)


def _require_solution(exercise: HostedExercise, part: FunctionPart) -> None:
    reference = exercise.reference
    if part.name in reference.given_names:
        raise AuthorError(
            f"`given` defines `{part.name}`, which students must write. Remove it from `given`."
        )
    if not callable(reference.names.get(part.name)):
        near = closest(part.name, reference.names)
        fix = f"Did you mean `{near}`?" if near else "Define it there, and name the module in `reference:`."
        raise AuthorError(f"The reference has no function or class `{part.name}`. {fix}")


def _checked(exercise: HostedExercise, key: "FunctionKey", case: Case) -> Case:
    name = key.part.name
    if not re.search(rf"\b{name}\b", case.call.source):
        callers = with_callers({name}, exercise.reference.given_source)
        if not callers & mentioned_names(ast.parse(case.call.source)):
            raise AuthorError(f"The case `{case.pasteable}` does not use `{name}`. Write it as a call.")
    if key.part.accept and not case.raises and not _judge_own_result(exercise, key, case).is_full:
        raise AuthorError(
            f"`accept` rejects the reference's own result for `{case.pasteable[:200]}`. "
            "It is called with the result, then the case's arguments."
        )
    return case


def _judge_own_result(exercise: HostedExercise, key: "FunctionKey", case: Case) -> accept.Judgement:
    if not case.gives_an_object:
        return accepts_each(exercise, key, [(case, case.expected)], {})[0]
    with exercise.reference.running():
        return judge_object(exercise, key, case, asker_for(exercise.reference.names))


def _measured(exercise: HostedExercise, key: "FunctionKey", case: Case) -> Measured:
    if case.raises or case.gives_an_object:
        return Measured()
    return noise_in(case.value, case.call, exercise.reference, key.rule, key.seconds)


def with_noise(exercise: HostedExercise, key: "FunctionKey", case: Case) -> Case:
    return replace(case, noise=_measured(exercise, key, case).noise)


def case_under(exercise: HostedExercise, key: "FunctionKey", case: Case, stand_ins: StandIns) -> Case | None:
    """The case with the value that it has given these stand-ins, or None where it then has none."""
    try:
        with exercise.standing_in(stand_ins):
            with exercise.reference.running(key.seconds):
                changed = replace(
                    case, expected=pack_result(exercise.reference.run(case.call)[0]), raises=None
                )
            if changed.expected == case.expected:
                return changed
            return with_noise(exercise, key, changed)
    except (Exception, SystemExit, OutOfTime):
        return None


def accepts_each(
    exercise: HostedExercise, key: "FunctionKey", results: list[tuple[Case, bytes]], stand_ins: StandIns
) -> list[accept.Judgement]:
    def accepts(case: Case, packed: bytes) -> accept.Judgement:
        return accept.judge(
            exercise,
            key.part,
            unpack_result(packed),
            stand_ins,
            expected=lambda: unpack_result(case.expected),
            arguments=lambda: _arguments_of(exercise, key.part, case),
        )

    return [accepts(case, packed) for case, packed in results]


def judge_object(exercise: HostedExercise, key: "FunctionKey", case: Case, ask: Ask) -> accept.Judgement:
    def expected() -> object:
        with exercise.reference.blaming("the reference"):
            return exercise.reference.run(case.call)[0]

    def judge(value: object) -> accept.Judgement:
        arguments = functools.partial(_arguments_of, exercise, key.part, case)
        return accept.judge(exercise, key.part, value, {}, expected, arguments, is_shared=False)

    return judge_result(case.call, ask, judge)


def _arguments_of(exercise: HostedExercise, part: FunctionPart, case: Case) -> accept.Arguments:
    """Fresh copies of the arguments of the case's first call to the part."""

    class Caught(BaseException):
        pass

    def catch(*args: Any, **kwargs: Any) -> None:
        raise Caught(args, kwargs)

    try:
        with exercise.reference.running(), exercise.reference.replacing({part.name: catch}):
            exercise.reference.run(case.call)
    except Caught as caught:
        return caught.args[0], caught.args[1]
    return (), {}


def fresh_cases(exercise: HostedExercise, key: "FunctionKey", start: int, stop: int) -> list[Case]:
    """Of the cases that a student may be shown, the smallest first."""

    def drawn() -> list[Case]:
        short = [case for case in fresh_draws(exercise, key) if len(case.pasteable) <= MAX_PASTED_CHARACTERS]
        return sorted(short, key=lambda case: (case.pasteable.count(","), len(case.pasteable)))

    return solved_each(exercise, key, exercise.kept(("fresh", key.part.name), drawn)[start:stop])


def solved_each(exercise: HostedExercise, key: "FunctionKey", cases: list[Case]) -> list[Case]:
    """Without those on which the reference fails."""
    maker, solved = case_maker(exercise, key.part), []
    for case in cases:
        with contextlib.suppress(AuthorError):
            solved.append(with_noise(exercise, key, maker.solved(case)))
    return solved


def fresh_draws(exercise: HostedExercise, key: "FunctionKey") -> list[Case]:
    """Not yet solved. None is large, none comes twice, and none is a hidden case."""
    return exercise.kept(("draws", key.part.name), lambda: list(_draws(case_maker(exercise, key.part), key)))


def _draws(maker: CaseMaker, key: "FunctionKey") -> Iterator[Case]:
    seen, too_long = hidden_inputs(key), 0
    for number in range(FRESH_DRAWS if key.part.generate else 0):
        try:
            case = maker.drawn_case(number, "fresh")
        except AuthorError:
            continue
        if len(case.drawn) > 10 * MAX_PASTED_CHARACTERS:
            too_long += len(case.drawn)
        elif case.inputs not in seen:
            seen.add(case.inputs)
            yield case
        if too_long > 2**24:  # this generator draws large inputs, and drawing them all would be slow
            break


def hidden_inputs(key: "FunctionKey") -> set[tuple[str, ...]]:
    """Of the cases that are small enough for a fresh one to equal them."""
    return {case.inputs for case in key.hidden if len(case.call.data) < 20 * MAX_PASTED_CHARACTERS}
