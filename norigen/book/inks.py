"""A screen's colour as shares of cyan, magenta, yellow and black ink.

The usual formula takes the inks to be pure, and so prints blue as purple. This one seeks the mix
that looks nearest, from how the solid inks and their overprints look on coated paper.
"""

from norigen.core.colour import Colour, parse_colour

Inks = tuple[float, float, float, float]

MOST_INK = 2.4  # the four shares together; more does not dry
BLACK_ABSORBS = 0.87  # of the light
# Each is at the index whose bits are its inks: 1 for cyan, 2 for magenta and 4 for yellow.
OVERPRINTS = tuple(
    map(parse_colour, ("fff", "00aeef", "ec008c", "2e3192", "fff200", "00a651", "ed1c24", "363639"))
)


def _look(shares: list[float], black: float) -> list[float]:
    """Red, green and blue. The dots of the inks overlap at random."""
    areas = [1 - BLACK_ABSORBS * black]
    for share in shares:
        areas = [area * part for part in (1 - share, share) for area in areas]
    return [sum(map(float.__mul__, areas, light)) for light in zip(*OVERPRINTS, strict=True)]


def to_inks(colour: Colour) -> Inks:
    red, _, blue = colour
    value = max(colour)
    saturation = 1 - min(colour) / value if value else 0
    black = max(0.0, 1 - value / (1 - 0.4 * saturation))
    # No press reaches a vivid blue, and the nearest mix is purple unless magenta is held back.
    blueness = max(0, blue - 2 * red) / value if value else 0
    shares, limits = [0.0, 0.0, 0.0], (1.0, 1 - 0.3 * blueness, 1.0)
    for ink in (0, 1, 2) * 8:  # the look is linear in each ink, so each step is exact
        none, full = (_look([*shares[:ink], end, *shares[ink + 1 :]], black) for end in (0.0, 1.0))
        change = [after - before for before, after in zip(none, full, strict=True)]
        along = sum(c * (aim - now) for c, aim, now in zip(change, colour, none, strict=True))
        shares[ink] = min(limits[ink], max(0.0, along / sum(c * c for c in change)))
    scale = min(1, (MOST_INK - black) / (sum(shares) or 1))
    cyan, magenta, yellow = (scale * share for share in shares)
    return cyan, magenta, yellow, black
