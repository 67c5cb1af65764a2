"""Measure norigen. Run `python -m benchmarks` in the project's folder, on an idle machine."""

import argparse
import platform

from benchmarks import (
    baseline,
    batches,
    books,
    editor,
    exporting,
    generator,
    jobs,
    keeping_days,
    keeping_sets,
    seeds,
    sketches,
    speed,
    themes,
    trials,
)
from benchmarks.common import table


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


REPORTS = {
    "speed": lambda args: (speed.report_grades(args.sides), speed.report_controls(args.sides)),
    "grades": lambda args: speed.report_grades(args.sides),
    "gains": lambda args: speed.report_gains(args.sides),
    "controls": lambda args: speed.report_controls(args.sides),
    "shapes": lambda args: generator.report(args.sides),
    "baseline": lambda args: baseline.report(),
    "jobs": lambda args: jobs.report(),
    "batches": lambda args: batches.report(),
    "books": lambda args: books.report(),
    "days": lambda args: keeping_days.report(),
    "memory": lambda args: batches.report([batches.LARGEST]),
    "export": lambda args: exporting.report(),
    "replace": lambda args: keeping_sets.report(),
    "cores": lambda args: batches.report_cores(),
    "sketches": lambda args: table(
        "Completing",
        ["Grade", "Sketches", "Completed", "Median s", "Longest s"],
        sketches.completion_rows(),
    ),
    "editor": lambda args: editor.report(),
    "themes": lambda args: themes.report(),
    "trials": lambda args: trials.report(),
    "seeds": lambda args: seeds.report(args.sample),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("what", nargs="?", default="speed", choices=REPORTS)
    parser.add_argument(
        "--sides",
        nargs="+",
        type=int,
        choices=speed.COUNTS,
        default=list(speed.COUNTS),
        help="for speed, which is grades and then controls, and for gains and shapes",
    )
    parser.add_argument("--sample", type=_positive, metavar="N", help="for seeds: at most N a row")
    args = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}")
    REPORTS[args.what](args)
