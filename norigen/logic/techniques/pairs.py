"""Techniques that compare the ways of a region: the pairs of cells that it could shade."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import ClassVar, Self

from norigen.core.frame import indices
from norigen.logic import cases
from norigen.logic.bulk import (
    sole_ways,
    surviving_ways,
)
from norigen.logic.ladder import Ladder
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.step import Step
from norigen.logic.survivors import ways_basis, witnesses
from norigen.logic.technique import Stage, Technique
from norigen.logic.ways import Ways, consensus, list_ways, sole_way
from norigen.words import reasons
from norigen.words.phrase import Phrase
from norigen.words.voice import placeholders


class WaysTechnique(cases.CaseTechnique):
    """A technique whose steps list the ways that remain and the cases that are ruled out."""

    about_region = True

    def __init__(self, easier: Sequence[Technique] = ()) -> None:
        self.easy = Ladder(each for each in easier if each.stage <= Stage.WAYS)

    def with_easier(self, easier: Sequence[Technique]) -> Self:
        return type(self)(easier)

    def others(self, layout: Layout, use: Use) -> int:
        """The other regions whose ways the use relies on, one bit each."""
        return 0

    def relies_on(self, layout: Layout, use: Use) -> int:
        scope = self.others(layout, use) | 1 << use.subject
        return ways_basis(layout, scope, use.shaded, use.open)

    def phrase(self, ruled_out: int) -> Phrase:
        """The step's sentence. `ruled_out` counts its cases, or is 0 if it uses no other region."""
        raise NotImplementedError

    def step_in(self, view: cases.View, use: Use, supposed: bool) -> Step:
        layout, region = view.layout, use.subject
        frame, mask = layout.frame, layout.masks[region]
        others = self.others(layout, use)
        scope, denied = others | 1 << region, cases.against(view, use)
        chains = [cases.refuted(self.easy, view, region, cells, scope) for cells in denied]
        told, relied_on = cases.cases_of(self.easy, view, region, chains)
        clauses = tuple(case.message.args["text"] for case in told)
        # Within a chain, the steps just before this one may have marked the region further.
        known = use._replace(
            shade=use.shade | mask & view.shaded & use.open,
            dot=use.dot | mask & ~(view.shaded | view.open),
        )
        own = (way.cells for way in list_ways(frame, mask, use.shaded, use.open))
        kept = islice(
            (cells for cells in own if not cases.denies(known, cells)), cases.MOST_CHOICES
        )
        ways = tuple(frame.cells(cells | mask & use.shaded) for cells in kept)
        phrase = self.phrase(len(denied) if others else 0)
        if use.dot and not use.shade and mask & view.shaded:
            phrase = reasons.NO_PAIR_ALONE
        offered = {
            "region": layout.named(1 << use.subject),
            "cell": frame.cells(use.shade | use.dot),
            "way": {"choices": [frame.cells(use.shade)]},
            "choices": {"choices": [frame.cells(cells) for cells in denied[: cases.HANDFUL]]},
            "cases": clauses,
            "ending": told[0].ending,
        }
        why = phrase(**{name: offered[name] for name in sorted(placeholders(phrase.text))})
        relied_on = relied_on & ~view.open | ways_basis(layout, scope, use.shaded, use.open)
        more = {"others": tuple(indices(others)), "cases": told, "ways": ways}
        return self.build_step(layout, use, relied_on, why, supposed, **more)


class OneWay(WaysTechnique):
    """A region has one way: shade it and dot the rest."""

    name, stage, bulk = "one-way", Stage.WAYS, staticmethod(sole_ways)

    def find(self, position: Position) -> Iterator[Use]:
        return position.in_regions(self.name, self._search, look_around=True)

    def _search(self, position: Position, region: int) -> list[Use]:
        mask = position.layout.masks[region]
        way = sole_way(position.frame, mask, position.shaded, position.open)
        return [position.use(self.name, region, way, mask & position.open ^ way)] if way else []

    def phrase(self, ruled_out: int) -> Phrase:
        return reasons.ONE_WAY


class SurvivorTechnique(WaysTechnique):
    stage, bulk = Stage.SURVIVING, staticmethod(surviving_ways)
    phrases: ClassVar[tuple[Phrase, ...]]  # the sentences for one case, a few, and any number

    def find(self, position: Position) -> Iterator[Use]:
        return position.in_narrowed(self.name, self._search)

    def _search(self, position: Position, region: int) -> list[Use]:
        free = position.layout.masks[region] & position.open
        found = self.writes(position.survivors.ways[region], free)
        return [position.use(self.name, region, shade, dot) for shade, dot in found]

    def writes(self, ways: Ways, free: int) -> list[tuple[int, int]]:
        """The (shade, dot) of each use, for a region that has only `ways` left."""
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
