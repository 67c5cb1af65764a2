"""Making a recipe's puzzles in a folder. A new batch is made as an update of an empty one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

from norigen.analysis.proof import with_level
from norigen.core.errors import InputError, UnmetError, excerpt, naming
from norigen.core.job import Job
from norigen.core.puzzle import Puzzle
from norigen.formats.records import to_line
from norigen.generator import GENERATOR_VERSION
from norigen.publish.batch.extras import Extras, looking_for
from norigen.publish.batch.folder import (
    JOURNAL,
    PUZZLES,
    UPDATE_JOURNAL,
    Batch,
    Line,
    StoredSet,
    ids_in,
    open_folder,
)
from norigen.publish.batch.manifest import Manifest, fingerprint
from norigen.publish.candidates import Journal, executor_for
from norigen.publish.climb import Climb, Rung
from norigen.publish.ownership import MANIFEST
from norigen.publish.series import RanOut, Series, Variety
from norigen.settings.climb import Top
from norigen.settings.recipe import PuzzleSet, read_recipe
from norigen.settings.request import Controls
from norigen.storage.store import Store, path_from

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

    def completed(self, reorder: bool) -> StoredSet:
        """The set with its new puzzles in the empty slots, by rising level and then score."""
        wanted, ran_out = self.wanted, self.series.ran_out
        fresh = iter(
            self.new if wanted.climbs else sorted(self.new, key=attrgetter("level", "score"))
        )
        slots = [slot or next(fresh, None) for slot in self.slots]
        lines = [line for line in slots if line]
        if None in slots[: len(lines)]:
            gaps = "its numbers would have gaps, so nothing was changed"
            raise UnmetError(f"set {excerpt(self.label)}: {ran_out}; {gaps}")
        report = wanted.fields()
        if ran_out:
            report["shortfall"] = str(RanOut(ran_out, len(lines), wanted.count))
        elif len(lines) < wanted.count:
            report["shortfall"] = self.old.report["shortfall"]
        rejected = Counter(self.old.report.get("rejected", {})) + self.series.rejected
        report |= {"made": None, "scores": None, "rejected": dict(sorted(rejected.items()))}
        if reorder and not wanted.climbs:
            lines.sort(key=lambda line: (with_level(line.puzzle()).level or 6, line.score))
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
            return kept < sum(len(old.lines) for old in stored), 0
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


class _Build(Batch):
    """A batch that is brought in line with a recipe."""

    def __init__(self, store: Store, extras: Extras, more_excluded: Sequence[Path]) -> None:
        super().__init__(store)
        self.extras, self.recipe, self.more_excluded = extras, extras.recipe, more_excluded
        self.answers: Counter[str] = Counter()  # of the puzzles that are kept or made

    def run(self, update: bool, reorder: bool) -> Manifest:
        store, force = self.store, self.job.force
        store.check([MANIFEST, JOURNAL, *self.extras.names, *self.old_extras])
        has_puzzles = (self.folder / PUZZLES).exists()
        finished = (self.folder / MANIFEST).exists() and not self.unfinished
        keeps_set = finished and (update or not force)  # `force` alone makes a new set
        agreeing = "`update` and `force`" if keeps_set else "`force`"
        if keeps_set:
            self.read()
            if not (update or self._follows_recipe()):
                store.risk(
                    f"replace a set from another recipe (or its earlier form) in {self.folder}",
                    "keep its puzzles and follow the change with `update`, or use another folder",
                )
                self.risk_edits()
                agreeing = "`force`"
        elif update and force and (self.unfinished or has_puzzles):
            raise InputError(
                f"{self.folder} holds no finished set to update; leave out `force` to finish it,"
                " or `update` to replace it"
            )
        elif has_puzzles and (force or not self.unfinished):
            store.risk(f"replace {self.folder / PUZZLES}", "choose another folder")
            self.risk_edits()
        store.adopt(self.extras.names if self.unfinished else ())
        store.guard([*self.extras.names, *self.old_extras])
        store.confirm(agreeing)
        if update or not keeps_set:
            self._update(reorder)
        else:  # only the extras are written again
            self._note_recipe()
        return self.commit(self.extras)

    def _newly_excluded(self) -> set[str]:
        """Read the files to exclude. One that the folder has seen before may be gone."""
        base, seen = self.extras.base, self.manifest.get("recipe", {}).get("exclude", ())
        names = [name for name in self.recipe.exclude if name not in seen or (base / name).exists()]
        with looking_for(names, base):
            ids = ids_in(base / name for name in names)
        return self.exclude(ids | ids_in(self.more_excluded))

    def _follows_recipe(self) -> bool:
        """Whether the set is the recipe's. Files to exclude are read only if newly named."""
        old, new = self.manifest["recipe"], self.recipe.fields()
        if (old["seed"], old["set"]) != (new["seed"], new["set"]):
            return False
        newly_named = self.more_excluded or set(self.recipe.exclude) - set(old.get("exclude", ()))
        return not (newly_named and self._newly_excluded())

    def _note_recipe(self) -> None:
        """`replace` has no recipe, so the manifest says where the recipe's paths start."""
        self.manifest["recipe"] = self.recipe.fields()
        self.manifest.pop("font_folder", None)
        if self.extras.paths:
            self.manifest["font_folder"] = path_from(self.folder, self.extras.base.resolve())

    def _kept(self, new: PuzzleSet, old: StoredSet, excluded: set[str]) -> list[Line | None]:
        """The slots of a set that stays. The puzzles that no longer fit are put at risk."""
        slots: list[Line | None] = []
        lost: dict[str, list[int]] = {}
        changed, below = not _same_request(new, old), Rung(0, 0, 0)
        stricter = new.distinct == "solutions" and "distinct" not in old.report
        for number, line in enumerate(old.lines, 1):
            why = None
            rung = Rung.of(line.puzzle()) if changed and new.climbs and not lost else None
            if number > new.count:
                why = f"the count is now {new.count}"
            elif line.id in excluded:
                why = "now excluded"
            elif changed and not new.admits(line.puzzle()):
                why = "no longer what the set asks for"
            elif changed and new.climbs and not (rung and below.reaches(rung)):
                why = "no longer a climb from there on"
            elif stricter and line.answer in self.answers:
                why = "an answer used before"
            else:
                self.answers[line.answer] += 1
                below = rung or below
            if why:
                lost.setdefault(why, []).append(number)
            slots.append(None if why else line)
        for why, numbers in lost.items():
            self.store.risk(_loss(old, numbers, why))
        if "shortfall" in old.report and not changed and new.fields().items() <= old.report.items():
            return slots  # a set that ran out stays short
        return slots[: new.count] + [None] * (new.count - len(slots))

    def _next_index(self, new: PuzzleSet, seed: str) -> int:
        """The first index of the seed that no stored set has used, even one that has moved."""
        kind = new.size, new.grade
        alike = (old for old in self.sets if (old.report["size"], old.report["grade"]) == kind)
        records = (line.record() for old in alike for line in old.lines)
        return 1 + max((each["index"] for each in records if each.get("seed") == seed), default=-1)

    def _plans(self) -> Iterator[Plan]:
        pairs, excluded = _matched(self.recipe.set, self.sets), self._newly_excluded()
        names = {at: old.label for at, old in pairs.items()}
        names |= {at: new.name for at, new in enumerate(self.recipe.set) if new.name}
        for at, new in enumerate(self.recipe.set):
            if at not in names:  # name it for its place, unless a moved set has that name
                names[at] = next(str(n) for n in count(at + 1) if str(n) not in names.values())
            old = pairs.get(at) or StoredSet(names[at], {}, [])
            slots, seed = self._kept(new, old, excluded), self.recipe.seed_of(at)
            start = self._next_index(new, seed) if None in slots else 0
            variety = Variety([line.answer for line in slots if line], self.answers)
            yield Plan(new, names[at], old, slots, series_for(new, seed, start, slots, variety))
        for old in self.sets:
            if old.lines and old not in pairs.values():
                self.store.risk(_loss(old, range(1, len(old.lines) + 1), "not in the recipe"))

    def _keep(self, plan: Plan, puzzle: Puzzle) -> None:
        plan.new.append(Line.of(to_line(puzzle.record())))
        if self.extras.names:
            self.proved[puzzle.id] = puzzle
        self.job.progress()

    def _update(self, reorder: bool) -> None:
        manifest = self.manifest
        before = manifest.get("sha256", "")  # the finished set's checksum; empty for a new batch
        self.store.check([PUZZLES])
        plans = list(self._plans())
        seen = {line.id for plan in plans for line in plan.slots if line}
        if before:
            self.risk_edits(staying=seen)
        barred = self.barred(generating=any(None in plan.slots for plan in plans))
        for plan in plans:
            if plan.old.label != plan.label:
                self.job.warn(f"set {excerpt(plan.old.label)} is now {excerpt(plan.label)}")
        self._note_recipe()
        versions = range(1, GENERATOR_VERSION + 1)
        marks = [fingerprint(manifest["recipe"], barred, version) + before for version in versions]
        path = self.folder / (UPDATE_JOURNAL if before else JOURNAL)
        with executor_for(self.job.jobs, self.job.scheduler) as source, path.open("a+b") as stream:
            # Nobody has seen the puzzles in an update's journal, so another update may discard it.
            journal = Journal(stream, marks, source, self.job.force or bool(before))
            # Every set first takes over an earlier generator's puzzles, so that none is displaced.
            for result in journal.load():
                for plan in (plan for plan in plans if not plan.wanted.climbs):
                    if puzzle := plan.series.inherit(result, seen, barred):
                        self._keep(plan, puzzle)
            for plan in plans:
                with suppress(RanOut):
                    for puzzle in plan.series.draw(journal.map, seen, barred):
                        self._keep(plan, puzzle)
        self.sets = [plan.completed(reorder) for plan in plans]
        if before:
            for each in self.sets:
                each.report["set"] = each.label
        self.write_sets(number=True)
        if before and manifest["sha256"] != before:
            manifest["updated"] = True
        if "last_replace" in manifest:
            manifest["last_replace"] = manifest["last_replace"] | {"lines": []}
        self.store.remove([UPDATE_JOURNAL])


def build(
    path: Path, folder: Path | None, exclude: Sequence[Path], update: bool, reorder: bool, job: Job
) -> Manifest:
    """Run the recipe at `path`. The manifest's `complete` is false if a set ran out of puzzles."""
    recipe = read_recipe(path)
    with naming(path):
        extras = Extras(recipe, path.parent, job)
    with open_folder(folder or recipe.default_folder(), job) as store:
        return _Build(store, extras, exclude).run(update, reorder)
