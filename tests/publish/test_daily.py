import datetime
import json
import os
import zoneinfo

import pytest

import norigen
from norigen.settings.daily import Schedule
from tests.support.processes import ROOT, finish, run, start

DAY = "2027-03-01"  # a Monday


def days(cli, *args, archive="a", date=DAY):
    return cli("daily", "--date", date, "--archive", archive, "--format", "jsonl", *args).records


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.json")}


def test_a_day_depends_only_on_its_date(cli, tmp_path):
    week = days(cli, "--days", 7)
    assert [record["date"] for record in week] == [f"2027-03-0{n}" for n in range(1, 8)]
    assert {(r["width"], r["height"], r["grade"]) for r in week} == {(6, 6, "easy")}
    (tmp_path / "c.toml").write_text((ROOT / "configs/daily.toml").read_text() + 'salt = "norigen"')
    assert days(cli, "--config", "c.toml", archive="b", date="2027-03-05") == [week[4]]
    assert norigen.daily("2027-03-05", archive="c").id == week[4]["id"]
    assert json.loads((tmp_path / "a/2027-03-05.json").read_text()) == week[4]


def test_the_weekday_schedule_rises(cli):
    week = days(cli, "--days", 7, "--config", ROOT / "configs/weekdays.toml")
    effort = [(record["level"], record["width"]) for record in week]
    assert effort == sorted(set(effort)) and (week[0]["grade"], week[6]["grade"]) == (
        "easy",
        "hard",
    )


def test_a_stored_day_outlasts_the_config(cli, tmp_path):
    stored, before = days(cli), contents(tmp_path / "a")
    (tmp_path / "c.toml").write_text('size = 8\nsalt_env = "NOT_SET_ANYWHERE"')
    assert days(cli, "--config", "c.toml") == stored
    assert contents(tmp_path / "a") == before


def test_an_emptied_config_is_not_taken_for_the_defaults(cli, tmp_path):
    (tmp_path / "daily.toml").write_text("\n")
    assert "config is empty" in cli("daily", "--config", "daily.toml", code=2).stderr
    assert not (tmp_path / "output").exists()


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdin")
def test_a_config_from_a_pipe(tmp_path):
    source, sink = os.pipe()
    os.write(sink, b"size = 5\n")
    os.close(sink)
    args = ("--config", "/dev/stdin", "--archive", tmp_path, "--format", "jsonl")
    with os.fdopen(source) as pipe:
        assert json.loads(run("daily", *args, stdin=pipe).stdout)["width"] == 5


def test_a_secret_salt(cli, tmp_path, monkeypatch):
    (tmp_path / "c.toml").write_text('salt_env = "MY_SALT"')
    assert "$MY_SALT, which is not set" in cli("daily", "--config", "c.toml", code=2).stderr
    monkeypatch.setenv("MY_SALT", "hush-hush")
    assert days(cli, "--config", "c.toml")[0]["id"] != days(cli, archive="b")[0]["id"]
    assert b"hush" not in contents(tmp_path / "a")[f"{DAY}.json"]


def test_a_repeat_gives_way_to_the_next_candidate(cli, tmp_path):
    (own,) = days(cli)
    (tmp_path / "b").mkdir()
    (tmp_path / "b/2020-01-01.json").write_text(json.dumps(own | {"date": "2020-01-01"}))
    (other,) = days(cli, "--force", archive="b")
    assert other["id"] != own["id"] and (other["seed"], other["index"]) == (own["seed"], 1)


@pytest.mark.slow
def test_ten_years_have_no_repeat(cli):
    assert len({record["id"] for record in days(cli, "--days", 3653)}) == 3653


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:50], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: text.replace("#", ".", 1), "does not solve"),
        (lambda text: text.replace(DAY, "2027-03-02"), "not the one in its name"),
        (lambda text: text.replace('"format":1', '"format":2'), "upgrade norigen"),
    ],
)
def test_a_damaged_day_is_reported_and_left(cli, tmp_path, damage, message):
    days(cli)
    path = tmp_path / f"a/{DAY}.json"
    path.write_text(damaged := damage(path.read_text()))
    error = cli("daily", "--date", DAY, "--archive", "a", code=2).stderr
    assert message in error and path.name in error
    assert "Warning" in cli("daily", "--date", "2027-03-02", "--archive", "a").stderr
    assert path.read_text() == damaged


def test_runs_at_once_agree_even_with_other_configs(tmp_path):
    (tmp_path / "c.toml").write_text('salt = "other"')
    args = ("daily", "--date", DAY, "--days", 40, "--archive", tmp_path / "a", "--format", "url")
    one, other = map(finish, [start(*args), start(*args, "--config", tmp_path / "c.toml")])
    assert one.stdout == other.stdout and len(set(one.stdout.split())) == 40


def test_today_follows_the_zone_without_the_systems_zone_files():
    zoneinfo.reset_tzpath([])  # as on Windows
    zoneinfo.ZoneInfo.clear_cache()
    try:
        west, east = (Schedule().day(None, zone) for zone in ("Etc/GMT+12", "Pacific/Kiritimati"))
    finally:
        zoneinfo.reset_tzpath()
    assert east - west in (datetime.timedelta(1), datetime.timedelta(2))


def test_today_is_in_utc_unless_the_flag_or_config_says_otherwise(cli, tmp_path):
    (tmp_path / "c.toml").write_text('tz = "Pacific/Kiritimati"')
    config = ("--config", "c.toml")
    for args, hours in (((), 0), (config, 14), ((*config, "--tz", "Etc/GMT+12"), -12)):
        zone = datetime.timezone(datetime.timedelta(hours=hours))
        before = datetime.datetime.now(zone)
        (record,) = cli("daily", *args, "--format", "jsonl").records
        assert record["date"] in (str(before.date()), str(datetime.datetime.now(zone).date()))


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("--date", "2027-02-30"), "not a date"),
        (("--date", "1/2/2027"), "like 2027-01-31"),
        (("--tz", "Mars/Olympus"), "unknown time zone"),
        (("--date", "9999-12-31", "--days", 2), "past the year 9999"),
        (("--config", "missing.toml"), "this file does not exist"),
        (("-o", "output/daily/2027-01-01.json"), "a day of the archive"),
    ],
)
def test_bad_flags(cli, args, message):
    assert message in cli("daily", *args, code=2).stderr
