"""What the marks in pictures of steps mean. Each sample is a scene of one cell."""

from collections.abc import Iterable, Iterator
from functools import partial

from norigen.core.grid import Grid
from norigen.render.board.figures import SUPPOSED
from norigen.render.board.geometry import Ghost, Scene
from norigen.words import pages
from norigen.words.phrase import Phrase
from norigen.words.voice import ENGLISH, Voice

_CELL = (0, 0)
_sample = partial(Scene, Grid(["A"]), framed=False)
SAMPLES = {
    pages.KEY_SHADED: _sample(["#"]),
    pages.KEY_DOT: _sample(["+"]),
    pages.KEY_WRITTEN: _sample(lit=[_CELL]),
    pages.KEY_RELIED: _sample(relied=[_CELL]),
    pages.KEY_REGION: _sample(tinted=[_CELL]),
    pages.KEY_OTHERS: _sample(hatched=[_CELL]),
    pages.KEY_IF_SHADED: _sample(ghosts=[Ghost(_CELL, True, SUPPOSED)]),
    pages.KEY_IF_DOT: _sample(ghosts=[Ghost(_CELL, False, SUPPOSED)]),
    pages.KEY_THEN_SHADED: _sample(ghosts=[Ghost(_CELL, True, "1")]),
    pages.KEY_THEN_DOT: _sample(ghosts=[Ghost(_CELL, False, "1")]),
    pages.KEY_AT_ONCE: _sample(ghosts=[Ghost(_CELL, False)]),
    pages.KEY_FAILS: _sample(failing=[_CELL]),
}


def _keys(scene: Scene) -> Iterator[Phrase]:
    marks = "".join(scene.marks)
    present = {
        pages.KEY_SHADED: "#" in marks,
        pages.KEY_DOT: "+" in marks,
        pages.KEY_WRITTEN: scene.lit,
        pages.KEY_RELIED: scene.relied,
        pages.KEY_REGION: scene.tinted,
        pages.KEY_OTHERS: scene.hatched,
        pages.KEY_FAILS: scene.failing,
    }
    yield from (key for key, drawn in present.items() if drawn)
    for _, shaded, label in scene.ghosts:
        if label == SUPPOSED:
            yield pages.KEY_IF_SHADED if shaded else pages.KEY_IF_DOT
        elif label:
            yield pages.KEY_THEN_SHADED if shaded else pages.KEY_THEN_DOT
        else:
            yield pages.KEY_AT_ONCE


def legend(scenes: Iterable[Scene], voice: Voice = ENGLISH) -> list[tuple[Scene, str]]:
    """A sample and a sentence for each kind of mark that these scenes use."""
    used = {key for scene in scenes for key in _keys(scene)}
    return [(sample, voice(key())) for key, sample in SAMPLES.items() if key in used]
