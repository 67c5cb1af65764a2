"""The chain of a trial: only those steps that its ending depends on."""

from typing import NamedTuple

from norigen.core.frame import first, indices
from norigen.logic.ladder import Ladder
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.survivors import ways_basis, witnesses
from norigen.logic.technique import Stage
from norigen.logic.ways import sole_way
from norigen.words import reasons
from norigen.words.phrase import Message
from norigen.words.voice import MOST_NAMED


class Ending(NamedTuple):
    """Why a trial failed: a kind of fault, `no-way` or `no-surviving-way`."""

    kind: str
    cells: int
    basis: int  # the cells whose marks show the failure
    left: int = 0  # the failing region's cells that are not dots
    scope: int = 0  # if no rule is broken yet, the regions that cannot all be completed


class Link(NamedTuple):
    use: Use
    relied_on: int


class Chain(NamedTuple):
    shade: int  # `shade` and `dot` are the supposed marks
    dot: int
    links: list[Link]
    ending: Ending | None

    @property
    def relied_on(self) -> int:
        cells = self.ending.cells | self.ending.basis if self.ending else 0
        for link in self.links:
            cells |= link.relied_on
        return cells


def fault_on(layout: Layout, shaded: int, open_: int, regions: int) -> Ending | None:
    """The first broken rule among all the dominoes and the given `regions` (one bit each)."""
    frame, live = layout.frame, shaded | open_
    if crowded := shaded & frame.beside_two(shaded):
        group = frame.flood(crowded & -crowded, shaded)
        return Ending("too-long", group, group)
    for region in indices(regions):
        mask = layout.masks[region]
        if (mask & shaded).bit_count() > 2:
            return Ending("too-many", mask & shaded, mask & shaded)
        if (mask & live).bit_count() < 2:
            return Ending("too-few", mask, mask & ~live, mask & live)
    if alone := shaded & ~frame.beside(live):
        return Ending("alone", alone & -alone, alone & -alone | frame.around[first(alone)])
    return None


def _fault(position: Position, fresh: int) -> Ending | None:
    """A fault that the marks on `fresh` have just caused."""
    regions = position.layout.regions_at(fresh) & position.scope
    return fault_on(position.layout, position.shaded, position.open, regions)


def _wayless(position: Position, region: int) -> list[Use]:
    mask = position.layout.masks[region]
    stuck = sole_way(position.frame, mask, position.shaded, position.open) == 0
    return [position.use("no-way", region)] if stuck else []


def _next_wave(ladder: Ladder, position: Position, supposed: int) -> list[Use] | Ending:
    """Every use of the simplest kind of technique that applies, or a region without a way."""
    if uses := ladder.uses(position, Stage.COUNTING, Stage.PARTNERS):
        return uses
    layout, shaded, open_ = position.layout, position.shaded, position.open
    for stuck in position.in_regions("no-way", _wayless, look_around=True):
        basis = ways_basis(layout, 1 << stuck.subject, shaded, open_)
        mask = layout.masks[stuck.subject]
        return Ending("no-way", mask, basis, mask & (shaded | open_), 1 << stuck.subject)
    if uses := ladder.uses(position, Stage.WAYS, Stage.WAYS):
        return uses
    if position.scope >= 0:
        others = position.scope & ~layout.regions_at(supposed)
        basis = ways_basis(layout, position.scope, shaded, open_)
        return Ending("no-surviving-way", layout.cells_of(others), basis, scope=position.scope)
    if (emptied := position.survivors.emptied) is not None:
        scope = witnesses(layout, emptied, shaded, open_, lambda ways: not ways)
        basis = ways_basis(layout, scope, shaded, open_)
        return Ending("no-surviving-way", layout.cells_of(scope), basis, scope=scope)
    return ladder.uses(position, Stage.SURVIVING, Stage.SURVIVING)


def follow(
    ladder: Ladder, start: Position, shade: int, dot: int, goal: int = 0, scope: int = -1
) -> Chain:
    """Suppose some marks, and go on until they fail, stall, or mark the cell `goal`.

    It spreads in waves, so the nearest contradiction is found first. With a `scope`, it
    uses the easy techniques and those regions alone, which are known to refute the marks;
    then `start` need not be settled, and is written on.
    """
    position = start.fork() if scope < 0 else start
    position.scope = scope
    position.write(shade, dot)
    ending = _fault(position, shade | dot)
    uses: list[Use] = []
    while ending is None and position.open & goal == goal:
        wave = _next_wave(ladder, position, shade)
        if isinstance(wave, Ending):
            ending = wave
            break
        if not wave:
            break
        for found in wave:
            use = found._replace(shade=found.shade & position.open, dot=found.dot & position.open)
            if use.shade or use.dot:
                uses.append(use)
                position.write(use.shade, use.dot)
                if ending := _fault(position, use.shade | use.dot):
                    break
    needed = ending.basis if ending else goal
    links = []
    for use in reversed(uses):
        if (use.shade | use.dot) & needed:
            relied_on = ladder.by_name[use.technique].relies_on(start.layout, use)
            needed |= relied_on & ~use.open
            links.append(Link(use, relied_on))
    return Chain(shade, dot, links[::-1], ending)


def ending_words(layout: Layout, chain: Chain, open_: int) -> Message:
    """The words for how a chain fails. `open_` holds the cells that were open before it."""
    assert chain.ending
    kind, mask, _, left, _ = chain.ending
    frame, region = layout.frame, layout.named(layout.regions_at(mask))
    cells = frame.cells(mask)
    match kind:
        case "too-long":
            return reasons.ENDS_JOINED(cells=cells)
        case "too-many":
            return reasons.ENDS_TOO_MANY(region=region, cells=cells)
        case "too-few" if left:
            return reasons.ENDS_ONE_LEFT(region=region, cells=frame.cells(left))
        case "too-few":
            return reasons.ENDS_NONE_LEFT(region=region)
        case "alone":
            if lost := frame.beside(mask) & open_ & ~(0 if chain.shade else chain.dot):
                return reasons.ENDS_ALONE(cell=cells, cells=frame.cells(lost))
            return reasons.ENDS_LAST(cell=cells)
        case "no-way" if left.bit_count() <= MOST_NAMED:
            return reasons.ENDS_NO_WAY(region=region, cells=frame.cells(left))
        case "no-way":
            return reasons.ENDS_NO_WAY_AT_ALL(region=region)
    return reasons.ENDS_NO_ROOM(region=region)
