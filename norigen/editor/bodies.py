"""The bodies of the page's requests. A cell is its index in reading order."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from norigen.core.errors import InputError
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.core.names import LONGEST_TITLE
from norigen.formats.sketch import FREE, Sketch, sketch_of
from norigen.settings.request import LONGEST_MADE_SIDE

Side = Annotated[int, Field(ge=1, le=LONGEST_MADE_SIDE)]
Title = Annotated[str, Field(max_length=LONGEST_TITLE)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class Drawing(_Strict):
    """None is a free cell. Patches of one number that do not touch are separate regions."""

    width: Side
    height: Side
    regions: list[int | None]

    @model_validator(mode="after")
    def _fills_the_grid(self) -> Self:
        if len(self.regions) != self.width * self.height:
            raise ValueError(f"{len(self.regions)} cells do not make {self.width}x{self.height}")
        return self

    @classmethod
    def of(cls, grid: Grid, free: int = 0) -> Self:
        if max(grid.width, grid.height) > LONGEST_MADE_SIDE:
            raise InputError(
                f"the grid is {grid.width}x{grid.height}, and the editor's limit is"
                f" {LONGEST_MADE_SIDE} cells a side"
            )
        regions = [None if grid.masks[at] & free else at for row in grid.regions for at in row]
        return cls(width=grid.width, height=grid.height, regions=regions)

    def sketch(self) -> Sketch:
        starts = range(0, len(self.regions), self.width)
        patches = Grid.from_patches([self.regions[at : at + self.width] for at in starts]).regions
        labels = [
            FREE if drawn is None else str(patch)
            for drawn, patch in zip(self.regions, sum(patches, ()), strict=True)
        ]
        return sketch_of([labels[at : at + self.width] for at in starts])

    def shape(self) -> tuple[Grid, int]:
        """The grid and its free cells, which are equal however the regions are numbered."""
        sketch = self.sketch()
        return sketch.grid, sketch.free

    def finished(self) -> Grid:
        if None in self.regions:
            raise InputError("the grid still has free cells; draw or complete them first")
        return self.sketch().grid

    def places(self, cells: Iterable[Cell]) -> list[int]:
        return [row * self.width + column for row, column in cells]


class Body(_Strict):
    job: str | int | None = None

    @classmethod
    def read(cls, data: bytes) -> Self:
        try:
            return cls.model_validate_json(data or b"{}")
        except ValidationError as error:
            fault = error.errors()[0]
            field = ".".join(map(str, fault["loc"])) or "body"
            cause = fault["msg"].removeprefix("Value error, ")
            raise InputError(f"the request's {field} is wrong: {cause}") from None


class Question(Body):
    drawing: Drawing
    level: Annotated[int, Field(ge=1, le=5)] | None = None
    locked: list[int] = []
    style: Literal["mirror", "turn"] | None = None
    seed: str | int | None = None


class Text(Body):
    text: str


class Export(Body):
    drawing: Drawing
    kind: Literal["url", "penpa", "sketch", "svg", "png"] = Field(alias="as")
    title: Title | None = None
    author: Title | None = None
    answer: bool = False


class Place(_Strict):
    """How to find a puzzle in a file that may have changed: by its grid as last saved."""

    saved: Drawing
    copies: int = 1  # how many of the file's puzzles have this grid
    rank: Annotated[int, Field(ge=0)] = 0  # how many of those come before this one


class Open(Body):
    number: Annotated[int, Field(ge=1)] | None = None


class Save(Body):
    drawing: Drawing
    sketch: list[str] | None = None
    place: Place | None = None  # None for a new puzzle
    way: Literal["add", "beside"] | None = None  # the offer that the setter accepted


class _Step(Drawing):
    """A drawing with all else that the page keeps about it, such as its locks."""

    model_config = ConfigDict(extra="allow")


class _Timeline(_Strict):
    now: _Step
    past: list[dict[str, Any]] = []
    future: list[dict[str, Any]] = []


class Draft(Body):
    id: Annotated[str, Field(pattern=r"^[0-9]{1,30}$")]
    place: Place | None = None
    timeline: _Timeline

    @property
    def is_empty(self) -> bool:
        now = self.timeline.now
        return set(now.regions) == {None} and not getattr(now, "walls", None)

    @property
    def is_unsaved(self) -> bool:
        return not self.place or self.place.saved.shape() != self.timeline.now.shape()


Answer = dict[str, Any]
