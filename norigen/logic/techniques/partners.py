"""Techniques that look at one cell and its neighbours."""

from collections.abc import Iterator

from norigen.core.frame import indices
from norigen.logic.ladder import Stage, Technique, Wave
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.words import reasons
from norigen.words.phrase import Message


def _around_dominoes(wave: Wave) -> bool:
    beside = wave.layout.frame.beside
    wave.dot |= wave.open & beside(wave.shaded & beside(wave.shaded))
    return True


def _partners(wave: Wave) -> bool:
    """All three techniques on the whole board at once, with `Frame.beside` inlined for speed."""
    stride, shaded, open_ = wave.layout.frame.stride, wave.shaded, wave.open
    east, west, south, north = shaded << 1, shaded >> 1, shaded << stride, shaded >> stride
    across, along = east | west, south | north
    touching, crowded = across | along, east & west | south & north | across & along
    if shaded & crowded:
        return False
    east, west, south, north = open_ << 1, open_ >> 1, open_ << stride, open_ >> stride
    across, along = east | west, south | north
    beside_open = across | along
    paired = shaded & touching
    if lone := shaded ^ paired:
        if lone & beside_open != lone:
            return False
        if lone := lone ^ lone & (east & west | south & north | across & along):
            wave.shade |= open_ & (lone << 1 | lone >> 1 | lone << stride | lone >> stride)
    if exposed := paired & beside_open:
        crowded |= exposed << 1 | exposed >> 1 | exposed << stride | exposed >> stride
    wave.dot |= open_ & crowded | open_ ^ open_ & (touching | beside_open)
    return True


class BesidePair(Technique):
    """A shaded cell has its partner: dot its other neighbours."""

    name, stage, bulk = "beside-pair", Stage.COUNTING, staticmethod(_around_dominoes)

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

    name, stage, bulk = "no-partner", Stage.PARTNERS, staticmethod(_partners)
    absorbs = staticmethod(_around_dominoes)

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

    name, stage, bulk = "only-partner", Stage.PARTNERS, staticmethod(_partners)

    def find(self, position: Position) -> Iterator[Use]:
        frame, shaded, open_ = position.frame, position.shaded, position.open
        lone = shaded & ~frame.beside(shaded)
        for cell in indices(lone & frame.beside(open_) & ~frame.beside_two(open_)):
            yield position.use(self.name, cell, shade=frame.around[cell] & open_)

    def relies_on(self, layout: Layout, use: Use) -> int:
        return 1 << use.subject | layout.frame.around[use.subject] & ~use.open

    def reason(self, layout: Layout, use: Use) -> Message:
        return reasons.ONLY_PARTNER(cell=layout.frame.cells(1 << use.subject))
