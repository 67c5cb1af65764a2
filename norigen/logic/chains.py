"""The chain of a trial: only those steps that its ending depends on."""

from typing import NamedTuple

from norigen.core.frame import first, indices
from norigen.logic.position import Move, Position
from norigen.logic.premises import basis, ways_basis, witnesses
from norigen.logic.techniques import MEDIUM, PLAIN, one_way
from norigen.logic.ways import sole_way


class Ending(NamedTuple):
    """Why a trial failed: a kind of fault, `no-way` or `no-surviving-way`."""

    kind: str
    cells: int
    basis: int


class Chain(NamedTuple):
    cell: int
    shade: bool
    links: list[tuple[Move, int]]  # each move with the cells that it relies on
    ending: Ending | None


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


def _next_wave(position: Position) -> list[Move] | Ending:
    """Every use of the simplest kind of technique that applies, or a region without a way."""
    if moves := [move for find in PLAIN for move in find(position)]:
        return moves
    layout, shaded, open_ = position.layout, position.shaded, position.open
    for region, mask in position.regions_for("no-way", look_around=True):
        if sole_way(position.frame, mask, shaded, open_) == 0:
            return Ending("no-way", mask, ways_basis(layout, 1 << region, shaded, open_))
    if moves := list(one_way(position)):
        return moves
    position.narrowed_regions()
    if (emptied := position.survivors.emptied) is not None:
        scope = witnesses(layout, emptied, shaded, open_, lambda ways: not ways)
        cells = layout.cells_of(scope)
        return Ending("no-surviving-way", cells, ways_basis(layout, scope, shaded, open_))
    return [move for find in MEDIUM for move in find(position)]


def follow(start: Position, cell: int, shade: bool, goal: int = 0) -> Chain:
    """Run a trial until it fails, stalls, or marks the cell `goal`.

    It spreads in waves from the trial cell, so the nearest contradiction is found first.
    """
    position = start.fork()
    bit = 1 << cell
    position.write(bit if shade else 0, 0 if shade else bit)
    ending = _fault(position, bit)
    moves: list[Move] = []
    while ending is None and position.open & goal == goal:
        wave = _next_wave(position)
        if isinstance(wave, Ending):
            ending = wave
            break
        if not wave:
            break
        for found in wave:
            move = found._replace(shade=found.shade & position.open, dot=found.dot & position.open)
            if move.shade or move.dot:
                moves.append(move)
                position.write(move.shade, move.dot)
                if ending := _fault(position, move.shade | move.dot):
                    break
    needed = ending.basis if ending else goal
    links = []
    for move in reversed(moves):
        if (move.shade | move.dot) & needed:
            relied_on = basis(start.layout, move)
            needed |= relied_on & ~move.open
            links.append((move, relied_on))
    return Chain(cell, shade, links[::-1], ending)
