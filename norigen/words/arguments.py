"""The reasons of `square` and `dominoes`, in the manner of `reasons`."""

from norigen.words.phrase import Phrase

# `first` and `second` each account for one of the square's two shaded cells.
SQUARE = Phrase(
    "square",
    "The square of {square} can hold only two shaded cells, as three would be joined. {first}."
    " {second}. That makes two. {ending}",
)
SQUARE_HAS = Phrase("square.has", "{cell} is already shaded")
SQUARE_NEEDS = Phrase(
    "square.needs",
    "Outside the square, {region} can use only {cell}, so it needs a shaded cell inside",
)
SQUARE_DOT = Phrase("square.dot", "There is no room for {cells} as well")
SQUARE_SHADE = Phrase(
    "square.shade",
    "There is no room for a third, so {region} must take its other cell outside",
    "There is no room for a third, so each region must take its other cell outside",
)

DOMINOES_REGION = Phrase(
    "dominoes.region",
    "{region} needs two shaded cells, each in a domino. {limits}. That leaves {count} way to lay"
    " the missing dominoes. {ending}",
    "{region} needs two shaded cells, each in a domino. {limits}. That leaves {count} ways to lay"
    " the missing dominoes. {ending}",
)
DOMINOES_CELL = Phrase(
    "dominoes.cell",
    "{cell} needs a partner. {limits}. That leaves {count} way to lay its domino. {ending}",
    "{cell} needs a partner. {limits}. That leaves {count} ways to lay its domino. {ending}",
)
DOMINOES_LIMITS = Phrase(
    "dominoes.limits",
    "No domino may touch another shaded cell, or give a region a third shaded cell",
)
DOMINOES_ROOM = Phrase(
    "dominoes.room",
    "{limits}. Also, the cells beside a domino stay empty, and {region} must still get two of"
    " {cells}",
)
DOMINOES_BESIDE = Phrase("dominoes.beside", "No other shaded cell may touch a domino")
DOMINOES_ONLY = Phrase("dominoes.only", "It covers {cells}")
DOMINOES_COVER = Phrase("dominoes.cover", "Every way covers {cells}")
# These two speak of one cell or of several, as `count` says.
DOMINOES_TOUCH = Phrase(
    "dominoes.touch",
    "In every way, {cells} lies right beside a domino",
    "In every way, {cells} lie right beside a domino",
)
DOMINOES_FILL = Phrase(
    "dominoes.fill",
    "In every way, {cells} lies beside a domino, or its region is full without it",
    "In every way, each of {cells} lies beside a domino, or its region is full without it",
)
