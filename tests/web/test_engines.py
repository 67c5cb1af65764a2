"""The main jobs in Firefox and WebKit. `make test-engines` runs them, and gives WebKit a screen."""

import io
import os
import shutil
from datetime import date, timedelta

import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import norigen
from tests.editor import conftest as editing
from tests.support.browser import MARKS
from tests.support.grids import EASY, EASY_SOLUTION, WIDE, WIDE_SOLUTION

pytestmark = pytest.mark.engines
app_data, editor = editing.app_data, editing.editor


def installed(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"there is no {names[0]} on PATH")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(installed("WebKitWebDriver"))
    if not os.environ.get("DISPLAY"):
        pytest.skip("WebKit needs a screen, such as xvfb-run's")
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with pytest.MonkeyPatch.context() as patch:
        # Selenium would otherwise be free to download drivers and to report its use.
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with request.param() as driver:
            driver.set_window_size(1200, 900)
            yield driver


class Board:
    """The page's board, or the one in the element with this id. Cells count from 1."""

    def __init__(self, driver, host=None):
        self.driver, self.host = driver, host
        self.until(lambda: self.marks)

    def until(self, holds):
        WebDriverWait(self.driver, 20, poll_frequency=0.05).until(lambda _: holds())

    def all(self, selector, value="node"):
        script = f"""const [host, selector] = arguments;
            const root = host ? document.getElementById(host).shadowRoot : document;
            return [...(root?.querySelectorAll(selector) ?? [])].map((node) => {value});"""
        return self.driver.execute_script(script, self.host, selector)

    @property
    def marks(self):
        rows = self.all("[role=row]", "[...node.children].map((cell) => cell.dataset.mark)")
        return tuple("".join(map(MARKS.get, row)) for row in rows)

    def shows(self, *marks):
        self.until(lambda: self.marks == marks)

    def says(self, selector, text):
        self.until(lambda: text in "".join(self.all(selector, "node.textContent")))

    def cell(self, row, column):
        return self.all(f"[role=row]:nth-child({row}) > [role=gridcell]:nth-child({column})")[0]

    def act(self):
        return ActionChains(self.driver, duration=0)

    def press(self, selector):
        (button,) = self.all(selector, "(node.scrollIntoView({ block: 'center' }), node)")
        self.act().click(button).perform()

    def shade(self, rows):
        self.all("#board", "node.scrollIntoView({ block: 'center' })")
        clicks = self.act()
        for r, row in enumerate(rows, 1):
            for c, mark in enumerate(row, 1):
                if mark == "#":
                    clicks.click(self.cell(r, c))
        clicks.perform()

    def type(self, *keys):
        self.act().send_keys(*keys).perform()


@pytest.fixture
def go(driver, hosted, tmp_path):
    """Open a file. The tests share a browser, so each clears the progress that it leaves."""
    yield lambda path: driver.get(hosted(path))
    driver.get(hosted(tmp_path))  # a board that was still open would save itself again
    driver.execute_script("localStorage.clear()")


@pytest.fixture
def board(driver, go, tmp_path):
    (tmp_path / "page.html").write_text(norigen.page([EASY]), "utf-8")
    go(tmp_path / "page.html")
    return Board(driver)


def test_solving_by_pointer(board):
    board.act().click_and_hold(board.cell(1, 1)).move_to_element(
        board.cell(1, 2)
    ).release().perform()
    board.shows("##...", *["....."] * 4)
    board.shade(["...##", *EASY_SOLUTION[1:]])
    board.says("dialog[open]", "Solved")


def test_solving_by_keys(board):
    board.type(Keys.RIGHT, "x")
    board.shows("+....", *["....."] * 4)
    for row in EASY_SOLUTION:
        across = Keys.RIGHT.join("s" if mark == "#" else "" for mark in row)
        board.type(across, *([] if row is EASY_SOLUTION[-1] else [Keys.DOWN, Keys.LEFT * 4]))
    board.says("dialog[open]", "Solved")


def test_a_hint_is_told_and_written(board):
    board.press("#hint")
    board.says("#message", "only two cells")
    board.shows("...##", *["....."] * 4)


def test_progress_survives_a_reload(board):
    board.shade(["#...."])
    board.press("#dot")
    board.shade([".....", "..#.."])
    board.driver.refresh()
    board.shows("#....", "..+..", *["....."] * 3)


def test_lines_between_cells_are_drawn(board):
    def darkest(across):
        picture = Image.open(io.BytesIO(board.driver.get_screenshot_as_png())).convert("L")
        (box,) = board.all("#board", "node.getBoundingClientRect().toJSON()")
        side = box["width"] / 5
        x, y = round(box["x"] + across * side), round(box["y"] + side / 2)
        return picture.crop((x - 5, y - 5, x + 5, y + 5)).getextrema()[0]

    board.until(lambda: darkest(3) < 60)  # a border between regions, once the page is painted
    assert darkest(3.5) > 240
    assert 150 < darkest(4) < 225


def test_the_site_gives_today_and_a_past_day(driver, go, tmp_path):
    today = date.today()
    past = today - timedelta(days=1)
    puzzles = {day: norigen.daily(str(day), archive=tmp_path / "archive") for day in (past, today)}
    norigen.site(tmp_path / "archive", tmp_path / "site", date=str(today))
    go(tmp_path / "site/index.html")
    board = Board(driver)
    board.says("#caption", f"{today.day} {today:%B %Y}")
    board.shade(["#"])
    if past.month != today.month:
        board.press("#earlier")
    board.press(f"[data-date='{past}']")
    board.says("#caption", f"{past.day} {past:%B %Y}")
    board.shade(puzzles[past].solution)
    board.says("dialog[open]", "Solved")
    go(tmp_path / "site/index.html")
    board.says("#caption", f"{today.day} {today:%B %Y}")
    board.shows("#.....", *["......"] * 5)


def test_two_elements_in_a_page_play_apart(driver, go, tmp_path):
    norigen.export([EASY, WIDE], tmp_path / "web", kind="web")
    easy, wide = sorted(path.name for path in (tmp_path / "web").glob("*-puzzle.json"))
    (tmp_path / "blog.html").write_text(
        f"""<!doctype html><meta charset="utf-8">
        <script type="module" src="web/norinori.js"></script>
        <body style="width: 420px">
        <norinori-puzzle id="easy" src="web/{easy}"></norinori-puzzle>
        <norinori-puzzle id="wide" src="web/{wide}"></norinori-puzzle>
        <output></output>
        <script>
          const output = document.querySelector("output");
          for (const puzzle of document.querySelectorAll("norinori-puzzle"))
            puzzle.addEventListener("solved", () => output.append(puzzle.id));
        </script>""",
        "utf-8",
    )
    go(tmp_path / "blog.html")
    first, second = Board(driver, "easy"), Board(driver, "wide")
    first.press("#hint")
    first.shade(["#"])
    first.type(Keys.DOWN, "x")
    first.shows("#..##", "+....", *["....."] * 3)
    second.shows(*["....."] * 4)
    second.shade(WIDE_SOLUTION)
    second.until(lambda: driver.find_element(By.TAG_NAME, "output").text == "wide")
    first.shows("#..##", "+....", *["....."] * 3)


def test_a_puzzle_is_drawn_completed_and_saved(driver, editor, tmp_path):
    (path := tmp_path / "all.txt").write_text(f"{norigen.convert(EASY)}\n")
    driver.get(editor(path, "--size", 6).address)
    board, page = Board(driver, "drawing"), Board(driver, "drawing")
    page.host = None
    page.press("#add")
    page.says("#detail", "Drag across")
    stroke = board.act().click_and_hold(board.cell(1, 1)).move_to_element(board.cell(1, 2))
    stroke.release().perform()
    page.says("#detail", "34 free")
    driver.refresh()
    page.says("#detail", "34 free")
    page.press("#complete")
    page.says("#verdict", "Unique")
    page.press("#save")
    page.says("#puzzles", "2 of 2")
    first, second = norigen.read(path)
    assert norigen.convert(first) == norigen.convert(EASY) and second.masks[0] == 0b11
