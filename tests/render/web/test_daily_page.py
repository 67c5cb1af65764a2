import functools
import http.server
import re
import threading

import pytest

import norigen

DAYS = ("2027-02-27", "2027-02-28", "2027-03-01", "2027-03-02")
TITLE = "</script><b>Daily</b>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    puzzles = {day: norigen.daily(day, archive=root / "archive") for day in DAYS}
    norigen.site(root / "archive", root / "some/folder", date=DAYS[-1], title=TITLE)
    return root, puzzles


@pytest.fixture
def at(site, visit):
    def opened(now, zone="UTC", address=""):
        url = (site[0] / "some/folder/index.html").as_uri() + address
        return visit(url, now=now, timezone_id=zone)

    return opened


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


def test_a_day_ahead_waits_for_its_turn(at):
    table = at("2027-03-01T12:00Z", address="#2027-03-02")
    assert table.text("caption").startswith("1 March")
    assert table.page.locator("#days button").all_inner_texts() == ["1"]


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
    table.press("Later month", "Today's puzzle")
    table.page.locator("#caption", has_text="1 March").wait_for()
    table.solve(site[1][DAYS[2]].solution)
    table.page.reload()
    assert [*streaks, table.text("streak")] == ["Streak: 0", "Streak: 2", "Streak: 3"]


def test_it_works_from_a_folder_of_a_host(site, visit):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site[0])
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            url = f"http://127.0.0.1:{server.server_port}/some/folder/"
            table = visit(url, now="2027-03-02T12:00Z", timezone_id="UTC")
        finally:
            server.shutdown()
    assert table.page.get_by_role("heading", level=1).inner_text() == TITLE
    assert table.page.locator(".lesson h3").count() == 15
    table.solve(site[1][DAYS[3]].solution)
    assert table.page.get_by_role("dialog").is_visible()
