"""What archives, sites and batches remember, and what they keep to themselves."""

import datetime
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import norigen
from tests.support.folders import snapshot

DAYS = [f"2020-03-0{day}" for day in (1, 2, 3)]
LOOK = '[site]\ntitle = "Harbour"\nfooter = "Ours"\n'


def day(date=DAYS[0], archive="a", **more):
    return norigen.daily(date, archive=archive, **more)


def page():
    return Path("s/index.html").read_text("utf-8")


@pytest.fixture(autouse=True)
def _config(cli):
    Path("c.toml").write_text("size = 5\n" + LOOK)


def test_an_archive_moves_with_its_config_and_refuses_without_it(cli):
    day(config="c.toml")
    Path("moved").mkdir()
    for name in ("a", "c.toml"):
        shutil.move(name, "moved")
    assert day(DAYS[1], "moved/a").grid.width == 5
    Path("moved/c.toml").unlink()
    before = snapshot()
    for words in ("daily --archive moved/a", "site moved/a -o s", f"replace moved/a {DAYS[0]}"):
        assert "c.toml, which is gone" in cli(*words.split(), code=1).stderr
    assert snapshot() == before and day(DAYS[1], "moved/a").grid.width == 5
    assert day(DAYS[2], "moved/a", force=True).grid.width == day(None, "moved/a").grid.width == 6


@pytest.mark.parametrize("config", ["size = 5\nsalt = 'norigen'", "salt = 'ours'"])
def test_an_older_archive_that_had_a_config_asks_for_it_once(cli, config):
    Path("c.toml").write_text(config)
    norigen.daily_many(2, DAYS[0], archive="a", config="c.toml")
    Path("a/.norigen-state").unlink()
    for words in ("daily --archive a", "site a -o s", f"replace a {DAYS[0]}"):
        assert f"config that {DAYS[0]} was made with" in cli(*words.split(), code=1).stderr
    cli("replace", "a", DAYS[0], "--force")
    cli("daily", "--archive", "a", code=1)
    day(config="c.toml")
    assert day(DAYS[2]) == day(DAYS[2], "b", config="c.toml")
    assert not any(b"ours" in data for data in snapshot("a").values())


def test_a_config_without_a_salt_gives_each_archive_its_own_days():
    Path("c.toml").write_text(LOOK)
    first = day(config="c.toml")
    assert len({first.id, day(archive="b", config="c.toml").id, day(archive="common").id}) == 3
    Path(f"a/{DAYS[0]}.json").unlink()
    assert day() == first


def test_an_archive_stops_being_common_once_it_is_published():
    assert day() == day(archive="common")
    norigen.site("a", "s")
    assert day(DAYS[1]).id != day(DAYS[1], "common").id
    assert day(DAYS[2]).id != day(DAYS[2], "common").id


@pytest.mark.skipif(os.name != "posix" or not shutil.which("git"), reason="needs git and modes")
def test_the_secret_is_private_and_stays_out_of_git():
    day(config="c.toml")
    assert Path("a/.private/secret").stat().st_mode & 0o077 == 0
    subprocess.run(["git", "init", "--quiet"], check=True)
    added = subprocess.run(["git", "add", "-An"], capture_output=True, text=True).stdout
    assert DAYS[0] in added and ".private" not in added


def test_a_site_remembers_its_flags_until_the_config_changes_them(cli):
    day(config="c.toml")
    cli("site", "a", "-o", "s", "--title", "Hoy", "--lang", "es")
    before = page()
    cli("site", "a", "-o", "s")
    assert page() == before and "<title>Hoy<" in before
    Path("c.toml").write_text(LOOK.replace("Harbour", "Quay"))
    cli("site", "a", "-o", "s")
    assert "<title>Quay<" in page() and '<html lang="es">' in page()


def test_a_sites_own_config_displaces_no_other(cli):
    day(config="c.toml")
    Path("look.toml").write_text('[site]\ntitle = "Hafen"')
    cli("site", "a", "-o", "s")
    for flags in (["--config", "look.toml"], []):
        cli("site", "a", "-o", "de", *flags)
        assert "<title>Hafen<" in Path("de/index.html").read_text("utf-8")
    cli("site", "a", "-o", "s")
    assert "<title>Harbour<" in page() and day(DAYS[1]).grid.width == 5
    Path("kids.toml").write_text("size = 4")
    day(config="kids.toml")
    assert "strip the site" in cli("site", "a", "-o", "s", code=1).stderr


def test_a_script_added_to_an_older_site_stays(cli):
    day()
    norigen.site("a", "s")
    Path("s/.norigen-state").unlink()
    Path("s/index.html").write_text(page() + "<script>count()</script>", "utf-8")
    assert "(index.html)" in cli("site", "a", "-o", "s", code=1).stderr


def test_an_older_site_is_not_stripped_of_its_look(cli):
    Path("c.toml").write_text('salt = "norigen"\n' + LOOK)
    day(config="c.toml")
    norigen.site("a", "s")
    for folder in "as":
        Path(folder, ".norigen-state").unlink()
    assert "strip the site" in cli("site", "a", "-o", "s", code=1).stderr
    cli("site", "a", "-o", "s", "--config", "c.toml")


@pytest.mark.parametrize(("days", "loss"), [(1, "take down 2"), (3, "in the place of 3")])
def test_the_wrong_archive_does_not_reach_a_site(cli, days, loss):
    norigen.daily_many(3, DAYS[0], archive="a", config="c.toml")
    norigen.daily_many(days, DAYS[0], archive="wrong")
    norigen.site("a", "s")
    before = snapshot()
    assert loss in cli("site", "wrong", "-o", "s", code=1).stderr and snapshot() == before


def test_an_edited_page_stays(cli):
    day()
    Path("r.toml").write_text("page = true\n[[set]]\nsize = 5\nlevel = 1\ncount = 2")
    for command in ("site a -o s", "batch r.toml -o B"):
        cli(*(words := command.split()))
        (edited := Path(words[-1], "index.html")).write_text("mine")
        assert "(index.html)" in cli(*words, code=1).stderr and edited.read_text() == "mine"
    cli("replace", "B", 1, code=1)


def test_a_batch_names_each_puzzle_of_yours_that_would_go(cli):
    (recipe := Path("r.toml")).write_text("[[set]]\nsize = 5\nlevel = 1\ncount = 2")
    cli("batch", recipe, "-o", "B")
    mine = norigen.convert(norigen.generate(5, level=1, seed="mine"))
    cli("replace", "B", 2, "--with", mine)
    recipe.write_text(recipe.read_text().replace("2", "1"))
    for flags, code in (([], 1), (["--update"], 1), (["--force"], 0)):
        said = cli("batch", recipe, "-o", "B", *flags, code=code).stderr
        assert f"your own puzzle on line 2 ({mine})" in said


def test_only_documented_fields_are_published():
    notes = {"email": "hush@example.org", "moves": "hush", "title": "Tides", "author": "The desk"}
    record = json.loads(norigen.convert(norigen.generate(5, seed="hush"), "jsonl")) | notes
    day()
    norigen.replace("a", DAYS[0], record, force=True)
    norigen.site("a", "s")
    norigen.export("a", "x", kind="web", steps=True)
    for path in (f"s/days/{DAYS[0]}.json", f"x/{DAYS[0]}-steps.json"):
        public = json.loads(Path(path).read_text())
        assert (public["title"], public["author"], public["pinned"]) == ("Tides", "The desk", True)
    assert not any(b"hush" in data for folder in "sx" for data in snapshot(folder).values())
    assert json.loads(Path(f"a/{DAYS[0]}.json").read_text()).items() >= notes.items()


def test_an_archive_does_not_follow_another_ones_config_by_a_slip(cli):
    Path("desk.toml").write_text('[[puzzle]]\nname = "quick"\nsunday = false\n')
    day(DAYS[1])
    before = snapshot()
    for date in DAYS:  # a day off, a stored day and a new one
        words = f"daily --archive a --config desk.toml --date {date}".split()
        assert "none of its latest puzzles" in cli(*words, code=1).stderr
    assert snapshot() == before
    cli(*words, "--force")
    assert day("2020-03-04").extra["name"] == "quick"


@pytest.mark.parametrize(
    "pair",
    [
        ("batch r.toml -o f", "site a -o f"),
        ("daily --archive f", "site a -o f"),
        ("daily --archive f", "export a -o f"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_what_is_sent_out_shares_no_folder_with_what_must_not_be(cli, pair, order):
    Path("r.toml").write_text('[[set]]\nsize = 4\ngrade = "easy"\ncount = 1\n')
    day()
    first, second = pair[::order]
    cli(*first.split())
    before = snapshot()
    assert "would hold both" in cli(*second.split(), code=2).stderr
    assert snapshot() == before
    cli(*first.split())


def test_a_second_site_does_not_make_the_archive_forget_what_the_first_published(cli, monkeypatch):
    today = datetime.datetime.now(datetime.UTC).date()
    tomorrow = today + datetime.timedelta(1)
    monkeypatch.setattr("norigen.publish.daily.days.latest_date", lambda: tomorrow)
    norigen.daily_many(2, today, archive="a")
    cli("site", "a", "-o", "live", "--date", tomorrow)
    cli("site", "a", "-o", "preview", "--date", today)
    assert "has begun" in cli("replace", "a", tomorrow, code=1).stderr


def test_the_advice_about_an_edited_page_keeps_the_batchs_puzzles(cli):
    Path("r.toml").write_text('[page]\n[[set]]\nsize = 4\ngrade = "easy"\ncount = 2\n')
    cli("batch", "r.toml", "-o", "f")
    cli("replace", "f", "2")
    Path("f/index.html").write_text("mine")
    before = norigen.read(Path("f"))
    refusal = cli("batch", "r.toml", "-o", "f", code=1).stderr
    cli("batch", "r.toml", "-o", "f", *re.findall("--[a-z]+", refusal))
    assert norigen.read(Path("f")) == before


def test_a_damaged_day_does_not_let_another_archives_config_in(cli):
    Path("desk.toml").write_text('[[puzzle]]\nname = "quick"\n')
    norigen.daily_many(2, DAYS[0], archive="a")
    Path(f"a/{DAYS[0]}.json").write_text("{")
    words = f"daily --archive a --config desk.toml --date {DAYS[2]}".split()
    assert "none of its latest puzzles" in cli(*words, code=1).stderr
