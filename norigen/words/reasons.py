"""The words of steps and hints.

A reason is a whole sentence without its full stop. One of the conclusions then says
what follows from it.
"""

from norigen.words.phrase import Phrase

COMMA = Phrase("list.comma", "{first}, {second}")
AND = Phrase("list.and", "{first} and {second}")
REGION = Phrase("region.at", "the region at {cells}")
REGIONS = Phrase("regions.at", "the regions at {cells}")
MANY_REGIONS = Phrase("regions.many", "{count} region nearby", "{count} regions nearby")

SO_SHADE = Phrase("so.shade", "{reason}, so shade {shade}.")
SO_DOT = Phrase("so.dot", "{reason}, so dot {dot}.")
SO_BOTH = Phrase("so.both", "{reason}, so shade {shade}, and dot {dot}.")

TWO_CELLS = Phrase("two-cells", "There are only two cells in {region}")
TWO_LEFT = Phrase("two-left", "Only two cells of {region} are not dots")
ALREADY_TWO = Phrase("already-two", "Two cells of {region} are already shaded")
BESIDE_PAIR = Phrase("beside-pair", "The shaded cell {cell} already has its partner at {partner}")
BETWEEN = Phrase(
    "no-partner.between", "Shading {cell} would join it to {cells}, too many for a domino"
)
RINGED = Phrase("no-partner.ringed", "With only dots around it, {cell} could never have a partner")
ONLY_PARTNER = Phrase(
    "only-partner", "The shaded cell {cell} needs a partner and has one open neighbour left"
)
ONE_WAY = Phrase("one-way", "Only one choice of two cells in {region} keeps to the domino rule")
NEIGHBOURS_LEAVE = Phrase(
    "neighbours-leave", "Only one choice of two cells in {region} fits the cells around it"
)
EVERY_PAIR = Phrase("every-pair", "Every choice of two cells that fits {region} includes {cell}")
NO_PAIR = Phrase("no-pair", "No choice of two cells that fits {region} includes {cell}")
BOTH_SHADE = Phrase(
    "both-marks.shade", "Whether {cell} is shaded or a dot, {target} ends up shaded"
)
BOTH_DOT = Phrase("both-marks.dot", "Whether {cell} is shaded or a dot, {target} ends up a dot")

IF_SHADED = Phrase("if.shaded", "If {cell} were shaded, {ending}")
IF_DOT = Phrase("if.dot", "If {cell} were a dot, {ending}")
SENTENCE = Phrase("sentence", "{text}.")

# How a supposition ends.
ENDS_SHADED = Phrase("ends.shaded", "{cells} would be shaded")
ENDS_DOT = Phrase("ends.dot", "{cells} would be a dot")
ENDINGS = {
    "too-long": Phrase("ends.too-long", "{cells} would be joined"),
    "too-many": Phrase("ends.too-many", "{region} would have more than two shaded cells"),
    "too-few": Phrase("ends.too-few", "{region} would have no room for two shaded cells"),
    "alone": Phrase("ends.alone", "{cells} would be shaded with no partner"),
    "no-way": Phrase(
        "ends.no-way", "no choice of two cells in {region} would keep to the domino rule"
    ),
    "no-surviving-way": Phrase("ends.no-room", "{region} would leave each other no room"),
}

FAULTS = {
    "too-many": Phrase("fault.too-many", "The region at {cell} has more than two shaded cells."),
    "too-few": Phrase(
        "fault.too-few", "The region at {cell} has no room left for two shaded cells."
    ),
    "too-long": Phrase("fault.too-long", "Three or more shaded cells are joined at {cell}."),
    "alone": Phrase(
        "fault.alone", "The shaded cell {cell} has only dots around it, so it has no partner."
    ),
}
SOLVED = Phrase("hint.solved", "The puzzle is solved.")
STUCK = Phrase(
    "hint.stuck", "No technique applies here: from this position the puzzle needs deeper search."
)
