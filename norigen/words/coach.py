"""What Hint, Nudge and Check say."""

from norigen.words.phrase import Phrase

THEN = Phrase("coach.then", "{first} {second}")

# Markup and scripts name these by their ids.
ON_PAGE = (
    Phrase("coach.look", "Look at {region}."),
    Phrase("coach.look-cell", "Look at {cell} and the cells around it."),
    Phrase("coach.compare", "Compare {region} with {others}."),
    Phrase("coach.way", "Still possible ({number} of {total}): {cells}."),
    Phrase("coach.unbroken", "No rule is broken so far."),
    Phrase("coach.region.too-many", "{region} has more than two shaded cells."),
    Phrase("coach.region.too-few", "{region} has no room left for two shaded cells."),
    Phrase("coach.lone", "Every region has its two, but there is no partner for {cells}."),
    Phrase("coach.in-the-way", "A wrong mark is in the way of the next step."),
    Phrase("coach.wrong-mark", "The mark on {cell} is wrong."),
    Phrase("coach.will-clear", "Press Hint again to find the wrong mark and clear it."),
    Phrase("coach.cleared-shade", "The shading on {cell} was wrong, and is cleared."),
    Phrase("coach.cleared-dot", "The dot on {cell} was wrong, and is cleared."),
    Phrase("coach.replaced", "This replaces what was wrong on {cells}."),
    Phrase("coach.will-peek", "Press Hint again to take one cell from the solution."),
    Phrase("coach.peek", "This cell is taken from the solution"),
)
