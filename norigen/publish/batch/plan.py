"""What a recipe means for the sets that a batch already has."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from typing import Any

from norigen.core.errors import excerpt
from norigen.publish.batch.sets import StoredLine, StoredSet, all_lines
from norigen.publish.climb import Climb, Rung
from norigen.publish.series import Series, Variety
from norigen.settings.climb import Top
from norigen.settings.recipe import PuzzleSet, Recipe
from norigen.settings.request import Controls

Pairs = dict[int, StoredSet]  # a place in the recipe, and the stored set that it carries on


@dataclass
class Plan:
    """One set of the recipe. In `slots`, None stands for a puzzle that is still to be made."""

    wanted: PuzzleSet
    label: str
    old: StoredSet | None
    slots: list[StoredLine | None]
    seed: str
    start: int  # the index at which the seed's sequence goes on

    def series(self, answers: Counter[str]) -> Series:
        """`answers` counts those of the whole batch."""
        variety = Variety(self.wanted.cells, answers, [line.answer for line in self.slots if line])
        if self.wanted.climbs:
            kept = [line and line.puzzle() for line in self.slots]
            return Climb(self.wanted, self.seed, kept, self.start, self.wanted.distinct, variety)
        missing = self.slots.count(None)
        return Series(self.wanted, self.seed, missing, self.start, self.wanted.distinct, variety)


def _asked(fields: Mapping[str, Any]) -> list[Any]:
    return [fields.get(key) for key in (*Controls.model_fields, *Top.model_fields)]


def _same_request(new: PuzzleSet, old: StoredSet) -> bool:
    return _asked(new.fields()) == _asked(old.report)


def _paired(counts: dict[int, int], stored: list[StoredSet]) -> Pairs:
    """Pair sets that ask for the same puzzles: in order, unless their counts tell otherwise."""
    in_order = dict(zip(counts, stored, strict=False))
    equal: Pairs = {}
    for at, size in counts.items():
        for old in stored:
            if old.report["count"] == size and old not in equal.values():
                equal.setdefault(at, old)
    left = [old for old in stored if old not in equal.values()]
    equal |= zip([at for at in counts if at not in equal], left, strict=False)
    largest = sorted(stored, key=lambda old: -len(old.lines))
    by_size = dict(zip(sorted(counts, key=lambda at: -counts[at]), largest, strict=False))

    def cost(pairs: Pairs) -> tuple[int, int]:
        kept = sum(min(counts[at], len(old.lines)) for at, old in pairs.items())
        if len(counts) == len(stored):  # keep the order, unless only another pairing loses nothing
            return kept < len(all_lines(stored)), 0
        return -kept, -sum(counts[at] == old.report["count"] for at, old in pairs.items())

    return min(in_order, equal, by_size, key=cost)


def _matched(wanted: Sequence[PuzzleSet], stored: Sequence[StoredSet]) -> Pairs:
    """Match the recipe's sets to stored ones: by name, or else by request, or else by place."""
    by_label = {old.label: old for old in stored}
    pairs = {at: by_label.pop(new.name) for at, new in enumerate(wanted) if new.name in by_label}
    for new in wanted:
        if alike := [old for old in by_label.values() if _same_request(new, old)]:
            counts = {
                at: each.count
                for at, each in enumerate(wanted)
                if at not in pairs and _same_request(each, alike[0])
            }
            found = _paired(counts, alike)
            pairs |= {at: by_label.pop(old.label) for at, old in found.items()}
    for at, new in enumerate(wanted):
        if at not in pairs and not new.name and str(at + 1) in by_label:
            pairs[at] = by_label.pop(str(at + 1))
    return pairs


def _runs(numbers: list[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _loss(old: StoredSet, numbers: list[int], why: str) -> str:
    noun = "numbers" if numbers[1:] else "number"
    return f"{len(numbers)} of set {excerpt(old.label)} ({noun} {_runs(numbers)}: {why})"


def _kept(
    new: PuzzleSet, old: StoredSet, excluded: set[str], answers: Counter[str]
) -> tuple[list[StoredLine | None], list[str]]:
    """The slots of a set that stays, and what it loses. Its answers are added to `answers`."""
    slots: list[StoredLine | None] = []
    lost: dict[str, list[int]] = {}
    changed = not _same_request(new, old)
    top = Rung(0, 0, 0)
    stricter = new.distinct == "solutions" and "distinct" not in old.report
    for number, line in enumerate(old.lines, 1):
        why = None
        if number > new.count:
            why = f"the count is now {new.count}"
        elif line.id in excluded:
            why = "now excluded"
        elif changed and not new.admits(line.puzzle()):
            why = "no longer what the set asks for"
        elif changed and new.climbs and (lost or not top.reaches(top := Rung.of(line.puzzle()))):
            why = "no longer a climb from there on"
        elif stricter and line.answer in answers:
            why = "an answer used before"
        else:
            answers[line.answer] += 1
        if why:
            lost.setdefault(why, []).append(number)
        slots.append(None if why else line)
    return slots[: new.count], [_loss(old, numbers, why) for why, numbers in lost.items()]


def _next_index(new: PuzzleSet, seed: str, stored: Sequence[StoredSet]) -> int:
    """The first index of the seed that no stored set has used, even one that has since moved."""
    alike = (s for s in stored if (s.report["size"], s.report["grade"]) == (new.size, new.grade))
    records = map(StoredLine.record, all_lines(alike))
    return 1 + max((each["index"] for each in records if each.get("seed") == seed), default=-1)


def plan_update(
    recipe: Recipe, stored: Sequence[StoredSet], excluded: set[str], answers: Counter[str]
) -> tuple[list[Plan], list[str]]:
    """The plan of each set, and what would be dropped. `answers` gains the answers that stay."""
    pairs = _matched(recipe.set, stored)
    names = {at: old.label for at, old in pairs.items()}
    names |= {at: new.name for at, new in enumerate(recipe.set) if new.name}
    plans, drops = [], []
    for at, new in enumerate(recipe.set):
        if at not in names:  # name it for its place, unless a moved set has that name
            names[at] = next(str(n) for n in count(at + 1) if str(n) not in names.values())
        slots, lost = _kept(new, old, excluded, answers) if (old := pairs.get(at)) else ([], [])
        ran_out = old and "shortfall" in old.report and new.fields().items() <= old.report.items()
        if not (ran_out and old and _same_request(new, old)):
            slots += [None] * (new.count - len(slots))
        seed = recipe.seed_of(at)
        start = _next_index(new, seed, stored) if None in slots else 0
        plans.append(Plan(new, names[at], old, slots, seed, start))
        drops += lost
    for old in stored:
        if old.lines and old not in pairs.values():
            drops.append(_loss(old, list(range(1, len(old.lines) + 1)), "not in the recipe"))
    return plans, drops
