"""What a sketch's drawn regions demand of a solution, and why a sketch can have none.

The solver is asked only whether something is possible, so no result depends on its models.
"""

from norigen.core.chance import Chance
from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Frame, indices
from norigen.formats.sketch import FREE, Sketch
from norigen.sat.search import Search, variables


def _dominoes_at(frame: Frame, cells: int) -> list[int]:
    """Every domino with an end on one of `cells`."""
    return sorted({1 << a | 1 << b for a in indices(cells) for b in indices(frame.around[a])})


class SketchRules:
    def __init__(self, sketch: Sketch, search: Search) -> None:
        """`search` holds the sketch's grid, with a switch for each region's rule."""
        self.sketch, self.search, self.frame = sketch, search, sketch.grid.frame
        self.switches = [
            self._pocket_rule(mask) if mask & sketch.free else switch
            for mask, switch in zip(sketch.grid.masks, search.switches, strict=True)
        ]

    def _pocket_rule(self, pocket: int) -> int:
        """Add a pocket's rule and return its switch.

        Some cell of the pocket is shaded, and an even number of dominoes lead out of it.
        """
        add, new = self.search.solver.add_clause, self.search.pool.id
        switch, odd = new(), new()
        add([-switch, *variables(pocket)])
        add([-odd])
        for domino in _dominoes_at(self.frame, pocket):
            if domino & ~pocket:
                (a, b), both, now = variables(domino), new(), new()
                for clause in ([-a, -b, both], [-both, a], [-both, b]):
                    add(clause)
                for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
                    add([x * odd, y * both, x * y * -now])
                odd = now
        add([-switch, -odd])
        return int(switch)

    def name(self, region: int) -> str:
        label, start = self.sketch.labels[region], self.sketch.grid.region_name(region)
        kinds = {FREE: "the pocket of free cells", "": "the region"}
        kind = kinds.get(label, f"region {excerpt(label)}")
        return f"{kind} at {start}"

    def possible(self, least: int) -> bool:
        """Whether `check` would pass."""
        smallest = min(map(int.bit_count, self.sketch.grid.masks))
        return smallest >= least and self.search.satisfiable(self.switches)

    def check(self, least: int, shading: str = "shading") -> None:
        """Refuse a sketch that no completion can solve, naming no region that is not at fault."""
        masks = self.sketch.grid.masks
        if lone := [self.name(at) for at, mask in enumerate(masks) if mask.bit_count() == 1]:
            raise InputError(
                f"a region needs two cells to shade, and there is only one in {', '.join(lone)}"
            )
        if small := [self.name(at) for at, mask in enumerate(masks) if mask.bit_count() < least]:
            raise InputError(
                f"`min_region` is {least}, but there are fewer cells in {', '.join(small)}"
            )
        if self.search.satisfiable(self.switches):
            return
        needed = list(self.switches)
        for rule in reversed(self.switches):
            if not self.search.satisfiable(rest := [each for each in needed if each != rule]):
                needed = rest
        regions = [self.switches.index(rule) for rule in needed]
        pocket = any(masks[region] & self.sketch.free for region in regions)
        raise InputError(
            f"no {shading} gives two cells to every region"
            f"{', drawn or yet to be drawn,' if pocket else ''} in these parts together:"
            f" {', '.join(map(self.name, regions))}; redraw one of them"
        )

    def fill(self, shaded: int, crossing: float, chance: Chance) -> int:
        """`shaded` with more dominoes: two cells in each drawn region, and some in each pocket."""
        frame, free = self.frame, self.sketch.free
        for mask in (*chance.shuffled(self.sketch.drawn), *self.sketch.pockets):
            wanted = 1 if mask & free else 2
            if (mask & shaded).bit_count() >= wanted:
                continue
            whole = chance.random() > crossing
            options = chance.shuffled(_dominoes_at(frame, mask))
            for domino in sorted(options, key=lambda each: (each & mask == each) != whole):
                if self._fits(shaded, domino):
                    shaded |= self._implied(domino)
                    if (mask & shaded).bit_count() >= wanted:
                        break
        return shaded

    def _implied(self, domino: int) -> int:
        """The cells that are shaded whenever this domino is."""
        return domino

    def _fits(self, shaded: int, domino: int) -> bool:
        return not domino & self.frame.beside(shaded) and self.search.satisfiable(
            self.switches + variables(shaded | domino)
        )

    def evened(self, shaded: int, wished: int, chance: Chance) -> int:
        """`shaded` with the dominoes of `wished` that fit, and more until each pocket is even."""
        frame, pockets = self.frame, self.sketch.pockets
        for domino in chance.shuffled(_dominoes_at(frame, wished & ~shaded)):
            if domino & wished == domino and self._fits(shaded, domino):
                shaded |= domino
        while odd := next((each for each in pockets if (each & shaded).bit_count() % 2), 0):
            leading_out = chance.shuffled(
                [each for each in _dominoes_at(frame, odd) if each & ~odd]
            )
            shaded |= next(each for each in leading_out if self._fits(shaded, each))
        return shaded

    def undecided(self, solution: int) -> int:
        """The drawn cells that stay undecided even when every free cell is known."""
        free, undecided = self.sketch.free, 0
        known = variables(free & solution) + [-cell for cell in variables(free & ~solution)]
        while cells := solution & ~(free | undecided):
            if (other := self.search.differing(solution, cells, self.switches + known)) is None:
                break
            undecided |= solution & ~other
        return undecided
