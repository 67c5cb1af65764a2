"""Runs norigen, but holds a batch after some puzzles until standard input gives a line or ends.

A test can then stop the run at a known point, however quick the recipe is.
"""

import itertools
import runpy
import sys

from norigen.publish.series import Series

if __name__ == "__main__":
    hold_at, made, draw = int(sys.argv.pop(1)), itertools.count(1), Series.draw

    def held_draw(*args):
        for puzzle in draw(*args):
            yield puzzle
            if next(made) == hold_at:
                print("held", flush=True)
                sys.stdin.readline()

    Series.draw = held_draw
    runpy.run_module("norigen", run_name="__main__")
