"""Techniques that compare the ways of a region: the pairs of cells that it could shade."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import ClassVar, Self

from norigen.core.frame import indices
from norigen.logic import cases
from norigen.logic.ladder import Ladder
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.premises import ways_basis, witnesses
from norigen.logic.step import Step
from norigen.logic.technique import Stage, Technique, Wave
from norigen.logic.ways import Ways, affected_by, consensus, fits_two_ways, list_ways, sole_way
from norigen.words import reasons
from norigen.words.phrase import Phrase
from norigen.words.voice import placeholders


def _sole_ways(wave: Wave) -> bool:
    layout, shaded, open_ = wave.layout, wave.shaded, wave.open
    frame, masks, owner = layout.frame, layout.masks, layout.owner
    near, touching = (
        affected_by(frame, wave.fresh, shaded) & open_ | wave.fresh,
        frame.beside(shaded),
    )
    while near:
        mask = masks[owner[near.bit_length() - 1]]
        near ^= near & mask
        free = mask & open_
        if not free or (not free & touching and not mask & shaded and fits_two_ways(frame, free)):
            continue
        way = sole_way(frame, mask, shaded, open_)
        if way == 0:
            return False
        if way:
            wave.shade |= way
            wave.dot |= free ^ way
    return True


def _consensus(wave: Wave) -> bool:
    assert wave.survivors
    for region in indices(wave.layout.regions_at(wave.fresh)):
        every, none = consensus(wave.survivors.ways[region], wave.layout.masks[region] & wave.open)
        wave.shade |= every
        wave.dot |= none
    return True


class WaysTechnique(Technique):
    """Its steps hold the ways that remain and the cases that they rule out."""

    about_region = True

    def __init__(self, easier: Sequence[Technique] = ()) -> None:
        self.easy = Ladder(each for each in easier if each.stage <= Stage.WAYS)

    def with_easier(self, easier: Sequence[Technique]) -> Self:
        return type(self)(easier)

    def others(self, layout: Layout, use: Use) -> int:
        """The other regions whose ways it takes, one bit each."""
        return 0

    def relies_on(self, layout: Layout, use: Use) -> int:
        scope = self.others(layout, use) | 1 << use.subject
        return ways_basis(layout, scope, use.shaded, use.open)

    def phrase(self, ruled_out: int) -> Phrase:
        """The sentence, where other regions rule out so many ways."""
        raise NotImplementedError

    def plain_step(self, layout: Layout, use: Use, supposed: bool = False) -> Step:
        frame, mask, written = layout.frame, layout.masks[use.subject], use
        if use.whole:
            use = use._replace(shade=use.whole[0], dot=use.whole[1])
        others = self.others(layout, use)
        own = list_ways(frame, mask, use.shaded, use.open)
        if others:
            denied = cases.against(use, (way.cells for way in own))
            chains = [cases.refuted(self.easy, layout, use, others, cells) for cells in denied]
        else:
            denied = cases.against(use, cases.choices_of(layout, use))
            chains = [cases.broken_by(layout, use, cells) for cells in denied]
        told = [cases.case_of(self.easy, layout, use, group) for group in cases.grouped(chains)]
        kept = (way.cells for way in own if not cases.against(use, iter([way.cells])))
        ways = tuple(frame.cells(c | mask & use.shaded) for c in islice(kept, cases.MOST_CHOICES))
        phrase = self.phrase(len(denied) if others else 0)
        if use.dot and not use.shade and mask & use.shaded:
            phrase = reasons.NO_PAIR_ALONE
        offered = {
            "region": layout.named(1 << use.subject),
            "cell": frame.cells(use.shade | use.dot),
            "way": {"choices": [frame.cells(use.shade)]},
            "choices": {"choices": [frame.cells(cells) for cells in denied[: cases.HANDFUL]]},
            "cases": tuple(clause for _, clause in told),
            "ending": told[0][1].args["ending"],
        }
        why = phrase(**{name: offered[name] for name in sorted(placeholders(phrase.text))})
        relied_on = ways_basis(layout, others | 1 << use.subject, use.shaded, use.open)
        more = {"others": tuple(indices(others)), "cases": tuple(case for case, _ in told)}
        return self.build_step(layout, written, relied_on, why, supposed, ways=ways, **more)


class OneWay(WaysTechnique):
    """A region has one way: shade it and dot the rest."""

    name, stage, bulk = "one-way", Stage.WAYS, staticmethod(_sole_ways)

    def find(self, position: Position) -> Iterator[Use]:
        return position.in_regions(self.name, self._search, look_around=True)

    def _search(self, position: Position, region: int) -> list[Use]:
        mask = position.layout.masks[region]
        way = sole_way(position.frame, mask, position.shaded, position.open)
        return [position.use(self.name, region, way, mask & position.open ^ way)] if way else []

    def phrase(self, ruled_out: int) -> Phrase:
        return reasons.ONE_WAY


class SurvivorTechnique(WaysTechnique):
    stage, bulk = Stage.SURVIVING, staticmethod(_consensus)
    phrases: ClassVar[tuple[Phrase, ...]]  # for one way to rule out, a few, and any choices

    def find(self, position: Position) -> Iterator[Use]:
        return position.in_narrowed(self.name, self._search)

    def _search(self, position: Position, region: int) -> list[Use]:
        free = position.layout.masks[region] & position.open
        found = self.writes(position.survivors.ways[region], free)
        return [position.use(self.name, region, shade, dot) for shade, dot in found]

    def writes(self, ways: Ways, free: int) -> list[tuple[int, int]]:
        """The shaded cells and dots of each use, where only `ways` are left to a region."""
        raise NotImplementedError

    def others(self, layout: Layout, use: Use) -> int:
        if use.others is not None:
            return use.others
        free = layout.masks[use.subject] & use.open

        def enough(ways: Ways) -> bool:
            every, none = consensus(ways, free)
            return not use.shade & ~every and not use.dot & ~none

        scope = witnesses(layout, use.subject, use.shaded, use.open, enough)
        return scope ^ 1 << use.subject

    def phrase(self, ruled_out: int) -> Phrase:
        return self.phrases[0 if ruled_out == 1 else 1 if 0 < ruled_out <= cases.HANDFUL else 2]


class NeighboursLeave(SurvivorTechnique):
    """A region has one surviving way: shade it and dot the rest."""

    name, phrases = "neighbours-leave", reasons.NEIGHBOURS_LEAVE

    def writes(self, ways: Ways, free: int) -> list[tuple[int, int]]:
        return [consensus(ways, free)] if len(ways) == 1 else []


class EveryPair(SurvivorTechnique):
    """A cell is in every surviving way of its region: shade it."""

    name, phrases = "every-pair", reasons.EVERY_PAIR

    def writes(self, ways: Ways, free: int) -> list[tuple[int, int]]:
        return [(1 << cell, 0) for cell in indices(consensus(ways, free)[0])]


class NoPair(SurvivorTechnique):
    """A cell is in no surviving way of its region: dot it."""

    name, phrases, shares_rank = "no-pair", reasons.NO_PAIR, True

    def writes(self, ways: Ways, free: int) -> list[tuple[int, int]]:
        return [(0, 1 << cell) for cell in indices(consensus(ways, free)[1])]
