"""Turns a use of a technique into a step, with its reason and the cases that it rules out.

A case uses only the marks that the reader can see: the real marks, the supposed marks, and those
written by earlier links. So no case depends on a mark that its chain leaves out.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse, islice
from math import comb
from typing import Any, NamedTuple

from norigen.core.clock import check_time
from norigen.core.frame import indices
from norigen.logic.chains import fault_on, follow
from norigen.logic.finders import with_grounds
from norigen.logic.layout import Layout
from norigen.logic.position import Chain, Position, Use
from norigen.logic.stand_ins import dominoes_step, square_step
from norigen.logic.step import MOST_CHOICES, Case, Step, Trial, build_step
from norigen.logic.ways import list_ways
from norigen.words import reasons
from norigen.words.phrase import Message
from norigen.words.voice import MOST_NAMED, placeholders

HANDFUL = 3  # with more cases than this, those that fail by the same rule are told as one

# The sentences of each technique that lists cases: for one case, a few, and any number.
_SENTENCES = {
    "one-way": (reasons.ONE_WAY,) * 3,
    "neighbours-leave": reasons.NEIGHBOURS_LEAVE,
    "every-pair": reasons.EVERY_PAIR,
    "no-pair": reasons.NO_PAIR,
}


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

    def refuted(self, region: int, cells: int, scope: int) -> Chain:
        """Follow a choice until it fails. The regions of `scope` are known to rule it out."""
        free = self.layout.masks[region] & self.open
        if ending := fault_on(self.layout, self.shaded | cells, self.open ^ free, 0):
            return Chain(cells, free & ~cells & ending.basis, [], ending)
        check_time()
        return follow(Position(*self), cells, 0, scope=scope)


def step_of(layout: Layout, use: Use, within: View | None = None) -> Step:
    """The step of a use. For a link of a chain, `within` is the board that the reader sees."""
    view, supposed = within or View(layout, use.shaded, use.open), within is not None
    match use.technique:
        case "beside-pair" | "no-partner" | "only-partner" | "corner":
            return build_step(layout, use, use.because, _cell_reason(layout, use), supposed)
        case "two-cells" | "two-left" | "already-two" | "inside" | "elbow":
            why = _region_reason(layout, use)
            return build_step(layout, use, use.because, why, supposed, region=use.subject)
        case "square":
            return square_step(layout, use)
        case "dominoes":
            return dominoes_step(layout, use)
        case "other-mark" | "both-marks":
            return _trial_step(view, use)
    return _ways_step(view, with_grounds(layout, use), supposed)


def _cell_reason(layout: Layout, use: Use) -> Message:
    cells, around = layout.frame.cells, layout.frame.around[use.subject]
    cell, shaded = cells(1 << use.subject), cells(around & use.shaded)
    match use.technique:
        case "beside-pair":
            return reasons.BESIDE_PAIR(cell=cell, partner=shaded)
        case "no-partner":
            return reasons.BETWEEN(cell=cell, cells=shaded) if shaded else reasons.RINGED(cell=cell)
        case "only-partner":
            return reasons.ONLY_PARTNER(cell=cell)
    return reasons.CORNER(cell=cell, options={"any": cells(around & use.open)})


def _region_reason(layout: Layout, use: Use) -> Message:
    cells, mask = layout.frame.cells, layout.masks[use.subject]
    region = layout.named(1 << use.subject)
    match use.technique:
        case "two-cells":
            return reasons.TWO_CELLS(region=region)
        case "two-left":
            return reasons.TWO_LEFT(region=region)
        case "already-two":
            return reasons.ALREADY_TWO(region=region)
        case "elbow":
            return reasons.ELBOW(region=region, cells=cells(mask & (use.shaded | use.open)))
    options = {"any": cells(use.dot)}
    return reasons.INSIDE(region=region, cell=cells(mask & use.shaded), options=options)


def _ways_step(view: View, use: Use, supposed: bool) -> Step:
    """A step that lists the ways that remain and the choices that it rules out."""
    layout, region, others = view.layout, use.subject, use.others or 0
    cells, mask = layout.frame.cells, layout.masks[region]
    choices = view.choices(region, -1 if use.shade else use.dot)
    denied = list(islice(filter(use.rules_out, choices), MOST_CHOICES))
    chains = [view.refuted(region, choice, others | 1 << region) for choice in denied]
    cases, relied_on = _cases(view, region, chains)
    # Within a chain, the steps just before this one may have marked the region further.
    known = use._replace(
        shade=use.shade | mask & view.shaded & use.open,
        dot=use.dot | mask & ~(view.shaded | view.open),
    )
    own = (way.cells for way in list_ways(layout.frame, mask, use.shaded, use.open))
    kept = islice(filterfalse(known.rules_out, own), MOST_CHOICES)
    ways = tuple(cells(way | mask & use.shaded) for way in kept)
    one, few, phrase = _SENTENCES[use.technique]
    if use.dot and not use.shade and mask & view.shaded:
        phrase = reasons.NO_PAIR_ALONE
    elif others and len(denied) <= HANDFUL:
        phrase = one if len(denied) == 1 else few
    offered = {
        "region": layout.named(1 << region),
        "cell": cells(use.shade | use.dot),
        "way": {"choices": [cells(use.shade)]},
        "choices": {"choices": list(map(cells, denied[:HANDFUL]))},
        "cases": tuple(case.message.args["text"] for case in cases),
        "ending": cases[0].ending,
    }
    why = phrase(**{name: offered[name] for name in sorted(placeholders(phrase.text))})
    because = use.because | relied_on & ~view.open
    return build_step(layout, use, because, why, supposed, region=region, cases=cases, ways=ways)


def _trial_step(view: View, use: Use) -> Step:
    cells, because, trials = view.layout.frame.cells, 1 << use.subject, []
    cell, marked = cells(1 << use.subject), cells(use.shade | use.dot)
    reached = (reasons.ENDS_SHADED if use.shade else reasons.ENDS_DOT)(cells=marked)
    for chain in use.chains:
        fields, relied_on = _told(view, chain)
        because |= relied_on
        ending = fields.setdefault("ending", reached)
        why = (reasons.IF_SHADED if chain.shade else reasons.IF_DOT)(cell=cell, ending=ending)
        sentence = reasons.SENTENCE(text=why)
        trials.append(Trial(cell[0], "shade" if chain.shade else "dot", message=sentence, **fields))
    if use.technique == "both-marks":
        why = (reasons.BOTH_SHADE if use.shade else reasons.BOTH_DOT)(cell=cell, target=marked)
    elif len(chain.links) > 1:
        why = why.given(ending=reasons.LATER(ending=ending, count=len(chain.links)))
    return build_step(view.layout, use, because, why, trials=tuple(trials))


def _told(view: View, chain: Chain) -> tuple[dict[str, Any], int]:
    """The fields that a `Trial` or `Case` takes from its chain, and the cells that it relies on."""
    layout, relied_on, steps = view.layout, 0, []
    now = view.after(chain.shade, chain.dot)
    for use in chain.links:
        steps.append(step_of(layout, use, now))
        relied_on |= layout.frame.mask(steps[-1].because)
        now = now.after(use.shade, use.dot)
    fields: dict[str, Any] = {"chain": tuple(steps), "fails_at": ()}
    if ending := chain.ending:
        relied_on |= ending.cells | ending.basis
        fields["fails_at"] = layout.frame.cells(ending.cells)
        fields["ending"] = _ending_words(layout, chain, view.open)
        if ending.scope:
            fields["region"], chains = _split(now, ending.scope)
            fields["cases"], also = _cases(now, fields["region"], chains)
            relied_on |= also
    return fields, relied_on


def _ending_words(layout: Layout, chain: Chain, open_: int) -> Message:
    """The words for how a chain fails. `open_` holds the cells that were open before it."""
    assert chain.ending
    kind, mask, _, left, _ = chain.ending
    frame, region = layout.frame, layout.named(layout.regions_at(mask))
    cells = frame.cells(mask)
    match kind:
        case "too-long":
            return reasons.ENDS_JOINED(cells=cells)
        case "too-many":
            return reasons.ENDS_TOO_MANY(region=region, cells=cells)
        case "too-few" if left:
            return reasons.ENDS_ONE_LEFT(region=region, cells=frame.cells(left))
        case "too-few":
            return reasons.ENDS_NONE_LEFT(region=region)
        case "alone":
            if lost := frame.beside(mask) & open_ & ~(0 if chain.shade else chain.dot):
                return reasons.ENDS_ALONE(cell=cells, cells=frame.cells(lost))
            return reasons.ENDS_LAST(cell=cells)
        case "no-way" if left.bit_count() <= MOST_NAMED:
            return reasons.ENDS_NO_WAY(region=region, cells=frame.cells(left))
        case "no-way":
            return reasons.ENDS_NO_WAY_AT_ALL(region=region)
    return reasons.ENDS_NO_ROOM(region=region)


def _undecided(chain: Chain) -> bool:
    """Whether a chain ends before a rule is broken, so that it must be split into cases."""
    return bool(chain.ending and chain.ending.scope)


def _split(view: View, scope: int) -> tuple[int, list[Chain]]:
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
        chains = [view.refuted(region, cells, scope) for cells in choices]
        tried.append((region, chains))
        if not any(map(_undecided, chains)):
            break
    return min(tried, key=lambda each: sum(map(_undecided, each[1])))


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


def _cases(view: View, region: int, chains: list[Chain]) -> tuple[tuple[Case, ...], int]:
    """Group a region's refuted choices into a few cases. Also returns the cells they rely on."""
    cells, already, relied_on = view.layout.frame.cells, view.layout.masks[region] & view.shaded, 0

    def case_of(chain: Chain) -> Case:
        nonlocal relied_on
        fields, also = _told(view, chain)
        relied_on |= also
        clause = reasons.CASE(choices={"choices": [cells(chain.shade)]}, ending=fields["ending"])
        sentence = reasons.SENTENCE(text=clause)
        return Case(cells(chain.shade | already), cells(chain.dot), (), message=sentence, **fields)

    followed = [chain for chain in chains if chain.links or _undecided(chain)]
    at_once = [chain for chain in chains if not (chain.links or _undecided(chain))]
    groups = _grouped(at_once, 1 if followed else HANDFUL) + _grouped(followed, HANDFUL)
    cases = tuple(_as_one(view, group, list(map(case_of, group))) for group in groups)
    return cases, relied_on
