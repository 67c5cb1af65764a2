"""Making a recipe's puzzles in a folder. A new batch is made as an update of an empty one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from norigen.analysis.proof import with_level
from norigen.core.errors import InputError, UnmetError, excerpt
from norigen.core.job import Job
from norigen.core.puzzle import Puzzle, answer_key
from norigen.core.record import FORMAT
from norigen.core.version import VERSION
from norigen.generator import GENERATOR_VERSION
from norigen.publish.batch import exclusions
from norigen.publish.batch.exclusions import fingerprint, ids_in, remembered
from norigen.publish.batch.extras import Extras
from norigen.publish.batch.folder import (
    JOURNAL,
    MANIFEST,
    PUZZLES,
    UPDATE_JOURNAL,
    commit,
    digest,
    extras_listed,
    open_batch,
    own_puzzles,
    risk_the_set,
)
from norigen.publish.batch.journal import Journal, fingerprint_in
from norigen.publish.batch.manifest import Manifest, read_manifest
from norigen.publish.batch.plan import Plan, plan_update
from norigen.publish.batch.sets import (
    StoredLine,
    StoredSet,
    all_lines,
    read_finished,
    replaced_ids,
    write_sets,
)
from norigen.publish.candidates import executor_for
from norigen.publish.series import RanOut, Series
from norigen.settings.climb import Top
from norigen.settings.recipe import Recipe
from norigen.storage.store import Store, path_from


def _completed(
    plan: Plan, new: list[StoredLine], series: Series, ran_out: RanOut | None
) -> StoredSet:
    """The set with its new puzzles in the empty slots, by rising level and then score."""
    before = plan.old.report if plan.old else {}
    fresh = iter(
        new if plan.wanted.climbs else sorted(new, key=lambda line: (line.level, line.score))
    )
    slots = [slot or next(fresh, None) for slot in plan.slots]
    lines = [line for line in slots if line]
    if None in slots[: len(lines)]:
        raise UnmetError(
            f"set {excerpt(plan.label)}: {ran_out}; its numbers would have gaps,"
            " so nothing was changed"
        )
    report = plan.wanted.fields()
    if ran_out:
        report["shortfall"] = str(RanOut(ran_out.reason, len(lines), plan.wanted.count))
    elif len(lines) < plan.wanted.count:
        report["shortfall"] = before["shortfall"]
    rejected = Counter(before.get("rejected", {})) + series.rejected
    report |= {"made": None, "scores": None, "rejected": dict(sorted(rejected.items()))}
    return StoredSet(plan.label, report, lines)


@dataclass
class Build:
    recipe: Recipe
    base: Path  # where the recipe's paths start
    extras: Extras
    exclude: Sequence[Path]  # files to exclude, in addition to the recipe's
    job: Job
    reorder: bool = False  # whether an update puts each set in order again

    def run(self, folder: Path, update: bool) -> Manifest:
        """Returns the manifest, whose `complete` is false if a set ran out of puzzles."""
        with open_batch(folder, self.job) as store:
            force, begun = self.job.force, (folder / JOURNAL).exists()
            store.check([MANIFEST, JOURNAL, *self.extras.names, *extras_listed(folder)])
            manifest, stored = None, None
            if update and (folder / MANIFEST).exists() and not begun:
                manifest, stored = read_finished(folder)
            elif update and force and (begun or (folder / PUZZLES).exists()):
                raise InputError(
                    f"{folder} holds no finished set to update; leave out `force` to finish it,"
                    " or `update` to replace it"
                )
            elif not force and not fingerprint_in(folder / JOURNAL):
                manifest = self._finished(store)
            elif force and (folder / PUZZLES).exists():
                risk_the_set(store, "the set")
            store.adopt(self.extras.names if begun else ())
            store.guard({*self.extras.names, *extras_listed(folder)})
            store.confirm()
            if manifest and stored is None:  # only the pack and the page are written again
                return commit(store, self._with_recipe(manifest, folder), self.extras, self.job)
            store.check([PUZZLES])
            empty = {"format": FORMAT, "norigen": VERSION, "generator": GENERATOR_VERSION}
            return self._update(store, manifest or empty | {"excluded": 0}, stored or [])

    def _given(self, known: Sequence[str] = ()) -> set[str]:
        """The ids to exclude. A `known` file may be missing, since the folder has its ids."""
        names = [n for n in self.recipe.exclude if n not in known or (self.base / n).exists()]
        return ids_in([*self.exclude, *(self.base / name for name in names)])

    def _follows(self, manifest: Manifest, folder: Path) -> bool:
        """Whether the set is the recipe's. Files to exclude are read only if newly named."""
        old, new = manifest["recipe"], self.recipe.fields()
        if (old["seed"], old["set"]) != (new["seed"], new["set"]):
            return False
        if not self.exclude and set(self.recipe.exclude) <= set(old.get("exclude", ())):
            return True
        known = remembered(folder, manifest, given := self._given())
        return known is not None and given <= known

    def _finished(self, store: Store) -> Manifest | None:
        """The manifest, if any generator finished this batch. Refuses a folder with other work."""
        folder = store.folder
        has_puzzles = (folder / PUZZLES).exists()
        if not (folder / MANIFEST).exists():
            if has_puzzles:
                risk_the_set(store, f"a {PUZZLES} without a manifest")
            return None
        manifest = read_manifest(folder / MANIFEST)
        if not self._follows(manifest, folder):
            risk_the_set(
                store,
                "a set from another recipe (or an earlier form of this one)",
                "keep its puzzles and follow the change with `update`, or choose another folder",
            )
        if has_puzzles:
            if digest(folder / PUZZLES) != manifest["sha256"]:
                risk_the_set(store, f"a {PUZZLES} that has been changed since it was made")
            return manifest
        versions = set(manifest.get("generators", [manifest["generator"]]))
        if versions - {GENERATOR_VERSION}:
            why = (
                f"with puzzles of generator version {min(versions)}"
                f" that version {GENERATOR_VERSION} cannot make again"
            )
        elif manifest.get("updated") or manifest.get("replaced"):
            why = "which was edited, so the recipe cannot make it again"
        elif not exclusions.made_with(manifest, self._given()):
            why = "which was made with another `exclude` list"
        else:
            return None
        raise UnmetError(
            f"{folder} has lost its {PUZZLES}, {why}; restore the file,"
            " or make other puzzles with `force`"
        )

    def _with_recipe(self, manifest: Manifest, folder: Path) -> Manifest:
        """`replace` has no recipe, so the manifest says where the recipe's paths start."""
        manifest = manifest | {"recipe": self.recipe.fields()}
        manifest.pop("font_folder", None)
        if any(table and table.names_files for table in (self.recipe.pack, self.recipe.page)):
            manifest["font_folder"] = path_from(folder, self.base.resolve())
        return manifest

    def _update(self, store: Store, earlier: Manifest, stored: list[StoredSet]) -> Manifest:
        folder, job = store.folder, self.job
        given = self._given(earlier.get("recipe", {}).get("exclude", ()))
        known = remembered(folder, earlier, given)
        excluded = given | (known or set())
        answers: Counter[str] = Counter()
        plans, drops = plan_update(self.recipe, stored, excluded - (known or set()), answers)
        staying = {line.id for plan in plans for line in plan.slots if line}
        own = own_puzzles((line.fetch(line.key) for line in all_lines(stored)), staying)
        for loss in (*(f"drop {drop}" for drop in drops), *own):
            store.risk(loss)
        store.confirm()
        if known is None and not job.force and any(None in plan.slots for plan in plans):
            raise exclusions.forgotten(folder, earlier)
        for plan in plans:
            if plan.old and plan.old.label != plan.label:
                job.warn(f"set {excerpt(plan.old.label)} is now {excerpt(plan.label)}")
        barred = replaced_ids(earlier) | excluded
        with self._journal(store, barred, earlier.get("sha256")) as journal:
            sets, proved = self._filled(plans, journal, barred, answers)
            for each in sets if stored else ():
                each.report["set"] = each.label
                if self.reorder and not each.report.keys() & Top.model_fields.keys():
                    each.lines.sort(
                        key=lambda line: (with_level(line.puzzle()).level or 6, line.score)
                    )
            manifest = self._with_recipe(earlier, folder) | write_sets(store, sets, number=True)
        if known is None:  # the fingerprint must still be able to tell the right list
            manifest.setdefault("fingerprint_recipe", earlier["recipe"])
        else:
            manifest = exclusions.remember(store, manifest, excluded)
        if stored and manifest["sha256"] != earlier["sha256"]:
            manifest["updated"] = True
        if "last_replace" in manifest:
            manifest["last_replace"] = manifest["last_replace"] | {"lines": []}
        store.remove([UPDATE_JOURNAL])
        return commit(store, manifest, self.extras, job, proved)

    @contextmanager
    def _journal(self, store: Store, barred: set[str], updating: str | None) -> Iterator[Journal]:
        """`updating` is the checksum of the finished set, if there is one."""
        *former, current = every = [
            fingerprint(self.recipe.fields(), barred, version + 1) + (updating or "")
            for version in range(GENERATOR_VERSION)
        ]
        # Nobody has seen the puzzles in an update's journal, so another update may discard it.
        path = store.folder / (UPDATE_JOURNAL if updating else JOURNAL)
        force = self.job.force or bool(updating)
        if not force and fingerprint_in(path) not in (None, *every):
            risk_the_set(
                store,
                "an unfinished batch of another recipe or `exclude` list, or of a later norigen",
            )
        with (
            executor_for(self.job.jobs, self.job.scheduler) as source,
            closing(Journal(path, current, former, source, force)) as journal,
        ):
            yield journal

    def _filled(
        self, plans: list[Plan], journal: Journal, barred: set[str], answers: Counter[str]
    ) -> tuple[list[StoredSet], dict[str, Puzzle]]:
        """The sets, and their new puzzles if the pack or the page will need them."""
        seen = {line.id for plan in plans for line in plan.slots if line}
        new: dict[Series, list[StoredLine]] = {plan.series(answers): [] for plan in plans}
        proved, fetch = {}, journal.at

        def keep(series: Series, puzzle: Puzzle) -> None:
            answer, offset = answer_key(puzzle.solution), journal.offset_of(puzzle)
            new[series].append(
                StoredLine(puzzle.id, puzzle.level or 0, puzzle.score, answer, fetch, offset)
            )
            if self.extras.names:
                proved[puzzle.id] = puzzle
            self.job.progress()

        # Every set first takes over an earlier generator's puzzles, so that none is displaced.
        for result in journal.inherited():
            for series in new:
                if puzzle := series.inherit(result, seen, barred):
                    keep(series, puzzle)
        sets = []
        for plan, series in zip(plans, new, strict=True):
            ran_out = None
            try:
                for puzzle in series.draw(journal.map, seen, barred):
                    keep(series, puzzle)
            except RanOut as error:
                ran_out = error
            sets.append(_completed(plan, new[series], series, ran_out))
        return sets, proved
