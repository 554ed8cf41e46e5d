"""Icons, glyphs and QR codes: each in a new process with nothing cached, and all in a warm one."""

import json
import os
import statistics
import sys
from unittest import mock

import numpy as np

from benchmarks import boards
from benchmarks.large_boards import saved
from benchmarks.measure import UNSTAMP, heading, measure, row, target

SOLVE = [UNSTAMP, "solve", "flip", "--json", "--time-limit", "10"]
# Runs the command, but ends it as soon as it says that it is compiling.
UNLESS_COMPILING = """
import logging, os, sys
from unstamp.cli import main
logging.getLogger("unstamp").addFilter(lambda record: os._exit(3))
sys.exit(main())
"""


def run(folder, seed):
    """Print the tables. Without the outside data, generated pictures stand in."""
    rng = np.random.default_rng(seed)
    real = list(boards.outside("everyday")) if seed == 0 else []
    files = {
        name: saved(folder, cells).rename(folder / f"{name}.pbm")
        for name, cells in real or boards.small_pictures(rng)
    }
    _cold(folder, files)
    _warm(files)


def _cold(folder, files):
    times, imports, compiling = [], [], []
    with mock.patch.dict(os.environ, NUMBA_CACHE_DIR=str(folder / "empty")):
        for number, (name, source) in enumerate(files.items()):
            ours = measure([sys.executable, "-c", UNLESS_COMPILING, *SOLVE[1:]], source)
            if ours.output and json.loads(ours.output)["optimal"]:
                times.append(ours.seconds)
            else:
                times.append(float("inf"))
                compiling.append(name)
            if number % 10 == 0:
                imports.append(measure([sys.executable, "-c", "import numba"], source).seconds)
        others = [measure(SOLVE, files[name]).seconds for name in compiling]
    median, numba = statistics.median(times), statistics.median(imports)
    goal = target(f"1.5x `import numba` (is {median / numba:.2f}x)", median <= 1.5 * numba)
    columns = "proven without compiling", "median seconds", "target", "slowest of the others"
    heading("Everyday bitmaps, a cold process for each", *columns)
    proven = f"{len(files) - len(compiling)} of {len(files)}"
    row(proven, f"{median:.2f}", goal, f"{max(others):.0f} s" if others else "")
    print("\nThe others:", *compiling)


def _warm(files):
    command, source = [*SOLVE, *files.values()], next(iter(files.values()))
    first = measure(command, source)  # This also fills the cache.
    results = list(map(json.loads, first.output.splitlines()))
    proven = [result["file"] for result in results if result["optimal"]]
    seconds = measure([*SOLVE, *proven], source).seconds
    gaps = {name: r["count"] - r["lower_bound"] for name, r in zip(files, results, strict=True)}
    heading("Everyday bitmaps, in one warm process", "proven", "seconds for those", "sum of gaps")
    row(f"{len(proven)} of {len(files)}", f"{seconds:.1f}", sum(gaps.values()))
    print("\nOpen:", *(f"{name} ({gap})" for name, gap in gaps.items() if gap))
