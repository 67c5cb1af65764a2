"""Recipes: TOML files that describe a batch."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from norigen.core.errors import InputError, excerpt
from norigen.formats.files import check_keys, naming, parse_toml, read_small
from norigen.formats.records import check_format
from norigen.generator.request import KEYS, Request, whole_number
from norigen.publish.extras import Extras
from norigen.publish.series import parse_distinct, parse_seed


class PuzzleSet(NamedTuple):
    request: Request
    quota: int
    seed: str
    distinct: str = "grids"

    def fields(self) -> dict[str, Any]:
        """Stored fingerprints digest these, so a key at its default is left out."""
        request = self.request
        return {
            "size": request.size,
            "grade": request.grade,
            **request.controls,
            **({} if self.distinct == "grids" else {"distinct": self.distinct}),
            "count": self.quota,
        }


@dataclass(frozen=True)
class Recipe:
    name: str
    seed: str
    sets: tuple[PuzzleSet, ...]
    extras: Extras

    @property
    def total(self) -> int:
        return sum(each.quota for each in self.sets)

    def fields(self) -> dict[str, Any]:
        sets = [each.fields() for each in self.sets]
        return {"name": self.name, "seed": self.seed, "set": sets, **self.extras.fields}


def _name(table: Mapping[str, Any], path: Path) -> str:
    name = table.get("name", path.stem)
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"name must be some text, not {excerpt(name)}")
    return name


def default_folder(recipe: Recipe) -> Path:
    if re.search(r'[\x00-\x1f/\\<>:"|?*]', recipe.name) or not recipe.name.strip(". "):
        raise InputError(
            f"the name {excerpt(recipe.name)} cannot be a folder's; choose one with -o"
        )
    return Path("output", recipe.name)


def _sets(tables: object, seed: str, distinct: str) -> tuple[PuzzleSet, ...]:
    if not isinstance(tables, list) or not tables:
        raise InputError("the recipe needs at least one [[set]], in double brackets")
    sets = []
    kinds: Counter[tuple[str, str]] = Counter()
    for number, table in enumerate(tables, 1):
        with naming(f"set {number}"):
            fields = check_keys(table, (*KEYS, "count", "distinct"))
            for key in ("size", "count"):
                if key not in fields:
                    raise InputError(f"{key} is missing")
            if "grade" not in fields and "level" not in fields:
                raise InputError("grade is missing; give a grade or a level")
            request = Request.parse(fields)
            # A second set of one size and grade would begin by repeating the first.
            kinds[request.size, request.grade] += 1
            again = kinds[request.size, request.grade]
            count = whole_number("count", fields["count"], 1)
            own_seed = seed if again == 1 else f"{seed}/{again}"
            own_distinct = parse_distinct(fields.get("distinct", distinct))
            sets.append(PuzzleSet(request, count, own_seed, own_distinct))
    return tuple(sets)


def read_recipe(path: Path) -> Recipe:
    with naming(path):
        table = parse_toml(read_small(path))
        check_format(table, "recipe")
        check_keys(table, ("name", "seed", "distinct", "set", "pack", "page", "format"))
        name = _name(table, path)
        seed = parse_seed(table.get("seed", name))
        sets = _sets(table.get("set"), seed, parse_distinct(table.get("distinct", "grids")))
        return Recipe(name, seed, sets, Extras(table, name, path.parent))
