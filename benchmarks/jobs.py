"""Checking, grading and repairing."""

from functools import partial
from statistics import median

import norigen
from benchmarks.common import auc, corpus, table, timed
from tests.support.grids import spoiled


def _auc(rows: list[dict[str, str]]) -> float:
    hard, normal = (
        [norigen.grade(r["url"]).score for r in rows if r["label"] == x] for x in ("hard", "normal")
    )
    return auc(hard, normal)


def _walk_rows(urls: list[str]) -> list[list[object]]:
    """The puzzles are proved first, so that the times are of the walks alone."""
    puzzles = [norigen.grade(url) for url in urls]
    ladder, _ = timed(lambda: [norigen.explain(p, order="ladder") for p in puzzles])
    simplest, walks = timed(lambda: [norigen.explain(p, order="simplest") for p in puzzles])
    narrow = [walk for walk in walks if all(len(step.others) <= 1 for step in walk)]
    steps = [step for walk in narrow for step in walk if step.level == 4]
    few = sum(len(step.cases) <= 3 for step in steps)
    return [
        [
            f"simplest walks of {len(urls)} published 10×10 mediums: one other region at most",
            f"{len(narrow) / len(walks):.0%}",
        ],
        [f"their {len(steps)} medium steps: at most three cases", f"{few / len(steps):.0%}"],
        ["time of the simplest walks over the ladder's", f"{simplest / ladder:.2f}"],
    ]


def _corpus_rows() -> list[list[object]]:
    published, labelled = corpus("published"), corpus("labelled")
    urls = [row["url"] for row in published]
    unique = [row for row in published if row["verdict"] == "unique"]
    largest = [row["url"] for row in labelled if row["width"] == 50]
    rows: list[list[object]] = []
    checking, _ = timed(list, map(norigen.check, urls))
    rows.append([f"check {len(urls)} published puzzles", f"{checking / 1000:.2f} s"])
    for name, job in (
        ("grade", norigen.grade),
        ("explain", partial(norigen.explain, order="ladder")),
    ):
        total, _ = timed(list, (job(row["url"]) for row in unique))
        slowest = max(timed(job, url)[0] for url in largest)
        rows.append([f"{name} the {len(unique)} unique ones", f"{total / 1000:.1f} s"])
        rows.append([f"{name} the slowest published 50×50", f"{slowest / 1000:.1f} s"])
    tens = [row for row in unique if row["width"] == row["height"] == 10]
    rows += _walk_rows([row["url"] for row in tens if row["grade"] == "medium"])
    grids = [
        spoiled(norigen.read(row["url"])[0], row["solution"], 2, seed)
        for seed, row in enumerate(tens * 3)
    ]
    times, repairs = zip(*(timed(norigen.repair, grid) for grid in grids), strict=True)
    name = f"repair {len(grids)} published 10×10s with two cells moved"
    rows.append([f"{name}: median, slowest", f"{median(times):.0f} ms, {max(times) / 1000:.1f} s"])
    rows.append(["most moves in those repairs", max(len(each.moves) for each in repairs)])
    for side in (6, 8, 10):
        share = _auc([row for row in labelled if row["width"] == side])
        rows.append(
            [f"AUC of the score, site's hard against normal, {side}×{side}", f"{share:.3f}"]
        )
    return rows


def report() -> None:
    rows = _corpus_rows() if corpus("published") else []
    table("CPU time", ["Job", "Measured"], rows)
