"""The chain of a trial: only those steps that its ending depends on."""

from norigen.core.frame import first, indices
from norigen.logic.finders import uses, with_grounds
from norigen.logic.layout import Layout
from norigen.logic.position import Chain, Ending, Position, Use
from norigen.logic.survivors import ways_basis, witnesses
from norigen.logic.techniques import Stage
from norigen.logic.ways import sole_way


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


def _wayless(position: Position, region: int, mask: int) -> list[Use]:
    stuck = sole_way(position.frame, mask, position.shaded, position.open) == 0
    return [position.use("no-way", region, 0, 0)] if stuck else []


def _next_wave(position: Position, supposed: int) -> list[Use] | Ending:
    """Every use of the simplest kind of technique that applies, or a region without a way."""
    if wave := uses(position, Stage.COUNTING, Stage.PARTNERS):
        return wave
    layout, shaded, open_, scope = position.layout, position.shaded, position.open, position.scope
    for stuck in position.in_regions(_wayless, "near"):
        mask, scope = layout.masks[stuck.subject], 1 << stuck.subject
        basis = ways_basis(layout, scope, shaded, open_)
        return Ending("no-way", mask, basis, mask & (shaded | open_), scope)
    if wave := uses(position, Stage.WAYS):
        return wave
    if scope >= 0:
        failing = scope & ~layout.regions_at(supposed)
    elif (emptied := position.survivors.emptied) is not None:
        failing = scope = witnesses(layout, emptied, shaded, open_, lambda ways: not ways)
    else:
        return uses(position, Stage.SURVIVING)
    basis = ways_basis(layout, scope, shaded, open_)
    return Ending("no-surviving-way", layout.cells_of(failing), basis, scope=scope)


def follow(start: Position, shade: int, dot: int, goal: int = 0, scope: int = -1) -> Chain:
    """Suppose some marks, and go on until they fail, stall, or mark the cell `goal`.

    It spreads in waves, so the nearest contradiction is found first. With a `scope`, it
    uses the easy techniques and those regions alone, which are known to refute the marks;
    then `start` need not be settled, and is written on.
    """
    position = start.fork() if scope < 0 else start
    position.scope = scope
    position.write(shade, dot)
    ending = _fault(position, shade | dot)
    written: list[Use] = []
    while ending is None and position.open & goal == goal:
        wave = _next_wave(position, shade)
        if isinstance(wave, Ending):
            ending = wave
            break
        if not wave:
            break
        for found in wave:
            use = found._replace(shade=found.shade & position.open, dot=found.dot & position.open)
            if use.shade or use.dot:
                written.append(use)
                position.write(use.shade, use.dot)
                if ending := _fault(position, use.shade | use.dot):
                    break
    needed = ending.basis if ending else goal
    links = []
    for use in reversed(written):
        if (use.shade | use.dot) & needed:
            links.append(with_grounds(start.layout, use))
            needed |= links[-1].because & ~use.open
    return Chain(shade, dot, links[::-1], ending)
