"""`pytest --both-ways`: every submission that any test has graded is graded again without shortcuts, and with reuse.

Python imports this file in each process that has this folder on `PYTHONPATH`, so it reaches the commands, servers and
workers that tests start. Each comparison is a line in the file that `GRADER_BOTH_WAYS` names.
"""

import functools
import importlib.machinery
import json
import os
import sys
import time
import zlib

PIPELINE = "grader.grading.pipeline"
LOG = os.environ.get("GRADER_BOTH_WAYS")


def outcome(result):
    return [(part.part, part.status, part.score, part.mistake) for part in result.parts]


def note(kind, difference=None, seconds=0):
    with open(LOG, "a") as log:
        log.write(json.dumps([kind, os.environ.get("GRADER_TEST"), difference, seconds]) + "\n")


def takes_a_shortcut(prepared):
    program = prepared.code.program
    return program.unneeded or program.start or any(exercise.notebook for exercise in prepared.exercises)


def grade_both_ways(pipeline):
    from msgspec.structs import replace

    grade = pipeline.grade

    @functools.wraps(grade)
    def both_ways(submission, key, sandbox, run_items, plan=None):
        plan = plan or pipeline.plan_for(submission, key)
        if not (isinstance(plan, pipeline.Plan) and plan.prepared.takes_shortcuts):
            return grade(submission, key, sandbox, run_items, plan)
        versioned = replace(submission, course_version=submission.course_version or "any")
        result = grade(versioned, key, sandbox, run_items, plan)

        def compare(kind, **changes):
            started = time.monotonic()
            other = grade(replace(versioned, wants_hints=False, **changes), key, sandbox, lambda _: None)
            different = [
                pair for pair in zip(outcome(result), outcome(other), strict=True) if pair[0] != pair[1]
            ]
            note(kind, different and f"{submission.id}: {different}", time.monotonic() - started)

        if takes_a_shortcut(plan.prepared) or submission.earlier:
            compare("graded again without shortcuts", takes_shortcuts=False, earlier=[])
        else:
            note("took no shortcut")
        # As if the cases of every other part had been corrected. Which half it is depends on the work.
        first = zlib.crc32(repr(sorted(submission.files.items())).encode()) % 2
        if len(result.parts) > 1 and (half := dict(list(result.fingerprints.items())[first::2])):
            compare(
                "graded again with half the results kept",
                earlier=[(versioned, replace(result, fingerprints=half))],
            )
        if submission.course_version:
            return result
        return replace(result, fingerprints={}, has_hints=False, has_top_level_errors=False)

    for name, module in list(sys.modules.items()):
        if name.startswith("grader.") and vars(module).get("grade") is grade:
            module.grade = both_ways


class OnImport:
    def find_spec(self, name, path=None, target=None):
        spec = importlib.machinery.PathFinder.find_spec(name, path) if name == PIPELINE else None
        if spec:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (execute(module), grade_both_ways(module))
        return spec


if LOG and PIPELINE in sys.modules:  # in pytest itself, whose plugins are loaded before its options are read
    grade_both_ways(sys.modules[PIPELINE])
elif LOG:
    sys.meta_path.insert(0, OnImport())
