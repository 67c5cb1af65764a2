"""First regions for a planted solution, grown and paired on the grid graph.

All weights are random and so, in effect, distinct. Each networkx call then has one
right answer, and seeded output does not depend on how a release of it breaks ties.
"""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache

import networkx as nx

from norigen.core.chance import Chance
from norigen.core.frame import Frame, first, indices

# Matching takes cubic time, so patches pair up within blocks of about this side.
BLOCK = 6


@lru_cache(maxsize=8)
def grid_graph(frame: Frame) -> nx.Graph[int]:
    """The cells, by bit index, joined through their sides."""
    graph: nx.Graph[int] = nx.Graph()
    for cell in indices(frame.full):
        graph.add_edges_from((cell, other) for other in indices(frame.around[cell]))
    return graph


def _patches(frame: Frame, shaded: int, chance: Chance) -> dict[int, int]:
    """Grow a connected patch from each shaded cell until the grid is covered."""
    drag = [0.2 + chance.random() for _ in frame.around]
    grown = nx.voronoi_cells(
        grid_graph(frame), set(indices(shaded)), weight=lambda a, b, _: drag[a] * drag[b]
    )
    return {seed: sum(1 << cell for cell in cells) for seed, cells in grown.items()}


def grow_regions(frame: Frame, dominoes: list[int], chance: Chance) -> list[int]:
    """Connected regions that cover the grid, each with two cells of `dominoes`.

    A perfect matching of the patches always exists: each domino's two halves are one.
    """
    patches = _patches(frame, sum(dominoes), chance)
    down, across = max(1, round(frame.height / BLOCK)), max(1, round(frame.width / BLOCK))
    blocks: dict[tuple[int, int], list[int]] = defaultdict(list)
    for domino in dominoes:
        row, column = divmod(first(domino), frame.stride)
        blocks[row * down // frame.height, column * across // frame.width] += indices(domino)
    regions = []
    for seeds in blocks.values():
        touching: nx.Graph[int] = nx.Graph()
        for at, seed in enumerate(seeds):
            rim = frame.beside(patches[seed])
            for other in seeds[:at]:
                if rim & patches[other]:
                    # Exact as a float, which spares networkx its proof of the optimum.
                    touching.add_edge(seed, other, weight=float(chance.below(1 << 48)))
        pairs = nx.max_weight_matching(touching, maxcardinality=True)
        regions += sorted(patches[one] | patches[other] for one, other in pairs)
    return regions
