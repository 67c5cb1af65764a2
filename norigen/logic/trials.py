"""The hard techniques, which try a mark on a copy of the board."""

from collections.abc import Iterator

from norigen.core.frame import first, indices
from norigen.logic.bulk import Outcome, settle_easy, settle_medium
from norigen.logic.chains import Chain, follow
from norigen.logic.position import Move, Position

# Of the failing trials with the fewest waves, this many are compared by their chains.
SHORTLIST = 4


def _forget_stale(position: Position) -> None:
    if fresh := position.trials_open ^ position.open:
        position.trials_open = position.open
        position.trials = {
            key: kept for key, kept in position.trials.items() if not kept[1] & fresh
        }


def trial(position: Position, cell: int, shade: bool, medium: bool) -> Outcome:
    """The outcome of one trial, as the cells that it shades and the cells that it marks.

    It is remembered until a mark is written near the cells that it looked at.
    """
    key = (cell, shade, medium)
    if kept := position.trials.get(key):
        return kept[0]
    layout, frame = position.layout, position.frame
    bit = 1 << cell
    outcome = settle_easy(layout, position.shaded | (bit if shade else 0), position.open ^ bit, bit)
    narrowed = 0
    if medium and not outcome.failed:
        before = position.survivors
        after = before.copy()
        outcome = settle_medium(layout, outcome, after)
        narrowed = sum(
            layout.masks[region]
            for region, ways in after.ways.items()
            if ways is not before.ways[region]
        )
    written = position.open ^ outcome.open
    seen = layout.whole(frame.zone(written | narrowed) & position.open)
    outcome = outcome._replace(shaded=outcome.shaded ^ position.shaded, open=written)
    position.trials[key] = outcome, frame.zone(seen)
    return outcome


def _failures(position: Position, medium: bool) -> list[tuple[int, bool]]:
    """The trials that fail, quickest first."""
    solution = position.solution
    found = []
    for cell in indices(position.open):
        for shade in (True, False) if solution is None else (not solution >> cell & 1,):
            outcome = trial(position, cell, shade, medium)
            if outcome.failed:
                effort = (outcome.medium_waves, outcome.waves, outcome.open.bit_count())
                found.append((effort, cell, shade))
    return [(cell, shade) for _, cell, shade in sorted(found)]


def _forget_medium(position: Position) -> None:
    """Ways can be struck out from afar, so a medium trial may be stale without a mark nearby."""
    position.trials = {key: kept for key, kept in position.trials.items() if not key[2]}


def other_mark(position: Position) -> Iterator[Move]:
    """A trial of one mark fails: give the cell the other. Easy, short trials come first."""
    _forget_stale(position)
    failures = _failures(position, medium=False)[:SHORTLIST]
    if not failures:
        failures = _failures(position, medium=True)[:1]
    if not failures:
        _forget_medium(position)
        failures = _failures(position, medium=True)[:1]
    followed = [follow(position, cell, shade) for cell, shade in failures]
    for cell, shade, links, _ in sorted(followed, key=lambda chain: len(chain.links)):
        bit = 1 << cell
        move = position.move("other-mark", cell, shade=0 if shade else bit, dot=bit if shade else 0)
        yield move._replace(chain=len(links))


def both_marks(position: Position) -> Iterator[Move]:
    """Both trials on one cell write the same mark on another: write it."""
    _forget_stale(position)
    for cell in indices(position.open):
        one, other = (trial(position, cell, shade, medium=True) for shade in (True, False))
        if same := one.open & other.open & ~(one.shaded ^ other.shaded):
            bit = 1 << first(same)
            yield position.move("both-marks", cell, shade=bit & one.shaded, dot=bit & ~one.shaded)


def chains(position: Position, move: Move) -> list[Chain]:
    """The chains behind a hard move that is about to be written on `position`."""
    if move.technique == "other-mark":
        return [follow(position, move.subject, bool(move.dot))]
    goal = move.shade | move.dot
    return [follow(position, move.subject, shade, goal) for shade in (True, False)]
