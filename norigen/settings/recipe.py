"""Recipes: TOML files that describe a batch."""

import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, PositiveInt, model_validator

from norigen.core.errors import InputError, excerpt, naming, whole_number
from norigen.core.limits import MAX_PUZZLES
from norigen.settings.climb import Climbing, Top
from norigen.settings.model import Settings, must_be, read_by, read_toml
from norigen.settings.pack import Pack
from norigen.settings.page import Page
from norigen.settings.request import Distinct, Seed


def _exclude(key: str, value: object) -> list[str]:
    names: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) and name and name.isprintable() for name in names):
        raise InputError(f"{key} must list files, with / between folders, not {excerpt(value)}")
    return names


def _table_or_switch(value: object) -> object:
    if not isinstance(value, bool | dict):
        raise InputError(f"this must be true, false or a table, not {excerpt(value)}")
    return {} if value is True else None if value is False else value


Name = Annotated[str, must_be("some text", lambda name: isinstance(name, str) and name.strip())]


class PuzzleSet(Climbing):
    name: Name | None = None
    count: PositiveInt
    distinct: Distinct = "varied"

    @model_validator(mode="after")
    def _says_what_it_asks(self) -> Self:
        if "size" not in self.model_fields_set:
            raise InputError("size is missing")
        if "grade" not in self.model_fields_set and not self.level:
            raise InputError("grade is missing; give a grade or a level")
        if self.climbs:
            self.check_count(self.count)
        return self

    def fields(self) -> dict[str, Any]:
        """The set as a manifest stores it.

        Stored fingerprints hash every key but the name, so an optional key at its default must be
        left out.
        """
        return {
            **({"name": self.name} if self.name else {}),
            "size": self.size,
            "grade": self.grade,
            **self.controls,
            **self.given(Top),
            **({"distinct": self.distinct} if self.distinct == "solutions" else {}),
            "count": self.count,
        }


class Recipe(Settings):
    name: Name
    seed: Seed
    distinct: Distinct = "varied"
    exclude: Annotated[list[str], read_by(_exclude)] = []  # noqa: RUF012 - pydantic copies it
    set: list[PuzzleSet]
    pack: Annotated[Pack | None, BeforeValidator(_table_or_switch)] = None
    page: Annotated[Page | None, BeforeValidator(_table_or_switch)] = None
    report: Annotated[Settings | None, BeforeValidator(_table_or_switch)] = None  # it has no keys

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        places: dict[str, int] = {}
        for number, each in enumerate(self.set, 1):
            if (first := places.setdefault(label := each.name or str(number), number)) != number:
                raise InputError(
                    f"set {number}: set {first} is called {excerpt(label)} too; rename one of them"
                )
        return self

    @property
    def total(self) -> int:
        return sum(each.count for each in self.set)

    def seed_of(self, place: int) -> str:
        """A second set of one size and grade has its own seed, or it would repeat the first."""
        kinds = [(each.size, each.grade) for each in self.set[: place + 1]]
        again = kinds.count(kinds[-1])
        return self.seed if again == 1 else f"{self.seed}/{again}"

    def fields(self) -> dict[str, Any]:
        """The recipe as a manifest stores it."""
        tables = {"pack": self.pack, "page": self.page, "report": self.report}
        return {
            "name": self.name,
            "seed": self.seed,
            "set": [each.fields() for each in self.set],
            **({"exclude": self.exclude} if self.exclude else {}),
            **{key: table.given() for key, table in tables.items() if table},
        }

    def default_folder(self) -> Path:
        if re.search(r'[\x00-\x1f/\\<>:"|?*]', self.name) or not self.name.strip(". "):
            raise InputError(
                f"the name {excerpt(self.name)} cannot be a folder's; choose one with `folder`"
            )
        return Path("output", self.name)


def read_recipe(path: Path) -> Recipe:
    """Read a recipe. Its sets inherit `distinct`, and its name is the default seed and title."""
    if path.is_dir() or path.suffix.lower() in (".jsonl", ".csv"):
        raise InputError(f"{path} is no recipe; give a TOML file that lists each [[set]] to make")
    with naming(path):
        table = read_toml(path, "recipe") or {}
        name = table.setdefault("name", path.stem)
        table.setdefault("seed", name)
        if not isinstance(sets := table.get("set"), list) or not sets:
            if table.keys() & {"puzzle", "tz", "site"}:
                raise InputError("this is a daily config; give it to `norigen daily --config`")
            Recipe.parse(table | {"set": []})  # report a misspelt key first, if there is one
            raise InputError("the recipe needs at least one [[set]], in double brackets")
        for each in sets:
            if isinstance(each, dict):
                each.setdefault("distinct", table.get("distinct"))
        for key in ("pack", "page"):
            if isinstance(own := {} if table.get(key) is True else table.get(key), dict):
                table[key] = {"title": name} | own
        recipe = Recipe.parse(table)
        whole_number("the count of all sets together", recipe.total, most=MAX_PUZZLES)
        return recipe
