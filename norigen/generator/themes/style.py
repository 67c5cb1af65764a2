"""What the styles share.

A draft that is held to a style from the start seldom becomes solvable. So the style's costs weigh
little in steering and much in tidying, and after that no change may break the style.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from norigen.core.chance import Chance
from norigen.generator.draft import Change, Draft
from norigen.generator.incremental import IncrementalSolver
from norigen.generator.preferences import Preferences
from norigen.generator.search import search
from norigen.generator.strategy import Strategy
from norigen.settings.request import Request

MOST_TIDYING_COST = 0.6  # tidying accepts a change this bad, since it may lead to good ones


@dataclass
class StylePreferences(Preferences):
    weight: float  # multiplies the style's own costs


class StyledDraft(Draft):
    enforced: "Style | None" = None  # once set, no change that breaks this style is offered

    def priced(self, region: int, other: int, cells: int, solution: int) -> Change | None:
        change = super().priced(region, other, cells, solution)
        if change and self.enforced:
            masks = self.masks[:]
            masks[region], masks[other] = change.one_cells, change.other_cells
            if self.enforced.flaw(self.frame, masks):
                return None
        return change

    def set_weight(self, weight: float) -> None:
        assert isinstance(self.prefs, StylePreferences)
        self.prefs.weight = weight
        self.reprice()


class Style(Strategy, ABC):
    tidy_weight: float  # the weight of the style's costs in tidying
    final_weight: float  # the weight of those costs in hardening
    tidy_tries: int  # changes tried for each region in tidying

    @abstractmethod
    def cells_to_tidy(self, draft: Draft) -> int:
        """The cells at which to tidy, or 0 once the style is there with some to spare."""

    def regions(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        """The first regions, on a planted solution."""
        return super().draft(request, prefs, chance)

    def draft(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        if (plain := self.regions(request, prefs, chance)) is None:
            return None
        return StyledDraft(plain.frame, plain.masks, plain.solution, prefs)

    def tidy(self, solver: IncrementalSolver, level: int, chance: Chance) -> None:
        """Redraw the regions that are out of style, wherever the draft stays solvable."""
        draft = solver.draft
        assert isinstance(draft, StyledDraft)
        draft.set_weight(self.tidy_weight)
        solver.level = min(level, 4)
        cells = self.cells_to_tidy(draft)

        def look_again() -> None:
            nonlocal cells
            cells = self.cells_to_tidy(draft)

        search(
            solver,
            self.tidy_tries * len(draft.masks),
            lambda: draft.propose_among(cells, chance, may_turn=False),
            threshold=lambda: MOST_TIDYING_COST * chance.random(),
            constraints=[solver.finishes, draft.keeps_opening],
            kept=look_again,
            until=lambda: not cells,
        )
        draft.set_weight(self.final_weight)
        draft.enforced = self
