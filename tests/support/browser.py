"""The player page as a person sees it: by roles and names, with cells counted from 1."""

import re
from colorsys import rgb_to_hls

MARKS = {"open": ".", "shade": "#", "dot": "+"}


class Table:
    def __init__(self, page):
        self.page = page

    def cell(self, row, column):
        return self.page.get_by_role("row").nth(row - 1).get_by_role("gridcell").nth(column - 1)

    def centre(self, row, column):
        box = self.cell(row, column).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def click(self, *cells, button="left"):
        for cell in cells:
            self.page.mouse.click(**self.centre(*cell), button=button)

    def drag(self, first, *others):
        self.page.mouse.move(**self.centre(*first))
        self.page.mouse.down()
        for cell in others:
            self.page.mouse.move(**self.centre(*cell))
        self.page.mouse.up()

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def solve(self, solution):
        self.click(
            *((r, c) for r, row in enumerate(solution, 1) for c, m in enumerate(row, 1) if m == "#")
        )

    def _each(self, expression):
        script = f"rows => rows.map(row => [...row.children].map(cell => {expression}))"
        return self.page.get_by_role("row", include_hidden=True).evaluate_all(script)

    @property
    def marks(self):
        return ["".join(map(MARKS.get, row)) for row in self._each("cell.dataset.mark")]

    def having(self, selector):
        rows = self._each(f"cell.matches({selector!r})")
        return {(r, c) for r, row in enumerate(rows, 1) for c, yes in enumerate(row, 1) if yes}

    def text(self, name):
        return self.page.locator(f"#{name}").inner_text()

    def colour(self, cell, part="::before", name="backgroundColor"):
        """The hue of a part of a cell, in degrees."""
        style = self.cell(*cell).evaluate(f"cell => getComputedStyle(cell, {part!r}).{name}")
        return 360 * rgb_to_hls(*(float(n) / 255 for n in re.findall(r"[\d.]+", style)[:3]))[0]
