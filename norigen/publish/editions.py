"""What makes an edition the user's own: the titles of its chapters, and pages to go with them."""

import math
from collections.abc import Iterator, Mapping, Sequence

from norigen.core.errors import InputError, excerpt, unknown
from norigen.core.paper import MM
from norigen.formats.prose import OwnPages


def titles_by_set(titles: Mapping[str, str], sets: Sequence[str]) -> dict[str, str]:
    """A title is given for a set's name, or else for its place among `sets`, from 1."""
    known = {str(n): name for n, name in enumerate(sets, 1) if not name.isdecimal()}
    known |= {name: name for name in sets}
    found: dict[str, str] = {}
    for key, title in titles.items():
        if not sets:
            raise InputError(f"`chapter` names the set {excerpt(key)}, but no puzzle is in a set")
        if key not in known:
            raise InputError(f"`chapter`: {unknown('set', key, sets)}")
        if found.setdefault(known[key], title) != title:
            raise InputError(f"`chapter` gives the set {excerpt(known[key])} two titles")
    return found


def _in_mm(size: Sequence[float]) -> str:
    return f"{size[0] / MM:.0f}x{size[1] / MM:.0f} mm"


def placing_warnings(own: OwnPages, page: Sequence[float]) -> Iterator[str]:
    if other := [size for size in own.sizes if math.dist(size, page) > MM]:
        yield f"{own.path}: a page of {_in_mm(other[0])} is scaled to fit {_in_mm(page)}"
    if own.annotated:
        yield f"{own.path}: its comments and form fields are left out; flatten it to keep them"
