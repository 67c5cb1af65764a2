"""The names of the techniques, and the stage, tier and level of each."""

from enum import IntEnum

from norigen.core.names import Tier


class Stage(IntEnum):
    """A group of techniques. The stages after the first are numbered by their level."""

    COUNTING = 0
    PARTNERS = 1
    WAYS = 2
    PATTERNS = 3  # these count toward a level, never toward a grade
    SURVIVING = 4
    TRIALS = 5

    @property
    def tier(self) -> Tier:
        return "easy" if self <= Stage.WAYS else "hard" if self is Stage.TRIALS else "medium"


_NAMES = {
    Stage.COUNTING: ("two-cells", "two-left", "already-two", "beside-pair"),
    Stage.PARTNERS: ("no-partner", "only-partner"),
    Stage.WAYS: ("one-way",),
    Stage.PATTERNS: ("corner", "inside", "elbow"),
    Stage.SURVIVING: ("neighbours-leave", "every-pair", "no-pair", "square"),
    Stage.TRIALS: ("dominoes", "other-mark", "both-marks"),
}
_OFF_LADDER = (*_NAMES[Stage.PATTERNS], "square", "dominoes")  # only the simplest walk uses these

# These tables list the easiest technique first. `TIER_OF` has only the techniques of the ladder.
STAGE_OF = {name: stage for stage, names in _NAMES.items() for name in names}
LEVEL_OF = {name: max(1, stage.value) for name, stage in STAGE_OF.items()}
TIER_OF = {name: stage.tier for name, stage in STAGE_OF.items() if name not in _OFF_LADDER}
