"""Which day the site shows, and how it keeps up with the clock."""

import re
import shutil

import pytest

import norigen
from tests.support.browser import PHONE

DAYS = ("2027-02-27", "2027-02-28", "2027-03-01", "2027-03-02")
NOON = "2027-03-01T12:00Z"
HOUR = 3_600_000


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    puzzles = {day: norigen.daily(day, archive=root / "archive") for day in DAYS}
    norigen.site(root / "archive", root / "some/folder", date=DAYS[-1])
    return root, puzzles


@pytest.fixture
def at(site, visit, hosted):
    def opened(now, zone="UTC", address="", **options):
        url = f"{hosted(site[0] / 'some/folder')}/{address}"
        return visit(url, now=now, timezone_id=zone, **options)

    return opened


@pytest.fixture
def publish(site, tmp_path):
    """A site of the test's own, up to a day. Gives its front page."""

    def up_to(day, *without):
        shutil.copytree(site[0] / "archive", tmp_path / "archive", dirs_exist_ok=True)
        for missing in without:
            (tmp_path / f"archive/{missing}.json").unlink()
        norigen.site(tmp_path / "archive", tmp_path / "site", date=day)
        return tmp_path / "site/index.html"

    return up_to


@pytest.mark.parametrize(
    ("now", "zone", "shown"),
    [
        ("2027-03-01T12:00Z", "UTC", "1 March"),
        ("2027-03-01T12:00Z", "Pacific/Auckland", "2 March"),
        ("2027-03-01T02:00Z", "America/Los_Angeles", "28 February"),
        ("2027-06-01T12:00Z", "UTC", "2 March"),
    ],
)
def test_today_is_the_visitors_date_or_else_the_newest(at, now, zone, shown):
    assert re.fullmatch(f"{shown} 2027 · 6×6 easy · level [12]", at(now, zone).text("caption"))


@pytest.mark.parametrize("address", ["2027-03-03", "2027-02-30", "<März>", "2027-03-01/2"])
def test_a_bad_address_is_said_plainly(at, address):
    table = at(NOON, address=f"#{address}")
    assert table.text("caption").startswith("1 March")
    assert table.text("notice") == f"There is no puzzle for “{address}”, so here is the newest."
    assert table.page.locator("#days button").all_inner_texts() == ["1"]


def test_before_its_first_day_the_site_says_when_it_starts(at):
    table = at("2027-02-26T23:00Z", ready="#notice:not(:empty)")
    assert table.text("notice") == "The first puzzle comes on 27 February 2027."
    assert table.page.get_by_role("gridcell").count() == 0
    table.page.clock.fast_forward(2 * HOUR)
    table.wait_for("caption", "27 February")
    assert table.text("notice") == ""


def test_a_stale_site_says_how_old_its_puzzle_is(at):
    table = at("2027-03-03T12:00Z")
    assert table.text("notice") == "The newest puzzle is 1 day old."
    table.page.clock.fast_forward(24 * HOUR)
    table.wait_for("notice", "2 days old")


def test_in_a_gap_the_day_before_is_given_and_a_streak_passes_over_it(publish, site, visit, hosted):
    table = visit(hosted(publish(DAYS[3], DAYS[2])), now=NOON)
    assert table.text("caption").startswith("28 February")
    table.solve(site[1][DAYS[1]].solution)
    table.press("Close")
    table.page.clock.fast_forward(24 * HOUR)
    table.press("Play the new puzzle")
    table.wait_for("caption", "2 March")
    table.solve(site[1][DAYS[3]].solution)
    assert table.text("streak") == "Streak: 2"


@pytest.mark.parametrize("disk", [False, True])
@pytest.mark.parametrize("when", ["midnight", "late", "return"])
def test_an_open_tab_offers_the_new_day(publish, visit, hosted, when, disk):
    front = publish(DAYS[2])
    table = visit(front.as_uri() if disk else hosted(front), now="2027-03-01T23:50Z")
    table.click((1, 1))
    if when == "late":
        table.page.clock.fast_forward(HOUR // 4)
        table.wait_for("notice", "1 day old")
    publish(DAYS[3])
    assert not table.button("Play the new puzzle").is_visible()
    if when == "return":
        table.page.clock.set_system_time("2027-03-02T08:00Z")
        table.hide(False)
    else:
        table.page.clock.fast_forward(HOUR // 4)
    table.button("Play the new puzzle").wait_for()
    assert table.text("caption").startswith("1 March") and table.marks[0][0] == "#"
    table.press("Play the new puzzle")
    table.wait_for("caption", "2 March")
    assert not table.button("Play the new puzzle").is_visible()
    table.page.go_back()
    table.wait_for("caption", "1 March")


@pytest.mark.parametrize("announced", [False, True])
def test_a_page_that_wakes_before_the_network_looks_again(publish, visit, hosted, announced):
    table = visit(hosted(publish(DAYS[2])), now=NOON)
    publish(DAYS[3])
    table.page.route("**/days.js*", lambda route: route.abort(), times=1)
    table.page.clock.set_system_time("2027-03-02T08:00Z")
    table.hide(False)
    table.wait_for("notice", "1 day old")
    if announced:
        table.page.evaluate("dispatchEvent(new Event('online'))")
    else:
        table.page.clock.fast_forward(HOUR // 10)
    table.button("Play the new puzzle").wait_for()
    assert table.text("notice") == ""


def test_the_offer_of_a_new_day_leaves_the_board_still_and_stays_until_it_is_taken(at):
    table = at("2027-03-01T23:50Z", **PHONE)
    board = table.page.locator("#board").bounding_box()
    table.page.clock.fast_forward(HOUR // 4)
    table.button("Play the new puzzle").wait_for()
    assert table.page.locator("#board").bounding_box() == board and table.in_sight("#fresh")
    table.press("Earlier month", "27 February 2027")
    table.wait_for("caption", "27 February")
    assert table.button("Play the new puzzle").is_visible()


def test_share_leaves_out_the_query_fits_its_box_and_owns_up_to_a_replay(at, site):
    table = at(NOON, address="?visitor=me", **PHONE)

    def shared():
        table.press("Close", "Share")
        table.wait_for("message", "#2027-03-01")
        return table.text("message")

    table.solve(site[1][DAYS[2]].solution)
    table.page.locator("#share").click()
    table.wait_for("shared", "/some/folder/#2027-03-01")
    assert table.page.locator("#solved").evaluate("box => box.scrollWidth <= box.clientWidth")
    table.press("Close", "Undo", "Redo")
    assert "Replay" not in shared()
    table.press("Reset", "Undo")
    assert "Replay" not in shared()
    table.press("Reset")
    table.page.evaluate("scrollTo(0, 0)")
    table.solve(site[1][DAYS[2]].solution)
    assert "Replay" in shared()


def test_a_day_off_gives_no_notice_of_an_old_puzzle(site, visit, hosted, tmp_path):
    config = tmp_path / "desk.toml"
    config.write_text("sunday = false")
    norigen.site(site[0] / "archive", tmp_path / "site", date=DAYS[0], config=config)
    table = visit(f"{hosted(tmp_path / 'site')}/", now="2027-02-28T12:00Z")
    assert table.text("caption").startswith("27 February") and table.text("notice") == ""
    table.page.clock.fast_forward(24 * HOUR)
    table.wait_for("notice", "2 days old")


def test_the_new_day_is_tried_again_after_a_failed_load(at):
    table = at("2027-03-01T23:50Z")
    table.page.context.set_offline(True)
    table.page.clock.fast_forward(HOUR // 4)
    table.press("Play the new puzzle")
    table.wait_for("notice", "could not be loaded")
    assert table.button("Play the new puzzle").is_visible()
    table.page.context.set_offline(False)
    table.hide(False)
    table.wait_for("caption", "2 March")


def test_a_cached_page_still_opens_on_the_new_day(publish, visit, hosted):
    cached = publish(DAYS[1]).read_bytes()
    (front := publish(DAYS[2])).write_bytes(cached)
    assert visit(hosted(front), now=NOON).text("caption").startswith("1 March")


def test_without_the_list_of_days_the_page_goes_by_its_own(publish, visit, hosted):
    front = publish(DAYS[2])
    front.with_name("days.js").unlink()
    assert visit(hosted(front), now=NOON).text("caption").startswith("1 March")


def test_a_day_that_fails_to_load_is_said_plainly(publish, visit, hosted):
    front = publish(DAYS[3])
    (front.parent / f"days/{DAYS[3]}.js").unlink()
    table = visit(hosted(front), now="2027-03-02T12:00Z", ready="#notice:not(:empty)")
    assert table.text("notice") == "The puzzle of 2 March 2027 could not be loaded."
    table.press("1 March 2027")
    table.wait_for("caption", "1 March")
    assert table.text("notice") == ""


def test_back_returns_from_a_calendar_pick(at):
    table = at(NOON)
    table.press("Earlier month", "27 February 2027")
    table.wait_for("caption", "27 February")
    table.page.go_back()
    table.wait_for("caption", "1 March")
    assert table.text("month") == "March 2027"


def test_the_result_does_not_outlive_its_puzzle(at, site):
    table = at(NOON)
    table.click((1, 1))
    table.press("Earlier month", "27 February 2027")
    table.wait_for("caption", "27 February")
    table.solve(site[1][DAYS[0]].solution)
    assert table.page.get_by_role("dialog").count() == 1
    table.page.go_back()
    table.wait_for("caption", "1 March")
    assert table.page.get_by_role("dialog").count() == 0 and table.marks[0][0] == "#"


def test_a_double_tap_on_a_day_marks_nothing(at):
    table = at(NOON, **PHONE)
    table.press("Earlier month")
    day = table.button("27 February 2027")
    day.evaluate("day => day.scrollIntoView({ block: 'center' })")
    box = day.bounding_box()
    for _ in range(2):
        table.page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    table.wait_for("caption", "27 February")
    assert table.marks == ["......"] * 6
    assert not table.page.evaluate("JSON.stringify(localStorage).includes('progress:')")


def test_a_day_that_hangs_is_said_and_can_be_tried_again(at):
    table = at(NOON)
    table.page.route("**/days/*", lambda route: None, times=1)
    with table.page.expect_request("**/days/*"):
        table.press("Earlier month", "27 February 2027")
    table.page.clock.run_for(2_000)
    assert table.text("notice") == "Loading the puzzle of 27 February 2027…"
    table.page.clock.run_for(15_000)
    assert "could not be loaded" in table.text("notice")
    table.press("Try again")
    table.wait_for("caption", "27 February")
    assert table.text("notice") == ""


def test_a_link_from_a_zone_ahead_says_when_it_opens_and_then_does(at):
    table = at("2027-03-01T23:50Z", address="#2027-03-02", viewport={"width": 320, "height": 400})
    assert table.in_sight("#notice")
    assert "opens on 2 March 2027, your time" in table.text("notice")
    table.page.clock.fast_forward(HOUR // 4)
    table.wait_for("caption", "2 March")
    assert table.text("notice") == ""


def test_a_puzzle_replaced_under_an_open_tab_is_said(publish, visit, hosted, tmp_path):
    table = visit(hosted(publish(DAYS[2])), now=NOON)
    table.click((1, 1))
    (tmp_path / "other.toml").write_text('size = 5\nsalt = "other"')
    norigen.daily(DAYS[2], config=tmp_path / "other.toml", archive=tmp_path / "other")
    norigen.site(tmp_path / "other", tmp_path / "site", date=DAYS[2], force=True)
    table.hide(False)
    table.wait_for("notice", "has been replaced")
    assert table.marks[0] == "#....."
    table.press("Play the new puzzle")
    table.wait_for("caption", "5×5")
    assert table.text("notice") == ""


def test_a_puzzle_withdrawn_under_an_open_tab_is_said(publish, visit, hosted):
    table = visit(hosted(publish(DAYS[2])), now=NOON)
    table.click((1, 1))
    publish(DAYS[1])
    table.hide(False)
    table.wait_for("notice", "This puzzle has been taken off the site.")
    assert table.marks[0] == "#....."
    table.page.locator("#fresh").click()
    table.wait_for("caption", "28 February")


def test_the_calendar_and_the_streak(at, site):
    table = at("2027-03-01T12:00Z")
    streaks = []
    for day, name in ((DAYS[0], "27 February 2027"), (DAYS[1], "28 February 2027")):
        if table.text("month") != "February 2027":
            table.press("Earlier month")
        table.press(name)
        table.page.locator("#caption", has_text=name).wait_for()
        table.solve(site[1][day].solution)
        table.press("Close")
        streaks.append(table.text("streak"))
    assert table.button("27 February 2027, solved").is_visible()
    table.press("Later month", "Today’s puzzle")
    table.page.locator("#caption", has_text="1 March").wait_for()
    table.solve(site[1][DAYS[2]].solution)
    table.reload()
    assert [*streaks, table.text("streak")] == ["Streak: 0", "Streak: 2", "Streak: 3"]
    assert table.text("records").splitlines()[:2] == ["Days solved: 3", "Best streak: 3"]
