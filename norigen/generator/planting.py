"""The solution comes first: a dense, irregular packing of dominoes."""

from norigen.core.chance import Chance
from norigen.core.frame import Frame

SLIDES_PER_CELL = 6
SETTLES_PER_DOMINO = 10


def _place(frame: Frame, free: int, chance: Chance) -> int:
    """A random domino within `free`, or 0 where none fits."""
    across, down = free & free >> 1, free & free >> frame.stride
    if not across and not down:
        return 0
    flat = across.bit_count()
    if chance.below(flat + down.bit_count()) < flat:
        return chance.bit(across) * 3
    cell = chance.bit(down)
    return cell | cell << frame.stride


def _fill(frame: Frame, dominoes: list[int], free: int, chance: Chance) -> int:
    """Add dominoes until none fits, and return their cells."""
    added = 0
    while domino := _place(frame, free, chance):
        dominoes.append(domino)
        added |= domino
        free &= ~frame.beside(domino)
    return added


def _settle(frame: Frame, dominoes: list[int], covering: bool, chance: Chance) -> None:
    """Slide dominoes so that fewer of them have room to turn, which would be a rival solution."""

    def hemmed_in(shaded: int) -> int:
        hemmed = frame.beside_two(shaded).bit_count()
        return hemmed + 5 * frame.beside(shaded).bit_count() if covering else hemmed

    shaded = sum(dominoes)
    tightness = hemmed_in(shaded)
    for _ in range(SETTLES_PER_DOMINO * len(dominoes) * (4 if covering else 1)):
        at = chance.below(len(dominoes))
        rest = shaded ^ dominoes[at]
        free = frame.full ^ frame.beside(rest)
        if free == dominoes[at]:
            continue
        domino = _place(frame, free, chance)
        free &= ~frame.beside(domino)
        if free & (free >> 1 | free >> frame.stride):
            continue
        now = hemmed_in(rest | domino)
        if now >= tightness - (chance.random() < 0.15):
            shaded, tightness, dominoes[at] = rest | domino, now, domino


def plant(frame: Frame, count: int, covering: bool, chance: Chance) -> list[int]:
    """Dominoes that touch at corners only: `count` of them, or as near as the frame allows.

    Dropping them at random jams too early, so some are lifted and dropped again. The
    packing is always full, since a gap that could hold a domino invites a second solution.
    With `covering`, it also tries to put a domino beside every empty cell.
    """
    dominoes: list[int] = []
    shaded = _fill(frame, dominoes, frame.full, chance)
    for _ in range(SLIDES_PER_CELL * frame.width * frame.height):
        if len(dominoes) == count:
            break
        # Lifting one domino can only keep or raise the count, so lift a few to lower it.
        for _ in range(1 if len(dominoes) < count else 3):
            shaded ^= dominoes.pop(chance.below(len(dominoes)))
        shaded |= _fill(frame, dominoes, frame.full ^ frame.beside(shaded), chance)
    _settle(frame, dominoes, covering, chance)
    return dominoes
