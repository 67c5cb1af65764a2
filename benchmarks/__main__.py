"""Measure norigen. Run `python -m benchmarks` in the project's folder, on an idle machine."""

import argparse
import platform
from statistics import median

from benchmarks import batches, generator, jobs, seeds
from benchmarks.common import Clock

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument(
    "what",
    nargs="?",
    default="generator",
    choices=["generator", "jobs", "batches", "cores", "seeds"],
)
parser.add_argument(
    "--sides", nargs="+", type=int, choices=generator.TARGETS, default=list(generator.TARGETS)
)
args = parser.parse_args()

clock = Clock()
print(f"Python {platform.python_version()} on {platform.machine()}")
{
    "generator": lambda: generator.report(clock, args.sides),
    "jobs": lambda: jobs.report(clock),
    "batches": batches.report,
    "cores": batches.report_cores,
    "seeds": seeds.report,
}[args.what]()
if ms := clock.readings:
    print(f"\nYardstick: median {median(ms):.0f} ms, from {min(ms):.0f} to {max(ms):.0f}.")
    print("Each scaled time is multiplied by 100 / the yardstick of its moment.")
