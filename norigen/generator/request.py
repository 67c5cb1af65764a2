"""What an editor asks for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from norigen.core.errors import InputError, excerpt, unknown
from norigen.core.names import TIERS, Tier
from norigen.generator.limits import LEAST_CELLS_FOR_STYLE, LEAST_SIDE_FOR_LEVEL, room_size
from norigen.logic.techniques import tiers

SHORTEST_MADE_SIDE, LONGEST_MADE_SIDE = 4, 50
GRADE_OF_LEVEL: dict[int, Tier] = {1: "easy", 2: "easy", 3: "medium", 4: "medium", 5: "hard"}
STYLE_NAMES = ("natural", "blocks", "rooms", "winding")
_BOUNDS = ("min_score", "max_score", "max_region")
CONTROLS = ("level", "style", "needs", "allow", *_BOUNDS)
KEYS = ("size", "grade", *CONTROLS)

Size = int | str | tuple[int, int]


def whole_number(name: str, value: object, least: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {excerpt(value)}")
    return value


def parse_size(size: object) -> tuple[int, int]:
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
    return width, height


def parse_tier(grade: object) -> Tier:
    name = str(grade).strip().lower()
    if name not in TIERS:
        raise unknown("grade", grade, TIERS)
    return name


def _level(level: object) -> int:
    if isinstance(level, bool) or not isinstance(level, int) or level not in GRADE_OF_LEVEL:
        raise InputError(f"level must be a whole number from 1 to 5, not {excerpt(level)}")
    return level


def _style(style: object) -> str:
    name = str(style).strip().lower()
    if name not in STYLE_NAMES:
        raise unknown("style", style, STYLE_NAMES)
    return name


def _techniques(key: str, names: object) -> tuple[str, ...]:
    """Technique names from a list, or from text with commas, in the ladder's order."""
    if isinstance(names, Mapping) or not isinstance(names, Iterable):
        raise InputError(f"{key} must be a list of techniques, not {excerpt(names)}")
    text = names if isinstance(names, str) else ",".join(map(str, names))
    chosen = text.lower().replace(",", " ").split()
    for name in chosen:
        if name not in tiers():
            raise unknown(f"technique in {key}:", name, tiers())
    return tuple(name for name in tiers() if name in chosen)


@dataclass(frozen=True)
class Request:
    """One kind of puzzle. Build it with `parse`, which refuses contradictions."""

    width: int
    height: int
    grade: Tier
    needs: tuple[str, ...] = ()
    allow: tuple[str, ...] | None = None
    min_score: int | None = None
    max_score: int | None = None
    max_region: int | None = None
    level: int | None = None
    style: str = "natural"

    @classmethod
    def parse(cls, fields: Mapping[str, object]) -> Request:
        """Read the `KEYS` of flags, a recipe or a record; None stands for a missing one."""
        given = {key: value for key, value in fields.items() if value is not None}
        low, high, max_region = (
            whole_number(key, given[key]) if key in given else None for key in _BOUNDS
        )
        level = _level(given["level"]) if "level" in given else None
        request = cls(
            *parse_size(given.get("size", 6)),
            parse_tier(given.get("grade", GRADE_OF_LEVEL[level or 1])),
            _techniques("needs", given.get("needs", ())),
            _techniques("allow", given["allow"]) if "allow" in given else None,
            low,
            high,
            max_region,
            level,
            _style(given.get("style", "natural")),
        )
        if conflict := request._level_conflict() or request._conflict() or request._too_small():
            raise InputError(conflict)
        return request

    def _level_conflict(self) -> str | None:
        if (level := self.level) is None:
            return None
        if self.grade != GRADE_OF_LEVEL[level]:
            return f"level {level} is {GRADE_OF_LEVEL[level]}, but the grade is {self.grade}"
        if level == 1 and "one-way" in self.needs:
            return "needs has one-way, a technique of level 2, but the level is 1"
        if level == 2 and "one-way" not in self.allowed:
            return "allow leaves out one-way, which every puzzle of level 2 uses"
        return None

    def _too_small(self) -> str | None:
        level, style = self.level, self.style
        if level and max(self.width, self.height) < (side := LEAST_SIDE_FOR_LEVEL[level]):
            return f"{self.size} is too small for level {level}, which needs a side of {side}"
        if self.cells < (cells := LEAST_CELLS_FOR_STYLE[style]):
            return f"{self.size} is too small for the style {style}, which needs {cells} cells"
        if style == "rooms" and (self.max_region or self.cells) < (room := room_size(self.cells)):
            return f"the style rooms needs a region of {room} cells, which max_region forbids"
        return None

    def _conflict(self) -> str | None:
        grade, allowed = self.grade, self.allowed
        for name in self.needs:
            if TIERS.index(tiers()[name]) > TIERS.index(grade):
                return f"needs has {name}, a {tiers()[name]} technique, but the grade is {grade}"
            if name not in allowed:
                return f"needs has {name}, which allow leaves out"
        if not any(tiers()[name] == grade for name in allowed):
            return f"the grade is {grade}, but allow has no {grade} technique"
        if grade != "hard" and "two-cells" not in allowed:
            return f"allow leaves out two-cells, on which every {grade} puzzle opens"
        if "beside-pair" not in allowed:
            return "allow leaves out beside-pair, which every puzzle uses"
        low, high = self.scores
        if self.max_score is not None and (self.min_score or 0) > self.max_score:
            return f"the score range is empty: {self.min_score} is above {self.max_score}"
        if low > high:
            base = 100 * TIERS.index(grade)
            return f"the score range misses the grade: {grade} puzzles score {base} to {base + 99}"
        if self.max_region is not None and self.max_region < 4:
            return (
                f"a largest region of {self.max_region} is too small: about half of a grid at most"
                " can be shaded, so some region needs 4 cells or more"
            )
        return None

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def top_level(self) -> int:
        """The highest level that will do."""
        return self.level or {"easy": 2, "medium": 4, "hard": 5}[self.grade]

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def allowed(self) -> tuple[str, ...]:
        return tuple(tiers()) if self.allow is None else self.allow

    @property
    def scores(self) -> tuple[int, int]:
        """The lowest and highest score that will do."""
        base = 100 * TIERS.index(self.grade)
        high = base + 99 if self.max_score is None else min(base + 99, self.max_score)
        return max(base, self.min_score or 0), high

    @property
    def controls(self) -> dict[str, Any]:
        """The optional keys that are set, as JSON values."""
        values = {key: getattr(self, key) for key in CONTROLS}
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in values.items()
            if value not in (None, (), "natural")
        }

    def __str__(self) -> str:
        level = f" level {self.level}" if self.level else ""
        style = "" if self.style == "natural" else f" {self.style}"
        return f"{self.size} {self.grade}{level}{style}"
