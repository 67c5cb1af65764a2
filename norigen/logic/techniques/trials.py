"""The hard techniques, which try a mark on a copy of the board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from norigen.core.frame import first, indices
from norigen.logic.cases import View, tell
from norigen.logic.chains import Chain, ending_words, follow
from norigen.logic.ladder import Ladder, Outcome
from norigen.logic.position import Position, Use
from norigen.logic.step import Step, Trial
from norigen.logic.technique import Stage, Technique
from norigen.words import reasons
from norigen.words.phrase import Message

# Of the failing trials with the fewest waves, this many are compared by their chains.
# The stored counts of techniques depend on it.
SHORTLIST = 4
LONGLIST = 12  # the same number for the simplest walk; a later trial is seldom shorter


class TrialEnd(NamedTuple):
    """What one trial added to the board."""

    failed: bool
    effort: tuple[int, int, int]  # medium waves, waves, cells written
    shaded: int
    written: int
    board: int  # the cells that were open before it
    seen: int  # a mark on any of these cells makes the result stale


@dataclass
class TrialCache:
    """Results by (cell index, shade, with medium techniques), for the board with `open` cells."""

    open: int
    kept: dict[tuple[int, bool, bool], TrialEnd] = field(default_factory=dict)
    # The result of the medium techniques from each easy stall that a trial on this board reached.
    onward: dict[tuple[int, int], tuple[Outcome, int]] = field(default_factory=dict)


class TrialTechnique(Technique):
    stage = Stage.TRIALS

    def __init__(self, easier: Sequence[Technique] = ()) -> None:
        self.ladder = Ladder(t for t in easier if t.stage not in (Stage.PATTERNS, Stage.TRIALS))
        self.easy = Ladder(t for t in easier if t.stage <= Stage.WAYS)

    def with_easier(self, easier: Sequence[Technique]) -> Self:
        return type(self)(easier)

    def results(self, position: Position) -> TrialCache:
        notes = position.caches.notes
        results: TrialCache = notes.get("trials") or notes.setdefault(
            "trials", TrialCache(position.open)
        )
        if fresh := results.open ^ position.open:
            results.open, results.onward = position.open, {}
            results.kept = {key: old for key, old in results.kept.items() if not old.seen & fresh}
        return results

    def _onward(self, position: Position, stall: Outcome) -> tuple[Outcome, int]:
        """Where the medium techniques end, and the cells of the regions whose ways they touch."""
        before, masks = position.survivors, position.layout.masks
        after = before.copy()
        end = self.ladder.settle_medium(position.layout, stall, after)
        return end, sum(masks[at] for at, ways in after.ways.items() if ways is not before.ways[at])

    def trial(self, position: Position, cell: int, shade: bool, medium: bool) -> TrialEnd:
        layout, frame, bit = position.layout, position.frame, 1 << cell
        easy = self.results(position).kept.get((cell, shade, False)) if medium else None
        if easy and easy.board == position.open:
            shaded, open_ = position.shaded | easy.shaded, position.open ^ easy.written
            end = Outcome(shaded, open_, easy.failed, easy.effort[1])
        else:
            end = self.ladder.settle(
                layout, position.shaded | shade << cell, position.open ^ bit, bit
            )
        narrowed = 0
        if medium and not end.failed:
            onward, stall = self.results(position).onward, (end.shaded, end.open)
            if stall not in onward:
                onward[stall] = self._onward(position, end._replace(waves=0))
            further, narrowed = onward[stall]
            end = further._replace(waves=end.waves + further.waves)
        written = position.open ^ end.open
        seen = frame.zone(layout.whole(frame.zone(written | narrowed) & position.open))
        effort = end.medium_waves, end.waves, written.bit_count()
        return TrialEnd(
            end.failed, effort, end.shaded ^ position.shaded, written, position.open, seen
        )

    def cached_trial(
        self, position: Position, results: TrialCache, *key: *tuple[int, bool, bool]
    ) -> TrialEnd:
        if (result := results.kept.get(key)) is None:
            result = results.kept[key] = self.trial(position, *key)
        return result

    def tried(self, position: Position, use: Use, shade: bool, goal: int = 0) -> Chain:
        bit = 1 << use.subject
        return follow(self.ladder, position, bit if shade else 0, 0 if shade else bit, goal)

    def with_trials(
        self, position: Position, use: Use, chains: list[Chain], reason: Message | None
    ) -> Step:
        frame, relied_on, trials = position.frame, 1 << use.subject, []
        view = View(position.layout, position.shaded, position.open)
        for chain in chains:
            steps, region, cases, marks = tell(self.ladder, self.easy, view, chain)
            relied_on |= marks
            if chain.ending:
                ending = ending_words(position.layout, chain, position.open)
            else:
                phrase = reasons.ENDS_SHADED if use.shade else reasons.ENDS_DOT
                ending = phrase(cells=frame.cells(use.shade | use.dot))
            cell = frame.cells(1 << use.subject)
            said = (reasons.IF_SHADED if chain.shade else reasons.IF_DOT)(cell=cell, ending=ending)
            if not reason:
                later = reasons.LATER(ending=ending, count=len(steps))
                reason = said.given(ending=later) if len(steps) > 1 else said
            message = reasons.SENTENCE(text=said)
            fails_at = frame.cells(chain.ending.cells if chain.ending else 0)
            mark: Literal["shade", "dot"] = "shade" if chain.shade else "dot"
            trials.append(Trial(cell[0], mark, steps, fails_at, message, ending, region, cases))
        assert reason
        return self.build_step(position.layout, use, relied_on, reason, False, trials=tuple(trials))


class OtherMark(TrialTechnique):
    """A trial of one mark fails: give the cell the other. Easy, short trials come first."""

    name = "other-mark"

    def failures(self, position: Position, medium: bool) -> list[tuple[int, bool]]:
        """The trials that fail, quickest first."""
        results, solution, found = self.results(position), position.solution, []
        marks = [(cell, True) for cell in indices(position.open & ~(solution or 0))]
        marks += [(cell, False) for cell in indices(position.open & (solution or -1))]
        # The dots and the shading written by trials that did not fail. Trying those cannot fail.
        passed = [0, 0]
        for cell, shade in marks:
            if passed[shade] >> cell & 1:
                continue
            key = cell, shade, medium
            result = results.kept.get(key) or self.cached_trial(position, results, *key)
            if result.failed:
                found.append((result.effort, cell, shade))
            elif not medium:  # a cached medium trial may be stale, so it rules out no other trial
                passed[False] |= result.written & ~result.shaded
                passed[True] |= result.shaded
        return [(cell, shade) for _, cell, shade in sorted(found)]

    def find(self, position: Position) -> Iterator[Use]:
        return self._by_chain(position, SHORTLIST, 1)

    def shortest(self, position: Position) -> Iterator[Use]:
        return self._by_chain(position, LONGLIST, SHORTLIST)

    def _by_chain(self, position: Position, easy: int, medium: int) -> Iterator[Use]:
        failures = self.failures(position, False)[:easy] or self.failures(position, True)[:medium]
        if not failures:
            # Ways can be struck out from afar, so a trial may be stale without a mark nearby.
            results = self.results(position)
            results.kept = {k: old for k, old in results.kept.items() if old.board == position.open}
            failures = self.failures(position, True)[:medium]
        uses = []
        for cell, shade in failures:
            use = position.use(self.name, cell, (not shade) << cell, shade << cell)
            uses.append(use._replace(chain=len(self.tried(position, use, shade).links)))
        return iter(sorted(uses, key=lambda use: use.chain))

    def step(self, position: Position, use: Use) -> Step:
        return self.with_trials(position, use, [self.tried(position, use, bool(use.dot))], None)


class BothMarks(TrialTechnique):
    """Both trials on one cell write the same mark on another: write it."""

    name = "both-marks"

    def find(self, position: Position) -> Iterator[Use]:
        results = self.results(position)
        for cell in indices(position.open):
            one, other = (
                self.cached_trial(position, results, cell, s, True) for s in (True, False)
            )
            if same := one.written & other.written & ~(one.shaded ^ other.shaded):
                bit = 1 << first(same)
                yield position.use(self.name, cell, bit & one.shaded, bit & ~one.shaded)

    def chains(self, position: Position, use: Use) -> list[Chain]:
        return [self.tried(position, use, shade, use.shade | use.dot) for shade in (True, False)]

    def step(self, position: Position, use: Use) -> Step:
        cells, goal = position.frame.cells, use.shade | use.dot
        phrase = reasons.BOTH_SHADE if use.shade else reasons.BOTH_DOT
        reason = phrase(cell=cells(1 << use.subject), target=cells(goal))
        return self.with_trials(position, use, self.chains(position, use), reason)
