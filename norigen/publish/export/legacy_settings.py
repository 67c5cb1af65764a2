"""The settings of an export from an earlier release, which kept none: read from its files."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from norigen.core.paper import MM
from norigen.publish.export.index import Row, id_of, stem_of
from norigen.settings.export import WEB
from norigen.web.element import ELEMENT


def _measured(path: Path) -> tuple[float, str]:
    """The width in mm of an SVG or a PDF, and its words."""
    if path.suffix == ".pdf":
        from pypdf import PdfReader  # slow to import

        page = PdfReader(path).pages[0]
        return round(page.mediabox.width / MM, 2), page.extract_text()
    svg = path.read_text("utf-8")
    width = re.findall(r'width="([\d.]+)mm"', svg)[0]
    return float(width), " ".join(re.findall(r"<(?:text|desc)[^>]*>([^<]*)", svg))


def _of_png(path: Path, row: Row) -> dict[str, Any]:
    from PIL import Image  # slow to import

    columns, rows = map(int, row["size"].split("x"))
    with Image.open(path) as image:
        width_mm = round(25.4 * image.width / image.info["dpi"][0], 1)
        return {"width_mm": width_mm, "caption": image.height > 1.04 * image.width * rows / columns}


def evident_settings(folder: Path, row: Row, given: Mapping[str, Any]) -> dict[str, Any] | None:
    """Those that one row shows. None if the files do not show enough, and `given` says no more."""
    stem, suffix = stem_of(row), row.get("puzzle", "").rpartition(".")[2]
    by_set = not (stem.isdecimal() or row.get("date"))
    found: dict[str, Any] = {
        "kind": WEB if suffix == "json" else suffix,
        "names": "id" if stem == id_of(row) else "set" if by_set else "place",
        "steps": bool(row.get("steps")),
        "block": bool(row.get("block")),
    }
    try:
        if found["kind"] == WEB:
            is_english = 'lang=\\"en' in (folder / ELEMENT).read_text("utf-8")
        else:
            if suffix == "png":  # its words cannot be read, so only the user knows their language
                found |= _of_png(folder / f"{stem}-answer.png", row)
                is_known = not (found["caption"] or found["block"])
                return found if is_known or given.keys() & {"lang", "caption", "block"} else None
            found["width_mm"], caption = _measured(folder / f"{stem}-answer.{suffix}")
            found["caption"] = bool(caption)
            words = _measured(folder / f"{stem}-block.{suffix}")[1] if found["block"] else caption
            is_english = not words or "Answer" in words or "Shade" in words
    except Exception:  # a file is lost or damaged, and each reader has its own errors
        return found if given else None
    return found if is_english or "lang" in given else None
