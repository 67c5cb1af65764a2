"""The types of the library's arguments, and how they are checked and converted."""

import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, wraps
from inspect import signature
from numbers import Integral, Real
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from norigen.analysis.proof import Subject
from norigen.core.board import Board
from norigen.core.errors import InputError, excerpt, naming
from norigen.core.grid import Grid
from norigen.core.puzzle import Puzzle
from norigen.formats.entry import Entry, all_readable
from norigen.formats.reading import read_file, read_text
from norigen.formats.structured import read_item
from norigen.storage.files import check_name, guarding_inputs, read_small
from norigen.storage.text import GRIDS

P = ParamSpec("P")
R = TypeVar("R")

FilePath = str | os.PathLike[str]
GridLike = Grid | Subject | FilePath | Mapping[str, Any] | Sequence[Sequence[Hashable]]
Marks = str | Sequence[str]


@cache
def _validator(annotation: Any) -> Callable[[str, object], None]:
    from norigen.settings.model import argument_validator  # pydantic is slow to import

    return argument_validator(annotation)


def _plain(value: object, annotation: object) -> object:
    """Convert any number, such as NumPy's, to a built-in one, and 0 or 1 to a wanted bool."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        return bool(value) if annotation in (bool, bool | None) else int(value)
    return float(value) if isinstance(value, Real) and not isinstance(value, bool) else value


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Check a caller's arguments against their annotations. `as_subject` checks grids.

    Calls from within the library or the command line are trusted. No output of a call can replace
    one of its inputs.
    """
    parameters = signature(function).parameters
    wanted = {
        name: each.annotation
        for name, each in parameters.items()
        if each.annotation != GridLike and each.kind is not each.VAR_KEYWORD
    }

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        with guarding_inputs() as outermost:
            for name, value in (*zip(parameters, args, strict=False), *kwargs.items()):
                if outermost and name in wanted:
                    _validator(wanted[name])(name, _plain(value, wanted[name]))
                    if value is not None and wanted[name] in (FilePath, FilePath | None):
                        check_name(cast(FilePath, value))
            return function(*args, **kwargs)

    return call


def entries_in(source: FilePath | Mapping[str, Any], width: int | None = None) -> list[Entry]:
    if isinstance(source, Mapping):
        return [read_item(dict(source), width)]
    if isinstance(source, str):
        return list(all_readable("text", read_text(source, width)))
    return list(all_readable(os.fspath(source), read_file(Path(source), width)))


def as_subject(grid: GridLike) -> Subject:
    """Read one grid in any form, keeping its record and its saved marks."""
    if isinstance(grid, Puzzle | Entry):
        if not isinstance(grid.grid, Grid):
            raise InputError(f"the puzzle's grid must be a Grid, not {excerpt(grid.grid)}")
        return grid
    if isinstance(grid, str | os.PathLike | Mapping):
        entries = entries_in(grid)
        if len(entries) > 1:
            raise InputError(f"the input holds {len(entries)} grids, and one is needed")
        return entries[0]
    try:
        return Entry(grid if isinstance(grid, Grid) else Grid(grid))
    except TypeError:
        forms = "a grid, a puzzle, a record, a text or rows of labels"
        raise InputError(f"{excerpt(grid)} is not {forms}") from None


def from_text(source: FilePath, read: Callable[[str], R]) -> R:
    """Apply `read` to a text (a `str`), or to the text of a small file (a `Path`)."""
    if isinstance(source, str):
        return read(source)
    with naming(os.fspath(source)):
        return read(read_small(Path(source), wording=GRIDS))


def as_board(subject: Subject, marks: Marks) -> Board:
    """The word `saved` stands for the marks that were read with the grid."""
    if not all(isinstance(row, str) for row in marks):
        raise InputError(f"marks must be rows of #, + and . as text, not {excerpt(marks)}")
    if marks == "saved" and not (marks := getattr(subject, "marks", ())):
        raise InputError("there are no saved marks; give them with `marks`")
    return Board.from_marks(subject.grid, marks)
