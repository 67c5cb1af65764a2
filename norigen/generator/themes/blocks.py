"""Blocks: three regions in four, or more, are rectangles."""

from dataclasses import asdict

from norigen.core.chance import Chance
from norigen.core.frame import Frame, frame_of
from norigen.generator.draft import Draft
from norigen.generator.planting import plant
from norigen.generator.preferences import Preferences, corners
from norigen.generator.themes.style import Style, StylePreferences
from norigen.settings.request import Request

STEERING_WEIGHT = 2.0  # in steering, the cost of a region that is no rectangle
CORNER = 0.2  # the cost of each corner past the fourth
WIDE_REWARD = 0.5  # the reward for a rectangle at least two cells wide
SIZE_FACTOR = 1.3  # times the preferred largest size, so that regions can fill the gaps
AIM = 0.87  # the share of rectangles at which tidying stops; hardening spoils some
# Rectangles seldom need level 2, unless they are many and most dominoes cross a border.
# At that level: a factor on the density, and the share of crossing dominoes.
LEVEL_2_DENSITY, LEVEL_2_CROSSING = 1.1, 0.8


class BlocksPreferences(StylePreferences):
    def cost(self, frame: Frame, mask: int) -> float:
        size, count = mask.bit_count(), corners(frame, mask)
        cost = self.oversize * max(0, size - SIZE_FACTOR * self.largest)
        if count > 4:
            return cost + self.weight + CORNER * (count - 4)
        return cost - WIDE_REWARD if mask & mask >> 1 and mask & mask >> frame.stride else cost


def _tiling(frame: Frame, solution: int, chance: Chance) -> list[int]:
    """Rectangles with two shaded cells each, made by cuts from side to side. Empty if none."""
    stride = frame.stride
    column = sum(1 << y * stride for y in range(frame.height))
    halves = [column * ((1 << x) - 1) for x in range(1, frame.width)]
    halves += [(1 << y * stride) - 1 for y in range(1, frame.height)]
    known: dict[int, list[int]] = {}

    def tiles(box: int) -> list[int]:
        shaded = box & solution
        if shaded.bit_count() == 2:
            return [box]
        if box not in known:
            known[box] = []
            cuts = [
                h for h in halves if 0 != h & shaded != shaded and not (h & shaded).bit_count() % 2
            ]
            for half in chance.shuffled(cuts):
                if (one := tiles(box & half)) and (other := tiles(box & ~half)):
                    known[box] = one + other
                    break
        return known[box]

    return tiles(frame.full)


def _irregular(frame: Frame, masks: list[int], share: float) -> int:
    """The cells of the regions that are no rectangles, or 0 if that `share` of regions are."""
    count = len(masks) - masks.count(0)
    irregular = [mask for mask in masks if corners(frame, mask) > 4]
    return sum(irregular) if count - len(irregular) < share * count else 0


class Blocks(Style):
    tidy_weight, final_weight, tidy_tries = 10.0, 4.0, 60

    def preferences(self, request: Request, chance: Chance) -> Preferences:
        natural = asdict(super().preferences(request, chance))
        prefs = BlocksPreferences(**natural, weight=STEERING_WEIGHT)
        if request.level == 2:
            prefs.crossing, prefs.density = LEVEL_2_CROSSING, LEVEL_2_DENSITY * prefs.density
        return prefs

    def regions(self, request: Request, prefs: Preferences, chance: Chance) -> Draft | None:
        frame = frame_of(request.width, request.height)
        solution = sum(plant(frame, frame.full, self.count(request, prefs, chance), prefs, chance))
        regions = _tiling(frame, solution, chance)
        return Draft(frame, regions, solution, prefs) if regions else None

    def cells_to_tidy(self, draft: Draft) -> int:
        return _irregular(draft.frame, draft.masks, AIM)

    def flaw(self, frame: Frame, masks: list[int]) -> str | None:
        return "too few rectangles" if _irregular(frame, masks, 3 / 4) else None
