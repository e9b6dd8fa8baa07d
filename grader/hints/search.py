"""Looks for the smallest edit, or the shortest run of edits, after which a function passes every example.

Edits are tried from the likeliest down, first on one failing example, the sieve, which rules nearly all of them out.
"""

import ast
import itertools
import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.code.edits.sites import called_name
from grader.hints.bench import MOST_WORK, Bench
from grader.hints.draft import Draft, Edit
from grader.hints.evidence import RAISES, bits, nearness
from grader.hints.rules import edits_of
from grader.hints.values import TELLING
from grader.hints.versions import compile_versions
from grader.sandbox.wire.trials import VersionRun, Work

# The budget is in work, so that the same code always gets the same hint. One unit is about a microsecond.
BUDGET = 500_000
FOR_ONE_EDIT = 250_000
SLOW = 300  # a call that takes more work is worth making smaller
# Where none is smaller, the budget grows by so many calls, up to a limit.
SLOW_CALLS, MOST_FOR_SLOW_CALLS = 150, 1_000_000
FOR_FULL_SIZE = 150_000  # of a slow function, once the smaller case has shown no repair
PER_CHARACTER = 0.3  # of a statement that is compiled
BATCH = 32
MOST_PROPOSALS = 20_000
RIVAL = 0.65  # a repair that costs at most this much more is as plausible
# Added where a line's value looks right, as an edit of such a line mostly makes up for another.
AGAINST_EVIDENCE = 2.5
_KEEP_THE_VALUE = ("copy", "type", "shape", "placement", "indentation")
MOST_EDITS = 3
FURTHER_COST = 3.45  # the most that an edit may cost which is one of several
STARTS = 3  # edits that are followed up for having helped
ALIKE = 400  # sets of like edits
IN_PAIRS = 32  # edits that are tried in pairs, though none helped alone

Version = tuple[tuple[Edit, ...], list[bytes]]  # edits, and the statements that they change, compiled


class Repair(Struct, frozen=True):
    edit: Edit  # the one to point at; it belongs to the draft that the search began with
    repaired: Draft


class Search:
    """One draft's turn. It starts another for each edit that helps but does not repair."""

    def __init__(self, draft: Draft, bench: Bench, forbidden: list[str]) -> None:
        self.draft, self.bench, self.forbidden = draft, bench, forbidden
        self.base = draft.base()
        self.everything = list(range(len(bench.examples)))
        (self.runs,) = bench.run(self.base, [[]], self.everything)
        self.failing = [i for i, run in enumerate(self.runs) if not bench.passes(i, run)]
        passing = [index for index in self.everything if index not in self.failing]
        self._few = _spread(self.failing, 2) + _spread(passing, 3)
        self.right_lines: set[int] = set()  # their values are the reference's
        self._edits: list[Edit] = []  # the likeliest first
        self.helpful: list[tuple[float, Edit]] = []  # each with its rank, the lowest first
        self.effective: list[Edit] = []  # they change the result, and raise no error

    def watch(self) -> VersionRun:
        """Chooses the failing example that tells most, and watches the code on it."""

        def rank(index: int) -> tuple[object, ...]:
            run = self.runs[index]
            telling = min(bits(self.bench.examples[index].expected), 16)
            # The first is the author's, whose round numbers would make right values look like chance.
            return run.is_stopped, not run.error, -telling, index == 0

        self.probe = min(self.failing, key=rank)
        self.watched = self.bench.watch(self.draft, self.probe)
        return self.watched

    def _choose_sieve(self) -> None:
        """The probe or, where that is slow, a smaller case on which the code goes wrong in the same way."""
        bench, full = self.bench, self.runs[self.probe]
        is_slow = bench.cost_of_call(self.probe) > SLOW and not full.is_stopped
        for small in bench.smaller_than(self.probe) if is_slow else []:
            ((run,),) = bench.run(self.base, [[]], [small], self._allowance())
            fails_alike = run.error == full.error and not (run.is_stopped or bench.passes(small, run))
            if fails_alike and bits(bench.expected(small)) >= min(bits(bench.expected(self.probe)), TELLING):
                return self._sift_on(small, run)
        return self._sift_on(self.probe, full)

    def _sift_on(self, example: int, unedited: VersionRun) -> None:
        self._sieve, self._unedited = example, unedited
        self._nearness = nearness(unedited, self.bench.expected(example))

    def repairs(self, most_cost: float, most_edits: int) -> list[Repair]:
        """The likeliest one first, and then its rivals."""
        self._choose_sieve()
        if self._sieve == self.probe:  # it could not be made smaller
            self.bench.work -= min(SLOW_CALLS * self.bench.effort, MOST_FOR_SLOW_CALLS)
        found = self._single(most_cost, FOR_ONE_EDIT)
        if not found and most_edits > 1 and (repair := self._several(most_edits)):
            return [repair]
        if not found and self._sieve != self.probe:
            # Another valid method may agree with the reference only after many steps.
            self._sift_on(self.probe, self.runs[self.probe])
            found = self._single(most_cost, self.bench.work + FOR_FULL_SIZE)
        return [Repair(edit, self.draft.edited(edit)) for edit in found]

    def _several(self, most_edits: int) -> Repair | None:
        return self._together(self._alike()) or self._continued(most_edits) or self._together(self._pairs())

    def _single(self, most_cost: float, budget: float) -> list[Edit]:
        edits = self._edits = self._edits or sorted(
            self._plausible(most_cost), key=lambda edit: (edit.change.cost, -edit.node.lineno)
        )
        found: list[Edit] = []
        done = 0
        while self.bench.work < budget:
            limit = found[0].change.cost + RIVAL if found else most_cost
            if found:  # another repair of the same line would change nothing
                lines = {edit.node.lineno for edit in found}
                edits, done = [edit for edit in edits[done:] if edit.node.lineno not in lines], 0
            if not (batch := [edit for edit in edits[done : done + BATCH] if edit.change.cost <= limit]):
                break
            for (edit,), codes in self._promising([(edit,) for edit in batch]):
                is_new = all(edit.node.lineno != other.node.lineno for other in found)
                if is_new and self._repairs((edit,), codes) and not self._does_the_work_itself(edit):
                    found.append(edit)
            done += BATCH
        return [edit for edit in found if edit.change.cost <= found[0].change.cost + RIVAL]

    def _does_the_work_itself(self, edit: Edit) -> bool:
        """As `sorted` does around the result of a wrong sort: it passes without the student's loops, too."""
        if edit.change.kind not in ("step", "function", "type"):
            return False
        repaired = self.draft.edited(edit)
        function: Any = repaired.statements[edit.statement]
        rest = [node for node in getattr(function, "body", []) if not isinstance(node, ast.For | ast.While)]
        if not rest or rest == function.body:
            return False
        function.body = rest
        (runs,) = self.bench.run(repaired.base(), [[]], self.everything)
        return all(map(self.bench.passes, self.everything, runs))

    def _plausible(self, most_cost: float) -> Iterator[Edit]:
        banned = "|".join(re.escape(word.rpartition(".")[2]) for word in self.forbidden)
        seen = set()
        for edit in itertools.islice(edits_of(self.draft, self.watched.reached), MOST_PROPOSALS):
            new = edit.change.new
            if edit.change.cost > most_cost:
                continue
            if edit.node.lineno in self.right_lines and edit.change.kind not in _KEEP_THE_VALUE:
                edit = replace(edit, change=replace(edit.change, cost=edit.change.cost + AGAINST_EVIDENCE))
            if isinstance(new, str):
                if (id(edit.site.node), new) in seen or (banned and re.search(rf"\b({banned})\b", new)):
                    continue
                seen.add((id(edit.site.node), new))
            yield edit

    def _promising(self, candidates: list[tuple[Edit, ...]]) -> list[Version]:
        """Those that pass the sieve, and then a few examples."""
        bench, draft = self.bench, self.draft
        bench.work += PER_CHARACTER * sum(len(draft.sources[edits[0].statement]) for edits in candidates)
        compiled = zip(candidates, compile_versions(draft, candidates), strict=True)
        versions = [(edits, codes) for edits, codes in compiled if codes]
        runs = bench.run(self.base, [codes for _, codes in versions], [self._sieve], self._allowance())
        left = []
        for (edits, codes), (run,) in zip(versions, runs, strict=True):
            if bench.passes(self._sieve, run):
                left.append((edits, codes))
            elif len(edits) == 1:
                self._note_nearness(edits[0], run)
        runs = bench.run(self.base, [codes for _, codes in left], self._few, self._allowance(times=10))
        return [one for one, own in zip(left, runs, strict=True) if self._passes_all(one[0], self._few, own)]

    def _repairs(self, edits: tuple[Edit, ...], codes: list[bytes]) -> bool:
        """Whether a promising version passes the other examples too."""
        rest = [index for index in self.everything if index not in self._few]
        (runs,) = self.bench.run(self.base, [codes], rest, self._allowance(times=10)) if rest else [[]]
        return self._passes_all(edits, rest, runs)

    def _passes_all(self, edits: tuple[Edit, ...], examples: list[int], runs: list[VersionRun]) -> bool:
        failing = {i for i, run in zip(examples, runs, strict=True) if not self.bench.passes(i, run)}
        breaks_none = failing <= set(self.failing)
        if failing and breaks_none and len(edits) == 1:
            self.helpful.append((edits[0].change.cost - 2 + 3 * len(failing) / len(examples), edits[0]))
        return not failing

    def _allowance(self, times: int = 1) -> Work:
        """Enough for a repair, which may do much more than the wrong code did, and little for an endless loop."""
        ended = [run.work for run in self.runs if not run.is_stopped and not run.error]
        rounds = max((work.rounds for work in ended), default=0)
        repeats = max((work.repeats for work in ended), default=0)
        return Work(
            min(MOST_WORK.rounds, times * (2000 + 3 * rounds)),
            min(MOST_WORK.repeats, times * (150 + 3 * repeats)),
        )

    def _note_nearness(self, edit: Edit, run: VersionRun) -> None:
        before, cost = self._unedited, edit.change.cost
        if cost > FURTHER_COST or (run.value == before.value and run.error == before.error):
            if edit.change.kind == "name" and cost < 1:  # the same slip may well come again
                self.helpful.append((cost, edit))
            return
        if run.value and len(self.effective) < IN_PAIRS and isinstance(edit.site.node, ast.AST):
            self.effective.append(edit)
        near = nearness(run, self.bench.expected(self._sieve))
        if near > self._nearness:
            self.helpful.append((cost - (near - self._nearness) / 2, edit))
        elif near == RAISES and cost <= 2 and self.draft.raises_at(edit.node):
            self.helpful.append((cost + 0.5, edit))

    def _continued(self, most_edits: int) -> Repair | None:
        starts = sorted(self.helpful, key=lambda one: one[0])[: STARTS if most_edits == MOST_EDITS else 1]
        for _, edit in starts:
            if edit.change.cost > FURTHER_COST + 0.5 or self.bench.work > BUDGET:
                continue
            further = Search(self.draft.edited(edit), self.bench, self.forbidden)
            if not further.failing:  # it only needed more work than it was first allowed
                return Repair(edit, further.draft)
            further.watch()
            further._choose_sieve()
            if found := further._single(FURTHER_COST, BUDGET):
                return Repair(edit, further.draft.edited(found[0]))
            if most_edits > 2 and (repair := further._continued(most_edits - 1)):
                return Repair(edit, repair.repaired)
        return None

    def _alike(self) -> list[tuple[Edit, ...]]:
        """The same edit at each of a few like places: who slips once often does so again."""
        groups: dict[object, list[Edit]] = {}
        for edit in self._edits:
            node, new = edit.site.node, edit.change.new
            if isinstance(node, ast.expr) and edit.change.kind not in ("variable", "constant"):
                form = new.replace(self.draft.text(node), "") if isinstance(new, str) else _outline(new)
                # Calls of one function are alike wherever they stand, and so are the two sides of a product.
                side = "" if isinstance(getattr(edit.site.above, "op", None), ast.Mult) else edit.site.field
                place = () if isinstance(node, ast.Call) else (_outline(edit.site.above), side)
                groups.setdefault((edit.change.kind, form, _outline(node), place), []).append(edit)
        few = [group for group in groups.values() if 2 <= len(group) <= 4]
        few.sort(key=lambda group: not isinstance(group[0].site.node, ast.Call))  # these are the most alike
        sets = (
            edits
            for group in few
            for size in {2, len(group)}
            for edits in itertools.combinations(group, size)
        )
        return list(itertools.islice(sets, ALIKE))

    def _pairs(self) -> list[tuple[Edit, ...]]:
        pairs = itertools.combinations(self.effective, 2)
        apart = [pair for pair in pairs if pair[0].site.node is not pair[1].site.node]
        return sorted(apart, key=lambda pair: pair[0].change.cost + pair[1].change.cost)

    def _together(self, candidates: list[tuple[Edit, ...]]) -> Repair | None:
        for start in range(0, len(candidates), BATCH):
            if self.bench.work >= BUDGET:
                break
            for edits, codes in self._promising(candidates[start : start + BATCH]):
                if self._repairs(edits, codes):
                    return Repair(min(edits, key=lambda edit: edit.node.lineno), self.draft.edited(*edits))
        return None


def _outline(node: Any) -> tuple[object, ...]:
    operators = [getattr(node, "op", None), *getattr(node, "ops", [])]
    return type(node), called_name(node), *map(type, operators)


def _spread(items: list[Any], count: int) -> list[Any]:
    return items[:: -max(1, len(items) // count)][:count]
