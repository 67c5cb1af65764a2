"""Choosing the strategy for a request. Under the style `mixed`, each puzzle draws a theme."""

from contextlib import suppress
from dataclasses import replace

from norigen.core.chance import Chance
from norigen.core.errors import InputError, UnmetError
from norigen.core.puzzle import Origin, Puzzle
from norigen.formats.sketch import Sketch
from norigen.generator import GENERATOR_VERSION
from norigen.generator.answers import pin_for
from norigen.generator.make import make
from norigen.generator.sketch.completion import Completion
from norigen.generator.sketch.rules import SketchRules
from norigen.generator.sketch.splitting import Splitting
from norigen.generator.strategy import Strategy
from norigen.generator.themes.blocks import Blocks
from norigen.generator.themes.mirror import Symmetric
from norigen.generator.themes.mirror_sketch import SymmetricCompletion
from norigen.generator.themes.motif import Motif
from norigen.generator.themes.rooms import Rooms
from norigen.generator.themes.winding import Winding
from norigen.sat.search import Search
from norigen.settings.request import Controls, Request

STYLES: dict[str, Strategy] = {
    "natural": Strategy(),
    "blocks": Blocks(),
    "rooms": Rooms(),
    "winding": Winding(),
    "mirror": Symmetric(turned=False),
    "turn": Symmetric(turned=True),
}
NATURAL_SHARE = 0.6  # about the share of hand-set 10x10s that have no theme
QUICK_THEMES = ("blocks", "rooms", "winding")
THEMES = (*QUICK_THEMES, "mirror", "turn", "motif")
# Other sizes get only the quick themes. The rest are slow on large grids and on tiny ones.
CELLS_FOR_ALL = range(6 * 6, 12 * 12 + 1)
MOTIFS = ("XXX/.X.", "XX./.XX", "XXX/X..", "XX/XX", ".X./XXX/.X.", "X.X/XXX", "XXX/X../X..")


def _drawn(request: Request, seed: str, chance: Chance) -> list[tuple[str, Request]]:
    """The theme to try before `natural`, if any, from those that the request allows."""
    if chance.random() < NATURAL_SHARE:
        return []
    # The other themes cannot be pinned, so a daily puzzle would repeat their answers.
    takes_all = request.cells in CELLS_FOR_ALL and not pin_for(request.cells, seed, 0, 0)
    for theme in chance.shuffled(THEMES if takes_all else QUICK_THEMES):
        if theme in ("mirror", "turn") and request.opening_level > 3:
            continue  # such a puzzle can take a minute to find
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
    if request.hopeless:
        raise UnmetError(request.hopeless)
    if request.style == "mixed":
        return _mixed(request, seed, index)
    if request.motif:
        return Motif(request.motif).puzzle(request, seed, index)
    return make(request, seed, index, STYLES[request.style])


def completion_for(sketch: Sketch, search: Search, request: Request, split: bool) -> Completion:
    """The strategy that completes a sketch. Raises InputError if the sketch can never work."""
    least, style = max(2, request.min_region or 2), request.style
    if style not in ("natural", "mirror", "turn"):
        raise InputError(f"a sketch cannot have the style {style}; use natural, mirror or turn")
    if style != "natural" and split:
        raise InputError(f"the style {style} cannot go with `split`; cut the shapes in the sketch")
    if style != "natural":
        return SymmetricCompletion(sketch, search, style, least)
    if split:
        return Splitting(sketch, search, least)
    (rules := SketchRules(sketch, search)).check(least)
    return Completion(rules)
