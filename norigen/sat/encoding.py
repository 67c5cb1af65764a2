"""The two rules as CNF. Variable `index + 1` says that the cell at that bit is shaded."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from pysat.card import CardEnc, EncType
from pysat.formula import IDPool

from norigen.core.frame import Frame, indices

Clause = list[int]


def variables(mask: int) -> list[int]:
    return [index + 1 for index in indices(mask)]


def new_pool(frame: Frame) -> IDPool:
    """The source of variables that are not cells."""
    return IDPool(start_from=frame.full.bit_length() + 1)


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
    """Exactly two of `cells` are shaded, for solvers without native counting."""
    if len(cells) < 2:
        yield []
        return
    for lits, bound in ((cells, 2), ([-cell for cell in cells], len(cells) - 2)):
        if bound < len(lits):
            kind = EncType.seqcounter if bound <= 2 else EncType.kmtotalizer
            yield from CardEnc.atmost(lits, bound, vpool=pool, encoding=kind).clauses
