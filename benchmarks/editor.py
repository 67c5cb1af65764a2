"""From a stroke's request to its verdict, through a real editor that is also giving reasons."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit

import norigen
from benchmarks.common import table
from norigen.core.chance import Chance
from norigen.core.names import TIERS

TARGETS = {10: 100, 17: 300}  # milliseconds, by side
GRADES = {10: TIERS, 17: ("easy", "hard")}  # of the puzzles that are drawn
PAUSE = 0.02  # seconds between strokes: far less than a person takes, so reasons are under way


def strokes(grid: norigen.Grid) -> Iterator[dict[str, Any]]:
    """The drawing after each region, in a seeded order."""
    drawn = set()
    for region in Chance(grid.id).shuffled(range(len(grid.masks))):
        drawn.add(region)
        regions = [each if each in drawn else None for row in grid.regions for each in row]
        yield {"width": grid.width, "height": grid.height, "regions": regions}


def _call(address: str, name: str, drawing: dict[str, Any]) -> dict[str, Any]:
    parts = urlsplit(address)
    headers = {"X-Token": parts.query.removeprefix("token=")}
    with closing(HTTPConnection(parts.netloc)) as connection:
        connection.request("POST", f"/api/{name}", json.dumps({"drawing": drawing}), headers)
        response = connection.getresponse()
        answer = json.load(response)
    if response.status not in (200, 409):  # the next stroke stops an unfinished `reason`
        raise RuntimeError(answer["error"])
    return answer


def _row(address: str, side: int) -> list[object]:
    grids = [norigen.generate(side, grade, seed="editor").grid for grade in GRADES[side]]
    times, reasons = [], []
    with ThreadPoolExecutor() as background:
        for grid in grids:
            for drawing in strokes(grid):
                reasons.append(background.submit(_call, address, "reason", drawing))
                start = time.perf_counter()
                verdict = _call(address, "analyse", drawing)["verdict"]
                times.append(1000 * (time.perf_counter() - start))
                time.sleep(PAUSE)
            if verdict != "unique":
                raise RuntimeError(f"a finished puzzle was called {verdict}")
    for reason in reasons:
        reason.result()
    figures = median(times), quantiles(times, n=20)[-1], max(times)
    return [f"{side}x{side}", len(times), *(f"{each:.0f}" for each in figures), TARGETS[side]]


def report() -> None:
    command = [sys.executable, "-m", "norigen", "edit", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            table(
                "From a stroke to its verdict, in ms",
                ["Size", "Strokes", "Median", "95th percentile", "Longest", "Target"],
                [_row(address, side) for side in TARGETS],
            )
        finally:
            server.terminate()
