"""Measure norigen. Run `python -m benchmarks` in the project's folder, on an idle machine."""

import argparse
import platform

from benchmarks import batches, generator, jobs, seeds
from benchmarks.common import yardstick

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument(
    "what", nargs="?", default="generator", choices=["generator", "jobs", "batches", "seeds"]
)
parser.add_argument(
    "--sides", nargs="+", type=int, choices=generator.TARGETS, default=list(generator.TARGETS)
)
parser.add_argument(
    "--yardstick", type=float, metavar="MS", help="use this value instead of measuring it"
)
args = parser.parse_args()

measured = args.yardstick or yardstick()
print(f"Python {platform.python_version()} on {platform.machine()}")
print(f"Yardstick: {measured:.1f} ms. Scaled times are multiplied by 100 / {measured:.1f}.")
{
    "generator": lambda: generator.report(100 / measured, args.sides),
    "jobs": lambda: jobs.report(100 / measured),
    "batches": batches.report,
    "seeds": seeds.report,
}[args.what]()
