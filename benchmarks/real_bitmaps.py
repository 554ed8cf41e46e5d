"""Scanned pages, photos and logos, with 5 s and with the default 30 s."""

import json

import numpy as np

from benchmarks import boards
from benchmarks.large_boards import COLUMNS, figures, saved
from benchmarks.measure import UNSTAMP, heading, measure, row
from unstamp import flip


def run(folder, seed):
    """Print the table. Without the outside data, generated pictures stand in."""
    rng = np.random.default_rng(seed)
    flip.precompile()
    real = list(boards.outside("real")) if seed == 0 else []
    heading(
        "Real bitmaps" if real else "Generated pictures", *COLUMNS, "count at 5 s", "bound at 5 s"
    )
    gaps = np.zeros(2, int)
    for name, cells in real or boards.pictures(rng):
        source = saved(folder, cells)
        full = figures(source)
        words = [UNSTAMP, "solve", "flip", "--json", "--time-limit", "5"]
        quick = json.loads(measure(words, source).output)
        row(name, *full, quick["count"], quick["lower_bound"])
        gaps += full[0] - full[1], quick["count"] - quick["lower_bound"]
    print(f"\nThe gaps add up to {gaps[0]}, and at 5 s to {gaps[1]}.")
