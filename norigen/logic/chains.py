"""The chain of a trial: only those steps that its ending depends on."""

from typing import NamedTuple

from norigen.core.frame import first, indices
from norigen.logic.ladder import Ladder
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.premises import ways_basis, witnesses
from norigen.logic.step import Step
from norigen.logic.technique import Stage
from norigen.logic.ways import sole_way
from norigen.words import reasons
from norigen.words.phrase import Message


class Ending(NamedTuple):
    """Why a trial failed: a kind of fault, `no-way` or `no-surviving-way`."""

    kind: str
    cells: int
    basis: int


class Link(NamedTuple):
    use: Use
    relied_on: int


class Chain(NamedTuple):
    shade: int  # the marks that it supposes
    dot: int
    links: list[Link]
    ending: Ending | None

    @property
    def relied_on(self) -> int:
        cells = self.ending.cells | self.ending.basis if self.ending else 0
        for link in self.links:
            cells |= link.relied_on
        return cells


def _fault(position: Position, fresh: int) -> Ending | None:
    """A fault that the marks on `fresh` have just caused."""
    frame, layout, shaded = position.frame, position.layout, position.shaded
    live = shaded | position.open
    if crowded := shaded & frame.beside_two(shaded):
        group = frame.flood(crowded & -crowded, shaded)
        return Ending("too-long", group, group)
    for region in indices(layout.regions_at(fresh)):
        mask = layout.masks[region]
        if (mask & shaded).bit_count() > 2:
            return Ending("too-many", mask & shaded, mask & shaded)
        if (mask & live).bit_count() < 2:
            return Ending("too-few", mask, mask & ~live)
    if alone := shaded & ~frame.beside(live):
        return Ending("alone", alone & -alone, alone & -alone | frame.around[first(alone)])
    return None


def _wayless(position: Position, region: int) -> list[Use]:
    mask = position.layout.masks[region]
    stuck = sole_way(position.frame, mask, position.shaded, position.open) == 0
    return [position.use("no-way", region)] if stuck else []


def _next_wave(ladder: Ladder, position: Position) -> list[Use] | Ending:
    """Every use of the simplest kind of technique that applies, or a region without a way."""
    if uses := ladder.uses(position, Stage.COUNTING, Stage.PARTNERS):
        return uses
    layout, shaded, open_ = position.layout, position.shaded, position.open
    for stuck in position.in_regions("no-way", _wayless, look_around=True):
        basis = ways_basis(layout, 1 << stuck.subject, shaded, open_)
        return Ending("no-way", layout.masks[stuck.subject], basis)
    if uses := ladder.uses(position, Stage.WAYS, Stage.WAYS):
        return uses
    if (emptied := position.survivors.emptied) is not None:
        scope = witnesses(layout, emptied, shaded, open_, lambda ways: not ways)
        cells = layout.cells_of(scope)
        return Ending("no-surviving-way", cells, ways_basis(layout, scope, shaded, open_))
    return ladder.uses(position, Stage.SURVIVING, Stage.SURVIVING)


def follow(ladder: Ladder, start: Position, shade: int, dot: int, goal: int = 0) -> Chain:
    """Suppose some marks, and go on until they fail, stall, or mark the cell `goal`.

    It spreads in waves, so the nearest contradiction is found first.
    """
    position = start.fork()
    position.write(shade, dot)
    ending = _fault(position, shade | dot)
    uses: list[Use] = []
    while ending is None and position.open & goal == goal:
        wave = _next_wave(ladder, position)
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


def told(ladder: Ladder, layout: Layout, chain: Chain) -> tuple[tuple[Step, ...], Message | None]:
    """A chain's steps, and how it fails if it does."""
    steps = []
    for use, relied_on in chain.links:
        technique = ladder.by_name[use.technique]
        steps.append(technique.told(layout, use, relied_on, technique.reason(layout, use)))
    if not (ending := chain.ending):
        return tuple(steps), None
    cells, region = layout.frame.cells(ending.cells), layout.named(layout.regions_at(ending.cells))
    return tuple(steps), reasons.ENDINGS[ending.kind](cells=cells, region=region)
