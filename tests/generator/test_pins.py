"""If a pin fails, seeded output has changed: raise GENERATOR_VERSION and add new pins for it."""

import pytest

import norigen
from norigen.generator import GENERATOR_VERSION
from norigen.sat.search import BACKENDS
from tests.support.processes import run

PINS = {
    3: {
        ("5", "easy"): "2bbe7725c3a4d00c",
        ("6", "easy"): "e68ae6aed925f4ab",
        ("6", "medium"): "16ad4a02a0dbdcda",
        ("6", "hard"): "929be4da99d7cf3a",
        ("10x6", "medium"): "1df46b32b384a7cb",
        ("10", "hard"): "da12d5a1aa838a17",
        ("20", "easy"): "8c62b3386e062353",
    }
}
WITH_CONTROLS = {3: "8ca405942d1778a6"}
DAILY = {3: "45f2e541d2bf1de5"}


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
    args = ("generate", "-s", 7, "-g", "hard", "-c", 6, "--seed", "pin", "--format", "jsonl")
    one, other = (run(*args, "-j", n, env={"PYTHONHASHSEED": n}).stdout for n in "12")
    assert one == other and one.count("\n") == 6


def test_the_smallest_size_is_varied():
    assert len({norigen.generate(4, seed=seed).id for seed in range(100)}) >= 30
