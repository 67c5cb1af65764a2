"""Reading the manifest of an earlier batch."""

import json
from pathlib import Path
from typing import Any

from norigen.core.errors import InputError, excerpt
from norigen.formats.files import naming, read_small
from norigen.formats.records import check_format

Manifest = dict[str, Any]

# A shape is a type, a list of one shape, a tuple of one shape (null, or a list that long),
# or a table of shapes. In a table "?" ends an optional key, and "*" stands for every key.
_SET = {
    "name?": str,
    "size": str,
    "grade": str,
    "count": int,
    "level?": int,
    "style?": str,
    "distinct?": str,
    "needs?": [str],
    "allow?": [str],
    "min_score?": int,
    "max_score?": int,
    "max_region?": int,
}
_REPORT = _SET | {
    "made": int,
    "scores": (int, int),
    "rejected": {"*": int},
    "shortfall?": str,
    "set?": str,
}
_PAGE = {"lang?": str, "title": str}
_PACK = _PAGE | {
    "subtitle?": str,
    "paper?": str,
    "book?": str,
    "per_page?": int,
    "answers?": str,
    **dict.fromkeys(("font?", "lang?", "author?", "imprint?", "stock?", "blurb?", "accent?"), str),
    **dict.fromkeys(("lessons?", "nudges?", "large_print?", "cover?"), bool),
}
_MANIFEST = {
    "format": int,
    "norigen": str,
    "generator": int,
    "generators?": [int],
    "recipe": {
        "name": str,
        "seed": str,
        "set": [_SET],
        "pack?": _PACK,
        "page?": _PAGE,
        "exclude?": [str],
    },
    "excluded": int,
    "fingerprint": str,
    "sha256": str,
    "count": int,
    "complete": bool,
    "sets": [_REPORT],
    "files": [str],
    "font_folder?": str,
    "updated?": bool,
    "replaced?": [{"id": str, "set": str, "number": int}],
    "last_replace?": {"lines": [int], "next_index": int},
}
_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def _damaged(cause: str) -> InputError:
    return InputError(f"this is damaged, or not norigen's: {cause}; --force replaces it")


def _check(value: Any, shape: Any, where: str) -> None:
    if isinstance(shape, tuple):
        if value is not None:
            _check(value, [shape[0]], where)
            if len(value) != len(shape):
                raise _damaged(f"{where} must have {len(shape)} items, not {len(value)}")
        return
    kind: Any = shape if isinstance(shape, type) else type(shape)
    if kind is not type(value):
        raise _damaged(f"{where or 'it'} must be {_KINDS[kind]}, not {excerpt(value)}")
    if isinstance(shape, list):
        for number, item in enumerate(value):
            _check(item, shape[0], f"{where}[{number}]")
    elif isinstance(shape, dict) and "*" in shape:
        for key, item in value.items():
            _check(item, shape["*"], f"{where}[{excerpt(key)}]")
    elif isinstance(shape, dict):
        for key, inner in shape.items():
            name = key.removesuffix("?")
            path = f"{where}.{name}" if where else name
            if name in value:
                _check(value[name], inner, path)
            elif name == key:
                raise _damaged(f"{path} is missing")


def _parsed(path: Path) -> Any:
    text = read_small(path)
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise _damaged("it is not valid JSON") from None


def read_manifest(path: Path) -> Manifest:
    """Every field is there and has its type. Fields that it does not know are kept."""
    with naming(path):
        manifest: Manifest = _parsed(path)
        if isinstance(manifest, dict):
            check_format(manifest, "manifest")
        _check(manifest, _MANIFEST, "")
        return manifest


def files_listed(path: Path) -> list[str]:
    """The files that a manifest names, even if it is damaged elsewhere."""
    try:
        manifest = _parsed(path)
        _check(manifest, {"fingerprint": str, "files": [str]}, "")
    except InputError:
        return []
    return list(manifest["files"])
