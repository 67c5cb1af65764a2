import json
import signal
from pathlib import Path

import pytest

import norigen
from norigen.publish.daily import archive, site
from tests.support.processes import finish, start, wait_until

DAY = "2099-03-02"
ONE, TWO = '[[puzzle]]\nname = "one"\nsize = 5\n', '[[puzzle]]\nname = "Two"\nsize = 6\n'


def day(text, notes=None, **more):
    Path("c.toml").write_text(text)
    warn = ([] if notes is None else notes).append
    puzzles = norigen.daily_many(1, DAY, archive="a", config="c.toml", warn=warn, **more)
    return {puzzle.extra.get("name", ""): puzzle.id for puzzle in puzzles}


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_adding_a_puzzle_changes_no_stored_day():
    before, data = day("size = 5\n"), Path(f"a/{DAY}.json").read_bytes()
    after = day("size = 5\n" + TWO)
    assert list(after) == ["", "Two"] and after[""] == before[""]
    assert Path(f"a/{DAY}.json").read_bytes() == data
    assert {path.stem for path in Path("a").glob("*.json")} == {DAY, f"{DAY}--two"}


def test_reordering_and_renaming_misassign_nothing():
    before, notes = day(ONE + TWO), []
    assert day(TWO + ONE, notes) == before and not notes
    assert day(ONE + TWO, name="two") == {"Two": before["Two"]}
    assert len(norigen.daily_many(1, DAY, archive="a")) == 2
    after = day("size = 5\n" + TWO.replace("6", "7"), notes)
    assert after.items() > before.items()
    assert "/one stays" in notes[0] and "no such puzzle" in notes[0] and "asks for 7x7" in notes[1]


def test_a_replaced_puzzle_never_comes_back():
    before = day(ONE + TWO)
    with pytest.raises(norigen.InputError, match=f"choose from {DAY}/one"):
        norigen.replace("a", [DAY], None)
    (new,) = norigen.replace("a", [f"{DAY}/one"], None)
    assert new.id != before["one"] and new.grid.width == 5
    assert day(ONE + TWO) == before | {"one": new.id}
    Path(f"a/{DAY}.json").unlink()
    assert day(ONE + TWO)["one"] != before["one"]


def test_pinning_and_its_refusals():
    old = norigen.daily("2020-01-01", archive="a")
    mine, notes = norigen.generate(size=5, seed="mine").grid, []
    with pytest.raises(norigen.UnmetError, match="`force`"):
        norigen.replace("a", ["2020-01-01"], None)
    with pytest.raises(norigen.InputError, match="twice"):
        norigen.replace("a", [DAY], [old])
    with pytest.raises(norigen.NotUniqueError):
        norigen.replace("a", [DAY], [[[0, 0], [0, 0]]])
    norigen.replace("a", [DAY], [mine])
    assert day("size = 6", notes) == {"": mine.id} and not notes
    assert norigen.replace("a", ["2020-01-01"], None, force=True)[0].id != old.id


def test_a_site_proves_only_what_changed(monkeypatch):
    day(ONE + TWO)
    proved = []
    monkeypatch.setattr(site, "only_solution", proved.append)

    def proofs():
        proved.clear()
        norigen.site("a", "s", date=DAY, config="c.toml")
        return len(proved)

    assert [proofs(), proofs()] == [2, 0]
    (new,) = norigen.replace("a", [f"{DAY}/two"], None)
    assert proofs() == 1
    assert json.loads(Path(f"s/days/{DAY}--two.json").read_text())["id"] == new.id
    monkeypatch.setattr(archive, "VERSION", "99")
    assert proofs() == 2
    day(ONE + TWO + '[site]\nlang = "de"')
    assert proofs() == 0  # a day's files hold no words
    assert '<html lang="de">' in Path("s/index.html").read_text("utf-8")


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_replace_leaves_every_day_whole(cli, sent):
    days = ("--date", "2099-03-01", "--days", 28, "--archive", "a", "--format", "jsonl")
    before = cli("daily", *days).records
    dates = [record["date"] for record in before]
    process = start("replace", "a", *dates)
    wait_until(lambda: Path("a/replaced.txt").exists() or process.poll() is not None)
    process.send_signal(sent)
    finish(process)
    assert [record["date"] for record in cli("daily", *days).records] == dates
    cli("replace", "a", *dates)
    assert not {r["id"] for r in before} & {r["id"] for r in cli("daily", *days).records}


def test_notes_on_replaced_puzzles_stay():
    day(ONE)
    norigen.replace("a", DAY)
    (path := Path("a/replaced.txt")).write_text(noted := path.read_text().strip() + "  too hard")
    norigen.replace("a", DAY)
    assert path.read_text().startswith(noted + "\n")
    assert list(archive.retired_in(Path("a")).values()) == [f"{DAY}/one"] * 2


def test_pinning_without_the_config_asks_for_it_and_keeps_the_names():
    day(ONE + TWO)
    Path("c.toml").unlink()
    own = norigen.generate(6, seed="own")
    with pytest.raises(norigen.UnmetError, match="without the config"):
        norigen.replace("a", "2099-03-09/two", own)
    assert norigen.replace("a", "2099-03-09/two", own, force=True)[0].extra["name"] == "Two"
