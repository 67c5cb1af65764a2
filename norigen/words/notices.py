"""What a playing page says of a result, of loading a puzzle, and of an import."""

from norigen.words.phrase import Phrase

# Scripts name these by their ids.
ON_PAGE = (
    Phrase("result.time", "Time: {time}"),
    Phrase("loading.slow", "Loading the puzzle of {date}…"),
    Phrase("loading.replaced", "This day's puzzle has been replaced by a new one."),
    Phrase("loading.withdrawn", "This puzzle has been taken off the site."),
    Phrase(
        "transfer.kept", "Kept as in this browser, where play is at least as far along: {boards}."
    ),
    Phrase("transfer.refused", "Left out, as the file's marks are damaged: {boards}."),
    Phrase("transfer.elsewhere", "{count} not on this page"),
)
