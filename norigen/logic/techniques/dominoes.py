"""Laying whole dominoes on a small region or a lone shaded cell, in place of a trial."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import Self

from norigen.core.clock import check_time
from norigen.core.frame import first, indices
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.step import Case, Step
from norigen.logic.technique import Stage, Technique
from norigen.logic.techniques.trials import OtherMark
from norigen.words import reasons
from norigen.words.phrase import Message

MOST_OPEN = 4  # it applies only to regions with at most this many open cells
MOST_WAYS = 6  # the reader checks a picture for each way, so with more a trial is less work


def _paired(layout: Layout, cells: int, shaded: int, partners: int) -> Iterator[int]:
    """Yield the cells of each way to complete the dominoes of `cells`, shading only `partners`."""
    frame = layout.frame
    if shaded & frame.beside_two(shaded):
        return
    if lone := cells & ~frame.beside(shaded):
        for partner in indices(frame.around[first(lone)] & partners):
            if (layout.whole(1 << partner) & shaded).bit_count() < 2:
                yield from _paired(layout, cells, shaded | 1 << partner, partners)
    else:
        yield cells | frame.beside(cells) & shaded


def _ways(layout: Layout, subject: int, shaded: int, open_: int) -> Iterator[int]:
    """The ways to lay the missing dominoes of a shaded cell, or of an open cell's region."""
    if shaded >> subject & 1:
        return _paired(layout, 1 << subject, shaded, open_)
    mask = layout.masks[layout.owner[subject]]
    lone = mask & shaded & ~layout.frame.beside(shaded)
    free = [1 << cell for cell in indices(mask & open_)]
    return (
        way
        for chosen in map(sum, combinations(free, 2 - (mask & shaded).bit_count()))
        for way in _paired(layout, chosen | lone, shaded | chosen, open_ & ~mask)
    )


def _starved(layout: Layout, way: int, usable: int) -> int:
    """The regions that have fewer than two cells left once the cells beside `way` are dotted."""
    lost = layout.frame.beside(way) & usable & ~way
    regions = indices(layout.regions_at(lost))
    return sum(1 << n for n in regions if (layout.masks[n] & usable & ~lost).bit_count() < 2)


def _ways_left(layout: Layout, use: Use) -> list[int]:
    ways, usable = _ways(layout, use.subject, use.shaded, use.open), use.shaded | use.open
    return [way for way in ways if not _starved(layout, way, usable) & (use.others or 0)]


def _dropped(layout: Layout, use: Use, way: int) -> Case:
    """The case for a way whose surrounding dots leave the use's other region too few cells."""
    cells, others = layout.frame.cells, use.others or 0
    usable = layout.cells_of(others) & (use.shaded | use.open)
    lost = layout.frame.beside(way) & usable & ~way
    why = reasons.DOMINOES_BESIDE(shade=(), dot=cells(lost), supposed=True)
    dots = Step("beside-pair", (), cells(lost), cells(way), message=why)
    region, left = layout.named(others), cells(usable & ~lost)
    ending = (
        reasons.ENDS_ONE_LEFT(region=region, cells=left)
        if left
        else reasons.ENDS_NONE_LEFT(region=region)
    )
    message = reasons.CASE(choices=cells(way & use.open), ending=ending)
    return Case(cells(way), (), (), (dots,), cells(usable), message, ending=ending)


def _agreed(layout: Layout, ways: list[int], shaded: int, open_: int) -> tuple[int, int, int]:
    """Three sets of open cells on which all `ways` agree.

    They are the cells that every way covers, the cells that every way touches, and the cells that
    every way either touches or excludes by filling their region.
    """
    covered = touched = barred = open_
    for way in ways:
        masks = (layout.masks[region] for region in indices(layout.regions_at(way)))
        full = sum(mask for mask in masks if (mask & (shaded | way)).bit_count() == 2)
        beside = layout.frame.beside(way)
        covered &= way
        touched &= beside & ~way
        barred &= (beside | full) & ~way
    return covered, touched, barred


class Dominoes(Technique):
    """What holds for every way to lay some dominoes is true. The fewest ways come first.

    A use's subject is the lone shaded cell, or else the region's first open cell. Its
    `others` holds at most one region, for which the ways must leave room.
    """

    name, stage, stands_in = "dominoes", Stage.TRIALS, True

    def __init__(self, easier: Sequence[Technique] = ()) -> None:
        self._trials = OtherMark(easier)

    def with_easier(self, easier: Sequence[Technique]) -> Self:
        return type(self)(easier)

    def find(self, position: Position) -> Iterator[Use]:
        layout, shaded, open_ = position.layout, position.shaded, position.open
        small = (mask & open_ for mask in layout.masks if (mask & open_).bit_count() <= MOST_OPEN)
        lone = shaded & ~layout.frame.beside(shaded)
        by_count: list[dict[int, list[int]]] = [{} for _ in range(MOST_WAYS + 2)]
        for subject in (*indices(lone), *map(first, filter(None, small))):
            check_time()
            ways = list(islice(_ways(layout, subject, shaded, open_), MOST_WAYS + 1))
            by_count[len(ways)][subject] = ways
        for ways_of in by_count[: MOST_WAYS + 1]:
            yield from self._uses(position, ways_of)

    def _uses(self, position: Position, ways_of: dict[int, list[int]]) -> Iterator[Use]:
        """The uses for some subjects that have equally many ways, simplest first."""
        layout, shaded, open_, found = position.layout, position.shaded, position.open, []
        for subject, ways in ways_of.items():
            starved = {way: _starved(layout, way, shaded | open_) for way in ways}
            for others in {0} | {1 << region for way in ways for region in indices(starved[way])}:
                left = [way for way in ways if not starved[way] & others]
                covered, touched, barred = _agreed(layout, left, shaded, open_)
                for kind, marks in enumerate((covered, touched, barred & ~touched)):
                    found.append((bool(others), kind, subject, others, marks))
        for _, kind, subject, others, marks in sorted(found):
            # Keep only marks that a trial also proves, or the walk might finish a `beyond` grid.
            trial, dots = self._trials.trial, kind > 0
            if kept := sum(1 << c for c in indices(marks) if trial(position, c, dots, True).failed):
                shade, dot = (0, kept) if dots else (kept, 0)
                yield position.use(self.name, subject, shade, dot)._replace(others=others)

    def relies_on(self, layout: Layout, use: Use) -> int:
        frame, place = layout.frame, 1 << use.subject
        if place & use.open:
            place = layout.whole(place)
        active = place & (use.open | use.shaded)
        partners = frame.beside(active) & use.open
        crowding = (frame.beside(partners) | layout.whole(partners)) & use.shaded
        return (
            place | frame.beside(active) & ~use.open | crowding | layout.cells_of(use.others or 0)
        )

    def reason(self, layout: Layout, use: Use) -> Message:
        cells, ways = layout.frame.cells, _ways_left(layout, use)
        limits = reasons.DOMINOES_LIMITS()
        if use.others:
            usable = cells(layout.cells_of(use.others) & (use.shaded | use.open))
            limits = reasons.DOMINOES_ROOM(
                limits=limits, region=layout.named(use.others), cells=usable
            )
        phrase = reasons.DOMINOES_COVER if ways[1:] else reasons.DOMINOES_ONLY
        ending = phrase(cells=cells(use.shade))
        if use.dot:
            _, touched, _ = _agreed(layout, ways, use.shaded, use.open)
            phrase = reasons.DOMINOES_TOUCH if use.dot & touched else reasons.DOMINOES_FILL
            ending = phrase(cells=cells(use.dot), count=use.dot.bit_count())
        if use.shaded >> use.subject & 1:
            cell = cells(1 << use.subject)
            return reasons.DOMINOES_CELL(cell=cell, limits=limits, count=len(ways), ending=ending)
        region = layout.named(1 << layout.owner[use.subject])
        return reasons.DOMINOES_REGION(region=region, limits=limits, count=len(ways), ending=ending)

    def step(self, position: Position, use: Use) -> Step:
        layout = position.layout
        left, every = _ways_left(layout, use), _ways(layout, use.subject, use.shaded, use.open)
        ways = tuple(map(layout.frame.cells, left))
        dropped = tuple(_dropped(layout, use, way) for way in every if way not in left)
        region = layout.owner[use.subject] if use.open >> use.subject & 1 else None
        others = tuple(indices(use.others or 0))
        step = super().step(position, use)
        return replace(step, region=region, others=others, ways=ways, dropped=dropped)
