"""The table of techniques. Names, ranks, grades and the stages of the score derive from it."""

from functools import lru_cache

from norigen.core.names import Tier
from norigen.logic.ladder import Ladder
from norigen.logic.technique import Technique
from norigen.logic.techniques.counting import AlreadyTwo, TwoCells, TwoLeft
from norigen.logic.techniques.dominoes import BesidePair, NoPartner, OnlyPartner
from norigen.logic.techniques.pairs import EveryPair, NeighboursLeave, NoPair, OneWay
from norigen.logic.techniques.trials import BothMarks, OtherMark

TABLE: list[Technique] = [
    TwoCells(),
    TwoLeft(),
    AlreadyTwo(),
    BesidePair(),
    NoPartner(),
    OnlyPartner(),
    OneWay(),
    NeighboursLeave(),
    EveryPair(),
    NoPair(),
    OtherMark(),
    BothMarks(),
]

_ladder_of = lru_cache(maxsize=4)(Ladder)


def ladder() -> Ladder:
    return _ladder_of(tuple(TABLE))


def tiers() -> dict[str, Tier]:
    """The tier of each technique on the ladder, in its order."""
    return {name: technique.tier for name, technique in ladder().by_name.items()}
