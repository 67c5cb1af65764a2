"""Steps and nudges as lettered pictures and sentences, for pages and books."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from norigen.core.board import Board
from norigen.core.frame import Cell
from norigen.core.grid import Grid
from norigen.draw.geometry import Ghost, Scene
from norigen.logic.coaching import Nudge
from norigen.logic.step import MOST_CHOICES, Case, Step, Trial
from norigen.words import lessons, printing, reasons
from norigen.words.lettering import Lettering
from norigen.words.phrase import Message
from norigen.words.voice import ENGLISH, Voice

WHOLE_UP_TO = 10  # on a side longer than this, a picture shows only the part around the step
LEAST_SHOWN, LEAST_SHOWN_OF_CASE = 9, 4
NOT_WORTH_CUTTING = 1  # a picture is not cropped to save only this many rows or columns
MOST_LISTED = 6  # the most open cells that a sentence about a region names
MOST_WAYS = 12  # if more ways than this remain, they are not mentioned
MOST_DRAWN = 6  # the most remaining ways that are drawn
LINKS_IN_A_STAGE = 2  # a lesson draws a new picture after this many deductions
# Endings that only repeat the last link of a chain.
RESTATING = (reasons.ENDS_SHADED.id, reasons.ENDS_DOT.id)

Branch = Case | Trial
Say = Callable[[Voice], str]


@dataclass(frozen=True)
class Figure:
    """A picture with its words.

    The role `step` shows the board before a step, `case` a supposition that fails, and `way` a way
    that remains.
    """

    scene: Scene
    words: tuple[str, ...]
    description: str = ""  # the words with coordinates in place of letters, for screen readers
    role: Literal["step", "case", "way"] = "step"
    depth: int = 0  # how many cases enclose it
    heading: str = ""  # set only on the first figure of the role `way`


def _stretch(places: list[int], side: int, least: int) -> range:
    low, high = min(places) - 1, max(places) + 2
    length = max(high - low, least)
    if length >= side - NOT_WORTH_CUTTING:
        return range(side)
    start = max(0, min((low + high - length) // 2, side - length))
    return range(start, start + length)


def _window(grid: Grid, cells: Sequence[Cell], close: bool = False) -> tuple[range, range]:
    """The rows and columns that show some cells and their neighbours."""

    def along(axis: int, side: int) -> range:
        least = LEAST_SHOWN_OF_CASE if close else side if side <= WHOLE_UP_TO else LEAST_SHOWN
        return _stretch([cell[axis] for cell in cells], side, least)

    return along(0, grid.height), along(1, grid.width)


def cells_of(grid: Grid, regions: Iterable[int | None]) -> tuple[Cell, ...]:
    return grid.frame.cells(sum(grid.masks[each] for each in set(regions) if each is not None))


def each_choice(cases: Sequence[Case]) -> list[Case]:
    return [choice for case in cases for choice in (case, *case.more)]


def _said(*messages: Message) -> Say:
    return lambda voice: voice.sentences(map(voice, messages))


def _reason(step: Step) -> Message:
    """A step's reason in short. Its cases or its trial are explained beside their own pictures."""
    args = step.message.args
    kept = {name: args[name] for name in ("shade", "dot", "supposed") if name in args}
    if len(step.trials) == 1:
        phrase = reasons.TRIAL_SHADED if step.dot else reasons.TRIAL_DOT
        return phrase(cell=[step.trials[0].cell], **kept)
    if not step.cases:
        return step.message
    if len(step.ways) == 1:
        return reasons.ONLY(cells=step.ways[0], **kept)
    phrase = reasons.WITHOUT if step.shade else reasons.WITH
    return phrase(cells=step.shade or step.dot, **kept)


class _Teller:
    """Makes the figures of one step. They share their letters."""

    def __init__(self, board: Board, step: Step, voice: Voice, staged: bool) -> None:
        self._staged = staged
        self._board, self._grid, self._voice = board, board.grid, voice
        self._lettering = Lettering(voice, board.grid, step.region)
        self._grey = cells_of(board.grid, [step.region])

    def _region(self, number: int) -> dict[str, tuple[Cell, ...]]:
        return {"regions": cells_of(self._grid, [number])[:1]}

    def _open(self, cells: Iterable[Cell], ghosts: Sequence[Ghost]) -> tuple[Cell, ...]:
        frame = self._grid.frame
        supposed = frame.mask(ghost.cell for ghost in ghosts)
        return frame.cells(frame.mask(cells) & self._board.open & ~supposed)

    def _figure(
        self, words: Sequence[Say], ghosts: Sequence[Ghost], about: Sequence[Cell], depth: int
    ) -> Figure:
        """`about` has the cells that must be in view, the most important first."""
        letters = self._lettering.begin(about)
        told = tuple(say(self._lettering) for say in words)
        shown = [*about, *letters, *self._grey, *(ghost.cell for ghost in ghosts)]
        scene = Scene(
            self._grid,
            self._board.marks,
            window=_window(self._grid, shown, close=bool(ghosts)),
            grey=self._grey,
            ghosts=ghosts,
            letters=letters,
            teaching=True,
        )
        heard = self._voice.sentences(say(self._voice) for say in words)
        return Figure(scene, told, heard, "case" if ghosts else "step", depth)

    def _needs(self, region: int, ghosts: Sequence[Ghost]) -> Message:
        cells, marks = cells_of(self._grid, [region]), self._board.marks
        has = sum(marks[r][c] == "#" or Ghost((r, c), True) in ghosts for r, c in cells)
        if len(free := self._open(cells, ghosts)) > MOST_LISTED:
            return reasons.LACKS(region=self._region(region), count=2 - has)
        if has:
            return reasons.NEEDS_ONE(region=self._region(region), cells={"any": free})
        return reasons.NEEDS_TWO(region=self._region(region), cells=free)

    def _sentences(self, step: Step, ghosts: Sequence[Ghost]) -> Say:
        reason = _reason(step)
        if reason.id == reasons.ONLY.id:
            reason = reason.given(cells=self._open(step.ways[0], ghosts) or step.ways[0])
        opening = (
            [self._needs(step.region, ghosts)] if step.cases and step.region is not None else []
        )
        closing = [reasons.SHOWN_NEXT()] if step.dropped or (ghosts and step.cases) else []
        return lambda voice: voice.sentences(
            [*map(voice, opening), voice.step(reason), *map(voice, closing)]
        )

    def _about(self, step: Step) -> list[Cell]:
        return [*step.shade, *step.dot, *step.because, *cells_of(self._grid, [step.region])]

    def _branch(
        self, branch: Branch, region: int | None, outer: Sequence[Ghost], depth: int
    ) -> Iterator[Figure]:
        """The figure of one supposition followed to its end, and then those of its inner cases."""
        cells: tuple[Cell, ...]
        if isinstance(branch, Trial):
            cells, shaded = (branch.cell,), branch.mark == "shade"
        else:
            cells, shaded = self._open(branch.shade, outer), True
        ghosts = [*outer, *(Ghost(cell, shaded) for cell in cells)]
        suppose = reasons.SUPPOSE if shaded else reasons.SUPPOSE_EMPTY
        opening = [(reasons.SUPPOSE_ALSO if outer else suppose)(cells=cells)]
        if isinstance(branch, Case) and branch.dot and region is not None:
            opening.append(reasons.FILLS(region=self._region(region)))
            ghosts += [Ghost(cell, False) for cell in branch.dot]
        words, about = [_said(*opening)], [*cells, *branch.fails_at]
        inner: list[tuple[Case, int | None, list[Ghost]]] = []
        stages: list[tuple[list[Say], list[Ghost]]] = []
        for at, link in enumerate(branch.chain):
            if self._staged and len(branch.chain) > LINKS_IN_A_STAGE and at % LINKS_IN_A_STAGE:
                stages.append((words, ghosts))
                words = []
            words.append(self._sentences(link, ghosts))
            inner += [(case, link.region, ghosts) for case in each_choice(link.cases)]
            about += self._about(link)
            ghosts = [*ghosts, *(Ghost(c, c in link.shade) for c in link.shade + link.dot)]
        if branch.cases and branch.region is not None:
            split = reasons.SPLIT(region=self._region(branch.region))
            words.append(_said(self._needs(branch.region, ghosts), split))
            inner += [(case, branch.region, ghosts) for case in each_choice(branch.cases)]
        elif not (branch.chain and branch.ending and branch.ending.id in RESTATING):
            words.append(_said(reasons.THEN(ending=branch.ending)))
        owner = self._grid.regions
        about += cells_of(self._grid, [region, *(owner[r][c] for r, c in branch.fails_at[:1])])
        for told, supposed in [*stages, (words, ghosts)]:
            yield self._figure(told, supposed, about, depth)
        for case, home, supposed in inner:
            yield from self._branch(case, home, supposed, depth + 1)

    def _ways(self, step: Step) -> Iterator[Figure]:
        """Figures of the ways that remain.

        A step without cases relies on them, so all are drawn.
        """
        if step.cases and not 1 < len(step.ways) <= MOST_WAYS:
            return
        drawn = step.ways[:MOST_DRAWN] if step.cases else step.ways
        phrase = reasons.REMAIN if drawn == step.ways else reasons.REMAIN_MANY
        heading = (phrase if step.cases else reasons.LAYOUTS)(count=len(step.ways))
        about = [cell for way in step.ways for cell in way] + [*step.shade, *step.dot]
        about += cells_of(self._grid, step.others) if step.dropped else ()
        for at, way in enumerate(drawn):
            ghosts = [Ghost(cell, True) for cell in self._open(way, ())]
            figure = self._figure([_listing([each.cell for each in ghosts])], ghosts, about, 0)
            # The cells that all ways agree on get letters too.
            for cell in () if step.cases else step.shade + step.dot:
                self._lettering.cell(cell)
            yield replace(figure, role="way", heading="" if at else self._voice(heading))

    def figures(self, step: Step) -> Iterator[Figure]:
        words, choices = [self._sentences(step, ())], each_choice(step.cases)
        if len(choices) >= MOST_CHOICES:
            words.append(_said(reasons.UNLISTED(count=len(choices))))
        yield self._figure(words, (), self._about(step), 0)
        branches: list[Branch] = [*choices, *step.trials, *step.dropped]
        for branch in branches:
            yield from self._branch(branch, step.region, (), 0)
        yield from self._ways(step)


def _listing(cells: Sequence[Cell]) -> Say:
    return lambda voice: voice.listed(list(map(voice.cell, cells)))


def figures_of(
    board: Board, step: Step, voice: Voice = ENGLISH, staged: bool = False
) -> list[Figure]:
    """The step that is taken from `board`, then each of its cases, and the ways that remain.

    With `staged`, a long chain of deductions is spread over several figures.
    """
    return list(_Teller(board, step, voice, staged).figures(step))


def nudge_figure(nudge: Nudge, voice: Voice) -> Figure:
    """A nudge's picture. Its words are the technique's name and, for a trial, the mark to try."""
    grid = nudge.board.grid
    place = nudge.cells or cells_of(grid, [nudge.region])
    lettering = Lettering(voice, grid, nudge.region)
    letters = lettering.begin(place)
    words = [lessons.NAMES[nudge.technique]()]
    if nudge.try_mark:
        words.append(printing.NUDGE_TRY[nudge.try_mark](cell=place))
    scene = Scene(grid, nudge.board.marks, letters=letters, ringed=place)
    return Figure(scene, tuple(map(lettering, words)))
