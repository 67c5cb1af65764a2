import json


def files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in folder.rglob("*.*")
    }


def test_nothing_of_a_later_day_is_published(cli, tmp_path):
    records = cli("daily", "--date", "2027-03-01", "--days", 4, "--format", "jsonl").records
    cli("site", "output/daily", "-o", "site", "--date", "2027-03-04")
    (tmp_path / "site/notes.txt").write_text("mine")
    cli("site", "output/daily", "-o", "site", "--date", "2027-03-02")
    found = files(tmp_path / "site")
    days = {f"days/2027-03-0{n}.{kind}" for n in (1, 2) for kind in ("js", "json")}
    assert set(found) == {"index.html", "notes.txt", *days}
    assert json.loads(found["days/2027-03-02.json"]) == records[1]
    for record in records[2:]:
        for secret in (record["date"], record["id"], record["seed"], "".join(record["solution"])):
            assert secret not in "".join(found.values())


def test_refusals(cli, tmp_path):
    assert "is not a folder" in cli("site", "nowhere", "-o", "site", code=2).stderr
    cli("daily", "--date", "2027-03-01")
    assert (
        "no day up to 2027-02-28"
        in cli("site", "output/daily", "-o", "s", "--date", "2027-02-28", code=2).stderr
    )
    assert "lies within the site" in cli("site", "output/daily", "-o", "output", code=2).stderr
    (tmp_path / "output/daily/2027-03-02.json").write_text("{")
    assert (
        "damaged" in cli("site", "output/daily", "-o", "s", "--date", "2027-03-02", code=2).stderr
    )
    assert not (tmp_path / "s").exists()
