"""The player page as a person sees it: by roles and names, with cells counted from 1."""

import functools
import http.server
import re
import threading
from colorsys import rgb_to_hls
from contextlib import contextmanager

MARKS = {"open": ".", "shade": "#", "dot": "+"}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LANDSCAPE = PHONE | {"viewport": {"width": 740, "height": 340}}
SHORT_LAPTOP = {"viewport": {"width": 1280, "height": 560}}
BOXES = "cells => cells.map((cell) => cell.getBoundingClientRect().toJSON())"

# Gives the page a position, as if another tab had saved it.
SAVED_ELSEWHERE = """([puzzle, marks]) => {
  const key = `norigen:progress:${puzzle}`;
  localStorage.setItem(key, JSON.stringify({ format: 1, marks }));
  window.dispatchEvent(new StorageEvent("storage", { key }));
}"""


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    handler = functools.partial(_Quiet, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Table:
    def __init__(self, page):
        self.page = page

    def cell(self, row, column):
        return self.page.locator(
            f"[role=row]:nth-child({row}) > [role=gridcell]:nth-child({column})"
        )

    def centre(self, row, column):
        # `evaluate` always waits for the cell, which takes several more calls to the browser.
        cell = self.cell(row, column)
        while not (boxes := cell.evaluate_all(BOXES)):
            cell.wait_for(state="attached")
        (box,) = boxes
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

    def touch(self, *points):
        """One finger, from the first point through the others."""
        finger = self.page.context.new_cdp_session(self.page)
        moves = [("Start", points[:1]), *(("Move", [point]) for point in points[1:]), ("End", [])]
        for kind, at in moves:
            finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at})

    def put(self, marks):
        for r, row in enumerate(marks.split("/"), 1):
            for c, mark in enumerate(row, 1):
                if mark != ".":
                    self.click((r, c), button="left" if mark == "#" else "right")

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

    def wait_for(self, name, text):
        self.page.locator(f"#{name}", has_text=text).wait_for()

    def reload(self):
        self.page.reload()
        self.page.get_by_role("gridcell").first.wait_for()

    def in_sight(self, selector):
        """Whether all of it is on the screen, with nothing scrolled away or lying over it."""
        return self.page.locator(selector).evaluate("""node => {
          const { left, right, top, bottom } = node.getBoundingClientRect();
          const [x, y] = [(left + right) / 2, (top + bottom) / 2];
          const points = [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]];
          return points.every((point) => node.contains(document.elementFromPoint(...point)));
        }""")

    def drawn(self, selector):
        """The cells on which a reason's picture has such a shape."""
        boxes = self.page.locator(selector).evaluate_all(
            "all => all.map((shape) => shape.getBBox()).map((b) => [b.y + 0.01, b.x + 0.01])"
        )
        return {(int(y) + 1, int(x) + 1) for y, x in boxes}

    def exported(self, path):
        with self.page.expect_download() as download:
            self.press("Export progress")
        download.value.save_as(path)
        self.page.evaluate("scrollTo(0, 0)")
        return path

    def imported(self, path):
        self.page.evaluate("document.getElementById('transfer').textContent = ''")
        with self.page.expect_file_chooser() as chooser:
            self.press("Import progress")
        chooser.value.set_files(path)
        self.page.locator("#transfer:not(:empty)").wait_for()
        self.page.evaluate("scrollTo(0, 0)")
        return self.text("transfer")

    def hide(self, hidden):
        """As when the visitor goes to another tab, or comes back."""
        self.page.evaluate(
            """value => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def colour(self, cell, part="::before", name="backgroundColor"):
        """The hue of a part of a cell, in degrees."""
        style = self.cell(*cell).evaluate(f"cell => getComputedStyle(cell, {part!r}).{name}")
        return 360 * rgb_to_hls(*(float(n) / 255 for n in re.findall(r"[\d.]+", style)[:3]))[0]
