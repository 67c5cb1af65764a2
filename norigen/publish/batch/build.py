"""Making a recipe's puzzles in a folder. A new batch is made as an update of an empty one."""

from collections.abc import Sequence
from pathlib import Path

from norigen.analysis.proof import with_level
from norigen.core.errors import InputError, excerpt, naming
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
    ids_in,
    open_batch,
)
from norigen.publish.batch.journal import Journal
from norigen.publish.batch.manifest import MANIFEST, Manifest, fingerprint
from norigen.publish.batch.plan import Plan, plan_update
from norigen.publish.candidates import executor_for
from norigen.publish.series import RanOut
from norigen.settings.recipe import read_recipe
from norigen.storage.store import path_from


class Build:
    def __init__(self, path: Path, exclude: Sequence[Path], job: Job, reorder: bool) -> None:
        """`path` is the recipe's. `exclude` adds files to those that it excludes."""
        self.recipe, self.base = read_recipe(path), path.parent
        self.exclude, self.job, self.reorder = exclude, job, reorder
        with naming(path):
            self.extras = Extras(self.recipe, self.base)

    def run(self, folder: Path, update: bool) -> Manifest:
        """Returns the manifest, whose `complete` is false if a set ran out of puzzles."""
        with open_batch(folder, self.job) as batch:
            store, extras = batch.store, [*self.extras.names, *batch.old_extras]
            store.check([MANIFEST, JOURNAL, *extras])
            finished = (folder / MANIFEST).exists() and not batch.unfinished
            has_puzzles = (folder / PUZZLES).exists()
            keeps_set = finished and (update or not self.job.force)
            if keeps_set:
                batch.read()
            elif update and self.job.force and (batch.unfinished or has_puzzles):
                raise InputError(
                    f"{folder} holds no finished set to update; leave out `force` to finish it,"
                    " or `update` to replace it"
                )
            elif has_puzzles and (self.job.force or not batch.unfinished):
                batch.risk_the_set("the set" if finished else f"the {PUZZLES}")
            if keeps_set and not update and not self._follows(batch):
                batch.risk_the_set(
                    "a set from another recipe (or an earlier form of this one)",
                    "keep its puzzles and follow the change with `update`, or use another folder",
                )
            store.adopt(self.extras.names if batch.unfinished else ())
            store.guard(extras)
            store.confirm()
            if keeps_set and not update:  # only the extras are written again
                self._note_recipe(batch)
            else:
                self._update(batch)
            return batch.commit(self.extras)

    def _exclude(self, batch: Batch) -> set[str]:
        """Returns the ids that are newly excluded. A file that the folder has seen may be gone."""
        seen = batch.manifest.get("recipe", {}).get("exclude", ())
        names = [n for n in self.recipe.exclude if n not in seen or (self.base / n).exists()]
        with looking_for(names, self.base):
            ids = ids_in(self.base / name for name in names)
        return batch.exclude(ids | ids_in(self.exclude))

    def _follows(self, batch: Batch) -> bool:
        """Whether the set is the recipe's. Files to exclude are read only if newly named."""
        old, new = batch.manifest["recipe"], self.recipe.fields()
        if (old["seed"], old["set"]) != (new["seed"], new["set"]):
            return False
        newly_named = self.exclude or set(self.recipe.exclude) - set(old.get("exclude", ()))
        return not (newly_named and self._exclude(batch))

    def _note_recipe(self, batch: Batch) -> None:
        """`replace` has no recipe, so the manifest says where the recipe's paths start."""
        batch.manifest["recipe"] = self.recipe.fields()
        batch.manifest.pop("font_folder", None)
        if self.extras.paths:
            batch.manifest["font_folder"] = path_from(batch.folder, self.base.resolve())

    def _update(self, batch: Batch) -> None:
        manifest, before = batch.manifest, batch.manifest.get("sha256", "")
        batch.store.check([PUZZLES])
        plans = plan_update(self.recipe, batch, self._exclude(batch))
        seen = {line.id for plan in plans for line in plan.slots if line}
        if before:
            batch.risk_edits(staying=seen)
        barred = batch.barred(generating=any(None in plan.slots for plan in plans))
        for plan in plans:
            if plan.old.label != plan.label:
                self.job.warn(f"set {excerpt(plan.old.label)} is now {excerpt(plan.label)}")
        self._note_recipe(batch)
        # Nobody has seen the puzzles in an update's journal, so another update may discard it.
        path = batch.folder / (UPDATE_JOURNAL if before else JOURNAL)
        with executor_for(self.job.jobs, self.job.scheduler) as source, path.open("a+b") as stream:
            journal = Journal(stream, source, self.job.force or bool(before))
            versions = range(1, GENERATOR_VERSION + 1)
            if not journal.begin(
                [fingerprint(manifest["recipe"], barred, n) + before for n in versions]
            ):
                batch.risk_the_set(
                    "an unfinished batch of another recipe or `exclude` list, or of a later norigen"
                )
            self._fill(batch, plans, journal, seen, barred)
        for plan, each in zip(plans, batch.sets, strict=True) if before else ():
            each.report["set"] = each.label
            if self.reorder and not plan.wanted.climbs:
                each.lines.sort(key=lambda line: (with_level(line.puzzle()).level or 6, line.score))
        batch.write_sets(number=True)
        if before and manifest["sha256"] != before:
            manifest["updated"] = True
        if "last_replace" in manifest:
            manifest["last_replace"] = manifest["last_replace"] | {"lines": []}
        batch.store.remove([UPDATE_JOURNAL])

    def _fill(
        self, batch: Batch, plans: list[Plan], journal: Journal, seen: set[str], barred: set[str]
    ) -> None:
        """Make the missing puzzles, and give the batch its new sets."""

        def keep(plan: Plan, puzzle: Puzzle) -> None:
            plan.new.append(Line.of(to_line(puzzle.record())))
            if self.extras.names:
                batch.proved[puzzle.id] = puzzle
            self.job.progress()

        # Every set first takes over an earlier generator's puzzles, so that none is displaced.
        for result in journal.load():
            for plan in plans:
                if not plan.wanted.climbs and (old := plan.series.inherit(result, seen, barred)):
                    keep(plan, old)
        batch.sets = []
        for plan in plans:
            try:
                for puzzle in plan.series.draw(journal.map, seen, barred):
                    keep(plan, puzzle)
                batch.sets.append(plan.completed(None))
            except RanOut as error:
                batch.sets.append(plan.completed(error))
