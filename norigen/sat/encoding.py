"""The two rules as CNF. Variable `index + 1` says that the cell at that bit is shaded."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from pysat.formula import IDPool

from norigen.core.frame import Frame, indices

Clause = list[int]


def variables(mask: int) -> list[int]:
    return [index + 1 for index in indices(mask)]


@lru_cache(maxsize=8)
def domino_rule(frame: Frame) -> list[Clause]:
    """A shaded cell has at least one shaded neighbour, and never two."""
    clauses = []
    for cell in variables(frame.full):
        neighbours = variables(frame.around[cell - 1])
        clauses.append([-cell, *neighbours])
        clauses += ([-cell, -one, -other] for one, other in combinations(neighbours, 2))
    return clauses


def region_rule(cells: list[int], pool: IDPool) -> Iterator[Clause]:
    """Exactly two of `cells` are shaded, by a running count, for use without native counting."""
    one, two = pool.id(), pool.id()  # at least so many of the cells so far are shaded
    yield from ([-one], [-two])
    for cell in cells:
        now_one, now_two = pool.id(), pool.id()
        yield from ([-one, now_one], [-cell, now_one], [-now_one, one, cell])
        yield from ([-two, now_two], [-one, -cell, now_two], [-now_two, two, cell], [-now_two, one])
        yield [-two, -cell]
        one, two = now_one, now_two
    yield [two]
