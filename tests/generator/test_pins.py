"""If a pin fails, seeded output has changed: raise GENERATOR_VERSION and add new pins for it."""

import pytest

import norigen
from norigen.generator import GENERATOR_VERSION
from norigen.sat.search import BACKENDS
from tests.support.processes import run

PINS = {
    2: {
        ("5", "easy"): "d89bb747a511d866",
        ("6", "easy"): "03cfdae5a13d44d0",
        ("6", "medium"): "43157a5840fb35cd",
        ("6", "hard"): "aee918c9031288a3",
        ("10x6", "medium"): "3f0777e5083bb2e6",
        ("10", "hard"): "b809b4ccf541d2b2",
        ("20", "easy"): "83eea15c9213aeb3",
    }
}
WITH_CONTROLS = {2: "75594293d83624c6"}
DAILY = {2: "373f820e61552b90"}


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
