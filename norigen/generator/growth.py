"""First regions for a planted solution, grown on the grid graph.

All weights are random and so, in effect, distinct. The networkx call then has one
right answer, and seeded output does not depend on how a release of it breaks ties.
"""

from __future__ import annotations

from functools import lru_cache

import networkx as nx

from norigen.core.chance import Chance
from norigen.core.frame import Frame, first, indices
from norigen.generator.hand import Hand

RULE_DRAG = 3  # more than any detour, so that patches stop at a long line
LONGEST_RING = 5  # pairs; a longer one seldom closes


@lru_cache(maxsize=8)
def grid_graph(frame: Frame) -> nx.Graph[int]:
    """The cells, by bit index, joined through their sides."""
    graph: nx.Graph[int] = nx.Graph()
    for cell in indices(frame.full):
        graph.add_edges_from((cell, other) for other in indices(frame.around[cell]))
    return graph


def _patches(frame: Frame, shaded: int, chance: Chance, hand: Hand | None) -> dict[int, int]:
    """A patch around each shaded cell, out to where another is nearer.

    A step costs the same all along the line that it crosses, and so borders line up.
    """
    stride = frame.stride
    columns = [0.2 + chance.random() for _ in range(frame.width)]
    rows = [0.2 + chance.random() for _ in range(frame.height)]
    if hand:
        for cell in indices(hand.upright_rules & (1 << stride) - 1):
            columns[cell] += RULE_DRAG
        for row in range(frame.height):
            rows[row] += RULE_DRAG * (hand.level_rules >> row * stride & 1)
    drag = [chance.random() / 20 for _ in frame.around]

    def weight(a: int, b: int, _: object) -> float:
        low = a if a < b else b
        return (columns[low % stride] if a + b - low == low + 1 else rows[low // stride]) + drag[b]

    patches = dict.fromkeys(indices(shaded), 0)
    paths = nx.multi_source_dijkstra_path(grid_graph(frame), patches, weight=weight)
    for cell, path in paths.items():
        patches[path[0]] |= 1 << cell
    return patches


def _swapped(
    mates: dict[int, int], touching: dict[int, list[int]], start: int, chance: Chance
) -> dict[int, int]:
    """New mates along a short ring of patches: each takes a neighbour from its old one."""
    ring: dict[int, int] = {}
    last, free = mates[start], start
    for _ in range(LONGEST_RING):
        options = [other for other in touching[free] if other not in ring and other != mates[free]]
        if last in options:
            return ring | {free: last, last: free}
        if not options:
            break
        # The ring closes soonest through a patch whose mate touches the last one.
        taken = chance.choice([o for o in options if mates[o] in touching[last]] or options)
        ring |= {free: taken, taken: free}
        free = mates[taken]
    return {}


def grow_regions(
    frame: Frame, dominoes: list[int], crossing: float, chance: Chance, hand: Hand | None = None
) -> list[int]:
    """Connected regions of two patches each, which cut about a share `crossing` of `dominoes`."""
    patches = _patches(frame, sum(dominoes), chance, hand)
    home = {cell: seed for seed, patch in patches.items() for cell in indices(patch)}
    touching = {
        seed: sorted({home[cell] for cell in indices(frame.beside(patch) & ~patch)})
        for seed, patch in patches.items()
    }
    partners = {cell: first(domino ^ 1 << cell) for domino in dominoes for cell in indices(domino)}
    mates, cut, seeds = dict(partners), 0, list(patches)
    for _ in range(2 * len(seeds)):
        if cut >= crossing * len(seeds):
            break
        if mates[start := chance.choice(seeds)] == partners[start]:
            ring = _swapped(mates, touching, start, chance)
            cut += sum((mates[s] == partners[s]) - (m == partners[s]) for s, m in ring.items())
            mates |= ring
    return [patches[seed] | patches[mate] for seed, mate in mates.items() if seed < mate]
