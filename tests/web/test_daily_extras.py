"""The site's tabs, timer, Share button and look."""

import re

import pytest
from PIL import Image

import norigen
from norigen.core.colour import contrast
from tests.support.browser import PHONE

DAY, NOON = "2027-03-01", "2027-03-01T12:00Z"
TITLE, FOOTER = '</script><b>"Daily"</b> $body', "<img src=x> &amp; ${player.hint}"
CONFIG = f"""
salt = "tests"
[[puzzle]]
name = "quick"
size = 5
[[puzzle]]
name = "big"
label = "Fácil"
[site]
title = '{TITLE}'
footer = '{FOOTER}'
url = "https://example.org/nori"
accent = "#ffee00"
logo = "logo.png"
"""


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    root = tmp_path_factory.mktemp("desk")
    (root / "desk.toml").write_text(CONFIG)
    Image.new("RGB", (300, 20), "red").save(root / "logo.png")
    settings = {"config": root / "desk.toml", "archive": root / "archive"}
    puzzles = {name: norigen.daily(DAY, name=name, **settings) for name in ("quick", "big")}
    for lang in ("en", "de"):
        norigen.site(root / "archive", root / lang, date=DAY, config=root / "desk.toml", lang=lang)
    return root, puzzles


@pytest.fixture
def front(desk, visit, hosted):
    return lambda lang="en", **options: visit(f"{hosted(desk[0] / lang)}/", now=NOON, **options)


def test_a_days_puzzles_are_tabs_with_their_own_progress(front, desk):
    table = front()
    tabs = table.page.get_by_role("tab")
    assert tabs.all_inner_texts() == ["quick", "Fácil"]
    table.solve(desk[1]["quick"].solution)
    table.press("Close")
    tabs.last.click()
    table.wait_for("caption", "6×6")
    table.reload()
    assert table.marks == ["......"] * 6
    states = [(t.get_attribute("aria-selected"), t.get_attribute("data-state")) for t in tabs.all()]
    assert states == [("false", "solved"), ("true", "")]
    assert table.text("streak") == "Streak: 1"


def test_the_timer_counts_only_while_the_puzzle_is_on_show(front, desk):
    table = front()
    table.page.clock.run_for(5_000)
    table.hide(True)
    table.page.clock.fast_forward(600_000)
    table.hide(False)
    table.reload()
    table.page.clock.run_for(60_000)
    assert table.text("timer") == "1:05"
    table.solve(desk[1]["quick"].solution)
    table.page.clock.run_for(5_000)
    table.press("Play again")
    table.page.clock.run_for(2_000)
    assert table.text("timer") == "0:02"
    table.press("Undo")
    assert table.text("timer") == "1:05"
    table.press("Play again", "Lessons")
    table.page.clock.run_for(9_000)
    table.press("Close")
    table.page.clock.run_for(3_000)
    table.solve(desk[1]["quick"].solution)
    assert table.text("timer") == "0:03"
    assert table.text("records").splitlines()[2:] == ["Best time, 5×5 easy: 1:05"]


def test_the_result_has_hints_time_and_streak_and_leads_on(front, desk):
    table = front()
    table.page.clock.run_for(7_000)
    table.press("Hint", "Undo")
    table.solve(desk[1]["quick"].solution)
    assert table.text("result").splitlines()[1:] == ["Hints: 1", "Time: 0:07 · Streak: 1"]
    table.press("Next puzzle")
    table.wait_for("caption", "6×6")


def test_a_day_opens_on_the_puzzle_that_was_begun(front):
    table = front()
    table.page.get_by_role("tab").last.click()
    table.wait_for("caption", "6×6")
    table.click((6, 6))
    table.page.goto(table.page.url.partition("#")[0])
    table.wait_for("caption", "6×6")
    table.page.get_by_role("tab").first.click()
    table.wait_for("caption", "5×5")
    table.reload()
    assert "5×5" in table.text("caption")


def test_a_closed_result_leads_on_and_a_visitor_returns_to_the_begun_puzzle(front, desk):
    table = front()
    assert not table.button("Next puzzle").is_visible()
    table.solve(desk[1]["quick"].solution)
    table.press("Close", "Next puzzle")
    table.wait_for("caption", "6×6")
    table.cell(6, 6).click()
    table.page.goto(table.page.url.partition("#")[0])
    table.wait_for("caption", "6×6")
    names = [tab.get_attribute("aria-label") for tab in table.page.get_by_role("tab").all()]
    assert names == ["quick, solved", "Fácil, begun"]


def test_a_phone_shows_the_way_to_the_calendar_and_a_dark_page_its_logo(front):
    table = front(**PHONE, color_scheme="dark")
    ground = table.page.locator("img").evaluate("img => getComputedStyle(img).backgroundColor")
    assert ground == "rgb(247, 246, 251)"
    assert table.in_sight("#more") and not table.in_sight("#days")
    table.press("Calendar")
    assert table.in_sight("#streak") and table.in_sight("#days")


def test_with_the_timer_off_no_record_is_set(front, desk):
    table = front()
    table.page.clock.run_for(2_000)
    table.page.get_by_label("Show a timer").uncheck()
    table.reload()
    assert not table.page.get_by_role("timer").is_visible()
    table.solve(desk[1]["quick"].solution)
    assert table.text("records").splitlines() == ["Days solved: 1", "Best streak: 1"]


def test_two_windows_count_once_and_sleep_not_at_all(front):
    table = front()
    other = table.page.context.new_page()
    other.goto(table.page.url)
    other.get_by_role("gridcell").first.wait_for()
    for _ in range(10):
        table.page.clock.run_for(1_000)
    assert table.text("timer") in ("0:10", "0:11")
    other.close()
    before = table.text("timer")
    table.page.clock.fast_forward(3 * 3_600_000)
    assert table.text("timer") == before


def test_an_imported_solve_brings_its_own_time(front, desk, tmp_path):
    old, new = front(), front()
    old.page.clock.fast_forward(300_000)
    old.solve(desk[1]["quick"].solution)
    old.press("Close")
    new.page.clock.run_for(8_000)
    new.imported(old.exported(tmp_path / "saved.json"))
    assert new.text("timer") == "5:00"
    assert new.text("records").splitlines()[2:] == ["Best time, 5×5 easy: 5:00"]


def test_a_solve_with_a_hint_says_so_and_sets_no_record(front, desk):
    table = front()
    table.page.clock.run_for(2_000)
    table.press("Hint", "Undo")
    table.solve(desk[1]["quick"].solution)
    table.page.get_by_role("dialog").get_by_role("button", name="Share").click()
    table.wait_for("shared", "Hints: 1")
    assert "Best time" not in table.text("records")


def test_a_tab_chosen_by_keyboard_leaves_the_keys_on_the_board(front):
    table = front()
    table.page.get_by_role("tab").first.focus()
    table.keys("ArrowRight Enter")
    table.page.locator("[role=gridcell]:focus").wait_for()
    table.keys("Space")
    assert table.marks[0] == "#....."


REFUSED = "navigator.share = async () => { throw new DOMException('', 'NotAllowedError'); }"


@pytest.mark.parametrize("sheet", [None, REFUSED])
def test_a_shared_result_spoils_nothing(front, desk, sheet):
    table = front(script=sheet, permissions=["clipboard-read", "clipboard-write"])
    table.page.clock.run_for(7_000)
    table.solve(desk[1]["quick"].solution)
    table.page.get_by_role("dialog").get_by_role("button", name="Share").click()
    table.wait_for("shared", "Copied")
    assert table.page.evaluate("navigator.clipboard.readText()").splitlines() == [
        f"{TITLE} ✓",
        f"1 March 2027 · 5×5 easy · level {desk[1]['quick'].level} · quick · 0:07 · Mistakes: 0",
        "https://example.org/nori/#2027-03-01/1",
    ]


def test_the_operators_text_stays_text(front, desk):
    page = front(**PHONE).page
    assert page.title() == page.get_by_role("heading", level=1).inner_text() == TITLE
    assert page.locator("footer").inner_text() == FOOTER
    assert page.locator("img").evaluate_all("all => all.map((img) => img.naturalWidth)") == [300]
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    def meta(name):
        return page.locator(f"meta[property='{name}']").get_attribute("content")

    assert meta("og:title") == TITLE and "Norinori" in meta("og:description")
    picture = meta("og:image").removeprefix("https://example.org/nori/").partition("?")[0]
    assert min(Image.open(desk[0] / "en" / picture).size) >= 500


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_accent_keeps_its_hue_and_its_contrast(front, scheme):
    table = front(color_scheme=scheme)
    table.click((1, 1))
    assert 50 < table.colour((1, 1)) < 62  # yellow

    def colour(selector, name):
        style = table.page.locator(selector).evaluate(f"node => getComputedStyle(node).{name}")
        return tuple(int(part) / 255 for part in re.findall(r"\d+", style))

    accent = colour("#shade", "backgroundColor")
    assert contrast(accent, colour("#shade", "color")) >= 4.5
    assert contrast(accent, colour("body", "backgroundColor")) >= 4.5


def test_no_english_is_left_on_a_german_site(front, desk):
    table = front("de")
    assert table.text("caption").startswith("1. März 2027 · 5×5 leicht")
    table.solve(desk[1]["quick"].solution)
    words = table.page.locator(".app, dialog, [aria-label]").evaluate_all(
        "all => all.map((node) => `${node.textContent} ${node.ariaLabel}`).join(' ')"
    )
    assert not re.findall(r"\b(the|and|shaded?|dot|Puzzle|level|region|Hint|March)\b", words)
