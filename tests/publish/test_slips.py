"""Commands run at random on the same folders, with flags and configs forgotten."""

import json
import os
import tempfile
from pathlib import Path

from click.testing import CliRunner
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

import norigen
from norigen.cli.app import app
from norigen.publish.export.index import read_rows
from tests.support.folders import snapshot

PRIVATE = "for-our-eyes"
archives = st.sampled_from(["a", "a", "a", "other"])
dates = st.sampled_from(["2020-03-01", "2020-03-02", "2020-03-03"])


def maybe(*flag):
    return st.sampled_from([(), flag])


config = maybe("--config", "c.toml")
force = st.sampled_from([(), (), (), ("--force",)])


def shipped():
    """The id of the puzzle under each name, in every folder and file."""
    days = [*Path().glob("*/????-??-??.json"), *Path().glob("site/days/*.json")]
    names = {str(path): json.loads(path.read_text())["id"] for path in days}
    for row in read_rows(Path("desk"))[1]:
        assert Path("desk", row["puzzle"]).exists()
        names[f"desk/{row['puzzle']}"] = norigen.read(row["url"])[0].id
    if Path("kept.jsonl").exists():
        ids = [json.loads(line)["id"] for line in Path("kept.jsonl").read_text().splitlines()]
        names |= {f"kept {id_}": id_ for id_ in ids}
    return names


class Slips(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home, self.folder = Path.cwd(), tempfile.TemporaryDirectory()
        os.chdir(self.folder.name)
        self.retired, self.own = set(), 0

    def teardown(self):
        os.chdir(self.home)
        self.folder.cleanup()

    def own_puzzle(self):
        self.own += 1
        record = json.loads(
            norigen.convert(norigen.generate(4, seed=PRIVATE, index=self.own), "jsonl")
        )
        Path("mine.json").write_text(json.dumps(record | {"email": PRIVATE}))
        return "mine.json"

    def run(self, *words):
        files, before = snapshot(), shipped()
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        after = shipped()
        if result.exit_code:
            assert snapshot() == files, result.output
        lost = {id_ for name, id_ in before.items() if after.get(name) != id_}
        if words[0] == "replace":
            self.retired |= lost
        assert "--force" in words or lost <= self.retired, result.output
        hidden = [path.read_bytes().strip() for path in Path().glob("*/.private/secret")]
        for name, data in (snapshot() | {"output": result.output.encode()}).items():
            assert name.endswith("/secret") or not any(secret in data for secret in hidden), name
            assert not name.startswith(("site/", "desk/")) or PRIVATE.encode() not in data, name

    @initialize(salt=st.sampled_from(["", 'salt = "ours"']))
    def begin(self, salt):
        Path("c.toml").write_text(f'size = 4\n{salt}\n[site]\ntitle = "Harbour"')
        self.run("daily", "--archive", "a", "--date", "2020-03-01", "--config", "c.toml")

    @rule(archive=archives, date=dates, config=config, catch_up=maybe("--catch-up"))
    def daily(self, archive, date, config, catch_up):
        self.run("daily", "--archive", archive, "--date", date, *config, *catch_up)
        assert {grid.width for grid in norigen.read(Path("a"))} == {4}

    @rule(date=dates, config=config, force=maybe("--force"), pin=st.booleans())
    def replace(self, date, config, force, pin):
        self.run("replace", "a", date, *config, *force, *(["--with", self.own_puzzle()] * pin))

    @rule(archive=archives, config=config, until=maybe("--date", "2020-03-01"), force=force)
    def site(self, archive, config, until, force):
        self.run("site", archive, "-o", "site", *config, *until, *force)

    @rule(
        archive=archives,
        add=maybe("--add"),
        look=st.sampled_from([(), ("--steps", "--block"), ("--as", "png"), ("--names", "id")]),
        span=maybe("--from", "2020-03-02"),
        force=force,
    )
    def export(self, archive, add, look, span, force):
        self.run("export", archive, "-o", "desk", *add, *look, *span, *force)

    @rule(own=st.booleans(), append=maybe("--append"), force=force)
    def keep(self, own, append, force):
        source = self.own_puzzle() if own else "a"
        self.run("check", source, "--keep", "kept.jsonl", *append, *force)


TestSlips = Slips.TestCase
TestSlips.settings = settings(max_examples=12, stateful_step_count=25)
