"""The kind of puzzle that is asked for: by flags, a recipe's set, a daily config or a record."""

import re
import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from norigen.analysis.proof import with_level
from norigen.core.errors import InputError, excerpt, unknown
from norigen.core.names import TIERS, Tier
from norigen.core.puzzle import Puzzle
from norigen.logic.layout import Layout
from norigen.logic.position import Position
from norigen.logic.techniques import LEVEL_OF, TIER_OF
from norigen.logic.walks import simplest_walk
from norigen.settings.model import Settings, choice, must_be, read_by, setting
from norigen.settings.motif import motif_groups, parse_motif

SHORTEST_MADE_SIDE, LONGEST_MADE_SIDE = 4, 50
GRADE_OF_LEVEL: dict[int, Tier] = {1: "easy", 2: "easy", 3: "medium", 4: "medium", 5: "hard"}

LEAST_SIDE = 5  # for a level above 1, the longer side must have this many cells
LEAST_CELLS_FOR_STYLE = {"blocks": 25, "rooms": 25, "winding": 25, "mirror": 36, "turn": 36}
FEWEST_REGIONS = 4  # with three regions, a 4x4 is hardly ever unique, and never medium or hard
# These openings are found faster on a blank grid, and the others after a two-cell region.
BLANK_OPENINGS = ("square", "other-mark", "both-marks")

StyleName = Literal["natural", "blocks", "rooms", "winding", "mirror", "turn", "mixed"]
DistinctName = Literal["varied", "grids", "solutions"]  # what no two puzzles may share


def room_size(cells: int) -> int:
    """The least cells of the large region in the style `rooms`: a fifth, up to a 15x15's."""
    return min(45, -(-cells // 5))


def parse_size(_key: str, size: object) -> str:
    """Read `8`, `"10x6"` or `(10, 6)`, width first."""
    text = "x".join(map(str, size)) if isinstance(size, tuple) else str(size)
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX×*]\s*([0-9]{1,9})\s*)?", text)
    if not match:
        raise InputError(f"size {excerpt(size)} is not like 8 or 10x6 (width first)")
    width, height = int(match[1]), int(match[2] or match[1])
    if not all(SHORTEST_MADE_SIDE <= side <= LONGEST_MADE_SIDE for side in (width, height)):
        raise InputError(
            f"size {width}x{height} is out of range:"
            f" sides run from {SHORTEST_MADE_SIDE} to {LONGEST_MADE_SIDE}"
        )
    return f"{width}x{height}"


def _names(key: str, names: object, known: Collection[str]) -> tuple[str, ...]:
    """Technique names from a list, or from text with commas, in the order of `known`."""
    if isinstance(names, Mapping) or not isinstance(names, Iterable):
        raise InputError(f"{key} must be a list of techniques, not {excerpt(names)}")
    text = names if isinstance(names, str) else ",".join(map(str, names))
    chosen = text.lower().replace(",", " ").split()
    for name in chosen:
        if name not in known:
            raise unknown(f"technique in {key}:", name, known)
    return tuple(name for name in known if name in chosen)


def _opening(key: str, name: object) -> str:
    if not isinstance(name, str) or len(chosen := _names(key, name, LEVEL_OF)) != 1:
        raise InputError(f"{key} must be the name of one technique, not {excerpt(name)}")
    if LEVEL_OF[chosen[0]] == 1:
        above = ", ".join(each for each, level in LEVEL_OF.items() if level > 1)
        raise InputError(f"{key} names the first step above level 1, so not {name}: use {above}")
    return chosen[0]


def parse_seed(key: str, seed: object) -> str:
    """A seed as text. None gives a random seed."""
    if seed is None:
        return secrets.token_hex(5)
    if isinstance(seed, bool) or not isinstance(seed, str | int) or seed == "":
        raise InputError(f"{key} must be some text or a whole number, not {excerpt(seed)}")
    return str(seed)


Grade = Annotated[Tier, choice(TIERS, "grade")]
Style = Annotated[StyleName, choice(get_args(StyleName), "style")]
Distinct = Annotated[DistinctName, choice(get_args(DistinctName), "value of distinct:")]
Seed = Annotated[str, read_by(parse_seed)]
Techniques = Annotated[tuple[str, ...], read_by(lambda key, names: _names(key, names, LEVEL_OF))]
OnLadder = Annotated[tuple[str, ...], read_by(lambda key, names: _names(key, names, TIER_OF))]
Size = Annotated[str, read_by(parse_size)]
Level = Annotated[
    int, must_be("from 1 to 5", lambda n: isinstance(n, int) and n is not True and 1 <= n <= 5)
]
Bound = Annotated[int, Field(ge=0)]


class Controls(Settings):
    """Controls that are each valid, but may still contradict each other."""

    size: Size = setting("6x6", "8, or 10x6 with the width first. Default: 6.", "SIZE", "-s")
    grade: Grade | None = setting(None, "easy, medium or hard. Default: easy.", "GRADE", "-g")
    level: Level | None = setting(None, "1 to 5. It implies the grade.", "N")
    style: Style = setting(
        "natural",
        "natural, blocks, rooms, winding, mirror, turn or mixed. Default: natural.",
        "NAME",
    )
    motif: Annotated[str, read_by(parse_motif)] | None = setting(
        None, "A shape to repeat as regions, such as .X./XXX/.X.", "ROWS"
    )
    needs: Techniques = setting(
        (),
        "Techniques that must be used. The ladder's names are judged by the ladder's walk,"
        " and the others that explain shows by the simplest walk.",
        "NAMES",
    )
    allow: OnLadder | None = setting(
        None, "The only techniques that the ladder's walk may use.", "NAMES"
    )
    min_score: Bound | None = setting(None, "The lowest score.")
    max_score: Bound | None = setting(None, "The highest score.")
    max_region: Bound | None = setting(None, "The most cells in one region.")
    min_region: Bound | None = setting(
        None, "The fewest cells in one region. 3 needs level 3 or above."
    )
    opens_with: Annotated[str, read_by(_opening)] | None = setting(
        None, "The simplest walk's first step above level 1, within its first quarter.", "NAME"
    )


class Request(Controls):
    """One kind of puzzle, whose controls agree."""

    grade: Grade = Field("easy")

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.level and "grade" not in self.model_fields_set:
            vars(self)["grade"] = GRADE_OF_LEVEL[self.level]  # the model is frozen, so bypass it
        for conflict in chain(self._technique_conflicts(), self._shape_conflicts()):
            raise InputError(conflict)
        return self

    def _technique_conflicts(self) -> Iterator[str]:
        """How the grade, the level, the scores and the named techniques contradict each other."""
        grade, level, allowed = self.grade, self.level, self.allowed
        if level and grade != GRADE_OF_LEVEL[level]:
            yield f"level {level} is {GRADE_OF_LEVEL[level]}, but the grade is {grade}"
        named = [("needs has", name) for name in self.needs]
        named += [("opens_with is", self.opens_with)] if self.opens_with else []
        for control, name in named:
            # The ladder has no patterns, so its walk takes medium steps at level 3 too.
            is_medium = control == "needs has" and TIER_OF.get(name) == "medium"
            if self.top_level < (3 if is_medium else LEVEL_OF[name]):
                yield f"{control} {name}, of level {LEVEL_OF[name]}, but {self._ceiling}"
            if name in TIER_OF and name not in allowed:
                yield f"{control} {name}, which allow leaves out"
        if level == 2 and "one-way" not in allowed:
            yield "allow leaves out one-way, which every puzzle of level 2 uses"
        if not any(TIER_OF[name] == grade for name in allowed):
            yield f"the grade is {grade}, but allow has no {grade} technique"
        if self.opens_on_two_cells and "two-cells" not in allowed:
            yield f"allow leaves out two-cells, on which every {grade} puzzle opens"
        if "beside-pair" not in allowed:
            yield "allow leaves out beside-pair, which every puzzle uses"
        if self.max_score is not None and (self.min_score or 0) > self.max_score:
            yield f"the score range is empty: {self.min_score} is above {self.max_score}"
        base, (low, high) = 100 * TIERS.index(grade), self.score_range
        if low > high:
            yield f"the score range misses the grade: {grade} puzzles score {base} to {base + 99}"

    def _shape_conflicts(self) -> Iterator[str]:
        """How the sizes of the grid and of its regions rule out the other controls."""
        least, most = self.min_region or 0, self.max_region or self.cells
        size, style, opening = self.size, self.style, self.opens_with
        if self.max_region is not None and self.max_region < 4:
            yield (
                f"a largest region of {self.max_region} is too small: about half of a grid at most"
                " can be shaded, so some region needs 4 cells or more"
            )
        if least > (roomiest := self.max_region or self.cells // FEWEST_REGIONS):
            limit = "max_region is" if self.max_region else f"the most for {size} is"
            yield f"min_region is {least}, but {limit} {roomiest}"
        # On a blank grid, levels 1 and 2 need a region of two cells, and level 3 one of three.
        if least > 2 and self.top_level < (level := min(least, 4)):
            yield f"min_region {least} leaves no opening below level {level}, but {self._ceiling}"
        if least > 2 and 0 < self.opening_level < 4 and (opening, least) != ("elbow", 3):
            yield f"opens_with is {opening}, which cannot come first under min_region {least}"
        if (self.level or 1) > 1 and max(self.width, self.height) < LEAST_SIDE:
            yield f"{size} is too small for level {self.level}, which needs a side of {LEAST_SIDE}"
        if self.cells < (cells := LEAST_CELLS_FOR_STYLE.get(style, 0)):
            yield f"{size} is too small for the style {style}, which needs {cells} cells"
        if style == "rooms" and most < (room := room_size(self.cells)):
            yield f"the style rooms needs a region of {room} cells, which max_region forbids"
        if not self.motif:
            return
        if style != "natural":
            yield f"a motif is a theme of its own, so it cannot have the style {style}"
        if not least <= (cells := self.motif.count("X")) <= (self.max_region or cells):
            key = "min_region" if cells < least else "max_region"
            yield f"the motif has {cells} cells, but {key} is {getattr(self, key)}"
        if not motif_groups(self.motif, self.width, self.height):
            yield f"two copies of the motif do not fit symmetrically in {size}"

    @property
    def hopeless(self) -> str | None:
        """Why the generator cannot meet this request, and what would work.

        This is no part of validation, because stored recipes and manifests may hold such requests.
        """
        if (self.min_region or 0) > 3:  # over 2,000 drafts gave no step to start on
            return (
                f"min_region {self.min_region} leaves no first step that the generator can find;"
                " use min_region 3, at level 3 or above"
            )
        if self.style in ("mirror", "turn") and self.opens_with == "inside":  # none in 140 searches
            return (
                f"the generator cannot open the style {self.style} with inside;"
                " use corner or elbow, or another style"
            )
        return None

    @property
    def _ceiling(self) -> str:
        return f"the level is {self.level}" if self.level else f"the grade is {self.grade}"

    @cached_property
    def width(self) -> int:
        return int(self.size.partition("x")[0])

    @cached_property
    def height(self) -> int:
        return int(self.size.partition("x")[2])

    @cached_property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def top_level(self) -> int:
        """The highest level that meets the request."""
        return self.level or {"easy": 2, "medium": 4, "hard": 5}[self.grade]

    @property
    def opens_on_two_cells(self) -> bool:
        return self.grade != "hard" and not self.opens_on_blank

    @property
    def opens_on_blank(self) -> bool:
        """Whether the very first step may be above level 1, with no two-cell region before it."""
        return (self.min_region or 0) > 2 or self.opens_with in BLANK_OPENINGS

    @property
    def opening_level(self) -> int:
        return LEVEL_OF[self.opens_with] if self.opens_with else 0

    @property
    def needs_on_ladder(self) -> list[str]:
        return [name for name in self.needs if name in TIER_OF]

    @property
    def needs_off_ladder(self) -> list[str]:
        return [name for name in self.needs if name not in TIER_OF]

    def unmet_by_route(self, layout: Layout, solution: int) -> int:
        """How many of `opens_with` and the off-ladder `needs` the grid's simplest walk fails."""
        if not self.opens_with and not self.needs_off_ladder:
            return 0
        walk = simplest_walk(Position(layout, 0, layout.frame.full, solution))
        names = [use.technique for use in walk]
        # The opening is the first step above level 1, if it is within the first quarter.
        opening = next((name for name in names[: len(names) // 4] if LEVEL_OF[name] > 1), None)
        lacking = sum(name not in names for name in self.needs_off_ladder)
        return lacking + (self.opens_with not in (None, opening))

    @property
    def allowed(self) -> tuple[str, ...]:
        return tuple(TIER_OF) if self.allow is None else self.allow

    @property
    def score_range(self) -> tuple[int, int]:
        """The lowest and highest score that meet the request."""
        base = 100 * TIERS.index(self.grade)
        high = base + 99 if self.max_score is None else min(base + 99, self.max_score)
        return max(base, self.min_score or 0), high

    @property
    def controls(self) -> dict[str, Any]:
        """The optional keys that are set, as JSON values."""
        values = {key: getattr(self, key) for key in Controls.model_fields}
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in values.items()
            if key not in ("size", "grade") and value not in (None, (), "natural")
        }

    def admits(self, puzzle: Puzzle) -> bool:
        """Whether a puzzle meets the request. A hand-made puzzle passes for any style or motif."""
        grid, (low, high) = puzzle.grid, self.score_range
        made = puzzle.origin.controls if puzzle.origin else self.controls
        return (
            (grid.width, grid.height, puzzle.grade) == (self.width, self.height, self.grade)
            and low <= puzzle.score <= high
            and max(map(int.bit_count, grid.masks)) <= (self.max_region or self.cells)
            and min(map(int.bit_count, grid.masks)) >= (self.min_region or 0)
            and set(self.needs_on_ladder) <= set(puzzle.techniques) <= set(self.allowed)
            and isinstance(made, Mapping)
            and made.get("style", "natural") == self.style
            and made.get("motif") == self.motif
            and (not self.level or with_level(puzzle).level == self.level)
            and not self.unmet_by_route(Layout.of(grid), grid.frame.read(puzzle.solution))
        )

    @property
    def in_full(self) -> str:
        """The request in words, with every control. `str` gives only the level and the style."""
        others = {k: v for k, v in self.controls.items() if k not in ("level", "style")}
        return "".join([str(self), *(f", {key} {value}" for key, value in others.items())])

    def __str__(self) -> str:
        level = f" level {self.level}" if self.level else ""
        style = "" if self.style == "natural" else f" {self.style}"
        return f"{self.size} {self.grade}{level}{style}"
