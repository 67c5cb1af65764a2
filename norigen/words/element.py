"""What the element for other people's pages says in place of its board."""

from norigen.words.phrase import Phrase

NOTICES = (
    Phrase("element.loading", "Loading the puzzle…"),
    Phrase("element.no-source", "No puzzle is named: this element needs a “src”."),
    Phrase("element.missing", "The puzzle “{src}” could not be loaded."),
    Phrase("element.not-puzzle", "“{src}” is not a puzzle that was exported for the web."),
)
