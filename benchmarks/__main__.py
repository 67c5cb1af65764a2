"""Measure norigen. Run `python -m benchmarks` in the project's folder, on an idle machine."""

import argparse
import platform

from benchmarks import (
    baseline,
    commands,
    editor,
    jobs,
    seeds,
    shape,
    sketches,
    speed,
    themes,
    trials,
)


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


REPORTS = {
    "speed": lambda args: (speed.report_grades(args.sides), baseline.report()),
    "controls": lambda args: speed.report_controls(args.sides),
    "shapes": lambda args: shape.report(args.sides),
    "baseline": lambda args: baseline.report(),
    "jobs": lambda args: jobs.report(),
    "batches": lambda args: commands.report(commands.batches()),
    "books": lambda args: commands.report(commands.books()),
    "days": lambda args: commands.report(commands.days()),
    "memory": lambda args: commands.report(commands.batch(50, "hard", 1, 1)),
    "export": lambda args: commands.report(commands.export()),
    "replace": lambda args: commands.report(commands.replace()),
    "cores": lambda args: commands.report_cores(),
    "sketches": lambda args: sketches.report(),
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
        help="for speed, controls and shapes",
    )
    parser.add_argument("--sample", type=_positive, metavar="N", help="for seeds: at most N a row")
    args = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}")
    REPORTS[args.what](args)
