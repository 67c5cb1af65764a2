"""What a sketch's drawn regions demand of a solution, and why a sketch can have none.

The solver is asked only whether something is possible, so no result depends on its models.
"""

from collections.abc import Callable

from norigen.core.chance import Chance
from norigen.core.errors import InputError, excerpt
from norigen.core.frame import Frame, indices
from norigen.formats.sketch import FREE, Sketch
from norigen.generator.planting import Placer, place
from norigen.sat.search import Search, variables


def _dominoes_at(frame: Frame, cells: int) -> list[int]:
    """Every domino with an end on one of `cells`."""
    return sorted({1 << a | 1 << b for a in indices(cells) for b in indices(frame.around[a])})


class SketchRules:
    def __init__(self, sketch: Sketch, search: Search, opened: int = 0) -> None:
        """`search` holds the sketch's grid, with a switch for each region's rule.

        Each drawn shape within `opened` counts as one more pocket of free cells.
        """
        self.sketch, self.search, self.frame = sketch, search, sketch.grid.frame
        self.opened, self.free = opened, sketch.free | opened
        self.drawn = [mask for mask in sketch.grid.masks if not mask & self.free]
        self.pockets = [mask for mask in sketch.grid.masks if mask & self.free]
        # A symmetric style sets the image of some cells, how to place a domino with its image, and
        # the drawn cells that have no image and are taken as given.
        self.image: Callable[[int], int] = lambda cells: cells
        self.place: Placer = place
        self.given = 0
        self.switches = [
            self._pocket_rule(mask) if mask & self.free else switch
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

    def name(self, mask: int) -> str:
        label = self.sketch.labels[region := self.sketch.grid.masks.index(mask)]
        kinds = {FREE: "the pocket of free cells", "": "the region"}
        kind = kinds.get(label, f"region {excerpt(label)}")
        return f"{kind} at {self.sketch.grid.region_name(region)}"

    def allow(self, shaded: int = 0) -> bool:
        """Whether some solution has these shaded cells."""
        return self.search.satisfiable(self.switches + variables(shaded))

    def check(self, least: int, shading: str = "shading") -> None:
        """Refuse a sketch that no completion can solve, naming no region that is not at fault."""
        masks = self.sketch.grid.masks
        if small := ", ".join(self.name(mask) for mask in masks if mask.bit_count() < least):
            asker = "`min_region` asks for" if least > 2 else "a region needs"
            raise InputError(f"{asker} {least} cells, but there are fewer cells in {small}")
        if self.allow():
            return
        needed = dict(zip(self.switches, masks, strict=True))
        for rule in reversed(self.switches):
            if not self.search.satisfiable([each for each in needed if each != rule]):
                del needed[rule]
        also = ", drawn or yet to be drawn," if sum(needed.values()) & self.free else ""
        raise InputError(
            f"no {shading} gives two cells to every region{also} in these parts together:"
            f" {', '.join(map(self.name, needed.values()))}; redraw one of them"
        )

    def fill(self, shaded: int, crossing: float, chance: Chance) -> int:
        """`shaded` with more dominoes: two cells in each drawn region, and pairs in each pocket."""
        parts = chance.shuffled(self.drawn) + self.pockets
        while lacking := [
            part for part in parts if not part & shaded or (part & shaded).bit_count() % 2
        ]:
            part, taken = lacking[0], self.frame.beside(shaded)
            whole = not part & shaded and chance.random() > crossing
            options = chance.shuffled(_dominoes_at(self.frame, part))
            options.sort(key=lambda each: (each & part == each) != whole)
            shaded |= next(
                each for each in options if not each & taken and self.allow(shaded | each)
            )
        return shaded | self.image(shaded & ~self.given)
