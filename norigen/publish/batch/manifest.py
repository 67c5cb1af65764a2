"""The manifest of a batch: what was asked for, and what was made."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import ValidationError

from norigen.core.errors import InputError, excerpt, naming
from norigen.formats.records import check_format
from norigen.settings.model import STORED, Settings, read_by, sentence
from norigen.settings.recipe import PuzzleSet, Recipe
from norigen.storage.files import read_small

Manifest = dict[str, Any]  # as it is stored, with any fields of a later release


def _span(key: str, scores: object) -> object:
    if not isinstance(scores, list) or [*map(type, scores)] != [int, int]:
        raise InputError(f"{key} must have 2 items, both whole numbers, not {excerpt(scores)}")
    return scores


class _Report(PuzzleSet):
    made: int
    scores: Annotated[list[int], read_by(_span)] | None = None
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


class _Listing(Settings):
    fingerprint: str
    files: list[str]


class _Manifest(_Listing):
    """docs/batches.md says what the fields without a comment mean."""

    format: int
    norigen: str
    generator: int
    generators: list[int] | None = None
    recipe: Recipe
    # What the fingerprint digests, if an update came while the excluded ids were unknown.
    fingerprint_recipe: Recipe | None = None
    excluded: int
    sha256: str
    count: int
    answers: int | None = None
    complete: bool
    sets: list[_Report]
    font_folder: str = ""  # where the pack's and the page's paths start, from the batch's folder
    updated: bool = False
    replaced: list[_Replaced] | None = None
    last_replace: _LastReplace | None = None  # what the latest `replace` did


def _read(path: Path, model: type[Settings]) -> Manifest:
    text = read_small(path, own=True)
    try:
        manifest = json.loads(text)
        if isinstance(manifest, dict):
            check_format(manifest, "manifest")
            model.model_validate(manifest, context=STORED)
            return {key: value for key, value in manifest.items() if value is not None}
        cause = "it must be an object"
    except ValidationError as error:
        problem = error.errors()[0]
        where = "".join(f"[{at}]" if isinstance(at, int) else f".{at}" for at in problem["loc"])[1:]
        cause = sentence(where, [problem], problem["input"])
        if not cause.startswith(where):  # it begins with its key, or names none
            table, _, key = where.rpartition(".")
            cause = f"{table}.{cause}" if cause.startswith(key) else f"{where}: {cause}"
    except (json.JSONDecodeError, RecursionError):
        cause = "it is not valid JSON"
    raise InputError(f"this is damaged, or not norigen's: {cause}; `force` replaces it")


def read_manifest(path: Path) -> Manifest:
    """Every field is there and has its type."""
    with naming(path):
        return _read(path, _Manifest)


def files_listed(path: Path) -> list[str]:
    """The files that a manifest names, even if it is damaged elsewhere."""
    with suppress(InputError):
        return list(_read(path, _Listing)["files"])
    return []
