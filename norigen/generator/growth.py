"""First regions for a planted solution, grown on the grid graph.

All weights are random and so, in effect, distinct. The networkx call then has one
right answer, and seeded output does not depend on how a release of it breaks ties.
"""

from __future__ import annotations

from functools import lru_cache

import networkx as nx

from norigen.core.chance import Chance
from norigen.core.frame import Frame, first, indices
from norigen.generator.preferences import Preferences

GUIDE_WEIGHT = 3  # added to a step across a guide line: more than any detour, so patches stop there
LONGEST_CYCLE = 5  # the most pairs that swap patches at once; a longer cycle seldom closes


@lru_cache(maxsize=8)
def grid_graph(frame: Frame) -> nx.Graph[int]:
    """The cells, by bit index, joined through their sides."""
    graph: nx.Graph[int] = nx.Graph()
    for cell in indices(frame.full):
        graph.add_edges_from((cell, other) for other in indices(frame.around[cell]))
    return graph


def grow_patches(
    frame: Frame, shaded: int, chance: Chance, prefs: Preferences | None = None, within: int = -1
) -> dict[int, int]:
    """For each shaded cell's index, the cells `within` that are nearest to it: its Voronoi cell.

    A step costs the same all along the line that it crosses, and so borders line up.
    """
    stride = frame.stride
    columns = [0.2 + chance.random() for _ in range(frame.width)]
    rows = [0.2 + chance.random() for _ in range(frame.height)]
    if prefs:
        for cell in indices(prefs.vertical_guides & (1 << stride) - 1):
            columns[cell] += GUIDE_WEIGHT
        for row in range(frame.height):
            rows[row] += GUIDE_WEIGHT * (prefs.horizontal_guides >> row * stride & 1)
    noise = [chance.random() / 20 for _ in frame.around]

    def weight(a: int, b: int, _: object) -> float | None:
        low = a if a < b else b
        line = columns[low % stride] if a + b - low == low + 1 else rows[low // stride]
        return line + noise[b] if within >> b & 1 else None

    patches = dict.fromkeys(indices(shaded), 0)
    paths = nx.multi_source_dijkstra_path(grid_graph(frame), patches, weight=weight)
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
    frame: Frame, dominoes: list[int], share: float, chance: Chance, prefs: Preferences | None
) -> list[int]:
    """Connected regions of two patches each, which cut about this `share` of `dominoes`."""
    patches = grow_patches(frame, sum(dominoes), chance, prefs)
    touching = neighbours(frame, patches)
    partners = {cell: first(domino ^ 1 << cell) for domino in dominoes for cell in indices(domino)}
    mates, cut, seeds = dict(partners), 0, list(patches)
    for _ in range(2 * len(seeds)):
        if cut >= share * len(seeds):
            break
        if mates[start := chance.choice(seeds)] == partners[start]:
            cycle = _swapped(mates, touching, start, chance)
            cut += sum((mates[s] == partners[s]) - (m == partners[s]) for s, m in cycle.items())
            mates |= cycle
    return [patches[seed] | patches[mate] for seed, mate in mates.items() if seed < mate]
