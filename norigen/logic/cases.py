"""The choices that a step rules out, and why each of them fails."""

from collections.abc import Iterator
from itertools import islice

from norigen.core.frame import indices
from norigen.logic.chains import Chain, ending_words, fault_on, follow, steps_of
from norigen.logic.ladder import Ladder
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.step import Case
from norigen.words import reasons
from norigen.words.phrase import Message
from norigen.words.voice import ENGLISH

HANDFUL = 3  # with more cases than this, those that fail by the same rule are told as one
MOST_CHOICES = 500  # that a step lists; a vast region has millions


def choices_of(layout: Layout, use: Use) -> Iterator[int]:
    """The cells that could make up the two of a use's region, whatever the domino rule says."""
    mask = layout.masks[use.subject]
    free = mask & use.open
    for cell in indices(free):
        if mask & use.shaded:
            yield 1 << cell
        else:
            yield from (1 << cell | 1 << mate for mate in indices(free >> cell + 1 << cell + 1))


def against(use: Use, choices: Iterator[int]) -> list[int]:
    """Those of a region's choices that a use rules out."""
    denied = (cells for cells in choices if use.shade & ~cells or use.dot & cells)
    return list(islice(denied, MOST_CHOICES))


def broken_by(layout: Layout, use: Use, cells: int) -> Chain:
    """A choice that is no way: the board is broken as soon as it is written."""
    free = layout.masks[use.subject] & use.open
    ending = fault_on(layout, use.shaded | cells, use.open ^ free, 0)
    assert ending
    return Chain(cells, free & ~cells & ending.basis, [], ending)


def refuted(easy: Ladder, layout: Layout, use: Use, others: int, cells: int) -> Chain:
    """A way that the `others` cannot stand beside, followed until one of them breaks."""
    start = Position(layout, use.shaded, use.open, None)
    return follow(easy, start, cells, 0, scope=others | 1 << use.subject)


def grouped(chains: list[Chain]) -> list[list[Chain]]:
    """Those that fail alike go together, with the shortest first."""
    groups: dict[object, list[Chain]] = {}
    for exact in (True, False):
        groups = {}
        for chain in sorted(chains, key=lambda chain: len(chain.links)):
            assert chain.ending
            groups.setdefault(
                (chain.ending.kind, exact and (chain.ending.cells, chain.ending.left)), []
            ).append(chain)
        if len(groups) <= HANDFUL:
            break
    return list(groups.values())


def case_of(easy: Ladder, layout: Layout, use: Use, group: list[Chain]) -> tuple[Case, Message]:
    """One case for a group, and its clause for the step's sentence."""
    cells, already = layout.frame.cells, layout.masks[use.subject] & use.shaded
    chain, *alike = group
    assert chain.ending
    ending = ending_words(layout, chain, use.open)
    same = (ending_words(layout, each, use.open) == ending for each in alike)
    if len(group) <= HANDFUL and all(same):
        clause = reasons.CASE(choices={"choices": [cells(e.shade) for e in group]}, ending=ending)
    else:
        shown = {"choices": [cells(chain.shade)]}
        clause = reasons.CASE_AND_MORE(choices=shown, ending=ending, count=len(alike))
    message = reasons.SENTENCE(text=clause)
    case = Case(
        shade=cells(chain.shade | already),
        dot=cells(chain.dot),
        alike=tuple(cells(each.shade | already) for each in alike),
        chain=steps_of(easy, layout, chain),
        fails_at=cells(chain.ending.cells),
        text=ENGLISH(message),
        message=message,
        ending=ending,
    )
    return case, clause
