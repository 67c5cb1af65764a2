"""The rules and the ladder, written slowly and straight from their definitions.

It shares no code with norigen's solvers, so that it can check them. A board is a dict
from cell to `#`, `+` or `.`.
"""

from copy import copy
from itertools import combinations, product


class Reference:
    def __init__(self, grid):
        self.cells = [(r, c) for r in range(grid.height) for c in range(grid.width)]
        count = max(map(max, grid.regions)) + 1
        self.regions = [
            [(r, c) for r, c in self.cells if grid.regions[r][c] == n] for n in range(count)
        ]
        known = set(self.cells)
        self.around = {
            (r, c): [x for x in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)) if x in known]
            for r, c in self.cells
        }
        # A region's marks can break only the dominoes of its own cells and of their neighbours.
        self.reach = [set(cells).union(*map(self.around.get, cells)) for cells in self.regions]
        self.bordering = [
            {grid.regions[r][c] for cell in region for r, c in self.around[cell]} - {n}
            for n, region in enumerate(self.regions)
        ]

    def only(self, numbers):
        """The same grid with the rule of two cells lifted from all regions but some."""
        twin, numbers = copy(self), list(numbers)
        twin.regions = [self.regions[n] for n in numbers]
        twin.reach = [self.reach[n] for n in numbers]
        twin.bordering = [
            {at for at, other in enumerate(numbers) if other in self.bordering[n]} for n in numbers
        ]
        return twin

    def board(self, marks=None):
        return {(r, c): marks[r][c] if marks else "." for r, c in self.cells}

    def broken(self, board):
        for region in self.regions:
            marks = [board[cell] for cell in region]
            if marks.count("#") > 2 or len(marks) - marks.count("+") < 2:
                return True
        return self.breaks_a_domino(board, self.cells)

    def breaks_a_domino(self, board, cells):
        """Whether one of `cells` is shaded, and has several partners or no room for one."""
        for cell in cells:
            if board[cell] == "#":
                marks = [board[other] for other in self.around[cell]]
                if marks.count("#") > 1 or marks.count("+") == len(marks):
                    return True
        return False

    def solutions(self, board=None, region=0):
        board = board or self.board()
        if region == len(self.regions):
            return [{cell for cell in self.cells if board[cell] == "#"}]
        return [
            s for way in self.ways(board, region) for s in self.solutions(board | way, region + 1)
        ]

    def ways(self, board, region):
        if self.broken(board):
            return []
        cells = self.regions[region]
        shaded = {cell for cell in cells if board[cell] == "#"}
        ways = (
            {cell: "#" if cell in pair else "+" for cell in cells}
            for pair in combinations([cell for cell in cells if board[cell] != "+"], 2)
            if shaded <= set(pair)
        )
        return [way for way in ways if not self.breaks_a_domino(board | way, self.reach[region])]

    def fit(self, board, ways, regions):
        """Whether the ways of two regions, each possible alone, are possible together."""
        (one, other), (n, m) = ways, regions
        return not self.breaks_a_domino(board | one | other, self.reach[n] & self.reach[m])

    def surviving(self, board):
        ways = [self.ways(board, n) for n in range(len(self.regions))]
        while True:
            kept = [
                [
                    way
                    for way in ways[n]
                    if all(
                        any(self.fit(board, (way, other), (n, m)) for other in ways[m])
                        for m in near
                    )
                ]
                for n, near in enumerate(self.bordering)
            ]
            if kept == ways:
                return ways
            ways = kept

    def _easy(self, board):
        def having(cells, marks):
            return [cell for cell in cells if board[cell] in marks]

        for region in self.regions:
            if len(region) == 2:
                yield "two-cells", dict.fromkeys(region, "#")
        for region in self.regions:
            if len(having(region, "#.")) == 2:
                yield "two-left", dict.fromkeys(having(region, "."), "#")
        for region in self.regions:
            if len(having(region, "#")) == 2:
                yield "already-two", dict.fromkeys(region, "+")
        for cell in having(self.cells, "#"):
            if having(self.around[cell], "#"):
                yield "beside-pair", dict.fromkeys(self.around[cell], "+")
        for cell in having(self.cells, "."):
            if not having(self.around[cell], "#.") or len(having(self.around[cell], "#")) > 1:
                yield "no-partner", {cell: "+"}
        for cell in having(self.cells, "#"):
            if not having(self.around[cell], "#") and len(having(self.around[cell], ".")) == 1:
                yield "only-partner", dict.fromkeys(having(self.around[cell], "."), "#")
        for n in range(len(self.regions)):
            if len(ways := self.ways(board, n)) == 1:
                yield "one-way", ways[0]

    def _medium(self, board):
        surviving = self.surviving(board)
        yield from (("neighbours-leave", ways[0]) for ways in surviving if len(ways) == 1)
        for region, ways in zip(self.regions, surviving, strict=True):
            for name, mark in (("every-pair", "#"), ("no-pair", "+")):
                yield from (
                    (name, {c: mark}) for c in region if ways and all(w[c] == mark for w in ways)
                )

    def uses(self, board, medium=True):
        """Each easy or medium technique that writes something new, in the ladder's order."""
        for tier in (self._easy, self._medium)[: 1 + medium]:
            for name, marks in tier(board):
                if new := {cell: mark for cell, mark in marks.items() if board[cell] == "."}:
                    yield name, new

    def settled(self, board, medium=True):
        while not self.broken(board) and (use := next(self.uses(board, medium), None)):
            board = board | use[1]
        return board

    def patterns(self, board):
        """The name and the cell of each dot that a pattern gives."""

        def having(cells, marks):
            return [cell for cell in cells if board[cell] in marks]

        def fourth(middle, one, other):
            cell = tuple(a + b - m for a, b, m in zip(one, other, middle, strict=True))
            return [cell] if cell != middle and board[cell] == "." else []

        for cell in having(self.cells, "#"):
            options = having(self.around[cell], ".")
            if len(options) == 2 and not having(self.around[cell], "#"):
                yield from (("corner", dot) for dot in fourth(cell, *options))
        for region in self.regions:
            for cell in having(region, ".") if len(having(region, "#")) == 1 else ():
                near = self.around[cell]
                if not having(near, "#") and set(having(near, ".")) <= set(region):
                    yield "inside", cell
            for cell in (left := having(region, "#.")):
                ends = [other for other in left if other in self.around[cell]]
                if len(left) == 3 and len(ends) == 2:
                    yield from (("elbow", dot) for dot in fourth(cell, *ends))

    def square(self, board, cells):
        """The marks that follow if the regions must put two shaded cells in a 2x2 of `cells`."""
        marks, total = {}, 0
        for region in self.regions:
            inside = [cell for cell in region if cell in cells]
            outside = [cell for cell in region if cell not in cells and board[cell] != "+"]
            has = sum(board[cell] == "#" for cell in inside)
            must = max(has, 2 - len(outside))
            total += must
            if must == has:
                marks |= dict.fromkeys(inside, "+")
            if must + len(outside) == 2:
                marks |= dict.fromkeys(outside, "#")
        return {c: mark for c, mark in marks.items() if board[c] == "." and total == 2}

    def dominoes(self, board, region=None, cell=None, room=()):
        """Each way to lay the missing dominoes of a region or a shaded cell, and what all agree on.

        A way must leave two cells to each of the regions `room`.
        """
        shaded = {c for c in self.cells if board[c] == "#"}
        done = {c for c in shaded if shaded & set(self.around[c])}
        ends = {}
        for chosen in [(cell,)] if cell else combinations(self.regions[region], 2):
            lone = [c for c in chosen if c not in done]
            for partners in product(*(self.around[c] for c in lone)):
                way = {*lone, *partners}
                after = shaded | way
                empty = {c for inner in way for c in self.around[inner]} - way
                if (
                    all(board[c] != "+" and len(after & set(self.around[c])) == 1 for c in way)
                    and not empty & after
                    and all(len(after & set(cells)) <= 2 for cells in self.regions)
                    and all(
                        sum(board[c] != "+" for c in set(self.regions[n]) - empty) > 1 for n in room
                    )
                ):
                    empty.update(*(r for r in self.regions if len(after & set(r)) == 2))
                    ends[tuple(sorted(way))] = dict.fromkeys(empty, "+") | dict.fromkeys(way, "#")
        agreed = set.intersection(*(set(marks.items()) for marks in ends.values()))
        return set(ends), {c: mark for c, mark in agreed if board[c] == "."}

    def level(self):
        board = self.board()
        while (use := next(self.uses(board, False), None)) and use[0] != "one-way":
            board |= use[1]
        if "." not in board.values():
            return 1
        for level in (2, 3, 4):
            board = self.settled(board, level == 4)
            while level > 2 and (pattern := next(self.patterns(board), None)):
                board = self.settled(board | {pattern[1]: "+"}, level == 4)
            if "." not in board.values():
                return level
        return 5

    def trial(self, board, cell, mark):
        """The board that a trial ends on, or None if it fails."""
        board = self.settled(board | {cell: mark})
        return None if self.broken(board) or not all(self.surviving(board)) else board

    def hard_use(self, board):
        ends = {}
        for cell in (cell for cell in self.cells if board[cell] == "."):
            ends[cell] = [self.trial(board, cell, mark) for mark in "#+"]
            if None in ends[cell]:
                return "other-mark", {cell: "+#"[ends[cell].index(None)]}
        for one, other in ends.values():
            if same := {c: one[c] for c in self.cells if board[c] != one[c] == other[c]}:
                return "both-marks", same
        return None

    def grade(self):
        board = self.board()
        for name in ("easy", "medium"):
            board = self.settled(board, medium=name == "medium")
            if "." not in board.values():
                return name
        while use := self.hard_use(board):
            board = self.settled(board | use[1])
        return "beyond" if "." in board.values() else "hard"
