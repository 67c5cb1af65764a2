"""The words on a worksheet. A child of nine should be able to read them."""

from norigen.words.phrase import Phrase

NAME = Phrase("sheet.name", "Name")
DATE = Phrase("sheet.date", "Date")
EXAMPLE = Phrase("sheet.example", "Like this")
RULES = (
    Phrase("sheet.rooms", "Thick lines make rooms. Shade two squares in each room."),
    Phrase(
        "sheet.pairs", "Shaded squares come in pairs, like dominoes. A pair may cross a thick line."
    ),
    Phrase("sheet.corners", "Two pairs may touch at a corner, but never along a side."),
)
