"""Runs every audit on one exercise."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from grader.authoring.verify import constant, leaks, mistakes, pictures, repeatable, tiny, tolerance, variants
from grader.authoring.verify.bench import Bench
from grader.authoring.verify.findings import Findings, Problem, Subject, problem_in
from grader.authoring.verify.graded import audit_as_submission
from grader.authoring.verify.mutants import audit_mutants
from grader.authoring.verify.speed import audit_speed
from grader.course.key import AssignmentKey
from grader.course.model import AnswerPart, Course, FunctionPart
from grader.course.problems import InvalidCourse
from grader.sandbox.process import Sandbox

MAX_VARIANTS_NAMED = 8


def audit_exercise(course: Course, key: AssignmentKey, id: str, sandbox: Sandbox) -> Findings:
    return _Audit(course, key, id, sandbox).run()


class _Audit:
    def __init__(self, course: Course, key: AssignmentKey, id: str, sandbox: Sandbox) -> None:
        self.course, self.key, self.sandbox, self.file = course, key, sandbox, course.exercises[id]
        self.functions = {part.part.name for part in key.parts if isinstance(part.part, FunctionPart)}
        self.findings = Findings(list(variants.audit_pool(course, self.file)))
        self.parts: dict[str, dict[int | None, Subject]] = defaultdict(dict)
        self.audited: set[object] = set()

    def run(self) -> Findings:
        found = {variant: list(self.variant(variant)) for variant in range(len(self.file.pool)) or [None]}
        self.findings.problems += self.merged(found)
        for subjects in self.parts.values():
            self.findings.problems += variants.audit_drawn_answer(subjects)
        return self.findings

    def variant(self, variant: int | None) -> Iterator[Problem]:
        try:
            exercise = self.key.exercise(self.file.id, variant)
        except InvalidCourse as invalid:
            for found in invalid.problems:
                message = f"{found.message.removeprefix(f'In variant {variant}: ')} Or: {variants.redraw(self.file)}"
                problem = problem_in(
                    self.course, self.file, "broken_variant", "", message, found.part or None
                )
                yield replace(problem, line=found.line)
            return
        yield from pictures.audit_pictures(self.course, self.file, variant)
        judged = [part for part in exercise.parts if isinstance(part.part, FunctionPart | AnswerPart)]
        subjects = [Subject(self.course, self.file, part, self.functions) for part in judged]
        for subject in subjects:
            self.parts[subject.key.part.name][variant] = subject
        subjects = [subject for subject in subjects if self.is_new(subject)]
        is_first = not variant
        graded = {}
        if subjects and (is_first or any(subject.key.cases for subject in subjects)):
            graded = {p.part: p for p in audit_as_submission(subjects, self.key, variant, self.sandbox)}
        handout = leaks.handout_of(self.file, exercise, variant) + (self.other_handouts() if is_first else [])
        for subject in subjects:
            leaked = leaks.audit_leaks(subject, handout)
            if isinstance(subject.key.part, AnswerPart):
                yield from leaked
            else:
                self.findings.problems += [leak for leak in leaked if leak not in self.findings.problems]
            yield from self.part(subject, graded.get(subject.key.part.name), is_first)

    def is_new(self, subject: Subject) -> bool:
        """Most variants leave a function's cases as they are."""
        if isinstance(subject.key.part, AnswerPart):
            return True
        cases = (subject.key.part.name, *((case.call, case.expected) for case in subject.key.cases))
        is_new = cases not in self.audited
        self.audited.add(cases)
        return is_new

    def other_handouts(self) -> list[leaks.Public]:
        others = {id: 0 if size else None for id, size in self.key.pool_sizes.items() if id != self.file.id}
        return [
            public
            for id, variant in others.items()
            for public in leaks.handout_of(self.course.exercises[id], self.key.exercise(id, variant), None)
        ]

    def part(self, subject: Subject, graded: Problem | None, is_first: bool) -> list[Problem]:
        """The problems that are to be compared between variants. The rest are kept at once."""
        if isinstance(subject.key.part, AnswerPart):
            return list(_audit_answer(subject)) or ([graded] if graded else [])
        bench = Bench(subject)
        (findings,) = bench.isolated(lambda _: _audit_function(bench, graded, is_first), [None])
        if findings is None:
            message = (
                "The reference or a mistake ended its process, or would not stop. Look for an endless loop."
            )
            findings = Findings([graded or subject.problem("reference_fails", message)])
        if not is_first:
            return findings.problems
        self.findings.add(findings)
        return []

    def merged(self, found: dict[int | None, list[Problem]]) -> Iterator[Problem]:
        """A problem that several variants have is told once."""
        alike: dict[object, dict[int | None, Problem]] = defaultdict(dict)
        for variant, problems in found.items():
            for problem in problems:
                detail = None if self.file.pool else problem.message
                alike[problem.part, problem.kind, problem.file, problem.line, detail].setdefault(
                    variant, problem
                )
        known = {(problem.part, problem.kind) for problem in self.findings.problems}
        for problems_of in alike.values():
            problem = next(iter(problems_of.values()))
            is_chance = problem.kind == "leaked_answer" and 2 * len(problems_of) <= len(found)
            if is_chance or (problem.part, problem.kind) in known:
                continue
            if len(problems_of) < len(found):
                numbers = [str(variant) for variant in problems_of]
                listed = ", ".join(numbers[:MAX_VARIANTS_NAMED]) + ", ..." * (
                    len(numbers) > MAX_VARIANTS_NAMED
                )
                where = f"In variant{'s' * (len(numbers) > 1)} {listed} (of 0 to {len(found) - 1})"
                problem = replace(problem, message=f"{where}: {problem.message}")
            yield problem


def _audit_answer(subject: Subject) -> Iterator[Problem]:
    if broken := [*variants.audit_finite_answer(subject)] or [
        *repeatable.audit_answer_repeatability(subject)
    ]:
        yield from broken
    elif subject.key.answer is not None or getattr(subject.key.part, "accept", None):
        yield from mistakes.audit_answer_mistakes(subject)
        if _pays_for_being_right(subject):
            yield from constant.audit_constant_answer(subject)
            yield from tolerance.audit_answer_tolerance(subject)


def _audit_function(bench: Bench, graded: Problem | None, is_first: bool) -> Findings:
    """Where the reference is no yardstick, that is the only problem worth telling."""
    if graded and graded.kind == "slow_reference":
        return Findings([graded])
    if is_first and (unsteady := [*audit_speed(bench)] or [*repeatable.audit_repeatability(bench)]):
        return Findings(unsteady)
    if graded and graded.kind == "reference_fails":
        return Findings([graded])
    findings = Findings([*filter(None, [graded]), *mistakes.audit_mistakes(bench, may_search=is_first)])
    if _pays_for_being_right(bench.subject):
        constants = list(constant.audit_constants(bench))
        findings.problems += [*constants, *tolerance.audit_tolerance(bench)] or tiny.audit_tiny_results(bench)
        if is_first:
            findings.add(audit_mutants(bench))
    return findings


def _pays_for_being_right(subject: Subject) -> bool:
    return subject.key.part.points > 0 and getattr(subject.key.part, "credit", "") != "attempt"
