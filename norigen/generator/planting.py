"""The first draft: an irregular packing of dominoes, and regions grown around it with networkx.

All weights are random and so, in effect, distinct. The networkx call then has one right answer,
and seeded output does not depend on how a release of networkx breaks ties.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Final

import networkx as nx

from norigen.core.chance import Chance
from norigen.core.frame import Frame, first, indices
from norigen.generator.answers import AnswerClass
from norigen.generator.preferences import Preferences

# The most dominoes lifted and dropped again; enough for any preferred density.
SLIDES_PER_CELL: Final = 3
# A pinned grid of at most `SMALL_CELLS` gets one domino fewer with the chance `ONE_FEWER`.
SMALL_CELLS: Final = 36
ONE_FEWER: Final = 0.2
STEPS_PER_CLASS: Final = 3  # tries for each class that exists; nearly always enough
SETTLES_PER_DOMINO: Final = 8  # slides tried where `packing` is 1; more hardly packs them closer
GUIDE_WEIGHT: Final = 3  # added to a step across a guide line: more than any detour costs
LONGEST_CYCLE: Final = 5  # the most pairs that swap patches at once; a longer cycle seldom closes
SPARE_CROSSING: Final = 2.7  # times the preferred share of crossing dominoes; steering loses many

Placer = Callable[[Frame, int, float, Chance], int]  # `place`, or its like for a symmetric grid


def place(frame: Frame, free: int, edge_chance: float, chance: Chance) -> int:
    """A random domino within `free`, or 0 if none fits. It is at the edge by `edge_chance`."""
    stride = frame.stride
    across, down = free & free >> 1, free & free >> stride
    if not across and not down:
        return 0
    if edge_chance > 0 and chance.random() < edge_chance:
        rim = frame.rim
        near = across & (rim | rim >> 1), down & (rim | rim >> stride)
        across, down = near if any(near) else (across, down)
    horizontal = across.bit_count()
    if chance.random() * (horizontal + down.bit_count()) < horizontal:
        return chance.bit(across) * 3
    cell = chance.bit(down)
    return cell | cell << stride


def _walk_to(
    wanted: AnswerClass, frame: Frame, dominoes: list[int], room: int, chance: Chance
) -> None:
    """Lift two dominoes and drop them again, until the answer is in the class that is wanted."""
    count, cells = len(dominoes), room.bit_count()
    if cells <= SMALL_CELLS:  # the fullest packings are few, so they would be planted too often
        count = min(count, cells // 5) - (chance.random() < ONE_FEWER)
        del dominoes[count:]
    for _ in range(STEPS_PER_CLASS * wanted.classes):
        if wanted.has(frame, dominoes):
            return
        for _ in range(min(2, len(dominoes))):
            dominoes.pop(chance.below(len(dominoes)))
        free = room & ~frame.beside(sum(dominoes))
        while len(dominoes) < count and (domino := place(frame, free, 0, chance)):
            dominoes.append(domino)
            free &= ~frame.beside(domino)


def plant(
    frame: Frame, room: int, count: int, prefs: Preferences, chance: Chance, drop: Placer = place
) -> list[int]:
    """Dominoes within `room` that touch at corners only: `count` of them, or as near as fits.

    Dropping them at random jams too early, so some are lifted and dropped again.
    """
    dominoes: list[int] = []
    shaded, free, wanted, edge_chance = 0, room, 2 * count, prefs.edge_chance
    for _ in range(SLIDES_PER_CELL * frame.width * frame.height):
        while shaded.bit_count() < wanted and (domino := drop(frame, free, edge_chance, chance)):
            dominoes.append(domino)
            shaded |= domino
            free &= ~frame.beside(domino)
        if shaded.bit_count() >= wanted or not dominoes:
            break
        shaded ^= dominoes.pop(chance.below(len(dominoes)))
        free = room & ~frame.beside(shaded)
    else:
        dominoes.append(drop(frame, free, 0, chance))
        shaded |= dominoes[-1]
    # Slide the dominoes so that fewer of them have room to turn, which would be a second solution.
    tightness = frame.beside_two(shaded).bit_count()
    for _ in range(round(prefs.packing * SETTLES_PER_DOMINO * len(dominoes))):
        at = chance.below(len(dominoes))
        rest = shaded ^ dominoes[at]
        free = room & ~frame.beside(rest) & frame.zone(dominoes[at])
        if free != dominoes[at]:
            domino = drop(frame, free, 0, chance)
            if (now := frame.beside_two(rest | domino).bit_count()) >= tightness:
                shaded, tightness, dominoes[at] = rest | domino, now, domino
    if prefs.pinned:
        _walk_to(prefs.pinned, frame, dominoes, room, chance)
    return dominoes


@lru_cache(maxsize=8)
def grid_graph(frame: Frame) -> nx.Graph[int]:
    """The cells, by bit index, joined through their sides."""
    graph: nx.Graph[int] = nx.Graph()
    for cell in indices(frame.full):
        graph.add_edges_from((cell, other) for other in indices(frame.around[cell]))
    return graph


def step_costs(frame: Frame, prefs: Preferences, chance: Chance) -> Callable[..., float]:
    """Random costs of steps. They are alike all along a line of the grid, so borders line up."""
    stride = frame.stride
    columns = [0.2 + chance.random() for _ in range(frame.width)]
    rows = [0.2 + chance.random() for _ in range(frame.height)]
    for cell in indices(prefs.vertical_guides & (1 << stride) - 1):
        columns[cell] += GUIDE_WEIGHT
    for row in range(frame.height):
        rows[row] += GUIDE_WEIGHT * (prefs.horizontal_guides >> row * stride & 1)
    noise = [chance.random() / 20 for _ in frame.around]

    def cost(a: int, b: int, _: object) -> float:
        low = a if a < b else b
        line = columns[low % stride] if a + b - low == low + 1 else rows[low // stride]
        return line + noise[b]

    return cost


def grow_patches(frame: Frame, shaded: int, cost: Callable[..., float | None]) -> dict[int, int]:
    """For each shaded cell's index, the cells that are nearest to it: its Voronoi cell.

    A step whose `cost` is None cannot be taken.
    """
    patches = dict.fromkeys(indices(shaded), 0)
    paths = nx.multi_source_dijkstra_path(grid_graph(frame), patches, weight=cost)
    for cell, path in paths.items():
        patches[path[0]] |= 1 << cell
    return patches


def neighbours(frame: Frame, patches: dict[int, int]) -> dict[int, list[int]]:
    """For each patch, the others that it touches."""
    home = {cell: seed for seed, patch in patches.items() for cell in indices(patch)}
    covered, touching = sum(patches.values()), {}
    for seed, patch in patches.items():
        rim, found = frame.beside(patch) & (covered ^ patch), []
        while rim:
            found.append(other := home[rim.bit_length() - 1])
            rim ^= rim & patches[other]
        touching[seed] = sorted(found)
    return touching


def _swapped(
    mates: dict[int, int], touching: dict[int, list[int]], start: int, chance: Chance
) -> dict[int, int]:
    """Pair patches anew along a short alternating cycle from `start`. Empty if none closes."""
    cycle: dict[int, int] = {}
    last, free = mates[start], start
    for _ in range(LONGEST_CYCLE):
        options = [other for other in touching[free] if other not in cycle and other != mates[free]]
        if last in options:
            return cycle | {free: last, last: free}
        if not options:
            break
        # The cycle closes soonest through a patch whose mate touches the last one.
        taken = chance.choice([o for o in options if mates[o] in touching[last]] or options)
        cycle |= {free: taken, taken: free}
        free = mates[taken]
    return {}


def grow_regions(
    frame: Frame, dominoes: list[int], prefs: Preferences, chance: Chance
) -> list[int]:
    """Connected regions of two patches each, whose borders cut many of the `dominoes`."""
    patches = grow_patches(frame, sum(dominoes), step_costs(frame, prefs, chance))
    touching = neighbours(frame, patches)
    partners = {cell: first(domino ^ 1 << cell) for domino in dominoes for cell in indices(domino)}
    mates, cut, seeds = dict(partners), 0, list(patches)
    for _ in range(2 * len(seeds)):
        if cut >= SPARE_CROSSING * prefs.crossing * len(seeds):
            break
        if mates[start := chance.choice(seeds)] == partners[start]:
            cycle = _swapped(mates, touching, start, chance)
            cut += sum((mates[s] == partners[s]) - (m == partners[s]) for s, m in cycle.items())
            mates |= cycle
    return [patches[seed] | patches[mate] for seed, mate in mates.items() if seed < mate]
