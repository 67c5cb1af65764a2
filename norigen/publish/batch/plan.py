"""What a recipe means for the sets that a batch already has."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby
from typing import Any

from norigen.core.errors import UnmetError, excerpt
from norigen.publish.batch.folder import Batch, Line, StoredSet, all_lines
from norigen.publish.climb import Climb, Rung
from norigen.publish.series import RanOut, Series, Variety
from norigen.settings.climb import Top
from norigen.settings.recipe import PuzzleSet, Recipe
from norigen.settings.request import Controls
from norigen.storage.store import Store

Pairs = dict[int, StoredSet]  # a place in the recipe, and the stored set that it carries on


@dataclass
class Plan:
    """One set of the recipe. In `slots`, None stands for a puzzle that is still to be made."""

    wanted: PuzzleSet
    label: str
    old: StoredSet  # the set that it carries on, which may be empty
    slots: list[Line | None]
    series: Series
    new: list[Line] = field(default_factory=list)

    def completed(self, ran_out: RanOut | None) -> StoredSet:
        """The set with its new puzzles in the empty slots, by rising level and then score."""
        if not self.wanted.climbs:
            self.new.sort(key=lambda line: (line.level, line.score))
        fresh = iter(self.new)
        slots = [slot or next(fresh, None) for slot in self.slots]
        lines = [line for line in slots if line]
        if None in slots[: len(lines)]:
            raise UnmetError(
                f"set {excerpt(self.label)}: {ran_out}; its numbers would have gaps,"
                " so nothing was changed"
            )
        report = self.wanted.fields()
        if ran_out:
            report["shortfall"] = str(RanOut(ran_out.reason, len(lines), self.wanted.count))
        elif len(lines) < self.wanted.count:
            report["shortfall"] = self.old.report["shortfall"]
        rejected = Counter(self.old.report.get("rejected", {})) + self.series.rejected
        report |= {"made": None, "scores": None, "rejected": dict(sorted(rejected.items()))}
        return StoredSet(self.label, report, lines)


def series_for(
    wanted: PuzzleSet, seed: str, start: int, slots: Sequence[Line | None], variety: Variety
) -> Series:
    """The series that fills a set's empty slots."""
    missing = slots.count(None)
    if wanted.climbs:
        kept = [line and line.puzzle() for line in slots]
        return Climb(wanted, seed, missing, start, wanted.distinct, variety, slots=kept)
    return Series(wanted, seed, missing, start, wanted.distinct, variety)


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


def _loss(old: StoredSet, numbers: Sequence[int], why: str) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    spans = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    noun = "numbers" if numbers[1:] else "number"
    return f"drop {len(numbers)} of set {excerpt(old.label)} ({noun} {spans}: {why})"


def _kept(
    new: PuzzleSet, old: StoredSet, excluded: set[str], answers: Counter[str], store: Store
) -> list[Line | None]:
    """The slots of a set that stays. The answers that it keeps are added to `answers`."""
    slots: list[Line | None] = []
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
    for why, numbers in lost.items():
        store.risk(_loss(old, numbers, why))
    return slots[: new.count]


def _next_index(new: PuzzleSet, seed: str, stored: Sequence[StoredSet]) -> int:
    """The first index of the seed that no stored set has used, even one that has since moved."""
    alike = (s for s in stored if (s.report["size"], s.report["grade"]) == (new.size, new.grade))
    records = map(Line.record, all_lines(alike))
    return 1 + max((each["index"] for each in records if each.get("seed") == seed), default=-1)


def plan_update(recipe: Recipe, batch: Batch, excluded: set[str]) -> list[Plan]:
    """The plan of each set. The puzzles that would be dropped are put at risk."""
    pairs = _matched(recipe.set, stored := batch.sets)
    names = {at: old.label for at, old in pairs.items()}
    names |= {at: new.name for at, new in enumerate(recipe.set) if new.name}
    plans, answers = [], Counter[str]()
    for at, new in enumerate(recipe.set):
        if at not in names:  # name it for its place, unless a moved set has that name
            names[at] = next(str(n) for n in count(at + 1) if str(n) not in names.values())
        old = pairs.get(at) or StoredSet(names[at], {}, [])
        slots = _kept(new, old, excluded, answers, batch.store)
        unchanged = _same_request(new, old) and new.fields().items() <= old.report.items()
        if not (unchanged and "shortfall" in old.report):  # a set that ran out stays short
            slots += [None] * (new.count - len(slots))
        seed = recipe.seed_of(at)
        start = _next_index(new, seed, stored) if None in slots else 0
        variety = Variety([line.answer for line in slots if line], answers)
        plans.append(Plan(new, names[at], old, slots, series_for(new, seed, start, slots, variety)))
    for old in stored:
        if old.lines and old not in pairs.values():
            batch.store.risk(_loss(old, range(1, len(old.lines) + 1), "not in the recipe"))
    return plans
