"""The words beside a step's pictures, in which cells go by letters."""

from norigen.words.phrase import Phrase

GREY = Phrase("tell.grey", "the grey region")
REGION_OF = Phrase("tell.region-of", "the region of {cells}")
REGIONS_OF = Phrase("tell.regions-of", "the regions of {cells}")

# A choice is the one or two cells that a region still has to shade.
NEEDS_TWO = Phrase("tell.needs-two", "{region} needs two of {cells}.")
NEEDS_ONE = Phrase("tell.needs-one", "{region} needs one more of {cells}.")
LACKS = Phrase(
    "tell.lacks", "{region} needs {count} more shaded cell.", "{region} needs {count} shaded cells."
)
# Reasons, which a conclusion follows.
ONLY = Phrase("tell.only", "Every choice except {cells} fails")
WITHOUT = Phrase("tell.without", "Every choice without {cells} fails")
WITH = Phrase("tell.with", "Every choice that includes {cells} fails")
TRIAL_SHADED = Phrase("tell.trial-shaded", "Shading {cell} leads to a broken rule")
TRIAL_DOT = Phrase("tell.trial-dot", "Leaving {cell} empty leads to a broken rule")

SUPPOSE = Phrase("tell.suppose", "Suppose we shade {cells}.")
SUPPOSE_EMPTY = Phrase("tell.suppose-empty", "Suppose {cells} stays empty.")
SUPPOSE_ALSO = Phrase(
    "tell.suppose-also",
    "Why not {cells}? Keeping what we have supposed so far, suppose we also shade {cells}.",
)
SHOWN_NEXT = Phrase("tell.shown-next", "The next pictures show the cases that fail.")
FILLS = Phrase("tell.fills", "That fills {region}.")
THEN = Phrase("tell.then", "Then {ending}.")
SPLIT = Phrase("tell.split", "Now every choice for {region} fails, as the next pictures show.")
REMAIN = Phrase(
    "tell.remain",
    "This choice remains. It need not be tested:",
    "These {count} choices remain. Some may fail too, but this step need not test them:",
)
REMAIN_MANY = Phrase(
    "tell.remain-many",
    "That leaves {count} choices. Some may fail too, but this step need not test them."
    " For example:",
)
LAYOUTS = Phrase("tell.layouts", "This is the one way:", "These are the {count} ways:")
MORE_CASES = Phrase("tell.more-cases", "Show {count} more case", "Show {count} more cases")
UNLISTED = Phrase(
    "tell.unlisted", "This region has so many choices that only the first {count} are shown."
)

BEFORE = Phrase("tell.before", "Before")
AFTER = Phrase("tell.after", "After")
KEY_SHADED = Phrase("key.shaded", "Shaded")
KEY_DOT = Phrase("key.dot", "Dot: stays empty")
KEY_SUPPOSED = Phrase("key.supposed", "Only supposed: shaded, or empty")
