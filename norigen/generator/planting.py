"""The solution comes first: an irregular packing of dominoes."""

from norigen.core.chance import Chance
from norigen.core.frame import Frame
from norigen.generator.preferences import Preferences

SLIDES_PER_CELL = 3  # the most dominoes lifted and dropped again; enough for any preferred density
SETTLES_PER_DOMINO = 8  # slides tried where `packing` is 1; more hardly packs them closer


def place(frame: Frame, free: int, edge_chance: float, chance: Chance) -> int:
    """A random domino within `free`, or 0 if none fits. It is at the edge by `edge_chance`."""
    stride = frame.stride
    across, down = free & free >> 1, free & free >> stride
    if not across and not down:
        return 0
    if edge_chance > 0 and chance.random() < edge_chance:
        rim = frame.rim
        near = across & (rim | rim >> 1), down & (rim | rim >> stride)
        across, down = near if any(near) else (across, down)
    horizontal = across.bit_count()
    if chance.random() * (horizontal + down.bit_count()) < horizontal:
        return chance.bit(across) * 3
    cell = chance.bit(down)
    return cell | cell << stride


def _settle(
    frame: Frame, dominoes: list[int], room: int, prefs: Preferences, chance: Chance
) -> None:
    """Slide dominoes so that fewer of them have room to turn, which would be a second solution."""
    shaded = sum(dominoes)
    tightness = frame.beside_two(shaded).bit_count()
    for _ in range(round(prefs.packing * SETTLES_PER_DOMINO * len(dominoes))):
        at = chance.below(len(dominoes))
        rest = shaded ^ dominoes[at]
        free = room & ~frame.beside(rest) & frame.zone(dominoes[at])
        if free != dominoes[at]:
            domino = place(frame, free, 0, chance)
            now = frame.beside_two(rest | domino).bit_count()
            if now >= tightness:
                shaded, tightness, dominoes[at] = rest | domino, now, domino


def plant(frame: Frame, room: int, count: int, prefs: Preferences, chance: Chance) -> list[int]:
    """Dominoes within `room` that touch at corners only: `count` of them, or as near as fits.

    Dropping them at random jams too early, so some are lifted and dropped again.
    """
    dominoes: list[int] = []
    shaded, free = 0, room
    for _ in range(SLIDES_PER_CELL * frame.width * frame.height):
        while len(dominoes) < count and (domino := place(frame, free, prefs.edge_chance, chance)):
            dominoes.append(domino)
            shaded |= domino
            free &= ~frame.beside(domino)
        if len(dominoes) == count:
            break
        shaded ^= dominoes.pop(chance.below(len(dominoes)))
        free = room & ~frame.beside(shaded)
    else:
        dominoes.append(place(frame, free, 0, chance))
    _settle(frame, dominoes, room, prefs, chance)
    return dominoes
