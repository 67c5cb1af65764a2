"""Techniques that look at one cell and its neighbours."""

from collections.abc import Iterator

from norigen.core.frame import indices
from norigen.logic.bulk import (
    around_dominoes,
    find_partners,
)
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.technique import Stage, Technique
from norigen.words import reasons
from norigen.words.phrase import Message


class BesidePair(Technique):
    """A shaded cell has its partner: dot its other neighbours."""

    name, stage, bulk = "beside-pair", Stage.COUNTING, staticmethod(around_dominoes)

    def find(self, position: Position) -> Iterator[Use]:
        frame, shaded, open_ = position.frame, position.shaded, position.open
        exposed = shaded & frame.beside(open_)
        for cell in indices(exposed and exposed & frame.beside(shaded)):
            yield position.use(self.name, cell, dot=frame.around[cell] & open_)

    def relies_on(self, layout: Layout, use: Use) -> int:
        return 1 << use.subject | layout.frame.around[use.subject] & use.shaded

    def reason(self, layout: Layout, use: Use) -> Message:
        cells, partner = layout.frame.cells, layout.frame.around[use.subject] & use.shaded
        return reasons.BESIDE_PAIR(cell=cells(1 << use.subject), partner=cells(partner))


class NoPartner(Technique):
    """An open cell has only dots around it, or touches two shaded cells: dot it."""

    name, stage, bulk = "no-partner", Stage.PARTNERS, staticmethod(find_partners)
    absorbs = staticmethod(around_dominoes)

    def find(self, position: Position) -> Iterator[Use]:
        frame, shaded, open_ = position.frame, position.shaded, position.open
        for cell in indices(open_ & (frame.beside_two(shaded) | ~frame.beside(shaded | open_))):
            yield position.use(self.name, cell, dot=1 << cell)

    def relies_on(self, layout: Layout, use: Use) -> int:
        around = layout.frame.around[use.subject]
        return around & use.shaded or around

    def reason(self, layout: Layout, use: Use) -> Message:
        frame = layout.frame
        cell, shaded = frame.cells(use.dot), frame.cells(frame.around[use.subject] & use.shaded)
        return reasons.BETWEEN(cell=cell, cells=shaded) if shaded else reasons.RINGED(cell=cell)


class OnlyPartner(Technique):
    """A shaded cell without a partner has one open neighbour: shade that."""

    name, stage, bulk = "only-partner", Stage.PARTNERS, staticmethod(find_partners)

    def find(self, position: Position) -> Iterator[Use]:
        frame, shaded, open_ = position.frame, position.shaded, position.open
        lone = shaded & ~frame.beside(shaded)
        for cell in indices(lone & frame.beside(open_) & ~frame.beside_two(open_)):
            yield position.use(self.name, cell, shade=frame.around[cell] & open_)

    def relies_on(self, layout: Layout, use: Use) -> int:
        return 1 << use.subject | layout.frame.around[use.subject] & ~use.open

    def reason(self, layout: Layout, use: Use) -> Message:
        return reasons.ONLY_PARTNER(cell=layout.frame.cells(1 << use.subject))
