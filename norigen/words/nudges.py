"""The nudges before a book's answers."""

from norigen.words.phrase import Phrase

ABOUT = Phrase(
    "nudge.pictures",
    "Stuck? Each picture shows a puzzle at a hard spot, with the place to look at in a ring. Catch"
    " up with its marks, and then try the technique that it names. Puzzles with no hard spot are"
    " left out.",
)
TRY = {
    "shade": Phrase("nudge.try-shade", "Try shading {cell}."),
    "dot": Phrase("nudge.try-dot", "Try leaving {cell} empty."),
    "both": Phrase("nudge.try-both", "Try {cell} both shaded and empty."),
}
