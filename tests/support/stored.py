"""Reading what a release stored: records, manifests and the index of an export."""

import csv
import json
from pathlib import Path

from tests.support.processes import ROOT

FIXTURES = ROOT / "tests/fixtures"


def records(*paths):
    return [json.loads(line) for path in paths for line in Path(path).read_bytes().splitlines()]


def ids(*paths):
    return [record["id"] for record in records(*paths)]


def ids_of(cli, source):
    return [record["id"] for record in cli("grade", source, "--format", "jsonl").records]


def manifest(folder):
    return json.loads(Path(folder, "manifest.json").read_bytes())


def index(folder):
    return list(csv.DictReader(Path(folder, "index.csv").read_text("utf-8-sig").splitlines()))


def visible(folder):
    return {path.name for path in Path(folder).glob("[!.]*")}
