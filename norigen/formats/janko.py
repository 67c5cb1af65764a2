"""janko.at text, alone or inside a saved page."""

import re
from collections.abc import Sequence

from norigen.core.errors import InputError, excerpt
from norigen.core.grid import Grid
from norigen.formats.labels import typed_grid
from norigen.formats.pzpr import check_genre

SCRIPT = "application/x-janko"
START = re.compile(
    rf"(?i)\s*(\[?(begin|areas)\]?|(size|rows|cols)\s+\d+|puzzle\s+norinori)\s*$|.*{SCRIPT}"
)
END = re.compile(r"(?i)\s*(\[?end\]?\s*$|.*</script)")


def section_of(line: str) -> str:
    """The name of the section that this line begins, if any."""
    match = re.fullmatch(r"(?i)\s*(\[\w+\]|begin|problem|areas|solution|moves|end)\s*", line)
    return match[1].strip("[]").lower() if match else ""


def read_janko(lines: Sequence[str]) -> Grid:
    header: dict[str, str] = {}
    sections: dict[str, list[list[str]]] = {}
    section = "begin"
    for line in filter(None, map(str.strip, lines)):
        if heading := section_of(line):
            section = heading
        elif section == "begin":
            key, *value = line.split(None, 1)
            header[key.lower()] = "".join(value)
        elif not line.startswith(("#", "<")):
            sections.setdefault(section, []).append(line.split())
    check_genre(re.split("[ ,]", header.get("puzzle", "norinori"))[0])
    if "areas" not in sections:
        raise InputError("the janko.at text has no [areas] section")
    grid = typed_grid(sections["areas"])
    for key, actual in (("rows", grid.height), ("cols", grid.width)):
        said = header.get(key, header.get("size"))
        if said is not None and said != str(actual):
            raise InputError(
                f"the janko.at header gives {excerpt(said)} {key}, but [areas] has {actual}"
            )
    return grid
