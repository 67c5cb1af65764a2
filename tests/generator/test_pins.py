"""If a pin fails, seeded output has changed: raise GENERATOR_VERSION and add new pins for it."""

import pytest

import norigen
from norigen.generator import GENERATOR_VERSION
from norigen.sat.search import BACKENDS
from tests.support.processes import run

PINS = {
    3: {
        ("5", "easy"): "f2b5440356c6891a",
        ("6", "easy"): "847926dd15c31049",
        ("6", "medium"): "e31ac31e6bc396a2",
        ("6", "hard"): "6afebbb0b3a79742",
        ("10x6", "medium"): "d602ad3ac67ae5dc",
        ("10", "hard"): "da12d5a1aa838a17",
        ("20", "easy"): "8c62b3386e062353",
    }
}
WITH_CONTROLS = {3: "6425ec076de331e4"}
DAILY = {3: "ccb30e8930c7e4a2"}


@pytest.mark.parametrize("backend", BACKENDS)
def test_seeded_output_on_each_back_end(backend, monkeypatch):
    monkeypatch.setenv("NORIGEN_SAT", backend)
    pins = PINS[GENERATOR_VERSION]
    assert {kind: norigen.generate(*kind, seed="pin").id for kind in pins} == pins
    controlled = norigen.generate(8, "medium", seed="pin", needs=["every-pair"], max_region=8)
    assert controlled.id == WITH_CONTROLS[GENERATOR_VERSION]


def test_a_default_daily(tmp_path):
    assert norigen.daily("2027-01-01", archive=tmp_path).id == DAILY[GENERATOR_VERSION]


def test_neither_hash_seed_nor_workers_change_the_output():
    args = ("generate", "-s", 7, "-g", "hard", "-c", 3, "--seed", "pin", "--format", "jsonl")
    one, other = (run(*args, "-j", n, env={"PYTHONHASHSEED": n}).stdout for n in "12")
    assert one == other and one.count("\n") == 3


def test_the_smallest_size_is_varied():
    assert len({norigen.generate(4, seed=seed).id for seed in range(100)}) >= 30
