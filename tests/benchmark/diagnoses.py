"""How often a diagnosis is given, and how often it is false: `python -m tests.benchmark.diagnoses`.

Every mutant of the bundled course's references that fails its part is judged as a student would be. Its diagnosis
counts as false if, with newly drawn cases added, the outputs no longer bear it out.
"""

import itertools
from collections import Counter

from msgspec.structs import replace

from grader.authoring.verify.bench import Bench, judge_of
from grader.authoring.verify.findings import Subject
from grader.authoring.verify.mutants import built
from grader.authoring.verify.mutations import mutants_of
from grader.course.load import load_course
from grader.course.model import FunctionPart
from tests.commands import REPOSITORY

NEW_CASES = 60


def diagnoses_of(bench):
    """Per failing mutant: its name, its diagnosis, and the one that it gets on more cases."""
    key = bench.key
    wider = replace(key, hidden=key.hidden + list(itertools.islice(key.oracle.fresh_cases, NEW_CASES)))

    def diagnose(mutant):
        answer, outcomes = built(bench, mutant), []
        for case in wider.cases if answer else []:
            outcomes.append(bench.run(answer, case.call, 0.3))
            if outcomes[-1].stop:
                break
        usual, wide = (judge_of(k, outcomes[: len(k.cases)]).verdict(None, {}, None) for k in (key, wider))
        return None if usual.status == "correct" else (mutant.name, usual.mistake, wide.mistake)

    return filter(None, bench.isolated(diagnose, mutants_of(bench.students_share)))


def main():
    course, keys = load_course(REPOSITORY)
    given, false, failing = Counter(), [], 0
    for assignment in keys.values():
        functions = {key.part.name for key in assignment.parts if isinstance(key.part, FunctionPart)}
        for key in assignment.parts:
            if isinstance(key.part, FunctionPart) and key.part.generate:
                for name, usual, wide in diagnoses_of(
                    Bench(Subject(course, course.exercises[key.exercise], key, functions))
                ):
                    failing += 1
                    if usual:
                        given["the author's" if usual in key.oracle.mistakes else usual] += 1
                        false += [f"{key.part.name}: {name}: {usual}, then {wide}"] * (usual != wide)
    print(*false, sep="\n")
    print(
        f"{failing} failing mutants; {given.total()} diagnosed ({given.total() / failing:.0%}): {dict(given.most_common())}"
    )
    print(f"{len(false)} false ({len(false) / given.total():.1%} of the diagnoses)")


if __name__ == "__main__":
    main()
