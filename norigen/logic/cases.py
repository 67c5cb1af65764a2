"""The choices that a step rules out, each followed until it breaks a rule.

A case uses only the marks that the reader can see: the real marks, the supposed marks, and those
written by earlier links. So no case depends on a mark that its chain leaves out.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import comb
from typing import NamedTuple

from norigen.core.clock import check_time
from norigen.core.frame import indices
from norigen.logic.chains import Chain, ending_words, fault_on, follow
from norigen.logic.ladder import Ladder
from norigen.logic.layout import Layout
from norigen.logic.position import Position, Use
from norigen.logic.step import Case, Step
from norigen.logic.technique import Technique
from norigen.words import reasons
from norigen.words.phrase import Message

HANDFUL = 3  # with more cases than this, those that fail by the same rule are told as one
MOST_CHOICES = 500  # the most choices that one step lists; a very large region has millions


class View(NamedTuple):
    """The board as the reader sees it, supposed marks included."""

    layout: Layout
    shaded: int
    open: int

    def after(self, shade: int, dot: int) -> View:
        return View(self.layout, self.shaded | shade, self.open & ~(shade | dot))

    def lacking(self, region: int) -> int:
        return 2 - (self.layout.masks[region] & self.shaded).bit_count()

    def choice_count(self, region: int) -> int:
        return comb((self.layout.masks[region] & self.open).bit_count(), self.lacking(region))

    def choices(self, region: int, using: int = -1) -> Iterator[int]:
        """Each set of cells that gives a region its two and includes a cell of `using`.

        The domino rule is not checked.
        """
        later = self.layout.masks[region] & self.open
        if self.lacking(region) == 1:
            yield from (1 << cell for cell in indices(later & using))
            return
        for cell in indices(later):
            later ^= 1 << cell
            mates = later if using >> cell & 1 else later & using
            yield from (1 << cell | 1 << mate for mate in indices(mates))


class CaseTechnique(Technique):
    """A technique whose steps list cases, which depend on the marks that the reader sees."""

    def step_in(self, view: View, use: Use, supposed: bool) -> Step:
        raise NotImplementedError

    def plain_step(self, layout: Layout, use: Use, supposed: bool = False) -> Step:
        return self.step_in(View(layout, use.shaded, use.open), use, supposed)


class Told(NamedTuple):
    """The steps that follow from a supposed mark, and the cases that end them."""

    steps: tuple[Step, ...]
    region: int | None  # the region that the cases are about: every choice in it fails
    cases: tuple[Case, ...]
    relied_on: int


def denies(use: Use, cells: int) -> bool:
    """Whether a use rules out a choice."""
    return bool(use.shade & ~cells or use.dot & cells)


def against(view: View, use: Use) -> list[int]:
    """The choices of a use's region that it rules out."""
    choices = view.choices(use.subject, -1 if use.shade else use.dot)
    return list(islice((cells for cells in choices if denies(use, cells)), MOST_CHOICES))


def refuted(easy: Ladder, view: View, region: int, cells: int, scope: int) -> Chain:
    """Follow a choice until it fails. The regions of `scope` are known to rule it out."""
    layout = view.layout
    free = layout.masks[region] & view.open
    if ending := fault_on(layout, view.shaded | cells, view.open ^ free, 0):
        return Chain(cells, free & ~cells & ending.basis, [], ending)
    check_time()
    return follow(easy, Position(layout, view.shaded, view.open, None), cells, 0, scope=scope)


def _undecided(chain: Chain) -> bool:
    """Whether a chain ends before a rule is broken, so that it must be split into cases."""
    return bool(chain.ending and chain.ending.scope)


def _split(easy: Ladder, view: View, scope: int) -> tuple[int, list[Chain]]:
    """Choose a region of `scope` to split into cases, and follow each of its choices.

    The regions of `scope` cannot all be completed. The region with the fewest choices is taken,
    unless a slightly larger one leaves fewer cases to split again.
    """
    regions = sorted(filter(view.lacking, indices(scope)), key=view.choice_count)
    tried: list[tuple[int, list[Chain]]] = []
    for region in regions[:HANDFUL]:
        if tried and view.choice_count(region) > MOST_CHOICES:
            break
        choices = islice(view.choices(region), MOST_CHOICES)
        chains = [refuted(easy, view, region, cells, scope) for cells in choices]
        tried.append((region, chains))
        if not any(map(_undecided, chains)):
            break
    return min(tried, key=lambda each: sum(map(_undecided, each[1])))


def tell(ladder: Ladder, easy: Ladder, view: View, chain: Chain) -> Told:
    """The steps of a chain that `ladder` found from `view`, and the cases that end it."""
    layout, relied_on, steps = view.layout, chain.relied_on, []
    view = view.after(chain.shade, chain.dot)
    for use, _ in chain.links:
        technique = ladder.by_name[use.technique]
        if isinstance(technique, CaseTechnique):
            steps.append(technique.step_in(view, use, True))
            relied_on |= layout.frame.mask(steps[-1].because)
        else:
            steps.append(technique.plain_step(layout, use, True))
        view = view.after(use.shade, use.dot)
    if not chain.ending or not chain.ending.scope:
        return Told(tuple(steps), None, (), relied_on)
    region, chains = _split(easy, view, chain.ending.scope)
    cases, also = cases_of(easy, view, region, chains)
    return Told(tuple(steps), region, cases, relied_on | also)


def _rule(chain: Chain) -> Message:
    assert chain.ending
    return reasons.ENDS_BY_RULE[chain.ending.kind]()


def _grouped(chains: list[Chain], most: int) -> list[list[Chain]]:
    """Group the chains that fail in the same way, with the shortest chain first in each group."""
    groups: dict[object, list[Chain]] = {}
    for exact in (True, False):
        groups = {}
        for chain in sorted(chains, key=lambda chain: len(chain.links)):
            assert chain.ending
            place = exact and (chain.ending.cells, chain.ending.left)
            groups.setdefault((_rule(chain).id, place), []).append(chain)
        if len(groups) <= most:
            break
    return list(groups.values())


def _as_one(view: View, group: list[Chain], cases: list[Case]) -> Case:
    """The first case of a group, with a sentence that is true of them all."""
    lead, *more = cases
    if not more:
        return lead
    ending = lead.ending if all(case.ending == lead.ending for case in more) else _rule(group[0])
    named = group if len(group) <= HANDFUL + 1 else group[:HANDFUL]
    choices = {"choices": [view.layout.frame.cells(chain.shade) for chain in named]}
    if count := len(group) - len(named):
        clause = reasons.CASE_AND_MORE(choices=choices, ending=ending, count=count)
    else:
        clause = reasons.CASE(choices=choices, ending=ending)
    message, alike = reasons.SENTENCE(text=clause), tuple(case.shade for case in more)
    return replace(lead, alike=alike, more=tuple(more), message=message)


def cases_of(
    easy: Ladder, view: View, region: int, chains: list[Chain]
) -> tuple[tuple[Case, ...], int]:
    """Group a region's refuted choices into a few cases. Also returns the cells they rely on."""
    layout, relied_on = view.layout, 0
    cells, already = layout.frame.cells, layout.masks[region] & view.shaded

    def case_of(chain: Chain) -> Case:
        nonlocal relied_on
        assert chain.ending
        told, ending = tell(easy, easy, view, chain), ending_words(layout, chain, view.open)
        relied_on |= told.relied_on
        clause = reasons.CASE(choices={"choices": [cells(chain.shade)]}, ending=ending)
        return Case(
            shade=cells(chain.shade | already),
            dot=cells(chain.dot),
            alike=(),
            chain=told.steps,
            fails_at=cells(chain.ending.cells),
            message=reasons.SENTENCE(text=clause),
            ending=ending,
            region=told.region,
            cases=told.cases,
        )

    followed = [chain for chain in chains if chain.links or _undecided(chain)]
    at_once = [chain for chain in chains if not (chain.links or _undecided(chain))]
    groups = _grouped(at_once, 1 if followed else HANDFUL) + _grouped(followed, HANDFUL)
    cases = tuple(_as_one(view, group, list(map(case_of, group))) for group in groups)
    return cases, relied_on
