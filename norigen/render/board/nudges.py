"""A nudge as a picture: the board on which a solver would be stuck, with the place ringed."""

from norigen.logic.nudges import Nudge
from norigen.render.board.figures import Figure, cells_of, window
from norigen.render.board.geometry import Scene
from norigen.words import nudges
from norigen.words.lessons import NAMES
from norigen.words.lettering import Lettering
from norigen.words.voice import Voice


def nudge_figure(nudge: Nudge, voice: Voice) -> Figure:
    """Its words are the technique's name and, for a trial, the mark to try."""
    grid = nudge.board.grid
    place = nudge.cells or cells_of(grid, [nudge.region])
    lettering = Lettering(voice, grid, nudge.region)
    letters = lettering.begin(place)
    words = [NAMES[nudge.technique]()]
    if nudge.try_mark:
        words.append(nudges.TRY[nudge.try_mark](cell=place))
    told = tuple(map(lettering, words))
    scene = Scene(
        grid,
        nudge.board.marks,
        window=window(grid, place),
        grey=cells_of(grid, [nudge.region]),
        letters=letters,
        ringed=place,
        teaching=True,
    )
    return Figure("step", scene, told, voice.sentences(map(voice, words)))
