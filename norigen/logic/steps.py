"""Moves put into words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from norigen.core.board import Board
from norigen.core.frame import Cell, Frame, cell_name, first, indices
from norigen.core.names import TECHNIQUES
from norigen.logic.chains import Chain, Ending
from norigen.logic.ladder import walk
from norigen.logic.layout import Layout
from norigen.logic.position import Move, Position
from norigen.logic.premises import basis
from norigen.logic.trials import chains


@dataclass(frozen=True)
class Trial:
    """A mark tried on `cell`, the steps that follow, and the cells at which they fail."""

    cell: Cell
    mark: Literal["shade", "dot"]
    chain: tuple["Step", ...]
    fails_at: tuple[Cell, ...]
    text: str


@dataclass(frozen=True)
class Step:
    """One use of one technique: the cells it writes, the cells it relies on, and why."""

    technique: str
    shade: tuple[Cell, ...]
    dot: tuple[Cell, ...]
    because: tuple[Cell, ...]
    text: str
    trials: tuple[Trial, ...] = ()

    @property
    def reason(self) -> str:
        """The sentence, up to where it says what to write."""
        return self.text.rpartition(", so ")[0]


def _listed(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def _cells(frame: Frame, mask: int) -> str:
    return _listed([cell_name(cell) for cell in frame.cells(mask)])


def _regions(layout: Layout, cells: int) -> str:
    """The regions that hold `cells`, each named by its first cell."""
    starts = sum(1 << first(layout.masks[region]) for region in indices(layout.regions_at(cells)))
    if starts.bit_count() > 4:
        return f"{starts.bit_count()} regions nearby"
    return f"the region{'s' * (starts.bit_count() > 1)} at {_cells(layout.frame, starts)}"


def _step(
    frame: Frame, move: Move, relied_on: int, reason: str, trials: tuple[Trial, ...] = ()
) -> Step:
    marks = (("shade", move.shade), ("dot", move.dot))
    orders = ", and ".join(f"{verb} {_cells(frame, mask)}" for verb, mask in marks if mask)
    shade, dot, because = map(frame.cells, (move.shade, move.dot, relied_on))
    return Step(move.technique, shade, dot, because, f"{reason}, so {orders}.", trials)


def _cell_reason(frame: Frame, move: Move, relied_on: int) -> str:
    cell = _cells(frame, 1 << move.subject)
    if move.technique == "beside-pair":
        partner = _cells(frame, relied_on ^ 1 << move.subject)
        return f"The shaded cell {cell} already has its partner at {partner}"
    if move.technique == "only-partner":
        return f"The shaded cell {cell} needs a partner and has one open neighbour left"
    if relied_on & move.shaded:
        return f"Shading {cell} would join it to {_cells(frame, relied_on)}, too many for a domino"
    return f"With only dots around it, {cell} could never have a partner"


def _region_reason(layout: Layout, move: Move, relied_on: int) -> str:
    mask = layout.masks[move.subject]
    region = _regions(layout, mask)
    match move.technique:
        case "two-cells":
            return f"There are only two cells in {region}"
        case "two-left":
            return f"Only two cells of {region} are not dots"
        case "already-two":
            return f"Two cells of {region} are already shaded"
        case "one-way":
            return f"Only one choice of two cells in {region} keeps to the domino rule"
    others = relied_on & move.open & ~mask
    fits = f"leaves room for {_regions(layout, others)}" if others else "keeps to the domino rule"
    if move.technique == "neighbours-leave":
        return f"Only one choice of two cells in {region} {fits}"
    cell = _cells(layout.frame, move.shade | move.dot)
    share = "Every" if move.shade else "No"
    return f"{share} choice of two cells in {region} that {fits} includes {cell}"


def _plain_step(layout: Layout, move: Move, relied_on: int) -> Step:
    frame = layout.frame
    if move.technique in ("beside-pair", "no-partner", "only-partner"):
        reason = _cell_reason(frame, move, relied_on)
    else:
        reason = _region_reason(layout, move, relied_on)
    return _step(frame, move, relied_on, reason)


def _failure(layout: Layout, ending: Ending) -> str:
    cells, regions = _cells(layout.frame, ending.cells), _regions(layout, ending.cells)
    return {
        "too-long": f"{cells} would be joined",
        "too-many": f"{regions} would have more than two shaded cells",
        "too-few": f"{regions} would have no room for two shaded cells",
        "alone": f"{cells} would be shaded with no partner",
        "no-way": f"no choice of two cells in {regions} would keep to the domino rule",
        "no-surviving-way": f"{regions} would leave each other no room",
    }[ending.kind]


def _trial(layout: Layout, chain: Chain, move: Move) -> Trial:
    frame = layout.frame
    if chain.ending:
        result = _failure(layout, chain.ending)
    else:
        result = f"{_cells(frame, move.shade | move.dot)} would be {_state(bool(move.shade))}"
    return Trial(
        cell=divmod(chain.cell, frame.stride),
        mark="shade" if chain.shade else "dot",
        chain=tuple(_plain_step(layout, *link) for link in chain.links),
        fails_at=frame.cells(chain.ending.cells if chain.ending else 0),
        text=f"If {_cells(frame, 1 << chain.cell)} were {_state(chain.shade)}, {result}.",
    )


def _state(shade: bool) -> str:
    return "shaded" if shade else "a dot"


def _hard_step(position: Position, move: Move) -> Step:
    layout, frame = position.layout, position.frame
    followed = chains(position, move)
    relied_on = 1 << move.subject
    for chain in followed:
        for _, cells in chain.links:
            relied_on |= cells
        if chain.ending:
            relied_on |= chain.ending.cells | chain.ending.basis
    trials = tuple(_trial(layout, chain, move) for chain in followed)
    cell = _cells(frame, 1 << move.subject)
    if ending := followed[0].ending:
        count = len(followed[0].links)
        later = f"then {count} step{'s' * (count > 1)} later " if count else ""
        reason = f"If {cell} were {_state(followed[0].shade)}, {later}{_failure(layout, ending)}"
    else:
        target = _cells(frame, move.shade | move.dot)
        reason = f"Whether {cell} is shaded or a dot, {target} ends up {_state(bool(move.shade))}"
    return _step(frame, move, relied_on, reason, trials)


def steps_from(board: Board, solution: int | None = None) -> Iterator[Step]:
    """The walk from a board whose marks agree with a solution."""
    position = Position.of(board, solution)
    for move in walk(position):
        if TECHNIQUES[move.technique] == "hard":
            yield _hard_step(position, move)
        else:
            yield _plain_step(position.layout, move, basis(position.layout, move))
