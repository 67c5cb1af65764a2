"""Counting the shaded cells of a 2x2 square, in place of a medium step."""

from collections.abc import Iterator
from dataclasses import replace

from norigen.core.frame import Frame, first, indices
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.step import Step
from norigen.logic.technique import Stage, Technique
from norigen.logic.ways import consensus
from norigen.words import reasons
from norigen.words.phrase import Message


def _square(frame: Frame, top_left: int) -> int:
    return (3 | 3 << frame.stride) << top_left


def _needy(layout: Layout, square: int, shaded: int, open_: int) -> dict[int, int]:
    """Map each region that has just one cell left outside the square to that cell.

    Such a region must shade a cell in the square.
    """
    regions = indices(layout.regions_at(square & open_) & ~layout.regions_at(square & shaded))
    outside = {region: layout.masks[region] & (shaded | open_) & ~square for region in regions}
    return {region: cell for region, cell in outside.items() if cell.bit_count() == 1}


def _medium_marks(position: Position, cells: int) -> int:
    """The `cells` that the medium techniques can mark now."""
    layout, found = position.layout, 0
    for region in indices(layout.regions_at(cells)):
        free = layout.masks[region] & position.open
        found |= sum(consensus(position.survivors.ways[region], free))
    return cells & found


class Square(Technique):
    """A square holds at most two shaded cells, so once two are accounted for it has no other.

    A use's subject is the square's top left cell.
    """

    name, stage, stands_in = "square", Stage.SURVIVING, True

    def find(self, position: Position) -> Iterator[Use]:
        return self.writing(position, position.open)

    def writing(self, position: Position, wanted: int) -> Iterator[Use]:
        layout, frame = position.layout, position.frame
        shaded, open_, stride = position.shaded, position.open, frame.stride
        near = layout.whole(wanted) & open_
        near |= near >> 1
        for top_left in indices((near | near >> stride) & frame.full & frame.full >> stride + 1):
            square = _square(frame, top_left)
            needy = _needy(layout, square, shaded, open_)
            if len(needy) + (square & shaded).bit_count() != 2:
                continue
            shade = sum(needy.values()) & open_
            dot = square & open_ & ~sum(layout.masks[region] for region in needy)
            for marks in (shade, dot):
                # Keep only marks that level 4 also proves, or a puzzle's level could drop.
                if marks & wanted and (kept := _medium_marks(position, marks)) & wanted:
                    yield position.use(self.name, top_left, shade & kept, dot & kept)

    def _needy(self, layout: Layout, use: Use) -> dict[int, int]:
        return _needy(layout, _square(layout.frame, use.subject), use.shaded, use.open)

    def relies_on(self, layout: Layout, use: Use) -> int:
        regions = sum(layout.masks[region] for region in self._needy(layout, use))
        return _square(layout.frame, use.subject) | regions

    def reason(self, layout: Layout, use: Use) -> Message:
        cells, square = layout.frame.cells, _square(layout.frame, use.subject)
        one, other = [reasons.SQUARE_HAS(cell=(cell,)) for cell in cells(square & use.shaded)] + [
            reasons.SQUARE_NEEDS(region=layout.named(1 << region), cell=cells(outside))
            for region, outside in self._needy(layout, use).items()
        ]
        ending = reasons.SQUARE_DOT(cells=cells(use.dot))
        if use.shade:
            region = layout.named(1 << layout.owner[first(use.shade)])
            ending = reasons.SQUARE_SHADE(region=region, count=use.shade.bit_count())
        return reasons.SQUARE(square=cells(square), first=one, second=other, ending=ending)

    def step(self, position: Position, use: Use) -> Step:
        region, *others = self._needy(position.layout, use)
        return replace(super().step(position, use), region=region, others=tuple(others))
