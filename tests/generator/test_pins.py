"""If a pin fails, seeded output has changed: raise GENERATOR_VERSION and add new pins for it."""

import pytest

import norigen
from norigen.generator import GENERATOR_VERSION
from norigen.sat.search import BACKENDS
from tests.support.processes import run

PINS = {
    1: {
        ("5", "easy"): "be00393a1b1c5a09",
        ("6", "easy"): "7140cd324ea0e58a",
        ("6", "medium"): "6e865fc9b2f80018",
        ("6", "hard"): "410a3d2af8d3733d",
        ("10x6", "medium"): "e6c369a938014fe3",
        ("10", "hard"): "e215cda1fb58d334",
        ("20", "easy"): "c3c98942c9ee9965",
    }
}
WITH_CONTROLS = {1: "f9c26d15c2a9a1f5"}
DAILY = {1: "e4c337325230356d"}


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
