"""A config's labels, and its weekdays without a puzzle."""

import json
from pathlib import Path

import pytest

import norigen

SATURDAY, SUNDAY, MONDAY = "2027-03-06", "2027-03-07", "2027-03-08"
CONFIG = 'sunday = false\n[[puzzle]]\nname = "tough"\nlabel = "Трудная"\nsize = 5\n'


@pytest.fixture
def weekend(cli):
    Path("c.toml").write_text(CONFIG, "utf-8")
    norigen.daily(SATURDAY, archive="days", config="c.toml")
    return norigen.daily(MONDAY, archive="days", catch_up=True)


def test_a_day_off_is_no_gap(cli, weekend):
    assert sorted(path.stem for path in Path("days").glob("*.json")) == [SATURDAY, MONDAY]
    assert "sunday = false" in cli("daily", "--archive", "days", "--date", SUNDAY).stderr
    with pytest.raises(norigen.InputError, match="no puzzle on 2027-03-07"):
        norigen.daily(SUNDAY, archive="days")
    warnings = []
    norigen.site("days", "www", date="2027-03-14", warn=warnings.append)
    assert warnings == ["days has no puzzle for 2027-03-09 to 2027-03-13"]
    assert '"daysOff":[6]' in Path("www/index.html").read_text("utf-8")


def test_a_label_is_stored_and_a_new_one_shows_on_the_site(weekend):
    norigen.site("days", "www", date=MONDAY)
    assert json.loads(Path(f"www/days/{MONDAY}.json").read_text())["label"] == "Трудная"
    Path("c.toml").write_text(CONFIG.replace("Трудная", "Tough"))
    norigen.site("days", "www", date=MONDAY)
    assert Path("www/index.html").read_text("utf-8").count('"label":"Tough"') == 2
