"""A book's cover, and the nudges before its answers."""

from norigen.words.phrase import Phrase

COUNT = Phrase("cover.count", "{count} puzzle", "{count} puzzles")
LEVELS = Phrase("cover.levels", "Levels {lowest} to {highest}")
BLURB = (
    Phrase(
        "cover.blurb.rules", "Two shaded cells in every region, and every one half of a domino."
    ),
    Phrase(
        "cover.blurb.promise",
        "Those are all the rules of Norinori. You will learn them in a minute, and the puzzles will"
        " keep you much longer. Each has exactly one solution.",
    ),
)

NUDGE_REGION = Phrase("nudge.region", "Look at {region}. Technique: {name}.")
NUDGE_BETWEEN = Phrase("nudge.regions", "Compare {region} with {others}. Technique: {name}.")
NUDGE_CELL = Phrase("nudge.cell", "Look at {cell}. Technique: {name}.")
NUDGES = Phrase(
    "nudge.about",
    "Do all that you can first. Each line then says where to look at a puzzle's first hard spot.",
)
