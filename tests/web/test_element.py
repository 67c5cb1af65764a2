"""`export --as web`: its files, and the element in a page that is not ours."""

import csv

import pytest
from playwright.sync_api import expect

import norigen
from norigen import InputError
from tests.support.browser import PHONE
from tests.support.grids import EASY, EASY_SOLUTION, WIDE

MODULES = {"norinori.js", "norinori-hints.mjs"}
PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<style>html { font-size: 62.5%; --ink: red; --norinori-violet: rgb(0, 90, 0) }
body { text-transform: uppercase; min-height: 400vh }</style>
<script>heard = [];
addEventListener("keydown", (event) => heard.push(event.key));
addEventListener("solved", (event) => heard.push([event.target.id, event.detail]));</script>
<script type="module" src="norinori.js"></script><button id="own">Own</button>
<norinori-puzzle id="one" src="000001-puzzle.json"></norinori-puzzle>
<div style="width: 260px">
<norinori-puzzle id="two" src="000002-puzzle.json" scheme="dark" hints="off"></norinori-puzzle>
</div>
"""
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})"


def names_in(folder):
    return {path.name for path in folder.iterdir() if not path.name.startswith(".")}


def cells(page, which):
    return page.locator(f"#{which} [role=gridcell]")


def shaded(page, which):
    return page.locator(f"#{which} [data-mark=shade]")


@pytest.fixture
def blog(visit, hosted, tmp_path):
    def opened(lang=None, **options):
        norigen.export([EASY, WIDE], tmp_path, kind="web", lang=lang)
        (tmp_path / "blog.html").write_text(PAGE)
        page = visit(hosted(tmp_path / "blog.html"), **options).page
        expect(page.locator("[role=gridcell]")).to_have_count(45)
        return page

    return opened


def test_the_modules_stay_for_as_long_as_a_puzzle_needs_them(tmp_path):
    for _ in range(2):
        norigen.export([EASY], tmp_path, kind="web")
    assert names_in(tmp_path) == {"index.csv", "000001-puzzle.json", *MODULES}
    (row,) = csv.DictReader((tmp_path / "index.csv").read_text("utf-8-sig").splitlines())
    assert (row["puzzle"], row["answer"]) == ("000001-puzzle.json", "")
    norigen.export([WIDE], tmp_path, kind="svg", add=True)
    assert names_in(tmp_path) > {"000001-puzzle.json", "000002-puzzle.svg", *MODULES}
    norigen.export([EASY], tmp_path, force=True)
    assert names_in(tmp_path) == {"index.csv", "000001-puzzle.svg", "000001-answer.svg"}


def test_a_script_of_the_users_own_is_not_replaced(tmp_path):
    (tmp_path / "norinori.js").write_text("mine")
    with pytest.raises(norigen.UnmetError, match=r"lose 1 file \(norinori\.js\)"):
        norigen.export([EASY], tmp_path, kind="web")
    assert (tmp_path / "norinori.js").read_text() == "mine"


@pytest.mark.parametrize("flag", ["caption", "block"])
def test_what_only_pictures_have_is_refused(tmp_path, flag):
    with pytest.raises(InputError, match="are for pictures"):
        norigen.export([EASY], tmp_path, kind="web", **{flag: True})


def test_two_disturb_neither_each_other_nor_the_page(blog):
    page = blog()
    assert page.evaluate("scrollY") == 0
    cells(page, "one").first.click()
    for key in ("ArrowRight", "s", "q"):
        page.keyboard.press(key)
    page.locator("#own").focus()
    page.keyboard.press("x")
    assert page.evaluate("heard") == ["q", "x"]
    assert (shaded(page, "one").count(), shaded(page, "two").count()) == (2, 0)
    page.keyboard.press("End")
    page.wait_for_function("scrollY > 1000")
    expect(page.locator("#own")).to_have_css("border-radius", "0px")
    expect(page.locator("#one #element")).to_have_css("color", "rgb(29, 26, 43)")
    expect(page.locator("#one #caption")).to_have_css("text-transform", "none")
    expect(page.locator("#one #element")).to_have_css("font-size", "16px")
    expect(page.locator("#one #shade")).to_have_css("background-color", "rgb(0, 90, 0)")
    page.reload()
    expect(shaded(page, "one")).to_have_count(2)


def test_it_is_solved_on_a_phone_without_storage(blog):
    page = blog(script=NO_STORAGE, **PHONE)
    for cell, mark in enumerate("".join(EASY_SOLUTION)):
        if mark == "#":
            cells(page, "one").nth(cell).tap()
    assert page.evaluate("heard") == [["one", {"mistakes": 0, "hints": 0}]]
    expect(page.locator("#one #unsaved")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert 180 < page.locator("#two #board").bounding_box()["width"] < 260


def test_a_swipe_scrolls_the_page_until_the_board_has_been_tapped(blog):
    page = blog(**PHONE)
    touch = page.context.new_cdp_session(page)

    def swipe_up():
        box = cells(page, "one").nth(22).bounding_box()
        points = [[{"x": box["x"] + 20, "y": box["y"] + 20 - 30 * n}] for n in range(5)]
        kinds = ["touchStart", *["touchMove"] * 4, "touchEnd"]
        for kind, point in zip(kinds, [*points, []], strict=True):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": point})

    swipe_up()
    page.wait_for_function("scrollY > 0")
    assert shaded(page, "one").count() == 0 and page.evaluate("localStorage.length") == 0
    page.reload()
    cells(page, "one").first.tap()
    expect(shaded(page, "one")).to_have_count(1)
    swipe_up()
    expect(shaded(page, "one")).to_have_count(4)


def test_two_with_the_same_puzzle_keep_each_others_marks(blog):
    page = blog()
    page.locator("#two").evaluate("node => node.setAttribute('src', '000001-puzzle.json')")
    expect(cells(page, "two")).to_have_count(25)
    cells(page, "one").nth(0).click()
    cells(page, "two").nth(7).click()
    assert (shaded(page, "one").count(), shaded(page, "two").count()) == (2, 2)
    page.reload()
    expect(shaded(page, "one")).to_have_count(2)


def test_solved_fires_once_for_each_attempt(blog):
    page = blog()

    def press(*buttons):
        for button in buttons:
            page.locator(f"#one #{button}").dispatch_event("click")

    for attempt in (1, 2):
        for cell, mark in enumerate("".join(EASY_SOLUTION)):
            if mark == "#":
                cells(page, "one").nth(cell).click()
        press("undo", "redo", "reset", "undo", "reset")
        assert page.evaluate("heard.length") == attempt


def test_it_gives_both_rules_and_grows_when_zoomed(blog):
    two = blog().locator("#two")
    expect(two.locator("#how")).to_contain_text("two cells in each region")
    expect(two.locator("#how")).to_contain_text("dominoes")
    two.locator("#zoom-in").dispatch_event("click")
    board, window = (two.locator(name).bounding_box() for name in ("#board", "#window"))
    assert board["width"] > window["width"] and board["height"] < window["height"]


def test_shortcuts_work_on_a_russian_keyboard(blog):
    page = blog()
    cell = cells(page, "one").first
    cell.click()
    cell.dispatch_event("keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True})
    assert shaded(page, "one").count() == 0
    cell.dispatch_event("keydown", {"key": "ы", "code": "KeyS"})
    assert shaded(page, "one").count() == 1


def test_it_keeps_its_styles_and_plays_when_moved_into_a_frame(blog):
    page = blog()
    page.evaluate("""() => {
      const frame = Object.assign(document.createElement("iframe"), { width: 500, height: 700 });
      document.body.prepend(frame);
      frame.contentDocument.body.append(document.getElementById("one"));
    }""")
    frame = page.frame_locator("iframe")
    expect(frame.locator("#element")).to_have_css("background-color", "rgb(247, 246, 251)")
    cells(frame, "one").first.click()
    expect(shaded(frame, "one")).to_have_count(1)


def test_it_follows_its_attributes_and_says_what_is_wrong(blog, tmp_path):
    page = blog()
    two = page.locator("#two")

    def put(name, value):
        two.evaluate("(node, pair) => node.setAttribute(...pair)", [name, value])

    expect(two.locator("#hint")).to_be_hidden()
    expect(two.locator("#element")).to_have_css("background-color", "rgb(20, 18, 29)")
    put("hints", "on")
    put("scheme", "light")
    expect(two.locator("#hint")).to_be_visible()
    expect(two.locator("#element")).to_have_css("background-color", "rgb(247, 246, 251)")
    (tmp_path / "other.json").write_text('{"width": 5}')
    for src, notice in {
        "<b>.json": "“<b>.json” could not be loaded",
        "index.csv": "“index.csv” is not a puzzle",
        "other.json": "“other.json” is not a puzzle",
        "": "No puzzle is named",
    }.items():
        put("src", src)
        expect(two.locator("#notice")).to_contain_text(notice)
        expect(two.locator("#board")).to_be_hidden()
    put("src", "000001-puzzle.json")
    expect(cells(page, "two")).to_have_count(25)
    expect(two.locator("#notice")).to_be_hidden()


def test_it_speaks_the_exports_language(blog):
    expect(blog(lang="ja").locator("#one #hint")).to_have_text("ヒント")
