"""The table of techniques. Names, ranks, grades and the stages of the score derive from it."""

from collections.abc import Mapping
from functools import lru_cache

from norigen.core.names import Tier
from norigen.logic.ladder import Ladder
from norigen.logic.technique import Stage, Technique
from norigen.logic.techniques.counting import AlreadyTwo, TwoCells, TwoLeft
from norigen.logic.techniques.dominoes import Dominoes
from norigen.logic.techniques.pairs import EveryPair, NeighboursLeave, NoPair, OneWay
from norigen.logic.techniques.partners import BesidePair, NoPartner, OnlyPartner
from norigen.logic.techniques.patterns import Corner, Elbow, Inside
from norigen.logic.techniques.square import Square
from norigen.logic.techniques.trials import BothMarks, OtherMark

TABLE: list[Technique] = [
    TwoCells(),
    TwoLeft(),
    AlreadyTwo(),
    BesidePair(),
    NoPartner(),
    OnlyPartner(),
    OneWay(),
    Corner(),
    Inside(),
    Elbow(),
    NeighboursLeave(),
    EveryPair(),
    NoPair(),
    Square(),
    Dominoes(),
    OtherMark(),
    BothMarks(),
]


@lru_cache(maxsize=4)
def _ladder_of(table: tuple[Technique, ...], patterns: bool) -> Ladder:
    return Ladder(each for each in table if patterns or each.stage is not Stage.PATTERNS)


def ladder() -> Ladder:
    """The techniques that decide the grade, the score and the counts."""
    return _ladder_of(tuple(TABLE), False)


def with_patterns() -> Ladder:
    """The ladder with the patterns added, which decides the level.

    `by_name` has every technique.
    """
    return _ladder_of(tuple(TABLE), True)


def tiers() -> Mapping[str, Tier]:
    """The tier of each technique on the ladder, in its order."""
    return ladder().tiers


def levels() -> dict[str, int]:
    """The level of every technique and pattern, in the table's order."""
    return {each.name: each.stage.level for each in TABLE}
