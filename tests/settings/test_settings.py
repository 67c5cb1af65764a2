"""Flags, keys and arguments go through one model, and each caller hears its own names."""

import inspect
import re
from pathlib import Path

import pytest

import norigen
from norigen import workers
from norigen.api.make import MoreControls
from norigen.settings.pack import Pack
from norigen.settings.request import Controls
from tests.publish.test_editing import a_set
from tests.support.grids import MULTIPLE, made


def test_the_library_takes_every_key(cli):
    assert set(Pack.model_fields) <= set(inspect.signature(norigen.pack).parameters)
    taken = {*inspect.signature(norigen.generate).parameters, *MoreControls.__annotations__}
    assert set(Controls.model_fields) <= taken
    shown = cli("print", "--help").stdout + cli("generate", "--help").stdout
    for key in (*Pack.model_fields, *Controls.model_fields):
        assert f"--{key.replace('_', '-')}" in shown


def test_an_error_names_the_argument_or_the_flag(cli):
    Path("r.toml").write_text(a_set(1))
    norigen.batch("r.toml", "B")
    Path("r.toml").write_text(a_set(2))
    with pytest.raises(norigen.UnmetError, match=r"with `update`.*with `force`") as error:
        norigen.batch("r.toml", "B")
    assert "--" not in str(error.value)
    assert re.search(
        "with --update.*with --force", cli("batch", "r.toml", "-o", "B", code=1).stderr
    )


def test_names_may_have_any_capitals():
    assert norigen.generate(5, " Medium", style="ROOMS", seed=1).grade == "medium"


@pytest.mark.parametrize(
    "command",
    [
        "grade set.jsonl -o out/grades.jsonl",
        "play set.jsonl -o out/index.html --lang de",
        "print set.jsonl -o out/pack.pdf --lessons --nudges",
        "export set.jsonl -o out --steps --caption --lang fr",
        "site days -o out --date 2030-01-04",
    ],
)
def test_workers_give_the_same_bytes(cli, monkeypatch, command):
    norigen.keep([made("6", "easy", index) for index in range(3)], "set.jsonl")
    if command.startswith("site"):
        norigen.daily_many(4, "2030-01-01", archive="days")
    monkeypatch.setattr(workers, "WORTH_WORKERS", 0)
    started, start = [], workers.Pool._start
    monkeypatch.setattr(workers.Pool, "_start", lambda self: started.append(1) or start(self))
    written = []
    for jobs in (1, 2):
        cli(*command.split(), "--jobs", jobs)
        folder = Path("out").rename(f"out{jobs}")
        written.append({path.name: path.read_bytes() for path in folder.rglob("*.*")})
        assert bool(started) == (jobs > 1)
    assert written[0] == written[1] != {}


def test_workers_name_each_rejected_grid(cli, monkeypatch):
    monkeypatch.setattr(workers, "WORTH_WORKERS", 0)
    grids = [made("6", "easy"), MULTIPLE, made("5", "easy")]
    Path("g.txt").write_text("\n".join(map(norigen.convert, grids)))
    said = cli("export", "g.txt", "-o", "out", "-j", 2, code=1).stderr
    assert "g.txt:2 (puzzle 2): the grid has more" in said and not Path("out").exists()
