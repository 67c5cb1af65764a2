"""A book's cover."""

from norigen.words.phrase import Phrase

COUNT = Phrase("cover.count", "{count} puzzle", "{count} puzzles")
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
