"""A batch's manifest: what was asked for, and what was made."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from norigen.core.errors import InputError, naming
from norigen.formats.records import check_format
from norigen.settings.model import STORED, Settings, must_be
from norigen.settings.recipe import PuzzleSet, Recipe
from norigen.storage.files import damaged, read_small

Manifest = dict[str, Any]  # as it is stored, with any fields of a later release


def _is_span(scores: object) -> bool:
    return isinstance(scores, list) and list(map(type, scores)) == [int, int]


class _Report(PuzzleSet):
    made: int
    scores: Annotated[list[int], must_be("two whole numbers", _is_span)] | None = None
    rejected: dict[str, int]
    shortfall: str = ""
    set: str = ""


class _Replaced(Settings):
    id: str
    set: str
    number: int


class _LastReplace(Settings):
    lines: list[int]
    next_index: int  # from which the next replacements are drawn


class _Manifest(Settings):
    """docs/batches.md says what the fields without a comment mean."""

    format: int
    norigen: str
    generator: int
    generators: list[int] | None = None
    recipe: Recipe
    fingerprint: str
    # What the fingerprint digests, if an edit came while the excluded ids were unknown.
    fingerprint_recipe: Recipe | None = None
    excluded: int
    sha256: str
    count: int
    answers: int | None = None
    complete: bool
    sets: list[_Report]
    files: list[str]
    font_folder: str = ""  # where the pack's and the page's paths start, from the batch's folder
    updated: bool = False
    replaced: list[_Replaced] | None = None
    last_replace: _LastReplace | None = None  # what the latest `replace` did


def read_manifest(path: Path) -> Manifest:
    """Every field is there and has its type."""
    try:
        with naming(path):
            manifest = json.loads(read_small(path, own=True))
            check_format(manifest if isinstance(manifest, dict) else {}, "manifest")
    except (json.JSONDecodeError, RecursionError):
        raise damaged(path, "it is not valid JSON") from None
    try:
        _Manifest.parse(manifest, STORED)
    except InputError as error:
        raise damaged(path, error) from None
    return {key: value for key, value in manifest.items() if value is not None}


def fingerprint(recipe: Mapping[str, Any], excluded: set[str], generator: int) -> str:
    """A digest of everything that decides which puzzles a recipe makes."""
    sets = [{key: value for key, value in each.items() if key != "name"} for each in recipe["set"]]
    parts = [generator, recipe["seed"], sets, sorted(excluded)]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def labels(reports: list[dict[str, object]]) -> list[str]:
    """The name of each of the manifest's `sets`, as its records give it."""
    return [str(each.get("set") or each.get("name") or n) for n, each in enumerate(reports, 1)]


def replaced_ids(manifest: Manifest) -> set[str]:
    return {each["id"] for each in manifest.get("replaced", ())}
