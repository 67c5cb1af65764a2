"""Choosing the strategy for a request. Under the style `mixed`, each puzzle draws a theme."""

from contextlib import suppress
from dataclasses import replace

from norigen.core.chance import Chance
from norigen.core.errors import InputError, UnmetError
from norigen.core.puzzle import Origin, Puzzle
from norigen.generator import GENERATOR_VERSION
from norigen.generator.answers import pin_for
from norigen.generator.make import make
from norigen.generator.strategy import Strategy
from norigen.generator.themes.blocks import Blocks
from norigen.generator.themes.mirror import Symmetric
from norigen.generator.themes.motif import Motif
from norigen.generator.themes.rooms import Rooms
from norigen.generator.themes.winding import Winding
from norigen.settings.request import Controls, Request

STYLES: dict[str, Strategy] = {
    "natural": Strategy(),
    "blocks": Blocks(),
    "rooms": Rooms(),
    "winding": Winding(),
    "mirror": Symmetric(turned=False),
    "turn": Symmetric(turned=True),
}
NATURAL_SHARE = 0.6  # about that of hand-set 10x10s with no symmetry, motif or one kind of region
QUICK_THEMES = ("blocks", "rooms", "winding")
THEMES = (*QUICK_THEMES, "mirror", "turn", "motif")
# The others are slow on a large grid, and on a tiny one a motif is slow to give up.
CELLS_FOR_ALL = range(6 * 6, 12 * 12 + 1)
MOTIFS = ("XXX/.X.", "XX./.XX", "XXX/X..", "XX/XX", ".X./XXX/.X.", "X.X/XXX", "XXX/X../X..")


def _drawn(request: Request, seed: str, chance: Chance) -> list[tuple[str, Request]]:
    """The theme to try before `natural`, if any, from those that the request allows."""
    if chance.random() < NATURAL_SHARE:
        return []
    # The other themes cannot be pinned, so a daily puzzle would repeat their answers.
    takes_all = request.cells in CELLS_FOR_ALL and not pin_for(request.cells, seed, 0, 0)
    for theme in chance.shuffled(THEMES if takes_all else QUICK_THEMES):
        motif = {"style": "natural", "motif": chance.choice(MOTIFS)}
        with suppress(InputError):
            controls = motif if theme == "motif" else {"style": theme}
            return [(theme, Request.parse(request.given(Controls) | controls))]
    return []


def _mixed(request: Request, seed: str, index: int) -> tuple[Puzzle, dict[str, int]]:
    chance = Chance(GENERATOR_VERSION, seed, request.size, request.grade, index, "mixed")
    made, theme = None, "natural"
    for name, themed in _drawn(request, seed, chance):
        with suppress(UnmetError):
            made, theme = make_any(themed, seed, index), name
    puzzle, rejected = made or make_any(
        request.model_copy(update={"style": "natural"}), seed, index
    )
    origin = Origin(seed, index, GENERATOR_VERSION, request.controls)
    extra = {**puzzle.extra, "theme": theme}
    return replace(puzzle, origin=origin, extra=extra)._vouched(), rejected


def make_any(request: Request, seed: str, index: int) -> tuple[Puzzle, dict[str, int]]:
    """The puzzle at `index` of a seed's sequence, with the request's style or motif."""
    if request.style == "mixed":
        return _mixed(request, seed, index)
    if request.motif:
        return Motif(request.motif).puzzle(request, seed, index)
    return make(request, seed, index, STYLES[request.style])
