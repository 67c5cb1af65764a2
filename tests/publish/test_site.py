import json
import shutil
from pathlib import Path

import pytest

import norigen

STORED = Path(__file__).parents[1] / "fixtures/format-1"
SITE = ("site", "a", "-o", "s", "--date", "2026-01-03")


@pytest.fixture
def archive(tmp_path):
    return shutil.copytree(STORED / "archive", tmp_path / "a")


def published(folder):
    """The days of January that the page lists, each of which must have both its files."""
    data = (folder / "index.html").read_text("utf-8").split('id="data">')[1].split("</script>")[0]
    days = list(json.loads(data)["days"])
    assert set(files(folder / "days")) == {f"{d}.{kind}" for d in days for kind in ("js", "json")}
    return [int(day[-2:]) for day in days]


def files(folder):
    paths = folder.rglob("[!.]*.*")
    return {path.relative_to(folder).as_posix(): path.read_text("latin-1") for path in paths}


def test_nothing_of_a_later_day_is_published(cli, tmp_path):
    records = cli("daily", "--date", "2099-03-01", "--days", 4, "--format", "jsonl").records
    cli("site", "output/daily", "-o", "site", "--date", "2099-03-04")
    (tmp_path / "site/notes.txt").write_text("mine")
    cli("site", "output/daily", "-o", "site", "--date", "2099-03-02")
    found = files(tmp_path / "site")
    days = {f"days/2099-03-0{n}.{kind}" for n in (1, 2) for kind in ("js", "json")}
    assert set(found) == {"index.html", "days.js", "site-preview.png", "notes.txt", *days}
    assert json.loads(found["days/2099-03-02.json"]) == records[1]
    for record in records[2:]:
        for secret in (record["date"], record["id"], record["seed"], "".join(record["solution"])):
            assert secret not in "".join(found.values())


def test_refusals(cli, tmp_path):
    assert "is not a folder" in cli("site", "nowhere", "-o", "site", code=2).stderr
    cli("daily", "--date", "2099-03-01")
    assert (
        "no day up to 2099-02-28"
        in cli("site", "output/daily", "-o", "s", "--date", "2099-02-28", code=2).stderr
    )
    assert "lies within the site" in cli("site", "output/daily", "-o", "output", code=2).stderr
    (tmp_path / "output/daily/2099-03-01.json").write_text("{")
    error = cli("site", "output/daily", "-o", "s", "--date", "2099-03-02", code=2).stderr
    assert "damaged" in error and "nothing is published" in error
    assert not (tmp_path / "s").exists()


def test_a_strangers_front_page_needs_force(cli, tmp_path, archive):
    (tmp_path / "s").mkdir()
    cli("play", archive / "2026-01-01.json", "-o", "s/index.html")
    before = files(tmp_path / "s")
    assert "--force" in cli(*SITE, code=1).stderr
    assert files(tmp_path / "s") == before
    cli(*SITE, "--force")
    assert published(tmp_path / "s") == [1, 2, 3]


def test_a_released_site_is_ours(cli, tmp_path, archive):
    shutil.copytree(STORED / "site", tmp_path / "s")
    cli(*SITE)
    assert published(tmp_path / "s") == [1, 2, 3]
    (tmp_path / "s/days/2026-01-02.js").unlink()
    cli(*SITE)
    assert published(tmp_path / "s") == [1, 2, 3]


def test_an_archive_is_known_without_its_lock(cli, tmp_path, archive):
    shutil.copytree(archive, tmp_path / "s/days")
    assert "is an archive" in cli(*SITE[:-1], "2026-01-01", "--force", code=2).stderr
    assert files(tmp_path / "s/days") == files(archive)


def test_a_damaged_day_does_not_stop_the_others(cli, tmp_path, archive):
    (archive / "2026-01-02.json").write_text("{")
    assert "2026-01-02.json cannot be used" in cli(*SITE, code=2).stderr
    assert published(tmp_path / "s") == [1, 3]
    before = files(tmp_path / "s")
    (archive / "2026-01-03.json").write_text("")
    with pytest.raises(norigen.InputError, match=r"01-02\.json.*01-03\.json"):
        norigen.site(archive, tmp_path / "s", date="2026-01-03")
    assert files(tmp_path / "s") == before


def test_a_departed_day_leaves_a_gap(cli, tmp_path, archive):
    assert "Warning" not in cli(*SITE).stderr
    (archive / "2026-01-02.json").unlink()
    assert "take down 1 published puzzle (2026-01-02)" in cli(*SITE, code=1).stderr
    assert cli(*SITE[:-1], "2026-01-06", "--force").stderr.splitlines()[:-1] == [
        "Warning: --force lets this take down 1 published puzzle (2026-01-02)",
        "Warning: a has no puzzle for 2026-01-02",
        "Warning: a has no puzzle for 2026-01-04 to 2026-01-06",
    ]
    assert published(tmp_path / "s") == [1, 3]


def test_a_read_only_day_stops_the_site_before_it_changes(cli, tmp_path, archive):
    cli(*SITE)
    (tmp_path / "s/days/2026-01-03.js").chmod(0o444)
    before = files(tmp_path / "s")
    assert "read-only" in cli(*SITE[:-1], "2026-01-02", "--force", code=2).stderr
    assert files(tmp_path / "s") == before


def test_the_config_gives_the_look_and_flags_override_it(cli, tmp_path, archive):
    (tmp_path / "conf").mkdir()
    logo = '<svg xmlns="http://www.w3.org/2000/svg"><circle r="4"/></svg>'
    (tmp_path / "conf/mark.SVG").write_text(logo)
    (tmp_path / "conf/d.toml").write_text('[site]\nlang = "fr"\nlogo = "mark.SVG"\ntitle = "Jour"')
    cli(*SITE, "--config", "conf/d.toml")
    found = files(tmp_path / "s")
    assert found["site-logo.svg"] == logo
    assert '<html lang="fr">' in found["index.html"] and "<title>Jour<" in found["index.html"]
    cli(*SITE, "--config", "conf/d.toml", "--lang", "es", "--title", "Hoy")
    page = files(tmp_path / "s")["index.html"]
    assert '<html lang="es">' in page and "<title>Hoy<" in page
    (tmp_path / "conf/d.toml").write_text('[site]\ntitle = ""')
    cli(*SITE, "--config", "conf/d.toml")
    assert "<title>Daily Norinori<" in files(tmp_path / "s")["index.html"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('accent = "red;}"', "a colour like"),
        ('url = "javascript:alert(1)"', "the site's address"),
        ('logo = "https://example.org/logo.png"', "logo"),
        ('logo = "d.toml"', "ends in"),
        ('logo = "a.png"', "as a picture"),
        ('lang = "xx"', "unknown language"),
        ("footer = 3", "footer"),
        ('colour = "#123456"', "colour"),
    ],
)
def test_a_bad_look_is_refused_before_anything_is_written(cli, tmp_path, archive, line, cause):
    (tmp_path / "a.png").write_text("no picture")
    (tmp_path / "d.toml").write_text(f"[site]\n{line}")
    error = cli(*SITE, "--config", "d.toml", code=2).stderr
    assert "d.toml" in error and cause in error
    assert not (tmp_path / "s").exists()


def test_a_strangers_list_of_days_needs_force(cli, tmp_path, archive):
    (tmp_path / "s").mkdir()
    (tmp_path / "s/days.js").write_text("mine")
    assert "--force" in cli(*SITE, code=1).stderr
    assert files(tmp_path / "s") == {"days.js": "mine"}


def test_a_strangers_script_among_the_days_stays(cli, tmp_path, archive):
    (tmp_path / "s/days").mkdir(parents=True)
    (mine := tmp_path / "s/days/2026-01-03.js").write_text("mine")
    assert "(days/2026-01-03.js)" in cli(*SITE, code=1).stderr
    cli(*SITE[:-1], "2026-01-02")
    assert mine.read_text() == "mine"
