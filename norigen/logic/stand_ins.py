"""The stand-ins, which take the place of clumsier steps in the simplest walk.

`square` counts the shaded cells of a 2x2 square, in place of a medium step. `dominoes` lays whole
dominoes on a small region or a lone shaded cell, in place of a trial.
"""

from collections.abc import Iterator
from itertools import combinations, islice

from norigen.core.clock import check_time
from norigen.core.frame import Frame, first, indices
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.step import Case, Step, build_step
from norigen.logic.trials import Trials
from norigen.logic.ways import consensus
from norigen.words import reasons

MOST_OPEN = 4  # `dominoes` applies only to regions with at most this many open cells
MOST_WAYS = 6  # the reader checks a picture for each way, so with more a trial is less work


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


def squares(position: Position, wanted: int) -> Iterator[Use]:
    """A square holds at most two shaded cells, so once two are accounted for it has no other.

    Yields only uses that mark a cell of `wanted`. A use's subject is the square's top left cell.
    """
    layout, frame = position.layout, position.frame
    shaded, open_, stride = position.shaded, position.open, frame.stride
    near = layout.whole(wanted) & open_
    near |= near >> 1
    for top_left in indices((near | near >> stride) & frame.full & frame.full >> stride + 1):
        square = _square(frame, top_left)
        needy = _needy(layout, square, shaded, open_)
        if len(needy) + (square & shaded).bit_count() != 2:
            continue
        regions = sum(layout.masks[region] for region in needy)
        shade, dot = sum(needy.values()) & open_, square & open_ & ~regions
        for marks in (shade, dot):
            # Keep only marks that level 4 also proves, or a puzzle's level could drop.
            if marks & wanted and (kept := _medium_marks(position, marks)) & wanted:
                yield position.use("square", top_left, shade & kept, dot & kept, square | regions)


def square_step(layout: Layout, use: Use) -> Step:
    cells, square = layout.frame.cells, _square(layout.frame, use.subject)
    needy = _needy(layout, square, use.shaded, use.open)
    one, other = [reasons.SQUARE_HAS(cell=(cell,)) for cell in cells(square & use.shaded)] + [
        reasons.SQUARE_NEEDS(region=layout.named(1 << region), cell=cells(outside))
        for region, outside in needy.items()
    ]
    ending = reasons.SQUARE_DOT(cells=cells(use.dot))
    if use.shade:
        named = layout.named(1 << layout.owner[first(use.shade)])
        ending = reasons.SQUARE_SHADE(region=named, count=use.shade.bit_count())
    why = reasons.SQUARE(square=cells(square), first=one, second=other, ending=ending)
    region, *others = needy
    use = use._replace(others=sum(1 << other for other in others))
    return build_step(layout, use, use.because, why, region=region)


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


def dominoes(trials: Trials) -> Iterator[Use]:
    """What holds for every way to lay some dominoes is true. The fewest ways come first.

    A use's subject is the lone shaded cell, or else the region's first open cell. Its
    `others` holds at most one region, for which the ways must leave room.
    """
    layout, shaded, open_ = trials.position.layout, trials.position.shaded, trials.position.open
    small = (mask & open_ for mask in layout.masks if (mask & open_).bit_count() <= MOST_OPEN)
    lone = shaded & ~layout.frame.beside(shaded)
    by_count: list[dict[int, list[int]]] = [{} for _ in range(MOST_WAYS + 2)]
    for subject in (*indices(lone), *map(first, filter(None, small))):
        check_time()
        ways = list(islice(_ways(layout, subject, shaded, open_), MOST_WAYS + 1))
        by_count[len(ways)][subject] = ways
    for ways_of in by_count[: MOST_WAYS + 1]:
        found = []  # sorting puts the simplest argument first
        for subject, ways in ways_of.items():
            starved = {way: _starved(layout, way, shaded | open_) for way in ways}
            for others in {0} | {1 << region for way in ways for region in indices(starved[way])}:
                left = [way for way in ways if not starved[way] & others]
                covered, touched, barred = _agreed(layout, left, shaded, open_)
                for kind, marks in enumerate((covered, touched, barred & ~touched)):
                    found.append((bool(others), kind, subject, others, marks))
        for _, kind, subject, others, marks in sorted(found):
            # Keep only marks that a trial also proves, or the walk might finish a `beyond` grid.
            dots = kind > 0
            if kept := sum(1 << at for at in indices(marks) if trials.run(at, dots, True).failed):
                shade, dot = (0, kept) if dots else (kept, 0)
                yield trials.position.use("dominoes", subject, shade, dot)._replace(others=others)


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


def dominoes_step(layout: Layout, use: Use) -> Step:
    cells, beside, others = layout.frame.cells, layout.frame.beside, use.others or 0
    usable, every = use.shaded | use.open, list(_ways(layout, use.subject, use.shaded, use.open))
    left = [way for way in every if not _starved(layout, way, usable) & others]
    limits = reasons.DOMINOES_LIMITS()
    if others:
        room = cells(layout.cells_of(others) & usable)
        limits = reasons.DOMINOES_ROOM(limits=limits, region=layout.named(others), cells=room)
    ending = (reasons.DOMINOES_COVER if left[1:] else reasons.DOMINOES_ONLY)(cells=cells(use.shade))
    if use.dot:
        _, touched, _ = _agreed(layout, left, use.shaded, use.open)
        phrase = reasons.DOMINOES_TOUCH if use.dot & touched else reasons.DOMINOES_FILL
        ending = phrase(cells=cells(use.dot), count=use.dot.bit_count())
    if use.shaded >> use.subject & 1:
        region, place = None, 1 << use.subject
        why = reasons.DOMINOES_CELL(cell=cells(place))
    else:
        region, place = layout.owner[use.subject], layout.whole(1 << use.subject)
        why = reasons.DOMINOES_REGION(region=layout.named(1 << region))
    why = why.given(limits=limits, count=len(left), ending=ending)
    near = beside(place & usable)
    crowding = (beside(near & use.open) | layout.whole(near & use.open)) & use.shaded
    because = place | near & ~use.open | crowding | layout.cells_of(others)
    ways = tuple(map(cells, left))
    dropped = tuple(_dropped(layout, use, way) for way in every if way not in left)
    return build_step(layout, use, because, why, region=region, ways=ways, dropped=dropped)
