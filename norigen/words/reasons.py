"""The words of steps and hints. All of them go into the pages on which people play.

A reason is a whole sentence without its full stop. A conclusion, such as `SO_SHADE`, then
says what follows from it.
"""

from norigen.words.phrase import Phrase

CELL = Phrase("cell.name", "r{row}c{column}")
COMMA = Phrase("list.comma", "{first}, {second}")
AND = Phrase("list.and", "{first} and {second}")
OR = Phrase("list.or", "{first} or {second}")
CLAUSES = Phrase("list.clauses", "{first}; {second}")
REGION = Phrase("region.at", "the region at {cells}")
REGIONS = Phrase("regions.at", "the regions at {cells}")
MANY_REGIONS = Phrase("regions.many", "the {count} region nearby", "the {count} regions nearby")

SO_SHADE = Phrase("so.shade", "{reason}. So shade {shade}.")
SO_DOT = Phrase("so.dot", "{reason}. So put a dot in {dot}.")
SO_BOTH = Phrase("so.both", "{reason}. So shade {shade}, and put a dot in {dot}.")
# The conclusions inside a trial or a case, where marks are only supposed.
WOULD_SHADE = Phrase("would.shade", "{reason}, so {shade} would be shaded.")
WOULD_DOT = Phrase("would.dot", "{reason}, so {dot} would be empty.")
WOULD_BOTH = Phrase("would.both", "{reason}, so {shade} would be shaded, and {dot} empty.")

TWO_CELLS = Phrase("two-cells", "{region} has only two cells")
TWO_LEFT = Phrase("two-left", "{region} has only two cells without a dot")
ALREADY_TWO = Phrase("already-two", "{region} already has its two shaded cells")
BESIDE_PAIR = Phrase(
    "beside-pair",
    "{cell} already forms a domino with {partner}, and the other cells beside {cell}"
    " must stay empty",
)
BETWEEN = Phrase(
    "no-partner.between", "Shading {cell} would join it to {cells}, and a domino has only two cells"
)
RINGED = Phrase(
    "no-partner.ringed", "There are only dots around {cell}, so it could never have a partner"
)
ONLY_PARTNER = Phrase(
    "only-partner", "{cell} needs a partner, and only one of its neighbours is still free"
)
CORNER = Phrase(
    "corner", "The partner of {cell} is {options}. Either way, {dot} touches their domino"
)
INSIDE = Phrase(
    "inside",
    "{region} already has {cell}, and room for just one more shaded cell. But {options} could only"
    " find a partner in the same region, which would make three",
)
ELBOW = Phrase(
    "elbow",
    "Two of {cells} must be shaded to fill {region}. Whichever they are, shading {dot} too would"
    " join three cells",
)

# A choice is the one or two cells that a region still has to shade, written r1c1+r1c2.
ONE_WAY = Phrase("one-way", "In {region}, every choice but one fails: {cases}. That leaves {way}")
NEIGHBOURS_LEAVE = (
    Phrase(
        "neighbours-leave.one",
        "{region} has just two choices, {way} and {choices}. If {choices} were shaded, then"
        " {ending}",
    ),
    Phrase(
        "neighbours-leave.few",
        "Apart from {way}, {region} can only take {choices}. But {cases}",
    ),
    Phrase(
        "neighbours-leave.many",
        "In {region}, every choice but one fails: {cases}. That leaves {way}",
    ),
)
EVERY_PAIR = (
    Phrase(
        "every-pair.one", "Without {cell}, {region} would have to take {choices}, and then {ending}"
    ),
    Phrase("every-pair.few", "Without {cell}, {region} would have to take {choices}. But {cases}"),
    Phrase(
        "every-pair.many",
        "In {region}, every choice without {cell} fails: {cases}. The rest all use {cell}",
    ),
)
NO_PAIR = (
    Phrase(
        "no-pair.one",
        "{region} has just one choice with {cell}: {choices}. But then {ending}",
    ),
    Phrase("no-pair.few", "To use {cell}, {region} would have to take {choices}. But {cases}"),
    Phrase(
        "no-pair.many",
        "In {region}, every choice with {cell} fails: {cases}. No other choice uses {cell}",
    ),
)
# Used instead of `NO_PAIR` when the region needs only one more cell.
NO_PAIR_ALONE = Phrase(
    "no-pair.alone", "If {cell} were the second shaded cell of {region}, then {ending}"
)
CASE = Phrase("case", "if {choices} were shaded, then {ending}")
CASE_AND_MORE = Phrase(
    "case.more",
    "if {choices} were shaded, then {ending} (the same goes for {count} more choice)",
    "if {choices} were shaded, then {ending} (the same goes for {count} more choices)",
)

BOTH_SHADE = Phrase(
    "both-marks.shade", "Whether {cell} is shaded or empty, {target} ends up shaded"
)
BOTH_DOT = Phrase("both-marks.dot", "Whether {cell} is shaded or empty, {target} ends up empty")

IF_SHADED = Phrase("if.shaded", "If {cell} were shaded, {ending}")
IF_DOT = Phrase("if.dot", "If {cell} were empty, {ending}")
SENTENCE = Phrase("sentence", "{text}.")

# How a supposition ends.
ENDS_SHADED = Phrase("ends.shaded", "{cells} would be shaded")
ENDS_DOT = Phrase("ends.dot", "{cells} would be empty")
LATER = Phrase(
    "ends.later", "then {count} step later {ending}", "then {count} steps later {ending}"
)
ENDS_JOINED = Phrase("ends.joined", "{cells} would be joined, too many for a domino")
ENDS_TOO_MANY = Phrase("ends.too-many", "{region} would have too many shaded cells: {cells}")
ENDS_ONE_LEFT = Phrase(
    "ends.one-left", "{region} would need two cells and have just one left, {cells}"
)
ENDS_NONE_LEFT = Phrase("ends.none-left", "{region} would have no cell left to shade")
ENDS_ALONE = Phrase("ends.alone", "{cell} would have no partner, with {cells} empty")
ENDS_LAST = Phrase("ends.last", "{cell} would have no neighbour left to pair with")
ENDS_NO_WAY = Phrase(
    "ends.no-way",
    "{region} would be down to {cells}, and any two of those leave a shaded cell alone or join"
    " three",
)
ENDS_NO_WAY_AT_ALL = Phrase(
    "ends.no-way-at-all", "any two cells of {region} would leave a shaded cell alone or join three"
)
ENDS_NO_ROOM = Phrase("ends.no-room", "no choices in {region} would fit together")
# One ending for several choices that all break the same rule, each in a different place.
_MISCOUNTED = Phrase("ends.any-count", "a region could not have exactly two shaded cells")
_CHOICELESS = Phrase("ends.any-region", "every choice in some other region would fail")
ENDS_BY_RULE = {
    "too-long": Phrase("ends.any-joined", "three or more shaded cells would be joined"),
    "alone": Phrase("ends.any-alone", "a shaded cell would have no partner"),
    "too-many": _MISCOUNTED,
    "too-few": _MISCOUNTED,
    "no-way": _CHOICELESS,
    "no-surviving-way": _CHOICELESS,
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
WRONG_SHADED = Phrase("hint.wrong-shaded", "Wrong: {cells} should not be shaded.")
WRONG_DOT = Phrase("hint.wrong-dot", "Wrong: {cells} should be shaded.")
TRY_SHADE = Phrase("try.shade", "Try shading {cells}:")
TRY_DOT = Phrase("try.dot", "Try a dot on {cells}:")


# The techniques `square` and `dominoes`.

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


# The words beside a step's pictures, which name cells by letters.

GREY = Phrase("tell.grey", "the grey region")
REGION_OF = Phrase("tell.region-of", "the region of {cells}")
REGIONS_OF = Phrase("tell.regions-of", "the regions of {cells}")

# A choice is the one or two cells that a region still has to shade.
NEEDS_TWO = Phrase("tell.needs-two", "{region} needs two of {cells}.")
NEEDS_ONE = Phrase("tell.needs-one", "{region} needs {cells}.")
LACKS = Phrase(
    "tell.lacks", "{region} needs {count} more shaded cell.", "{region} needs {count} shaded cells."
)
# Reasons, which a conclusion follows.
ONLY = Phrase("tell.only", "Every choice except {cells} fails")
WITHOUT = Phrase("tell.without", "Every choice without {cells} fails")
WITH = Phrase("tell.with", "Every choice that includes {cells} fails")
TRIAL_SHADED = Phrase("tell.trial-shaded", "Shading {cell} ends up breaking a rule")
TRIAL_DOT = Phrase("tell.trial-dot", "Leaving {cell} empty ends up breaking a rule")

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
    "This choice is left:",
    "These {count} choices are left, for now:",
)
REMAIN_MANY = Phrase(
    "tell.remain-many",
    "That leaves {count} choices for now, such as these:",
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
KEY_SUPPOSED = Phrase("key.supposed", "Just trying: shaded, or a dot")
