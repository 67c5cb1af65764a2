"""Choosing the maker for a request. Under the style `mixed`, each puzzle draws a theme."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from norigen.core.chance import Chance
from norigen.core.errors import InputError, UnmetError
from norigen.core.puzzle import Origin
from norigen.formats.sketch import FREE, Sketch, sketch_of
from norigen.generator import GENERATOR_VERSION
from norigen.generator.answers import pin_for
from norigen.generator.make import Made, Maker
from norigen.generator.sketch.completion import Completion, Splitting, checked_rules
from norigen.generator.themes.mirror import Symmetric, SymmetricRules
from norigen.generator.themes.motif import Motif
from norigen.generator.themes.styles import Blocks, Rooms, Winding
from norigen.sat.search import Search
from norigen.settings.request import Controls, Request

STYLES = {"natural": Maker, "blocks": Blocks, "rooms": Rooms, "winding": Winding}
SYMMETRIES = ("mirror", "turn")
NATURAL_SHARE = 0.6  # about the share of hand-set 10x10s that have no theme
QUICK_THEMES = ("blocks", "rooms", "winding")
THEMES = (*QUICK_THEMES, *SYMMETRIES, "motif")
# Other sizes get only the quick themes. The rest are slow on large grids and on tiny ones.
CELLS_FOR_ALL = range(6 * 6, 12 * 12 + 1)
MOTIFS = ("XXX/.X.", "XX./.XX", "XXX/X..", "XX/XX", ".X./XXX/.X.", "X.X/XXX", "XXX/X../X..")


def _drawn(request: Request, seed: str, index: int) -> list[tuple[str, Request]]:
    """The theme to try before `natural`, if any, from those that the request allows."""
    chance = Chance(GENERATOR_VERSION, seed, request.size, request.grade, index, "mixed")
    if chance.random() < NATURAL_SHARE:
        return []
    # The other themes cannot be pinned, so a daily puzzle would repeat their answers.
    takes_all = request.cells in CELLS_FOR_ALL and not pin_for(request.cells, seed, 0, 0)
    for theme in chance.shuffled(THEMES if takes_all else QUICK_THEMES):
        if theme in SYMMETRIES and request.opening_level > 3:
            continue  # such a puzzle can take a minute to find
        motif = {"style": "natural", "motif": chance.choice(MOTIFS)}
        with suppress(InputError):
            controls = motif if theme == "motif" else {"style": theme}
            return [(theme, Request.parse(request.given(Controls) | controls))]
    return []


def _mixed(request: Request, seed: str, index: int) -> Made:
    made, theme = None, "natural"
    for name, themed in _drawn(request, seed, index):
        with suppress(UnmetError):
            made, theme = make_any(themed, seed, index), name
    natural = request.model_copy(update={"style": "natural"})
    puzzle, rejected = made or make_any(natural, seed, index)
    origin = Origin(seed, index, GENERATOR_VERSION, request.controls)
    extra = {**puzzle.extra, "theme": theme}
    return replace(puzzle, origin=origin, extra=extra)._vouched(), rejected


def make_any(request: Request, seed: str, index: int) -> Made:
    """The puzzle at `index` of a seed's sequence, with the request's style or motif."""
    if request.hopeless:
        raise UnmetError(request.hopeless)
    if request.style == "mixed":
        return _mixed(request, seed, index)
    if request.style not in SYMMETRIES:
        return (Motif if request.motif else STYLES[request.style])(request, seed, index).make()
    blank = sketch_of([FREE * request.width] * request.height)
    with Search(blank.grid, switched=True) as search:
        rules = SymmetricRules(blank, search, request.style, 2)
        return Symmetric(request, seed, index).complete(rules)


def completion_for(
    sketch: Sketch, search: Search, request: Request, split: bool
) -> Callable[[str, int], Made]:
    """A function from a seed and an index to a puzzle. Raises InputError if none can exist."""
    least, style = max(2, request.min_region or 2), request.style
    if style == "natural":
        kind = Splitting if split else Completion
        rules = checked_rules(sketch, search, least, split)
    elif style not in SYMMETRIES:
        raise InputError(f"a sketch cannot have the style {style}; use natural, mirror or turn")
    elif split:
        raise InputError(f"the style {style} cannot go with `split`; cut the shapes in the sketch")
    else:
        kind, rules = Symmetric, SymmetricRules(sketch, search, style, least)

    def complete(seed: str, index: int) -> Made:
        maker = kind(request, seed, index)
        maker.extra = {"sketch": sketch.rows} | ({"split": True} if split else {})
        return maker.complete(rules)

    return complete
