"""Recipes: TOML files that describe a batch."""

import re
from collections import Counter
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
    name: str | None = None

    def fields(self) -> dict[str, Any]:
        """Stored fingerprints digest all but the name, so a key at its default is left out."""
        request = self.request
        return {
            **({"name": self.name} if self.name else {}),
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
    exclude: tuple[str, ...] = ()  # as written, from `base`
    base: Path = Path()

    @property
    def total(self) -> int:
        return sum(each.quota for each in self.sets)

    def fields(self) -> dict[str, Any]:
        sets = [each.fields() for each in self.sets]
        exclude = {"exclude": list(self.exclude)} if self.exclude else {}
        return {"name": self.name, "seed": self.seed, "set": sets, **exclude, **self.extras.fields}

    @property
    def exclude_paths(self) -> list[Path]:
        return [self.base / name for name in self.exclude]


def _name(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"name must be some text, not {excerpt(name)}")
    return name


def default_folder(recipe: Recipe) -> Path:
    if re.search(r'[\x00-\x1f/\\<>:"|?*]', recipe.name) or not recipe.name.strip(". "):
        raise InputError(
            f"the name {excerpt(recipe.name)} cannot be a folder's; choose one with -o"
        )
    return Path("output", recipe.name)


def _exclude(value: object) -> tuple[str, ...]:
    names: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) and name and name.isprintable() for name in names):
        raise InputError(f"exclude must list files, with / between folders, not {excerpt(value)}")
    return tuple(names)


def _sets(tables: object, seed: str, distinct: str) -> tuple[PuzzleSet, ...]:
    if not isinstance(tables, list) or not tables:
        raise InputError("the recipe needs at least one [[set]], in double brackets")
    sets = []
    places: dict[str, int] = {}
    kinds: Counter[tuple[str, str]] = Counter()
    for number, table in enumerate(tables, 1):
        with naming(f"set {number}"):
            fields = check_keys(table, (*KEYS, "count", "distinct", "name"))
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
            name = _name(fields["name"]) if "name" in fields else None
            if (first := places.setdefault(label := name or str(number), number)) != number:
                raise InputError(f"set {first} is called {excerpt(label)} too; rename one of them")
            sets.append(PuzzleSet(request, count, own_seed, own_distinct, name))
    return tuple(sets)


def read_recipe(path: Path) -> Recipe:
    with naming(path):
        table = parse_toml(read_small(path))
        check_format(table, "recipe")
        check_keys(table, ("name", "seed", "distinct", "set", "pack", "page", "exclude", "format"))
        name = _name(table.get("name", path.stem))
        seed = parse_seed(table.get("seed", name))
        sets = _sets(table.get("set"), seed, parse_distinct(table.get("distinct", "grids")))
        extras, exclude = Extras(table, name, path.parent), _exclude(table.get("exclude", []))
        return Recipe(name, seed, sets, extras, exclude, path.parent)
