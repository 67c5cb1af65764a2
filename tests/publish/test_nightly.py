"""The nightly site, run as its manual says."""

import datetime
import io
import re
import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

import norigen
from tests.support.folders import snapshot
from tests.support.processes import ROOT

MANUAL = (ROOT / "docs/site.md").read_text("utf-8")
CONFIG = """salt = "ours"
[[puzzle]]
name = "quick"
size = 5
[[puzzle]]
name = "tough"
size = 5
[site]
title = "Harbour"
footer = "Ours"
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'


@pytest.fixture
def night(cli, monkeypatch):
    """Gives a function that sets the clock to the nightly run of a day in March 2031."""
    Path("daily.toml").write_text(CONFIG)

    def set_clock(day):
        moment = datetime.datetime(2031, 3, day, 10, 5, tzinfo=datetime.UTC)
        clock = SimpleNamespace(datetime=SimpleNamespace(now=moment.astimezone))
        monkeypatch.setattr("norigen.settings.daily.datetime", clock)

    return set_clock


def published(site):
    return sorted(path.stem[8:] for path in Path(site, "days").glob("*.js"))


@pytest.mark.parametrize(("block", "site"), [("text", "www"), ("yaml", "_site")])
def test_the_documented_nights_with_one_missed(cli, night, block, site):
    (text,) = re.findall(rf"```{block}\n(.*?)```", MANUAL, re.DOTALL)
    text = text.replace("$ZONE", "Pacific/Kiritimati").replace("/var/www/norinori", site)
    commands = re.findall(r"norigen ((?:daily|site) [^>&\n]+)", text)
    assert len(commands) == 2
    for day, last in ((10, 11), (11, 12), (13, 14)):
        night(day)
        for command in commands:
            assert "Warning" not in cli(*shlex.split(command)).stderr
        days = range(9, last + 1)  # on the first night it is still the 9th in the far west
        assert published(site) == [f"{n:02}{name}" for n in days for name in ("", "--tough")]
        assert "<title>Harbour</title>" in Path(site, "index.html").read_text("utf-8")


def test_a_run_without_its_config_uses_the_last_one(cli, night):
    night(10)
    cli("daily", "--config", "daily.toml")
    night(11)
    cli("daily")
    cli("daily", "--config", "daily.toml", "--archive", "b", "--date", "2031-03-11")
    assert snapshot("output/daily", "*-11*") == snapshot("b", "*-11*") != {}
    cli("site", "output/daily", "-o", "s")
    assert "<title>Harbour<" in Path("s/index.html").read_text("utf-8")


def test_a_published_day_stays_once_it_has_begun_anywhere(cli, night):
    night(10)
    cli("daily", "--days", 4)
    cli("site", "output/daily", "-o", "s", "--date", "2031-03-13")
    assert "Warning" not in cli("site", "output/daily", "-o", "s").stderr
    assert published("s") == ["10", "11"] and not snapshot("s", "*-12*")
    said = cli("site", "output/daily", "-o", "s", "--date", "2031-03-10", code=1).stderr
    assert "take down 1 published puzzle (2031-03-11)" in said and published("s") == ["10", "11"]


def test_days_published_before_the_launch_come_down(cli, night):
    night(1)
    cli("daily", "--date", "2031-03-10")
    cli("site", "output/daily", "-o", "s", "--date", "2031-03-10")
    assert "no day up to" in cli("site", "output/daily", "-o", "s", code=2).stderr
    assert not snapshot("s", "[!.]*")


def test_a_day_that_has_begun_needs_force_to_be_replaced(cli, night):
    night(10)
    cli("daily", "--days", 3, "--archive", "a")
    assert "--force" in cli("replace", "a", "2031-03-10", code=1).stderr
    cli("replace", "a", "2031-03-11")
    cli("site", "a", "-o", "s", "--tz", "Pacific/Kiritimati")
    cli("replace", "a", "2031-03-11", code=1)
    cli("replace", "a", "2031-03-12")
    cli("replace", "a", "2031-03-10", "--force")
    cli("site", "a", "-o", "s")
    assert Path("s/days/2031-03-10.json").read_text() == Path("a/2031-03-10.json").read_text()


@pytest.mark.parametrize(("date", "days"), [("2062-01-01", "11,254"), ("2031-05-01", "51")])
def test_catching_up_to_a_mistyped_date_is_refused(cli, night, date, days):
    night(10)
    cli("daily")
    before = snapshot()
    assert f"{days} days" in cli("daily", "--catch-up", "--date", date, code=1).stderr
    assert snapshot() == before


def png(side):
    Image.new("1", (side, side)).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.svg", lambda: "", "is empty"),
        ("a.svg", lambda: "junk", "no SVG picture"),
        ("a.svg", lambda: "<html><p/></html>", "does not open with <svg"),
        ("a.svg", lambda: SVG.format(""), "nothing in it"),
        ("a.svg", lambda: SVG.format("<script>go()</script>"), "holds a script"),
        ("a.svg", lambda: SVG.format('<rect onClick="go()"/>'), "holds a script"),
        ("a.svg", lambda: SVG.format('<a href="java&#10;script:go()"/>'), "holds a script"),
        ("a.png", lambda: png(14_000), "too large"),
        ("a.png", lambda: png(600)[:70], "damaged"),
    ],
)
def test_a_logo_must_be_a_picture(cli, name, content, cause):
    data = content()
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
    Path("c.toml").write_text(f'[site]\nlogo = "{name}"')
    norigen.daily(archive="a")
    assert cause in cli("site", "a", "-o", "s", "--config", "c.toml", code=2).stderr
    Path("a.svg").write_text(SVG.format('<circle r="4"/>'))
    Path("a.png").write_bytes(png(9))
    cli("site", "a", "-o", "s", "--config", "c.toml")
